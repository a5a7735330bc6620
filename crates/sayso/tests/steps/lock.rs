//! The rules of the lock file.

use crate::harness::stage::{HURRY, LOCK, Run, Stage};

trials![
    an_unchanged_run_replays_and_writes_nothing,
    a_heal_is_reported_and_saved_only_on_a_pass,
    a_step_that_stops_unlocked_is_not_called_replayed,
    frozen_heals_nothing,
    a_look_alike_is_no_heal,
    a_twin_of_the_target_stops_the_replay,
    a_check_is_never_healed,
    in_the_table_holds_a_replay_to_the_table,
    still_holds_a_replay_to_what_stays,
    only_an_edited_step_is_resolved_again,
    a_filtered_run_keeps_the_other_entries,
    outline_rows_share_their_entries,
    each_row_replays_its_own_cell_whether_or_not_it_is_a_secret,
    rows_that_meet_other_pages_keep_their_own_entries,
    a_column_is_this_rows_own_inside_a_word_and_nowhere_else,
    a_heal_takes_no_twin_that_a_person_has_turned_down,
    a_recipe_gives_a_fresh_value_each_run,
    a_value_inside_a_word_is_this_runs_own,
    a_replay_uses_what_it_remembers_itself_and_only_where_the_step_does,
    an_entry_with_an_earlier_runs_value_is_not_replayed,
    a_lock_of_format_2_replays_with_no_model,
    a_lock_of_format_1_replays,
    a_lock_of_format_3_replays_and_is_left_as_it_is,
    a_lock_of_format_4_replays,
    an_old_check_of_a_loosely_named_part_is_resolved_again,
    an_old_entry_that_verified_less_is_not_trusted,
    an_entry_that_does_nothing_is_refused,
    a_rival_of_the_target_is_no_heal,
    a_replay_does_not_read_the_step,
];

const SIGN_IN: &str = "Scenario: In\n* click the login button\n* I should see \"Welcome\"";

fn locked(page: &str, scenarios: &str) -> Stage {
    let stage = Stage::new(page, scenarios);
    stage.run("").output.exits(0);
    stage
}

fn button(name: &str, answer: &str) -> String {
    format!("<button onclick=\"say('{answer}')\">{name}</button>")
}

fn flags(run: &Run, key: &str) -> Vec<bool> {
    run.played.iter().flat_map(|played| &played.steps).map(|step| step[key] == true).collect()
}

fn an_unchanged_run_replays_and_writes_nothing() {
    let stage = locked(&button("Log in", "Welcome"), SIGN_IN);
    let lock = stage.lock();
    assert!(!lock.contains("127.0.0.1"), "{lock}");
    assert_eq!(flags(&stage.run(""), "replayed"), [true, true]);
    assert_eq!(stage.lock(), lock);
}

fn a_heal_is_reported_and_saved_only_on_a_pass() {
    let stage = locked(&button("Log in", "Welcome"), SIGN_IN);
    let lock = stage.lock();
    stage.site.serve("/", &button("Sign in", "Sorry"));
    let run = stage.run(HURRY);
    assert_eq!(flags(&run, "healed"), [true, false]);
    run.output.exits(1);
    assert_eq!(stage.lock(), lock);

    stage.site.serve("/", &button("Sign in", "Welcome"));
    stage.run(HURRY).output.exits(0).says("healed").says("\"Sign in\"");
    assert!(stage.lock().contains("Sign in") && !stage.lock().contains("Log in"), "{}", stage.lock());
}

fn a_step_that_stops_unlocked_is_not_called_replayed() {
    let run = Stage::new(&button("Help", ""), SIGN_IN).run(HURRY);
    assert_eq!(flags(&run, "replayed"), [false, false]);
    run.output.exits(3);
}

fn in_the_table_holds_a_replay_to_the_table() {
    let page = |row: &str| format!("<table><tr><td>Ann<tr><td>{row}</table><p>Last seen: Bob");
    let stage = locked(&page("Bob"), "Scenario: A\n* \"Bob\" is shown in the table");
    stage.site.serve("/", &page("Cy"));
    stage.run(&format!("--frozen {HURRY}")).output.exits(1).says("the table");
}

fn still_holds_a_replay_to_what_stays() {
    let page =
        |script: &str| format!("<p id=own></p><button onclick=\"own.append('Draft 1'); {script}\">Keep</button>");
    let steps = "Scenario: A\n* click \"Keep\"\n* I should see \"Done\"\n* \"Draft 1\" is still displayed";
    let stage = locked(&page("own.append(' Done')"), steps);
    stage.site.serve("/", &page("setTimeout(() => (own.textContent = 'Done'), 100)"));
    stage.run(&format!("--frozen {HURRY}")).output.exits(1).says("Draft 1");
}

