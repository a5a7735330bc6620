//! How well a description's name fits an element.

use super::costs::{RELATED, score, weakness};
use sayso_page::{Area, NameSource, Role};
use sayso_step::{Description, Hint, Kind, Phrase};
use sayso_view::{Fit, Markup, Name, Node, View, WordList, Wording};

/// A link with more words than this is a title, and is often told by a few of them.
const LONGEST_COMMAND: usize = 4;

/// A description's name, ready for comparing.
pub struct Naming<'d> {
    own: &'d Description,
    words: Wording,
    picture: Option<Wording>,
    /// Quoted words are the whole name, unless the step says "containing".
    is_exact: bool,
    speaks_of_icon: bool,
}

impl<'d> Naming<'d> {
    pub fn new(page: &View, own: &'d Description, name: &Phrase) -> Self {
        let is_pictured = own.hints.iter().any(|hint| matches!(hint, Hint::Picture(_)));
        let speaks_of_icon = is_pictured || matches!(own.kind, Some(Kind::Icon | Kind::Area(_)));
        Self {
            own,
            // A sign stands for its picture too.
            picture: Markup::icon(&name.text)
                .filter(|_| !name.text.contains(char::is_alphanumeric))
                .map(|own| page.vocabulary.wording(own)),
            words: page.vocabulary.wording(&name.text),
            is_exact: name.is_quoted() && !own.is_partial,
            speaks_of_icon,
        }
    }

    /// The element's name that fits best, with its score.
    pub fn best(&self, page: &View, node: Node) -> Option<(Name, Fit, i32)> {
        let is_pictured = |name: &&Name| {
            name.source == NameSource::Icon && self.picture.as_ref().is_some_and(|own| own.plain == name.wording.plain)
        };
        if let Some(name) = page.names(node).iter().find(is_pictured).filter(|_| page.text_of(node) != self.words.plain)
        {
            return Some((name.clone(), Fit::Synonym, score(Fit::Synonym) - weakness(name.source)));
        }
        let names = page.names(node).iter().filter(|name| self.words.touches(&name.wording));
        let (name, (fit, score)) = names
            .filter_map(|name| Some((name, self.score(page, node, name)?)))
            .rev()
            .max_by_key(|(_, (_, score))| *score)?;
        Some((name.clone(), fit, score))
    }

    fn score(&self, page: &View, node: Node, name: &Name) -> Option<(Fit, i32)> {
        let (fit, role) = (self.words.fit(&name.wording)?, page[node].role);
        let takes_value = role.is_field() || role == Role::File;
        let is_close_enough = match fit {
            Fit::Exact => true,
            _ if role == Role::Text => {
                let is_plain = self.own.name.as_ref().is_some_and(Phrase::is_plain);
                !self.is_exact && (fit == Fit::Stem && !(is_plain && self.words.len() == 1) || self.own.is_partial)
            }
            Fit::Stem | Fit::Synonym => !self.is_exact || takes_value || name.source == NameSource::Icon,
            Fit::Part | Fit::Scattered => {
                !self.is_exact && name.is_shown() && self.own.nth.is_none() && self.may_be_part(page, node, name)
            }
        };
        // What has words of its own is called by its picture only where the step says so, or where they agree.
        let agrees = || page.main_name(node).is_none_or(|own| name.wording.fit(&own.wording).is_some());
        let may_be_icon = || {
            self.speaks_of_icon
                || agrees()
                || !page.text_of(node).contains(char::is_alphabetic)
                    && page.main_name(node).is_none_or(|own| {
                        own.source == NameSource::Icon
                            || !page.vocabulary.mentions(&own.text, WordList::Commits)
                            || self.words.fit(&own.wording).is_some()
                    })
        };
        // Markup does not name what shows another name: a field of the type `tel` that is labelled "Fax" is no phone.
        let shown = page
            .main_name(node)
            .filter(|own| own.source <= if takes_value { NameSource::Caption } else { NameSource::Title });
        let is_by_type =
            name.text == page[node].input_type && !["password", "search", "date"].contains(&name.text.as_str());
        let is_its_like = |own: &Name| {
            self.words.fit(&own.wording).is_some_and(|fit| fit < Fit::Synonym) && !self.may_be_part(page, node, own)
        };
        let is_overruled = name.source >= NameSource::TestId
            && shown.is_some_and(|own| {
                name.source >= NameSource::Attribute
                    && (self.is_exact || takes_value && (name.source == NameSource::Class || is_by_type))
                    || is_its_like(own)
            });
        let symbols = |text: &str| text.chars().filter(|c| "=<>+%$€£/".contains(*c)).collect::<String>();
        let differs = fit == Fit::Exact && symbols(&self.words.plain) != symbols(&name.wording.plain);
        (is_close_enough && !is_overruled && (name.source != NameSource::Icon || may_be_icon()))
            .then_some((fit, score(fit) - weakness(name.source) - RELATED * i32::from(name.trimmed || differs)))
    }

