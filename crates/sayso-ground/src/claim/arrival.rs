//! "I am on the payment page": by the address, a main heading or the title.

use super::Case;
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::read::address;
use crate::words::Class::{self, Determiner, Page};
use crate::words::{Fit, Token, markup_words, text_of};
use sayso_page::{Place, Role, Test, UrlPart};

impl Case<'_> {
    pub(super) fn arrives(&self, words: &[Token]) -> Plan {
        let (language, page) = (self.language, self.scene.page);
        if let Some(address) = address(words) {
            return self.check(Test::Url { text: address.text.clone(), part: UrlPart::Is });
        }
        let loaded = |test: Test| {
            Ok([
                self.check(test)?,
                if self.claim.negated { Vec::new() } else { vec![Task::check(Test::Loaded, false)] },
            ]
            .concat())
        };
        if language.only(words, &[Determiner, Page, Class::Filler]) {
            return self.check(Test::Loaded);
        }
        let at_start = self.scene.memory.start.as_ref().is_some_and(|start| *start == page.snapshot.url);
        let is_home = language.only(words, &[Determiner, Class::Home, Page]);
        let front = Test::Url {
            text: url::Url::parse(&page.snapshot.url)
                .ok()
                .filter(|_| at_start)
                .map_or("/".into(), |url| url.path().into()),
            part: UrlPart::Is,
        };
        if is_home && crate::judge::holds(self.scene, &front) {
            return loaded(front);
        }
        let name = match words.iter().find(|token| token.quoted) {
            Some(quoted) => std::slice::from_ref(quoted),
            None => language.skip_end(
                language.skip(words, &[Determiner, Page, Class::Of]),
                &[Page, Class::Section, Class::Tab, Class::Form, Class::Filler],
            ),
        };
        let name = language
            .find(name, &[Class::Naming])
            .filter(|(at, _)| !name[..*at].iter().any(Token::is_proper))
            .map_or(name, |(at, len)| &name[at + len..]);
        let shorter = [
            name,
            language.skip_end(name, &[Class::List]),
            language.skip(name, &[Class::List, Class::Of]),
            self.core(name),
        ];
        let found = shorter.into_iter().filter(|name| !name.is_empty()).find_map(|name| self.sign_of(name));
        match found {
            Some(test) => loaded(test),
            None if is_home => self.check(front),
            None if self.claim.negated => self.text(text_of(name), Place::Heading, false),
            None => {
                let here = format!("this is \"{}\", at {}", page.snapshot.title, page.snapshot.url);
                Err(Stop {
                    failed: name.iter().any(Token::is_proper),
                    ..Stop::unclear(format!("no heading, title or address says {}", text_of(name)))
                        .about(words)
                        .help(here)
                })
            }
        }
    }

    /// A check on what shows that this page is the one called `name`.
    fn sign_of(&self, name: &[Token]) -> Option<Test> {
        let page = self.scene.page;
        let wording = page.vocabulary.wording(&text_of(name));
        let least = if name.iter().any(|token| token.quoted) { Fit::Part } else { Fit::Scattered };
        // A name with digits in it may change; the step's own words do not.
        let own_words = |text: &str| match wording.fit(&page.vocabulary.wording(text)).filter(|fit| *fit >= least)? {
            _ if crate::words::text::contains(text, &text_of(name)) => Some(text_of(name)),
            _ => Some(text.to_string()),
        };
        let headings: Vec<usize> = page
            .nodes()
            .filter(|node| {
                page[*node].role == Role::Heading
                    && page.visible(*node)
                    && page.item_of(*node).is_none_or(|item| page.text_of(item).len() > 600)
            })
            .collect();
        let top = headings.iter().map(|node| page[*node].level).min().unwrap_or(1);
        let main = headings.into_iter().filter(|node| page[*node].level <= top + 2);
        let heading = main.filter_map(|node| own_words(&page.content(node))).next().map(|text| Test::Text {
            text,
            place: Place::Heading,
            whole: false,
        });
        let title = || {
            page.snapshot
                .title
                .split(['|', '–', '·'])
                .flat_map(|part| part.split(" - "))
                .find_map(|part| own_words(part.trim()))
                .map(|text| Test::Title { text, whole: false })
        };
        let path = || {
            let path = crate::words::text::path_of(&page.snapshot.url).split('?').next()?;
            let part = path.rsplit(['/', '#']).find(|part| !part.is_empty())?;
            let fit = wording.fit(&page.vocabulary.wording(&markup_words(part.split('.').next()?).join(" ")));
            (fit >= Some(Fit::Synonym)).then(|| Test::Url { text: part.into(), part: UrlPart::Ends })
        };
        heading.or_else(title).or_else(path)
    }
}
