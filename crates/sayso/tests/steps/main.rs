//! Steps, end to end: the real binary, a real browser, and tiny pages that record what was done to them.
//! README.md beside this file says how to write a case.
#![cfg(test)]

/// A test for each of these functions, named after its module.
macro_rules! trials {
    ($($test:ident),* $(,)?) => {
        pub fn trials() -> Vec<libtest_mimic::Trial> {
            let module = module_path!().trim_start_matches("steps::");
            vec![$(libtest_mimic::Trial::test(format!("{module}: {}", stringify!($test)), || {
                $test();
                Ok(())
            })),*]
        }
    };
}

mod docs;
mod harness;
mod lock;
#[path = "../cli/loopback.rs"]
mod loopback;
mod model;
mod mutation;
mod secrets;
mod suite;

use libtest_mimic::Arguments;

fn main() {
    let mut arguments = Arguments::from_args();
    // A step that must stop spends its time waiting, not computing.
    arguments.test_threads.get_or_insert(std::thread::available_parallelism().map_or(2, |cores| cores.get() + 1));
    let trials = [
        model::helps::trials(),
        model::guards::trials(),
        mutation::trials(),
        lock::trials(),
        secrets::trials(),
        suite::trials(),
        docs::trials(),
        harness::trials(&arguments),
    ];
    libtest_mimic::run(&arguments, trials.into_iter().flatten().collect()).exit();
}