    /// "Send" is not "Send all", "photo" not "Delete photo", "Email" not "Backup email", and "Pixel 9" not "Pixel 9 Pro".
    fn may_be_part(&self, page: &View, node: Node, name: &Name) -> bool {
        let (words, own, vocabulary, role) = (&self.words, &name.wording, page.vocabulary, page[node].role);
        let lacks = |list| words.lacks(own, list, vocabulary);
        let is_plain = self.own.name.as_ref().is_some_and(Phrase::is_plain);
        // The page is about what the rest of the name says, so that the rest says nothing new.
        let is_implied = || {
            let row = page.data_row_of(node).map_or("", |row| page.key_of(row).map_or("", |key| &key.text));
            let about = vocabulary.wording(&format!(
                "{} {row} {}",
                page.topic_at(node),
                self.own.noun.as_ref().map_or("", |noun| &noun.text)
            ));
            let mut rest = own.concepts().iter().filter(|concept| !words.has(concept));
            rest.all(|concept| {
                about.has(concept)
                    || vocabulary.is(concept, WordList::Passing)
                    || vocabulary.is(concept, WordList::Auxiliary)
                    || concept.starts_with(char::is_numeric)
            })
        };
        if role.is_tickable() {
            return !lacks(WordList::Not)
                && (own.len() > 3
                    || !lacks(WordList::ChangesAct)
                        && !lacks(WordList::Qualifiers)
                        && (words.shares_head(own) || is_implied()));
        }
        if role.is_input() || page.is_scripted_select(node) {
            let is_sentence =
                own.len() > LONGEST_COMMAND || name.source == NameSource::Placeholder || name.text.ends_with('?');
            let ends_in_name = own
                .concepts()
                .last()
                .is_some_and(|last| vocabulary.is(last, WordList::Naming) && last != "subject" || last == "date");
            return own.len() > LONGEST_COMMAND
                || !lacks(WordList::ChangesAct)
                    && (is_sentence
                        || !lacks(WordList::Qualifiers) && (words.shares_head(own) || ends_in_name || is_implied()));
        }
        // An item of a menu may say again what its button does.
        let repeats_opener = || {
            let opener = page
                .area_of(node, Area::Popup)
                .and_then(|popup| page.siblings_before(popup).find(|own| page[*own].expanded == Some(true)));
            opener
                .and_then(|own| page.main_name(own))
                .is_some_and(|said| own.concepts().iter().all(|own| words.has(own) != said.wording.has(own)))
        };
        if self.own.is_partial || role == Role::Link && own.len() > LONGEST_COMMAND && is_plain || repeats_opener() {
            return true;
        }
        let is_commit = lacks(WordList::Commits) && words.lacks(&own.head(vocabulary), WordList::Commits, vocabulary);
        let is_record =
            page.data_row_of(node).is_some_and(|row| page.key_of(row).is_some_and(|key| page.holds(node, key.node)));
        let is_harmless = words.len() == 1
            && !vocabulary.mentions(&words.plain, WordList::Commits)
            && !is_record
            && !vocabulary.mentions(&words.plain, WordList::BacksOut);
        // "The fare editor" has said which editor, so it is not "Route editor".
        let is_qualified = self
            .own
            .noun
            .as_ref()
            .zip(self.own.name.as_ref())
            .is_some_and(|(noun, name)| noun.span.start < name.span.start);
        if is_qualified && words.shares_head(own) && !is_implied() {
            return false;
        }
        !lacks(WordList::ChangesAct)
            && !is_commit
            && !(lacks(WordList::Qualifiers) && (is_record || words.len() == 1))
            && if is_record {
                is_plain && words.shares_head(own)
            } else {
                words.shares_head(own) || is_harmless || is_implied()
            }
    }
}
