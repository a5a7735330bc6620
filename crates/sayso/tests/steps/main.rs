//! Steps, end to end: the real binary, a real browser, and tiny pages that record what was done to them.
//! README.md beside this file says how to write a case.
#![cfg(test)]

mod harness;

use libtest_mimic::Arguments;

fn main() {
    let mut arguments = Arguments::from_args();
    // A step that must stop spends its time waiting, not computing.
    arguments.test_threads.get_or_insert(std::thread::available_parallelism().map_or(2, |cores| cores.get() + 1));
    let trials = harness::trials(&arguments);
    libtest_mimic::run(&arguments, trials).exit();
}
