//! An offer as the numbers that the policy scores it by. Saved policies depend on their order.

use crate::atlas::Prospect;
use crate::learn::Rows;
use crate::view::{Deed, Offer};

const FACTS: usize = 27;
/// The words of a name fall into so many slots.
const WORD_SLOTS: usize = 16;
pub const COUNT: usize = FACTS + WORD_SLOTS;

const WORTH: usize = 0;
const IS_BEST: usize = 1;
const IS_FRESH: usize = 2;
const DESTROYS: usize = 3;

/// A new policy's direct weights. It starts out drawn to what is untried or leads there, and to what has just appeared,
/// and it puts off what destroys data.
pub fn starting_weights() -> Vec<f32> {
    let mut weights = vec![0.0; COUNT];
    (weights[WORTH], weights[IS_BEST], weights[IS_FRESH], weights[DESTROYS]) = (20.0, 2.0, 1.0, -3.0);
    weights
}

/// `is_fresh` tells the offers that the last step brought up.
pub fn rows(offers: &[Offer], prospects: &[Prospect], is_fresh: impl Fn(&Offer) -> bool) -> Rows {
    let worth = |prospect: &Prospect| prospect.gain.max(prospect.reach).max(1e-6);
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
            1.0 / (1.0 + prospect.tries_here),
            1.0 / (1.0 + prospect.tries_in_state),
            1.0 / (1.0 + prospect.tries_of_kind),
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
        [&facts[..], &word_slots(&offer.label)].concat()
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
