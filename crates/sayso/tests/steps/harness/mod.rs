//! Makes a test of each scenario in `cases/`.

pub mod case;
pub mod play;
#[expect(dead_code, reason = "shared with the tests of the command line")]
#[path = "../../cli/project.rs"]
mod project;
mod site;
pub mod stage;
pub mod verdict;

use libtest_mimic::{Arguments, Trial};
use std::sync::{Arc, OnceLock};

/// The selected scenarios of a file are played together, by whichever of their tests comes first.
pub fn trials(arguments: &Arguments) -> Vec<Trial> {
    let mut trials = Vec::new();
    for mut case in case::all("cases") {
        let file = case.name.clone();
        let name = |scenario: &case::Scenario| format!("{file}: {}", scenario.name);
        case.scenarios.retain(|scenario| !arguments.is_filtered_out(&Trial::test(name(scenario), || Ok(()))));
        let shared = Arc::new((case, OnceLock::new()));
        for (index, scenario) in shared.0.scenarios.iter().enumerate() {
            let shared = shared.clone();
            let test = move || Ok(shared.1.get_or_init(|| play::play(&shared.0))[index].clone()?);
            trials.push((index, Trial::test(name(scenario), test)));
        }
    }
    // Each file's first test goes first, so that the threads do not queue up behind one file.
    trials.sort_by_key(|(index, _)| *index > 0);
    trials.into_iter().map(|(_, trial)| trial).collect()
}
