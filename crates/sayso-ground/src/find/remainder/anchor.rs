//! Words that are a text of the page, and so name a row or section.

use super::{Anchors, Explainer, HOLDERS, LONGEST_ANCHOR, Reading};
use crate::find::hint::PLACES;
use crate::find::want::ROLE_WORDS;
use crate::page::Anchor;
use crate::words::Class::{
    And, Beside, Commits, Containing, Determiner, Filler, It, Kind, Look, Naming, Near, Of, Row, Same,
};
use crate::words::{Fit, Token, text_of};
use sayso_page::{Role, Scope};
use std::rc::Rc;

impl<'s> Explainer<'s, '_> {
    /// An aside need not be borne out, but speaks for the element where it is.
    pub(super) fn aside(&self, reading: &mut Reading, words: &[Token]) {
        let borne_out = |at: usize| {
            let mut trial = Reading { link: Some(Near), ..reading.clone() };
            words[at].is_proper() && self.anchor(&mut trial, &words[at..]).is_some()
        };
        reading.found.score += 7 * i32::from((0..words.len()).any(borne_out));
    }

    pub(super) fn anchors(&self, words: &[Token]) -> Anchors<'s> {
        let page = self.scene.page;
        let find = |text: &String| {
            let wording = page.vocabulary.wording(text);
            let anchors = page.anchors(&wording);
            Rc::new((wording, anchors))
        };
        self.anchors.borrow_mut().entry(text_of(words)).or_insert_with_key(find).clone()
    }

    /// Bob is Ann's manager, but has a row of his own, and the step does not speak of managers.
    fn names_another_row(&self, anchor: Anchor, all: &[Anchor]) -> bool {
        let page = self.scene.page;
        let place = |anchor: &Anchor| {
            let row = page.enclosing(anchor.piece.node, Role::Row)?;
            Some((row, page.cells(row).position(|cell| page.holds(cell, anchor.piece.node))?))
        };
        let Some((row, column)) = place(&anchor) else { return false };
        let earlier = all.iter().filter(|other| other.fit >= anchor.fit).filter_map(place);
        let rows: Vec<_> = earlier.filter(|(own, at)| *at < column && page.parent(*own) == page.parent(row)).collect();
        let said = || page.vocabulary.wording(&text_of(&[self.query.words, self.query.lead].concat()));
        let is_said = |header| page.vocabulary.wording(&page.content(header)).fit(&said()).is_some();
        !rows.is_empty()
            && rows.iter().all(|(own, _)| *own != row)
            && !page.column_header(anchor.piece.node).is_some_and(is_said)
    }

    /// Takes the longest run at the start that is a text which names where the element is.
    pub(super) fn anchor(&self, reading: &mut Reading, words: &[Token]) -> Option<usize> {
        let (page, language, node) = (self.scene.page, self.query.language, reading.found.node);
        let is_grammar = |run: &[Token]| {
            !run.iter().any(|token| token.quoted)
                && language.only(run, &[Determiner, Near, Of, Naming, And, Filler, Same, It])
        };
        let loose = reading.link.is_none();
        let nameless_click =
            reading.found.name.is_none() && !page[node].role.is_tickable() && page[node].role != Role::File;
        let unnamed_field = page[node].role.is_field()
            && page.main_name(node).is_none_or(|name| name.source >= sayso_page::NameSource::Placeholder);
        let is_command = !words[0].quoted && page.vocabulary.mentions(&words[0].text, Commits);
        if (is_grammar(&words[..1]) && !words[0].is_capitalised())
            || (loose && (is_command || (nameless_click && !unnamed_field)))
        {
            return None;
        }
        let reach = words.iter().take(LONGEST_ANCHOR).take_while(|token| token.aside == words[0].aside).count();
        // After "next to Show issue", "Show" alone is no part of "Show all".
        let mut is_cut_short = false;
        (1..=reach).rev().find_map(|len| {
            let run = &words[..len];
            let common = !run.iter().any(|token| language.is_name(token));
            let dangles =
                len > 1 && !run[len - 1].is_capitalised() && (is_grammar(&run[len - 1..]) || run[len - 1].is_mark());
            let structural = common
                && (language.only(run, &[&HOLDERS[..], &ROLE_WORDS, &PLACES, &[Look, Kind]].concat())
                    || language.ordinal(&run[0]).is_some() && len == 1);
            if dangles || structural || is_grammar(run) && common {
                return None;
            }
            let anchors = self.anchors(run);
            let (wording, anchors) = (&anchors.0, &anchors.1);
            let quoted = run.iter().any(|token| token.quoted);
            let usable: Vec<Anchor> = anchors
                .iter()
                .filter(|anchor| anchor.is_whole() || !is_cut_short)
                .filter(|anchor| {
                    !quoted || anchor.fit >= Fit::Stem || (reading.link == Some(Containing) && anchor.fit == Fit::Part)
                })
                .copied()
                .collect();
            is_cut_short |= usable.iter().any(|anchor| anchor.fit == Fit::Exact);
            let in_column = || {
                page.column_header(node).is_some_and(|header| {
                    usable.iter().any(|anchor| anchor.is_whole() && page.holds(header, anchor.piece.node))
                })
            };
            let Some((anchor, place)) = page.best_anchor(&usable, node) else {
                if !loose && in_column() {
                    return Some(len);
                }
                let outer = page.inside(node, wording).filter(|_| {
                    !anchors.iter().any(|anchor| anchor.is_whole() && page.heading_of(anchor.piece.node).is_some())
                })?;
                reading.found.scope.extend((!loose && !common).then(|| Scope::Inside(text_of(run).replace('"', ""))));
                reading.found.places.push(page.subtree(outer));
                reading.found.score -= 3;
                return Some(len);
            };
            let in_row = page.upward(place.start).any(|outer| page.is_record(outer) && page.holds(outer, node));
            let own_label = page
                .main_name(node)
                .is_some_and(|name| name.source == sayso_page::NameSource::Name && name.wording.len() > 3);
            let ticks_by_row = loose && reading.found.name.is_none() && page[node].role.is_tickable();
            let says_row = reading.wants_row || language.starts(&words[len..], Row).is_some();
            let by_heading = page.heading_of(anchor.piece.node).is_some();
            // A common word right beside the name that is only part of some other text is chance.
            if (loose && common && !anchor.is_whole() && reading.found.name.is_some())
                || reading.after_anchor.is_some_and(|whole| !whole || !anchor.is_whole())
                || (ticks_by_row && (!in_row || own_label))
                || (reading.wants_neighbour && in_row)
                || (says_row && !in_row && !by_heading && place.start == 0)
                || (loose && page.holds(node, anchor.piece.node) && reading.found.name.is_some())
            {
                return None;
            }
            let may_change = anchor.piece.text.len() > 60
                || (anchor.piece.text.contains(char::is_numeric) && anchor.fit == Fit::Part);
            reading.found.scope.push(if anchor.is_whole() || !may_change {
                Scope::With(anchor.piece.text.clone())
            } else {
                Scope::Mentioning(text_of(run))
            });
            reading.found.places.push(place);
            reading.found.beside = reading.found.beside.or((reading.link == Some(Beside)).then_some(anchor.piece.node));
            reading.found.is_second_hand |= self.names_another_row(anchor, &usable);
            reading.found.loose |= !anchor.is_whole();
            reading.found.spare += usize::from(loose && reading.found.name.is_some());
            reading.found.score -=
                9 * i32::from(!anchor.is_whole()) + 9 * i32::from(loose && reading.found.name.is_some());
            (reading.after_anchor, reading.wants_row) = (Some(anchor.is_whole()), false);
            Some(len)
        })
    }
}
