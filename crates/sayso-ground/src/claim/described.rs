//! A message that the step describes and does not quote: "a confirmation that the file has been sent".

use super::Case;
use crate::Stop;
use crate::agenda::{Plan, Task};
use crate::judge::{new_lines, regions};
use crate::words::{Class, Token, Wording, text_of};
use sayso_page::{Place, Test, Tone};

/// Words that tell about the message, and need not be in it.
const TELLING: [Class; 16] = {
    use Class::*;
    [Determiner, That, Shows, Is, Auxiliary, Modal, Filler, Pronoun, It, Naming, Containing, Near, Of, Text, Red, Green]
};

impl Case<'_> {
    /// The check that comes of it has the page's own words, so that a replay is exact.
    pub(super) fn described(&self, words: &[Token], tone: Tone) -> Plan {
        let (language, page) = (self.language, self.scene.page);
        let is_content = |token: &&Token| {
            token.is_proper()
                || !token.is_mark()
                    && !language.only(std::slice::from_ref(token), &TELLING)
                    && !language.has(token, Class::Not)
                    && !["him", "her", "me", "us"].contains(&token.key.as_str())
        };
        let content: Vec<&Token> = words.iter().filter(is_content).collect();
        if content.is_empty() {
            return self.check(Test::Shown { place: Place::Message(tone) });
        }
        let denies = language.find(words, &[Class::Not]).is_some();
        let marked = regions(self.scene, &Place::Message(tone))?;
        let fresh = new_lines(self.scene).into_iter().filter(|line| {
            tone == Tone::Any
                || page.vocabulary.tone(line) == tone
                || page.vocabulary.tone(line) == Tone::Any && tone == Tone::Success
        });
        let mut lines = marked.iter().flat_map(|region| region.text.split(['\n'])).chain(fresh);
        let said = lines.find_map(|line| {
            let own: Vec<&str> = line.split_whitespace().collect();
            let places: Vec<Option<usize>> =
                content.iter().map(|token| own.iter().position(|word| self.akin(&token.text, word))).collect();
            // "The book" may stand in the message as its title.
            let spare = |token: &Token| !token.is_proper() && language.has(token, Class::Kind) && content.len() > 2;
            let complete = content.iter().zip(&places).all(|(token, place)| place.is_some() || spare(token));
            let (first, last) = (*places.iter().flatten().min()?, *places.iter().flatten().max()?);
            let sentence = own[first.saturating_sub(3)..=last].join(" ");
            let agrees = page.vocabulary.mentions(&sentence, Class::Not) == denies
                || tone == Tone::Error && !denies && language.find(words, &[Class::Containing]).is_some();
            let of_the_tone = page.vocabulary.tone(line) != Tone::Error
                || tone == Tone::Error
                || denies
                || page.vocabulary.tone(&text_of(words)) == Tone::Error;
            (complete && agrees && of_the_tone).then(|| own[first..=last].join(" "))
        });
        match said {
            Some(text) => {
                let text = text.trim_matches(|c: char| c.is_ascii_punctuation()).to_string();
                let in_message = self.sees(&text, &Place::Message(tone));
                Ok(vec![Task::check(
                    Test::Text {
                        text,
                        place: if in_message { Place::Message(tone) } else { Place::Page },
                        whole: false,
                    },
                    self.claim.negated,
                )])
            }
            None if self.claim.negated && marked.is_empty() && tone != Tone::Any => {
                self.check(Test::Shown { place: Place::Message(tone) })
            }
            None if self.claim.negated => Err(self.lost(words).help("quote the text that should not be there")),
            None => {
                let shown: Vec<String> = page
                    .messages()
                    .iter()
                    .map(|message| format!("I should see \"{}\"", message.text))
                    .take(3)
                    .collect();
                let stop = Stop::unclear(format!("no message says {}", text_of(words))).about(words);
                Err(Stop {
                    failed: page.messages().is_empty() && new_lines(self.scene).is_empty(),
                    suggestions: shown,
                    ..stop.help("quote the message")
                })
            }
        }
    }

    /// One word in two forms, or two of one meaning: "placed" and "place", "removed" and "deleted".
    fn akin(&self, one: &str, other: &str) -> bool {
        let wording = |word: &str| -> Vec<Wording> {
            let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
            let base = self.language.verb(&[Token::word(word)]).map(|found| found.base);
            std::iter::once(word.to_string())
                .chain(base)
                .map(|form| self.scene.page.vocabulary.wording(&form))
                .collect()
        };
        let (left, right) = (wording(one), wording(other));
        left.iter().any(|left| right.iter().any(|right| left.fit(right) >= Some(crate::words::Fit::Synonym)))
    }
}
