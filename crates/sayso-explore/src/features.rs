//! An offer as the numbers that the policy scores it by. Saved policies depend on their order.

use crate::atlas::Prospect;
use crate::learn::Rows;
use crate::view::{Deed, Offer, SENSES};
use std::ops::Range;

const FACTS: usize = 27;
/// The words of a name fall into so many slots.
const WORD_SLOTS: usize = 16;
const MORE_FACTS: usize = 14;
pub const COUNT: usize = FACTS + WORD_SLOTS + MORE_FACTS + SENSES.len();
/// What a word stands for differs from app to app, so these are only learnt during a run.
pub const WORDS: Range<usize> = FACTS..FACTS + WORD_SLOTS;

/// `is_fresh` tells the offers that the last step brought up. The last `stays` decisions have kept to one route.
pub fn rows(offers: &[Offer], prospects: &[Prospect], is_fresh: impl Fn(&Offer) -> bool, stays: usize) -> Rows {
    let (worth, rarity) = (Prospect::worth, |count: f32| 1.0 / (1.0 + count));
    let best = prospects.iter().map(worth).fold(0.0, f32::max);
    let row = |(offer, prospect): (&Offer, &Prospect)| {
        let (deed, traits, flag) = (&offer.deed, &offer.traits, f32::from);
        let facts: [f32; FACTS] = [
            ((worth(prospect) / best).log2() / 4.0).max(-1.0),
            flag(worth(prospect) >= 0.99 * best),
            flag(is_fresh(offer)),
            flag(traits.destroys),
            prospect.gain,
            prospect.reach,
            rarity(prospect.tries_here),
            rarity(prospect.tries_in_state),
            rarity(prospect.tries_of_kind),
            prospect.effect_rate,
            prospect.kind_promise,
            prospect.group_promise,
            flag(matches!(deed, Deed::Follow(..))),
            flag(matches!(deed, Deed::Follow(_, address) if address.contains(['?', '#']))),
            flag(matches!(deed, Deed::Click(_))),
            flag(matches!(deed, Deed::Tick(_) | Deed::Choose(..))),
            flag(matches!(deed, Deed::Send { at_edges: false, .. })),
            flag(matches!(deed, Deed::Send { at_edges: true, .. })),
            flag(matches!(deed, Deed::Answer(true))),
            flag(matches!(deed, Deed::Back)),
            flag(matches!(deed, Deed::Open(_))),
            flag(traits.in_frame),
            flag(traits.in_list),
            flag(traits.unfolds),
            flag(traits.is_native),
            traits.height,
            (traits.fields as f32 / 10.0).min(1.0),
        ];
        let more_facts: [f32; MORE_FACTS] = [
            flag(prospect.is_new_site),
            rarity(prospect.tries_of_site / 4.0),
            rarity(prospect.tries_of_own),
            rarity(prospect.tries_of_group / 2.0),
            flag(prospect.tries_of_kind == 0.0),
            prospect.new_words,
            flag(prospect.new_words > 0.0),
            flag(traits.stays) * (stays as f32 / 8.0).min(1.0),
            flag(traits.stays),
            (traits.depth as f32 / 5.0).min(1.0),
            flag(traits.is_file),
            rarity(traits.alike as f32 / 4.0),
            flag(traits.is_complete),
            flag(traits.fields > 1),
        ];
        [&facts[..], &word_slots(&offer.label), &more_facts, &traits.senses.map(flag)].concat()
    };
    offers.iter().zip(prospects).map(row).collect()
}

fn word_slots(name: &str) -> [f32; WORD_SLOTS] {
    let mut slots = [0.0; WORD_SLOTS];
    for word in name.to_lowercase().split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).take(3) {
        slots[word.bytes().fold(0, |slot, byte| (slot * 31 + usize::from(byte)) % 8191) % WORD_SLOTS] = 1.0;
    }
    slots
}
