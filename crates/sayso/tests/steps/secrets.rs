//! A secret reaches the app at its own origin, and nothing else.

use crate::harness::stage::{HURRY, Stage};

trials![no_form_of_a_secret_is_written, another_origin_gets_no_secret, a_frame_of_another_origin_gets_no_secret];

/// Its middle reads the same however the rest is escaped.
const SECRET: &str = "--secret=key=a&\"zebra77\"/b";
const TYPED: &str = "set key=a&\"zebra77\"/b";
const FIELD: &str = "<label>Key <input name=key></label>";

fn no_form_of_a_secret_is_written() {
    let send = "* type \"{{key}}\" into \"Key\"\n* click \"Send\"";
    let stage = Stage::new(
        &format!("<form action=/echo>{FIELD}<button>Send</button></form>"),
        &format!(
            "Scenario: Passes\n{send}\n* I should see \"{{{{key}}}}\"\n* click \"Revoke\" for \"{{{{key}}}}\"\n\
             Scenario: Fails on the address\n{send}\n* the URL contains \"done\"\n\
             Scenario: Fails on the text\n{send}\n* I should see \"Goodbye\""
        ),
    );
    let echo =
        "<table><tr><td>old<td><button>Revoke</button><tr><td id=cell><td><button>Revoke</button></table><script>
        cell.textContent = new URLSearchParams(location.search).get('key');
        throw Error(JSON.stringify(cell.textContent))</script>";
    stage.site.serve("/echo", echo);
    let run = stage.run(&format!("{SECRET} {HURRY} --verbose --junit=report.xml"));
    assert_eq!(run.played.iter().map(|played| &played.status).collect::<Vec<_>>(), ["passed", "failed", "failed"]);
    assert_eq!(run.played[0].effects[0], TYPED);
    for written in [run.output.text, stage.lock(), stage.project.read("report.json"), stage.project.read("report.xml")]
    {
        assert!(!written.contains("zebra77"), "{written}");
    }
}

fn another_origin_gets_no_secret() {
    refused_unless_listed("<a href=OTHER/key>Next</a>", "* click \"Next\"\n");
}

fn a_frame_of_another_origin_gets_no_secret() {
    refused_unless_listed("<iframe src=OTHER/key></iframe>", "");
}

fn refused_unless_listed(page: &str, way_there: &str) {
    let stage = Stage::new(page, &format!("Scenario: Key\n{way_there}* type \"{{{{key}}}}\" into \"Key\""));
    stage.site.serve("/key", FIELD);
    let is_typed = |code: i32, words: &str| {
        let run = stage.run(SECRET);
        run.output.exits(code).says(words);
        run.played[0].effects.iter().any(|effect| effect == TYPED)
    };
    assert!(!is_typed(1, "secret_origins"));
    stage.write("sayso.toml", &format!("secret_origins = [\"{}\"]", stage.site.other));
    assert!(is_typed(0, "passed"));
    // The lock is no licence.
    stage.write("sayso.toml", "");
    assert!(!is_typed(1, "secret_origins"));
}
