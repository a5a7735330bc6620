//! Small words that ask more of a text than its being there: "only", "still", "in the table", "disappears".

use super::Case;
use crate::Stop;
use crate::words::Class;
use crate::words::text::contains;
use sayso_page::{Area, Place};

impl Case<'_> {
    /// Where to look for the text, unless those words cannot be borne out.
    pub(super) fn as_emphasised(&self, text: &str, place: Place) -> Result<Place, Stop> {
        let page = self.scene.page;
        if self.claim.negated {
            let is_of_message = place == Place::Content && self.says(Class::Gone, text) && self.is_message(text);
            return Ok(if is_of_message { Place::Page } else { place });
        }
        let is_wide = matches!(place, Place::Page | Place::Content | Place::Rows | Place::Section(_));
        if is_wide && self.says(Class::Only, text) && !text.starts_with(char::is_numeric) {
            return Err(Stop::unread("sayso cannot tell that nothing else is there")
                .help(format!("check for \"{text}\", and then for the number of rows: 'the table has 1 row'")));
        }
        if self.says(Class::Still, text) && !contains(page.text(), text) && self.sees(text, &place) {
            return Err(Stop::failed(format!("\"{text}\" was shown, but has gone")));
        }
        // The lock keeps the narrower place, so that a replay is as strict.
        Ok(match place {
            Place::Rows if self.names_a_table() => Place::Area(Area::Table),
            Place::Page if self.says(Class::Still, text) && self.sees(text, &Place::Content) => Place::Content,
            place => place,
        })
    }

    /// Testers call a list of cards a table too, so the word counts only on a page that has one.
    fn names_a_table(&self) -> bool {
        self.claim.words.iter().any(|token| token.is("table")) && !self.scene.page.areas(Area::Table).is_empty()
    }

    /// Whether the claim has such a word outside the text that it is about.
    fn says(&self, class: Class, text: &str) -> bool {
        self.language.find(&self.claim.words, &[class]).is_some() && !self.scene.page.vocabulary.mentions(text, class)
    }

    /// An item that is gone may be named by the message that says so. A text that was no item is that message.
    fn is_message(&self, text: &str) -> bool {
        let (page, memory) = (self.scene.page, self.scene.memory);
        let mut earlier = memory.seen.iter().map(|seen| &**seen).chain(memory.values.iter().map(String::as_str));
        let was_known = earlier.any(|own| contains(own, text));
        !was_known
            || page.messages().iter().any(|message| contains(text, message.text.trim_end_matches(['.', '…', '!'])))
    }
}
