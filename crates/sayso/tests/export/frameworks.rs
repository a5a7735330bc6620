//! Each export passes its framework's linter, passes on the page, and fails on the broken page.
//! `make frameworks` installs what these tests run.

use crate::project::{Output, Project};
use crate::shop::{PIN, Shop, locked_project};
use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
/// Failing checks wait this long. It is written into the export between the two runs.
const SHORT_TIMEOUT: &str = "1s";

struct Export {
    project: Project,
    target: &'static str,
}

impl Export {
    fn to(target: &'static str) -> Self {
        let export = Self { project: locked_project(), target };
        export.write("20s");
        export
    }

    fn write(&self, timeout: &str) {
        self.project.sayso(&format!("export shop.feature --to {} --out out --timeout {timeout}", self.target)).exits(0);
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let name = words.next().unwrap();
        let own = ["node_modules/.bin", ".tools/venv/bin"].map(|folder| Path::new(ROOT).join(folder).join(name));
        let mut command = Command::new(own.into_iter().find(|path| path.exists()).unwrap_or(name.into()));
        command.args(words).current_dir(self.project.path("out"));
        command
    }

    fn lints(self, line: &str) -> Self {
        Output::of(&mut self.command(line)).exits(0);
        self
    }

    fn run(&self, line: &str, shop: &Shop) -> Output {
        let mut command = self.command(line);
        command.env("BASE_URL", &shop.url).env("BROWSER_PATH", browser()).env("SAYSO_SECRET_PIN", PIN);
        Output::of(&mut command).never_says(PIN)
    }

    fn assert_wrote_no_secret(&self) {
        let mut search = Command::new("grep");
        Output::of(search.args(["-r", "-l", PIN]).arg(self.project.path("out"))).exits(1);
    }

    /// Gives the output for the broken page.
    fn passes_then_fails(&self, line: &str, passed: &str) -> Output {
        let shop = Shop::open(false);
        self.run(line, &shop).exits(0).says(passed);
        shop.assert_got_every_text();
        self.write(SHORT_TIMEOUT);
        let output = self.run(line, &Shop::open(true));
        assert_ne!(output.code, Some(0));
        self.assert_wrote_no_secret();
        output
    }
}

fn browser() -> PathBuf {
    let folders: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH").unwrap()).collect();
    let on_path = |name: &str| folders.iter().map(|folder| folder.join(name)).find(|path| path.exists());
    let named = std::env::var_os("SAYSO_BROWSER_PATH").map(PathBuf::from);
    named.or_else(|| ["chromium-headless-shell", "chromium", "google-chrome"].into_iter().find_map(on_path)).unwrap()
}

#[test]
fn robot_framework() {
    let export = Export::to("robot").lints("robocop check");
    export.passes_then_fails("robot tests", "7 tests, 7 passed").says("1 passed, 6 failed");
}

#[test]
#[cfg(unix)]
fn playwright_test() {
    let export = Export::to("playwright");
    std::os::unix::fs::symlink(Path::new(ROOT).join("node_modules"), export.project.path("out/node_modules")).unwrap();
    export
        .lints("prettier --check .")
        .lints("eslint --max-warnings 0")
        .lints("tsc")
        .passes_then_fails("playwright test", "7 passed")
        .says("6 failed");
}

#[test]
fn pytest_playwright() {
    let export = Export::to("pytest").lints("ruff check").lints("ruff format --check");
    export.passes_then_fails("pytest --strict-markers", "7 passed").says("6 failed, 1 passed");
}

#[test]
fn junit_with_selenium() {
    Export::to("junit").passes_then_fails("mvn -B test", "Tests run: 7, Failures: 0").says("Tests run: 7, Failures: 6");
}