fn frozen_heals_nothing() {
    let stage = locked(&button("Log in", "Welcome"), SIGN_IN);
    stage.site.serve("/", &button("Sign in", "Welcome"));
    let run = stage.run(&format!("--frozen {HURRY}"));
    assert_eq!(run.played[0].effects, [""; 0]);
    run.output.exits(1);
}

fn a_look_alike_is_no_heal() {
    let stage = locked("<button>Download report</button>", "Scenario: Get\n* click download report");
    stage.site.serve("/", "<button>Download report template</button>");
    let run = stage.run(HURRY);
    assert_eq!(run.played[0].effects, [""; 0]);
    run.output.exits(1);
}

fn a_twin_of_the_target_stops_the_replay() {
    let stage = locked("<button>Pay</button>", "Scenario: Pay\n* click \"Pay\"");
    stage.site.serve("/", "<button>Pay</button><button>Pay</button>");
    let played = &stage.run(HURRY).played[0];
    assert!(played.status != "passed" && played.effects.is_empty(), "{played}");
}

fn a_check_is_never_healed() {
    let stage = locked("<button disabled>Log in</button>", "Scenario: Off\n* the login button is disabled");
    let lock = stage.lock();
    stage.site.serve("/", "<button disabled>Sign in</button>");
    stage.run(HURRY).output.exits(1).never_says("healed");
    assert_eq!(stage.lock(), lock);
}

fn only_an_edited_step_is_resolved_again() {
    let stage = locked(&button("Log in", "Welcome back"), SIGN_IN);
    stage.script(&SIGN_IN.replace("Welcome", "Welcome back"));
    stage.run("--frozen").output.exits(2).says("the lock lacks this step");
    assert_eq!(flags(&stage.run(""), "replayed"), [true, false]);
    assert!(!stage.lock().contains("\"Welcome\""), "{}", stage.lock());
}

fn a_filtered_run_keeps_the_other_entries() {
    let scenarios = |seen: &str| format!("{SIGN_IN}\n@quick\nScenario: Look\n* I should see \"{seen}\"");
    let stage = locked(&button("Log in", "Welcome"), &scenarios("Log"));
    stage.script(&scenarios("Log in"));
    assert_eq!(flags(&stage.run("--tags=@quick"), "replayed"), [false]);
    stage.run("--frozen").output.exits(0);
}

fn outline_rows_share_their_entries() {
    let rows = ["Ann", "Bob", "Cy"].map(|name| format!("<tr><td>{name}<td><button>Edit</button>")).concat();
    let outline = "Scenario Outline: Edit\n* click \"Edit\" for \"<who>\"\nExamples:\n| who |\n| Ann |\n| Bob |";
    let stage = locked(&format!("<table>{rows}</table>"), outline);
    assert_eq!(stage.lock().matches("\"step\":").count(), 1, "{}", stage.lock());
    stage.script(&format!("{outline}\n| Cy |"));
    let effects: Vec<String> = stage.run("--frozen").played.into_iter().flat_map(|played| played.effects).collect();
    assert_eq!(effects, ["click Edit @ Ann", "click Edit @ Bob", "click Edit @ Cy"]);
}

fn effects(stage: &Stage, flags: &str) -> Vec<String> {
    let run = stage.run(flags);
    run.output.exits(0);
    run.played.into_iter().flat_map(|played| played.effects).collect()
}

fn each_row_replays_its_own_cell_whether_or_not_it_is_a_secret() {
    let outline =
        "Scenario Outline: In\n* type \"<key>\" into Key\nExamples:\n| key |\n| wrong |\n| {{one}} |\n| {{two}} |";
    let stage = Stage::new("<label>Key <input name=key></label>", outline);
    for flags in ["", "--frozen"] {
        let typed = effects(&stage, &format!("{flags} --secret one=alpha-1 --secret two=bravo-2"));
        assert_eq!(typed, ["set key=wrong", "set key=alpha-1", "set key=bravo-2"]);
    }
    assert!(!stage.lock().contains("alpha-1"));
}

