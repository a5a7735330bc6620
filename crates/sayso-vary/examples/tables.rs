//! The size of our tables beside PICT's, over twenty seeds, and the longest that one took.

use sayso_vary::covering::{PICT, Space, TooMany};
use std::time::{Duration, Instant};

fn main() -> Result<(), TooMany> {
    for (shape, strength, theirs) in PICT {
        let sizes: Vec<usize> = shape.iter().flat_map(|(size, count)| vec![*size; *count]).collect();
        let (mut counts, mut longest) = (Vec::new(), Duration::ZERO);
        for seed in 0..20 {
            let started = Instant::now();
            counts.push(Space::free(&sizes).cover(strength, seed)?.len());
            longest = longest.max(started.elapsed());
        }
        counts.sort_unstable();
        let name: Vec<String> = shape.iter().map(|(size, count)| format!("{size}^{count}")).collect();
        println!(
            "{} at strength {strength}: {} to {} rows (PICT {theirs}), {longest:.2?}",
            name.join(" "),
            counts[0],
            counts[19]
        );
    }
    Ok(())
}
