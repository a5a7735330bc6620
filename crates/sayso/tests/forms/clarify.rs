use crate::app::App;
use crate::model::ModelServer;
use crate::project::{Output, Project};
use crate::vary::list;
use serde_json::json;

/// Figure 4 of the WebMAC paper, before and after.
const INCOMPLETE: &str = r#"Feature: add owner
Given this is the current URL: "/owners/new"
When I add a person with first name "Tom" and last name "Smith" as a new pet owner
Then the owner "Tom Smith" should be created in the system
"#;
pub const COMPLETE: &str = r#"Feature: add owner
Given this is the current URL: "/owners/new"
When I add a person with first name "Tom" and last name "Smith", address "412 Main Street", city "NewYork" and telephone "6095916230" as a new pet owner
Then the owner "Tom Smith" should be created in the system
"#;
const SENTENCE: &str = "The address is 412 Main Street, the city is NewYork, and the telephone is 6095916230.";

fn asked(app: &App, name: &str, text: &str) -> Vec<String> {
    let project = Project::with(&[(name, text)]);
    let output = app.sayso(&project, &format!("clarify {name} --timeout 1s --json out.json"), &[]);
    let report = project.json("out.json");
    let fields: Vec<String> =
        list(&report, "questions").iter().map(|own| own["field"].as_str().unwrap().into()).collect();
    output.exits(if fields.is_empty() { 0 } else { 3 });
    assert_eq!(project.read(name), text);
    fields
}

/// The file after the answers. It then has no open question.
fn answered(app: &App, name: &str, text: &str, answers: &[&str]) -> (Project, String) {
    let project = Project::with(&[(name, text)]);
    let answers: Vec<&str> = answers.iter().flat_map(|answer| ["--answer", answer]).collect();
    app.sayso(&project, &format!("clarify {name} --timeout 1s --write --json out.json"), &answers).exits(0);
    let new = project.read(name);
    (project, new)
}

#[test]
fn the_papers_scenario_is_completed_by_the_papers_answer() {
    let app = App::start(false);
    assert_eq!(asked(&app, "a.feature", INCOMPLETE), ["Address", "City", "Telephone"]);
    let (project, new) = answered(&app, "a.feature", INCOMPLETE, &[SENTENCE]);
    assert_eq!((new.as_str(), app.submits()), (COMPLETE, 0));
    let report = project.json("out.json");
    assert_eq!(report["parameter_list"], json!(["first name", "last name", "address", "city", "telephone"]));
    assert!(
        report["is_effective"] == true
            && report["scenario_template"].as_str().unwrap().contains("\"<first name> <last name>\"")
    );
    app.sayso(&project, "run a.feature", &[]).exits(0);
}

#[test]
fn the_papers_refusals_run_as_printed() {
    let figure_6 = "Feature: add owner\nGiven this is the current URL: \"/owners/new\"\nWhen I add a person with first name \"John12\" \
        and last name \"Smith#\" as a new pet owner with address \"MainStreet\" with city \"NewYork$\" and telephone \"609591623\"\n\
        Then the owner \"John12 Smith#\" should not be created in the system";
    let register = "Feature: Register account; Given this is the current URL: /register; When I entered the Username ‘abc’, the \
        Password ‘123456@Mm’, Telephone ‘123456789’, Initial Balance ‘10’, and then clicked ‘Register’; Then register failed";
    let (app, project) = (App::start(false), Project::with(&[("a.feature", figure_6), ("b.txt", register)]));
    app.sayso(&project, "run a.feature b.txt", &[]).exits(0);
    assert!(
        app.data.log.lock().unwrap().iter().all(|(sent, verdict)| sent["telephone"].len() == 9 && *verdict == "reject")
    );
    assert!(asked(&app, "b.txt", register).is_empty());
}

#[test]
fn what_is_complete_optional_or_left_out_on_purpose_gets_no_question() {
    let app = App::start(false);
    let on_purpose = COMPLETE.replace(", city \"NewYork\"", "").replace("should be", "should not be");
    let optional = crate::booking::SCENARIO.replace("      | Voucher         | AB1234          |\n", "");
    for text in [COMPLETE, &on_purpose, &optional] {
        assert_eq!(asked(&app, "a.feature", text), [""; 0]);
    }
}

#[test]
fn run_suggests_clarify_for_a_form_refused_over_unnamed_fields() {
    let project = Project::with(&[("a.feature", INCOMPLETE)]);
    let output = App::start(false).sayso(&project, "run a.feature --timeout 500ms", &[]);
    output.exits(1).says("no step names \"Address\", \"City\", \"Telephone\"").says("sayso clarify a.feature");
}

#[test]
fn but_not_for_a_filter_that_comes_back_with_its_form() {
    let steps = "open \"/rooms\"\ntype \"2\" into \"Floor\"\nclick \"Apply\"\nI should see \"Room 21\"\n";
    let output = App::start(false).sayso(&Project::with(&[("a.txt", steps)]), "run a.txt --timeout 500ms", &[]);
    assert!(!output.text.contains("clarify"), "{}", output.text);
    output.exits(1).says("Room 21");
}