fn rows_that_meet_other_pages_keep_their_own_entries() {
    let outline =
        "Scenario Outline: In\n* open \"<path>\"\n* click the login button\nExamples:\n| path |\n| / |\n| /other |";
    let stage = Stage::new("<button>Log in</button>", outline);
    stage.site.serve("/other", "<button>Sign in</button>");
    ["", "--frozen"].iter().for_each(|flags| assert_eq!(effects(&stage, flags), ["click Log in", "click Sign in"]));
}

fn a_column_is_this_rows_own_inside_a_word_and_nowhere_else() {
    let page = "<label>Name <input name=name></label><label>Code <input name=code></label>
        <label>Room 1 <select name=room><option><option>1<option>2</select></label>";
    let outline = "Scenario Outline: Book\n* type \"<who>\" into Name and \"<who>01\" into Code\n* select \"<beds>\" from the room\n\
                   Examples:\n| who | beds |\n| ann | 1 |";
    let stage = locked(page, outline);
    stage.script(&format!("{outline}\n| bob | 2 |"));
    assert_eq!(effects(&stage, "")[3..], ["set name=bob", "set code=bob01", "set room=2"]);
}

fn a_heal_takes_no_twin_that_a_person_has_turned_down() {
    let header = "<header><button data-log=other>Save</button></header>";
    let stage =
        locked(&format!("{header}<footer><button>Save</button></footer>"), "Scenario: A\n* click Save in the footer");
    stage.script("Scenario: A\n* click Save");
    stage.write(LOCK, &stage.lock().replace("click Save in the footer", "click Save").replace("built-in", "pointed"));
    stage.site.serve("/", header);
    let run = stage.run(HURRY);
    run.output.exits(1);
    assert_eq!(run.played[0].effects, [""; 0]);
}

fn a_value_inside_a_word_is_this_runs_own() {
    let page = "<p>Ticket: <b>41</b></p><label>Name <input></label><label>Code <input></label>";
    let steps =
        "* remember the ticket as number\n* type \"user{{unique}}\" into Name\n* type \"T{{number}}\" into Code";
    let lock = locked(page, &format!("Scenario: A\n{steps}")).lock();
    assert!(lock.contains("\"user{{remembered:unique}}\"") && lock.contains("\"T{{remembered:number}}\""), "{lock}");
}

fn tickets(ticket: u8, page: u8) -> String {
    format!(
        "<p>Ticket: <b>{ticket}</b></p><p>Page 1 of {page}</p><label>Line1 <input name=a></label><label>Line2 <input name=b></label>
        <label>Note 1 <input name=c placeholder=Remark></label>"
    )
}

fn a_replay_uses_what_it_remembers_itself_and_only_where_the_step_does() {
    let steps = "Scenario: A\n* remember the ticket as n\n* type \"S10-v{{ n }}\" into \"Line1\"\n* type \"{{n}}\" into the note\n\
                 * I should see \"Page 1 of {{n}}\"";
    let stage = locked(&tickets(1, 1), steps);
    stage.site.serve("/", &tickets(2, 2));
    let run = stage.run("--frozen");
    run.output.exits(0);
    assert_eq!(run.played[0].effects, ["set a=S10-v2", "set c=2"]);
    stage.site.serve("/", &tickets(2, 1));
    stage.run(&format!("--frozen {HURRY}")).output.exits(1);
}

fn an_entry_with_an_earlier_runs_value_is_not_replayed() {
    let stage = locked(&tickets(7, 7), "Scenario: A\n* remember the ticket as n\n* I should see \"of {{n}}\"");
    stage.write(LOCK, &stage.lock().replace("{{remembered:n}}", "7"));
    stage.site.serve("/", &tickets(8, 7));
    stage.run(&format!("--frozen {HURRY}")).output.exits(1);
    stage.site.serve("/", &tickets(8, 8));
    stage.run("").output.exits(0);
    assert!(stage.lock().contains("of {{remembered:n}}"), "{}", stage.lock());
}

fn a_recipe_gives_a_fresh_value_each_run() {
    let stage = Stage::new("<label>Email <input type=email></label>", "Scenario: New\n* enter an email address");
    let typed = |flags| stage.run(flags).played[0].effects[0].replace("set Email=", "");
    let (first, second) = (typed(""), typed("--frozen"));
    assert!(first.contains('@') && second.contains('@') && first != second, "{first}, {second}");
    assert!(!stage.lock().contains(&first), "{}", stage.lock());
}

