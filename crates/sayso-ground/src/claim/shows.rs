//! "The footer says X", "the URL contains X", "the field holds X".

use super::Case;
use crate::Stop;
use crate::agenda::Plan;
use crate::find::Want;
use crate::judge::holds;
use crate::read::Predicate;
use crate::words::Class::{self, Of};
use crate::words::text::contains;
use crate::words::{Token, text_of};
use sayso_page::{Place, Test, Tone, UrlPart};

impl Case<'_> {
    pub(super) fn shows(&self) -> Plan {
        let (claim, language) = (self.claim, self.language);
        let (subject, object) = (&claim.subject[..], &claim.object[..]);
        let text = self.value_text(object);
        if self.is_just(subject, &[Class::Url, Class::Page, Of]) {
            let part = match claim.predicate {
                Predicate::Starts => UrlPart::Starts,
                Predicate::Ends => UrlPart::Ends,
                _ => UrlPart::Contains,
            };
            return self.check(Test::Url { text, part });
        }
        if claim.predicate != Predicate::Shows {
            return Err(Stop::unread("only a URL can be checked for how it starts or ends")
                .help("say that it contains the text"));
        }
        if self.is_just(subject, &[Class::Title, Class::Page, Of, Class::BrowserTab]) {
            return self.title(subject, text, false);
        }
        if self.is_just(object, &[Class::Focused]) {
            return self.state(sayso_page::State::Focused);
        }
        let is_quoted = object.iter().any(|token| token.quoted);
        if object.is_empty() || self.is_just(object, &[Class::Shown]) {
            return self.thing(subject, Place::Page);
        }
        if language.starts(object, Class::That).is_some()
            && !is_quoted
            && !matches!(self.holder(subject), Some(Place::Message(_)))
        {
            return self.described(object, Tone::Any);
        }
        let says_field =
            language.find(subject, &[Class::Field, Class::AnyBox, Class::Editor, Class::Dropdown]).is_some();
        let place = self.holder(subject);
        let field = self.scene.find(self.query(subject, Want::Fill));
        // "The editor" and "the bar" may be parts of the page as well as fields.
        let a_part = language.find(subject, &[Class::Editor]).is_some() || subject.iter().any(|token| token.is("bar"));
        let holds_it =
            |found: &crate::find::Found| found.name.is_some() || contains(&self.scene.page[found.node].value, &text);
        if a_part
            && !claim.negated
            && !field.as_ref().is_ok_and(holds_it)
            && !claim.complement.iter().any(|token| token.key.starts_with("contain"))
        {
            return self.thing(object, Place::Page);
        }
        match field {
            Ok(found)
                if (says_field || place.is_none() && found.is_whole())
                    && self.scene.page[found.node].role.is_field() =>
            {
                let (page, target) = (self.scene.page, found.target(self.scene.page));
                let of_options = language.find(object, &[Class::Choice]).is_some()
                    || claim.complement.iter().any(|token| {
                        ["offer", "list", "includ", "contain"].iter().any(|verb| token.key.starts_with(verb))
                    });
                let in_part = claim.complement.iter().any(|token| {
                    ["contain", "includ", "mention", "enthä", "conté", "conte"]
                        .iter()
                        .any(|verb| token.key.starts_with(verb))
                });
                return self.check(if page[found.node].tag == "select" && of_options {
                    Test::Offers { target, option: text }
                } else {
                    Test::Value { target, value: text, whole: !in_part }
                });
            }
            Err(miss) if says_field && place.is_none() => {
                return Err(self.scene.stop(self.query(subject, Want::Fill), miss, &|field| {
                    format!("{field} should have the value \"{text}\"")
                }));
            }
            _ => {}
        }
        if let Ok(found) = self.scene.find(self.query(subject, Want::Command))
            && language.ends_any(subject, &[Class::Button, Class::Link, Class::Tab]).is_some()
        {
            return self.text(text, Place::Element(Box::new(found.target(self.scene.page))), false);
        }
        if let Some(plan) = place.is_none().then(|| self.in_told_row(subject, object)).flatten() {
            return plan;
        }
        let labelled = super::value_place(self.scene, subject, language).filter(|_| {
            let names_the_app = place == Some(Place::Page) && subject.iter().all(Token::is_proper);
            let is_the_page = names_the_app || subject.is_empty() || self.is_just(subject, &[Class::Page, Class::It]);
            matches!(place, None | Some(Place::Page | Place::Content)) && !is_the_page
        });
        let place = labelled
            .filter(|_| {
                language.find(object, &[Class::That]).is_none()
                    && (place.is_none() || language.ends_any(subject, &[Class::Display]).is_none())
            })
            .or(place)
            .or_else(|| self.anywhere(subject, object))
            .ok_or_else(|| self.lost(subject))?;
        match place {
            Place::Item(item) if let Some(plan) = self.cell_of(&item, object) => plan,
            Place::Message(tone) if !object.iter().any(|token| token.quoted) => self.described(object, tone),
            // A quoted message is checked by its words; how the page marks it is the page's affair.
            Place::Message(_) => self.thing(object, Place::Page),
            // "The list says 2 open" is about the list's own counters too.
            Place::Rows if claim.complement.iter().any(|token| token.key.starts_with("sa")) => {
                self.thing(object, Place::Content)
            }

            place => {
                // "The page says the item has been updated" tells what it says, not in which words.
                let tells = object.len() > 2
                    && !is_quoted
                    && language.find(object, &[Class::Is, Class::Modal]).is_some()
                    && !self.sees(&text_of(object), &place);
                if tells {
                    self.described(object, Tone::Any)
                } else {
                    self.thing(language.skip(object, &[Class::That]), place)
                }
            }
        }
    }

    /// Common words for a part that the page does not mark stand for the whole page, where that cannot pass wrongly:
    /// for a text that must be absent, or one that only the last action brought up.
    pub(super) fn anywhere(&self, subject: &[Token], object: &[Token]) -> Option<Place> {
        let text = self.value_text(self.core(object));
        let is_new = !contains(&self.scene.memory.before.text, &text) || self.scene.memory.activity.navigated;
        (!subject.iter().any(|token| self.language.is_name(token)) && (self.claim.negated || is_new))
            .then_some(Place::Page)
    }

    /// A lone "title" may be the tab's or the page's heading.
    pub(super) fn title(&self, subject: &[Token], text: String, whole: bool) -> Plan {
        let title = Test::Title { text: text.clone(), whole };
        let heading = Test::Text { text, place: Place::Heading, whole };
        let of_the_tab =
            subject.iter().any(|token| ["tab", "browser", "window", "document"].contains(&token.key.as_str()));
        self.check(
            if !of_the_tab
                && !self.claim.negated
                && !holds(self.scene, &title)
                && holds(self.scene, &heading)
                && subject.len() < 3
            {
                heading
            } else {
                title
            },
        )
    }
}