#[test]
fn new_steps_take_the_files_own_format_and_voice() {
    let app = App::start(false);
    let head = "Fill first name \"A\", last name \"B\" and address \"C\"";
    for (name, before, added, after) in [
        ("a.txt", format!("1. Open \"/owners/new\"\n2. {head}\n3. Type \"Ely\" into \"City\"\n"), "3. Type \"0123456789\" into \"Telephone\"\n", "4. Click Add Owner\n5. Verify that \"A B\" is shown\n"),
        ("a.md", format!("| Step | Expected |\n| --- | --- |\n| Open \"/owners/new\" | |\n| {head} | |\n| Enter \"Ely\" as the city | |\n"), "| Enter \"0123456789\" as the telephone | |\n", "| Click Add Owner | \"A B\" is shown |\n"),
        ("b.txt", format!("Open \"/owners/new\". {head}. Set the city to \"Ely\". "), "Set the telephone to \"0123456789\". ", "Click Add Owner. I should see \"A B\"."),
        ("a.feature", "Feature: A\n  Scenario: B\n    Given I open \"/owners/new\"\n    When I add an owner with:\n      | First Name | A          |\n      | Last Name  | B          |\n      | Address    | C          |\n      | City       | Ely        |\n".into(), "      | Telephone  | 0123456789 |\n", "    Then I see \"A B\"\n"),
    ] {
        let (_, new) = answered(&app, name, &format!("{before}{after}"), &["phone=0123456789"]);
        assert_eq!(new, format!("{before}{added}{after}"));
    }
}

#[test]
fn a_form_late_in_the_flow_a_tie_and_a_missing_check_are_all_settled() {
    let app = App::start(false);
    let text = "Feature: A\nScenario: B\n  Given I open \"/sign-in\"\n  And I log in as \"ann\" with password \"x\"\n  When I click \"New\"\n  \
                And I enter \"A\" into \"First Name\"\n  And I click \"Add Owner\"\n";
    assert_eq!(asked(&app, "a.feature", text), ["New", "check"]);
    let answers =
        ["New=Owners", "Last Name=B", "Address=C", "City=", "Telephone=0123456789", "check=must not be blank"];
    let (project, new) = answered(&app, "a.feature", text, &answers);
    assert!(
        new.contains("When I click \"New\" for \"Owners\"") && new.contains("  And I leave \"City\" empty\n"),
        "{new}"
    );
    assert!(new.ends_with("  Then I should see \"must not be blank\"\n"), "{new}");
    app.sayso(&project, "run a.feature", &[]).exits(0);
}

#[test]
fn a_missing_address_is_asked_for() {
    let (app, project) = (App::start(false), Project::with(&[("a.txt", "1. Verify that \"Start\" is shown\n")]));
    project.sayso("clarify a.txt").exits(3).says("At what address");
    project.sayso(&format!("clarify a.txt --write --answer URL={}/", app.url)).exits(0);
    project.sayso("run a.txt").exits(0);
}

#[test]
fn a_file_keeps_its_encoding_and_changes_only_when_told() {
    let (app, project) = (App::start(false), Project::with(&[]));
    let saved = |text: &str| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()
    };
    std::fs::write(project.path("a.feature"), saved(INCOMPLETE)).unwrap();
    app.sayso(&project, "clarify a.feature", &["--answer", SENTENCE])
        .exits(0)
        .says("+When I add")
        .says("nothing was saved");
    app.sayso(&project, "clarify a.feature --write --answer Colour=red", &["--answer", SENTENCE])
        .exits(2)
        .says("fits no question");
    assert_eq!(std::fs::read(project.path("a.feature")).unwrap(), saved(INCOMPLETE));
    app.sayso(&project, "clarify a.feature --write", &["--answer", SENTENCE]).exits(0);
    assert_eq!(std::fs::read(project.path("a.feature")).unwrap(), saved(COMPLETE));
}

#[test]
fn a_model_reads_a_free_answer_but_cannot_add_to_it() {
    let (app, project) = (App::start(false), Project::with(&[("a.feature", INCOMPLETE)]));
    let given = [("Address", "412 Main Street"), ("City", "NewYork"), ("Telephone", "555")];
    let model = ModelServer::start(
        move |_| json!({ "answers": given.map(|(field, value)| json!({ "field": field, "value": value })) }),
    );
    let mut command = project.command(&format!("clarify a.feature --write --model openai:test --base-url {}", app.url));
    command.args(["--answer", "He lives at 412 Main Street in NewYork"]).env("OPENAI_BASE_URL", &model.url);
    Output::of(&mut command).exits(3).says("What goes into \"Telephone\"?");
    assert!(project.read("a.feature").contains("address \"412 Main Street\" and city \"NewYork\" as"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_person_answers_at_a_terminal() {
    use std::io::Write;
    use std::process::{Command, Stdio};
    let (app, project) = (App::start(false), Project::with(&[("a.feature", INCOMPLETE)]));
    let mut terminal = Command::new("script");
    terminal
        .args(["-qec", "\"$BINARY\" clarify a.feature --base-url \"$APP\"", "/dev/null"])
        .current_dir(project.path(""));
    terminal
        .env("BINARY", env!("CARGO_BIN_EXE_sayso"))
        .env("APP", &app.url)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut terminal = terminal.spawn().unwrap();
    let mut keys = terminal.stdin.take().unwrap();
    keys.write_all(b"412 Main Street\nThe city is NewYork and the telephone is 6095916230\ny\n").unwrap();
    let screen = String::from_utf8(terminal.wait_with_output().unwrap().stdout).unwrap();
    assert!(screen.contains("What should go into Address, City and Telephone?"), "{screen}");
    assert_eq!(project.read("a.feature"), COMPLETE, "{screen}");
}