/// The sample is never made again: users have locks like it.
fn a_lock_of_format_1_replays() {
    let stage = Stage::new(include_str!("samples/format-1.html"), "");
    stage.write("test.feature", include_str!("samples/format-1.feature"));
    stage.write(LOCK, include_str!("samples/format-1.feature.lock"));
    let run = stage.run("--frozen --secret=pin=4711");
    run.output.exits(0);
    let effects = &run.played[0].effects;
    assert!(effects[0].starts_with("set email=") && effects[0].contains('@'), "{effects:?}");
    let rest = ["set pin=4711", "set size=Large", "set wrap=true", "set reference=A-1042", "click Order @ Mug"];
    assert_eq!(effects[1..], rest);
}

fn a_lock_of_format_2_replays_with_no_model() {
    let stage = Stage::new("<button>Flatten</button>", "Scenario: Squash\nWhen I click Squash");
    stage.write(LOCK, include_str!("samples/format-2.feature.lock"));
    let run = stage.run("--frozen");
    assert_eq!((&run.played[0].effects[0][..], &run.played[0].steps[0]["engine"]), ("click Flatten", &"model".into()));
}

fn sample(lock: &str) -> Stage {
    let stage = Stage::new(include_str!("samples/format-3.html"), "");
    stage.write("test.feature", include_str!("samples/format-3.feature"));
    stage.write("sayso.toml", "[commands]\ncode = \"echo A7\"");
    stage.write(LOCK, lock);
    stage
}

const SAMPLE_EFFECTS: [&str; 2] = ["set Code=A7", "click Edit @ Bob"];

fn a_lock_of_format_3_replays_and_is_left_as_it_is() {
    let lock = include_str!("samples/format-3.feature.lock");
    let stage = sample(lock);
    for flags in ["--frozen", ""] {
        let run = stage.run(flags);
        run.output.exits(0);
        assert_eq!((&run.played[0].effects[..], &stage.lock()[..]), (&SAMPLE_EFFECTS.map(String::from)[..], lock));
    }
}

fn a_lock_of_format_4_replays() {
    let run = sample(include_str!("samples/format-4.feature.lock")).run("--frozen");
    run.output.exits(0);
    assert_eq!(run.played[0].effects, SAMPLE_EFFECTS);
}

fn with_entry(page: &str, step: &str, format: u8, operations: serde_json::Value) -> Stage {
    let stage = Stage::new(page, &format!("Scenario: A\n* {step}"));
    let steps = serde_json::json!([{ "step": step, "engine": "built-in", "operations": operations }]);
    stage.write(
        LOCK,
        &serde_json::json!({ "format": format, "scenarios": [{ "name": "A", "steps": steps }] }).to_string(),
    );
    stage
}

fn an_old_check_of_a_loosely_named_part_is_resolved_again() {
    let as_row = serde_json::json!([{ "check": "text", "text": "Fine pot", "in": { "item": "Reviews" } }]);
    let stage =
        with_entry("<h1>Teapot</h1><h2>Reviews</h2><p>Fine pot", "I should see \"Fine pot\" under Reviews", 3, as_row);
    stage.run(&format!("--frozen {HURRY}")).output.exits(1).says("older sayso");
    stage.run(HURRY).output.exits(0);
    stage.run("--frozen").output.exits(0);
}

fn an_old_entry_that_verified_less_is_not_trusted() {
    let anywhere = serde_json::json!([{ "check": "text", "text": "Saved" }]);
    let stage = with_entry("<p>Saved", "a toast says \"Saved\"", 1, anywhere);
    stage.run("--frozen").output.exits(3).says("does not verify that the toast");
    stage.run(HURRY).output.exits(1).says("resolved again");
    stage.site.serve("/", "<p role=status>Saved");
    stage.run("").output.exits(0);
    stage.run("--frozen").output.exits(0);
}

fn an_entry_that_does_nothing_is_refused() {
    let stage = |format| with_entry("<p>Hello", "I should see \"Saved\"", format, serde_json::json!([]));
    stage(4).sayso("").exits(2).says("no operations");
    stage(3).run("--frozen").output.exits(3).says("does not verify anything");
}

fn a_rival_of_the_target_is_no_heal() {
    let stage = locked("<button>Delete</button><button>Erase</button>", "Scenario: A\n* click delete");
    stage.site.serve("/", "<button>Erase</button>");
    let run = stage.run(HURRY);
    assert_eq!(run.played[0].effects, [""; 0]);
    run.output.exits(1);
}

fn a_replay_does_not_read_the_step() {
    let stage = with_entry(
        "<p>Saved",
        "if all is well, so be it",
        4,
        serde_json::json!([{ "check": "text", "text": "Saved" }]),
    );
    stage.run("--frozen").output.exits(0);
}
