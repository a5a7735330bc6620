//! Common words that are neither grammar nor a name.

use super::{Explainer, Reading};
use crate::find::identity::row_of;
use crate::find::want::ROLE_WORDS;
use crate::page::Anchor;
use crate::page::Node;
use crate::words::Class::{Beside, Commits, Kind, MadeUp, Naming, Not, Of, Row};
use crate::words::{Class, Token};
use sayso_page::{Area, Role, Scope};

impl Explainer<'_, '_> {
    /// A word such as "order" in "order 1042" or "category" in "the Books category".
    pub(super) fn common_word(&self, reading: &mut Reading, words: &[Token]) -> Option<usize> {
        let (page, language, node) = (self.scene.page, self.query.language, reading.found.node);
        let word = Token::word(words[0].key.strip_suffix("'s").unwrap_or(&words[0].key));
        if reading.before_name
            && reading.link.is_some()
            && reading.found.name.is_some()
            && language.has(&word, Class::Light)
        {
            return Some(1);
        }
        // A word for its picture is a hint like any other.
        let by_its_neighbour = language.find(self.query.words, &[Beside]).is_some()
            && page.main_name(node).is_some()
            && page.text_of(node).is_empty()
            && !page.names(node).iter().any(|name| name.source == sayso_page::NameSource::Icon);
        if reading.link.is_none()
            && (reading.found.name.is_some() || by_its_neighbour)
            && !words[0].is_proper()
            && language.has(&word, Class::Shape)
            && (by_its_neighbour || !page.vocabulary.wording(&word.text).means("delete"))
        {
            reading.found.score -= 2;
            return Some(1);
        }
        // "The order manager" is not "File manager", and "add an issue" is not "Add file".
        let commands = reading
            .found
            .name
            .as_ref()
            .is_some_and(|(name, _)| language.verb(&crate::words::tokenize(&name.text)).is_some());
        if (reading.before_name && words.len() == 1 || !reading.before_name && commands)
            && reading.link.is_none()
            && reading.found.name.is_some()
            && !reading.found.is_whole()
            && !words[0].is_possessive()
        {
            return None;
        }
        let known = language.has(&word, Kind) || language.has(&Token::word(word.key.trim_end_matches('s')), Kind);
        if words[0].quoted
            || (language.is_name(&words[0]) && !known)
            || page.vocabulary.mentions(&word.text, Commits) && !known
            || language.has(&word, Not)
        {
            return None;
        }
        let anchors = self.anchors(std::slice::from_ref(&word));
        let (wording, anchors) = (&anchors.0, &anchors.1);
        let names_next =
            words.get(1).is_some_and(|next| next.is_proper()) || language.starts(&words[1..], Naming).is_some();
        if reading.ordinal.is_some()
            && known
            && !names_next
            && language.starts(&words[1..], Row).is_none()
            && (reading.link.is_some() || reading.found.name.is_none())
            && language.starts_any(&words[1..], &ROLE_WORDS).is_none()
        {
            return self.row(reading).map(|()| 1);
        }
        let headings: Vec<Anchor> =
            anchors.iter().filter(|anchor| page.heading_of(anchor.piece.node).is_some()).copied().collect();
        let on_topic = || wording.fit(self.topic.get_or_init(|| page.vocabulary.wording(&page.topic()))).is_some();
        let to_there =
            || wording.fit(&page.vocabulary.wording(&crate::words::markup_words(&page[node].href).join(" "))).is_some();
        reading.found.spare += usize::from(reading.link.is_none());
        let named = reading.found.name.as_ref().map(|(name, _)| &name.wording);
        let risky = named.is_none() && reading.link.is_none() && !page[node].role.is_tickable()
            || named.is_some_and(|name| name.has("delete"))
            || page[node].role.is_field();
        let heads_a_column = || {
            anchors
                .iter()
                .any(|anchor| anchor.is_whole() && page.enclosing(anchor.piece.node, Role::Columnheader).is_some())
        };
        let gives_a_cell =
            reading.link.is_some() && words[1..].iter().take(2).any(Token::is_proper) && heads_a_column();
        reading.found.score -= if known && names_next && reading.link.is_some() || gives_a_cell {
            0
        } else if let Some((anchor, place)) = page
            .best_anchor(&headings, node)
            .filter(|_| named.is_some() || reading.link.is_some() || page[node].role == Role::File)
        {
            reading.found.scope.extend(
                (anchor.is_whole() && page[node].role != Role::Link).then(|| Scope::With(anchor.piece.text.clone())),
            );
            reading.found.places.extend(reading.link.map(|_| place));
            2
        } else if page.inside(node, wording).is_some() || page.is_called(node, wording) || to_there() {
            2
        } else if headings.iter().any(Anchor::is_whole) && (risky || reading.link.is_some())
            || !on_topic() && self.names_another_part(reading, words)
        {
            return None;
        } else if reading.link.is_none()
            && reading.found.is_whole()
            && self.query.words.iter().any(|token| token.quoted)
            && reading.found.scope.is_empty()
        {
            // Beside a name in quotes, other words only describe the thing.
            11
        } else if on_topic() && (named.is_some() || reading.link.is_some() || page[node].role.is_tickable()) {
            9
        } else if known && (!risky || reading.link.is_some() || language.has(&word, MadeUp)) {
            11
        } else if self.may_pass_over(reading, &word, words.len() == 1) {
            14
        } else {
            return None;
        };
        Some(1)
    }

    /// "The billing section", of a control that commits or takes a value under some other heading.
    fn names_another_part(&self, reading: &Reading, words: &[Token]) -> bool {
        let (page, node) = (self.scene.page, reading.found.node);
        let names_a_part = reading.link.is_some()
            && self
                .query
                .language
                .starts_any(&words[1..], &[Class::Section, Class::Form, Class::Tab, Class::Dialog])
                .is_some();
        let matters = page[node].role.is_input()
            || page.main_name(node).is_some_and(|name| page.vocabulary.mentions(&name.text, Commits));
        let heads_it = |heading: Node| {
            (page[heading].level > 1 || page[heading].tag == "legend")
                && page.visible(heading)
                && page.section_of(heading).contains(&node)
        };
        names_a_part && matters && page.area_of(node, Area::Dialog).is_none() && (0..node).any(heads_it)
    }

    /// Whether a common word that the page does not bear out only describes an element that the step names in full.
    /// It does not where it might name another row, another field, or another thing to commit.
    pub(super) fn may_pass_over(&self, reading: &Reading, word: &Token, is_last: bool) -> bool {
        let (page, node) = (self.scene.page, reading.found.node);
        let Some((name, _)) = reading
            .found
            .name
            .as_ref()
            .filter(|(name, _)| reading.found.is_whole() && name.source <= sayso_page::NameSource::Icon)
        else {
            return false;
        };
        let commits = page.vocabulary.mentions(&name.text, Commits);
        let in_a_list = row_of(page, node).is_some_and(|row| page.names_itself(row) && !page[node].role.is_field())
            || page.column_header(node).is_some();
        let qualifies = reading.link.is_none()
            && (page[node].role.is_input() && (!reading.before_name || is_last)
                || name.wording.has("delete")
                || !reading.before_name && (commits || page[node].role == Role::Button));
        let scopes = reading.link.is_some()
            && !reading.before_name
            && (in_a_list && reading.found.scope.is_empty() || commits && reading.link == Some(Of));
        let tells_which = matches!(reading.link, Some(Class::Containing | Class::Naming));
        !qualifies && !scopes && !tells_which && !page.vocabulary.mentions(&word.text, Class::ChangesAct)
    }
}
