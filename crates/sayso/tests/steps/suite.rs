//! What holds for a run as a whole: retries, the viewport, the other browser, and signing in once.

use crate::harness::stage::{HURRY, Stage};

trials![
    a_pass_on_a_later_try_is_flaky_and_a_steady_failure_fails,
    the_viewport_is_as_set,
    a_lock_made_in_one_browser_replays_in_the_other,
    a_suite_signs_in_once,
    an_error_in_signing_in_counts_for_all_who_share_the_state,
    a_saved_state_that_no_longer_holds_is_made_anew,
];

const ONCE: &str = "once = ['I am in as {user}']\n[phrases]\n'I am in as {user}' = ['open \"/\"', 'type \"{user}\" into User', 'click Enter']";
const SIGN_IN: &str = "<body data-quiet><label>User <input id=user></label><button onclick=\"log(`in ${user.value}`);
    document.cookie = `c=${user.value}`; localStorage.l = sessionStorage.s = user.value; location = '/home'\">Enter</button>";
const HOME: &str = "<body data-quiet><script>document.write([document.cookie.match(/c=(\\w+)/)[1], localStorage.l, sessionStorage.s].join(' '))</script>
    <button onclick='localStorage.l = `new`; location.reload()'>Change</button>";

fn a_pass_on_a_later_try_is_flaky_and_a_steady_failure_fails() {
    let stage = Stage::new("Not yet", "Scenario: Flaky\n* I see \"Ready\"\nScenario: Broken\n* I see \"Never\"");
    let output = std::thread::scope(|scope| {
        let run = scope.spawn(|| stage.sayso(&format!("--retries 2 --junit r.xml {HURRY}")));
        while stage.site.take_visits().is_empty() && !run.is_finished() {
            std::thread::yield_now();
        }
        stage.site.serve("/", "Ready");
        run.join().unwrap()
    });
    output.exits(1).says("flaky    Flaky").says("try 1, failed (line 3)");
    let (report, junit) = (stage.project.json("report.json"), stage.project.read("r.xml"));
    let facts = |at: usize| {
        let own = &report["scenarios"][at];
        (own["status"].as_str().unwrap(), own["flaky"] == true, own["earlier_tries"].as_array().unwrap().len())
    };
    assert_eq!([facts(0), facts(1)], [("passed", true, 1), ("failed", false, 2)]);
    assert!(report["flaky"] == 1 && junit.contains("<flakyFailure") && junit.contains("<rerunFailure"));
}

fn the_viewport_is_as_set() {
    let page = "<script>document.write(`${innerWidth} by ${innerHeight}`)</script>";
    let stage = Stage::new(page, "Scenario: Size\n* I see \"{{width}} by {{height}}\"");
    stage.run("--viewport phone --var width=390 --var height=844").output.exits(0);
    stage.run("--viewport 1500x900 --var width=1500 --var height=900").output.exits(0);
}

fn a_lock_made_in_one_browser_replays_in_the_other() {
    let page = "<form><label>Name <input></label><label>Size <select><option>S<option>M</select></label>
        <label>Day <input type=date></label><label><input type=checkbox> Gift</label></form>
        <table><tr><td>Mug<td><button onclick=\"say('Added')\">Add</button><tr><td>Cup<td><button>Add</button></table>";
    let steps = "Scenario: Buy\n* enter Ada as the name\n* choose M for size\n* set the day to 3 March 2031\n* tick gift\n* click Add for Mug\n* I see \"Added\"";
    let locks = [("chromium", "firefox"), ("firefox", "chromium")].map(|(maker, other)| {
        let stage = Stage::new(page, steps);
        let (first, replay) =
            (stage.run(&format!("--browser {maker}")), stage.run(&format!("--browser {other} --frozen")));
        first.output.exits(0);
        replay.output.exits(0);
        assert_eq!((replay.played[0].effects.len(), &replay.played[0].effects), (5, &first.played[0].effects));
        stage.lock()
    });
    assert_eq!(locks[0], locks[1]);
}

fn signing_in(scenarios: &str) -> Stage {
    let stage = Stage::new(SIGN_IN, scenarios);
    stage.site.serve("/home", HOME);
    stage.write("sayso.toml", ONCE);
    stage
}

fn a_suite_signs_in_once() {
    let stage = signing_in(
        "Scenario: A\n* I am in as ann\n* click Change\n* I see \"ann new ann\"\n\
         Scenario: B\n* I am in as ann\n* I see \"ann ann ann\"\n* click Change\n* I see \"ann new ann\"\n\
         Scenario: C\n* I am in as bob\n* I see \"bob bob bob\"\n\
         @alone\nScenario: D\n* I am in as ann\n* I see \"ann ann ann\"",
    );
    stage.sayso("").exits(0).says("an earlier scenario saved");
    assert_eq!(stage.site.take_visits().concat(), ["in ann", "in bob"]);
    stage.sayso("--frozen --jobs 3").exits(0);
    assert_eq!(stage.site.take_visits().concat().len(), 2);
    // Its lock has the steps that it never played itself.
    stage.sayso("--frozen --tags @alone").exits(0);
    assert_eq!(stage.site.take_visits().concat(), ["in ann"]);
}

fn an_error_in_signing_in_counts_for_all_who_share_the_state() {
    let stage = signing_in(
        "Scenario: A\n* I am in as ann\n* I see \"ann\"\nScenario: B\n* I am in as ann\n* the page should have no errors",
    );
    stage.site.serve("/", &format!("{SIGN_IN}<script>throw new Error('loose hinge')</script>"));
    stage.sayso("").exits(1).says("an earlier scenario saved").says("1 passed, 1 failed");
}

fn a_saved_state_that_no_longer_holds_is_made_anew() {
    let stage =
        signing_in("Scenario: A\n* I am in as ann\n* I see \"Home\"\nScenario: B\n* I am in as ann\n* I see \"Home\"");
    for to_strangers in ["location.replace('/')", "document.write('<a href=/>Log in</a> ')"] {
        stage
            .site
            .serve("/home", &format!("<body data-quiet><script>document.referrer || {to_strangers}</script>Home"));
        stage.sayso("").exits(0).says("no longer held");
        assert_eq!(stage.site.take_visits().concat(), ["in ann", "in ann"]);
    }
}
