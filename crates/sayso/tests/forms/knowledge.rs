use crate::app::App;
use crate::clarify::COMPLETE;
use crate::model::ModelServer;
use crate::project::{NO_BROWSER, Output, Project};
use crate::vary::list;
use serde_json::json;

const FORMAT_1: &str = include_str!("knowledge-1.toml");

#[test]
fn the_papers_classes_find_the_papers_errors_and_a_line_silences_a_convention() {
    let project = Project::with(&[("owner.feature", COMPLETE), ("sayso-knowledge.toml", FORMAT_1)]);
    let app = App::start(false);
    let output = app.sayso(&project, "vary owner.feature --run --strength 1 --json out.json", &[]).exits(1);
    output
        .says("knowledge-base  First Name = \"John@\" was accepted")
        .says("knowledge-base  Telephone = \"609-591-6230\" was refused")
        .says("ignore = [\"Last Name: digits\"]")
        .never_says("First Name: digits")
        .says("the class \"including special symbols\" is not tried");
    let report = project.json("out.json");
    let is_twice = |own: &&serde_json::Value| own["values"]["First Name"] == own["values"]["Last Name"];
    assert!(list(&report, "variants").iter().filter(is_twice).all(|own| own["expected"] == "reject"));
}

#[test]
fn a_model_turns_prose_into_values_which_are_stored() {
    let project = Project::with(&[("owner.feature", COMPLETE), ("sayso-knowledge.toml", FORMAT_1)]);
    let (app, model) = (App::start(false), ModelServer::start(|_| json!({ "values": ["New€York"] })));
    for _ in 0..2 {
        let mut command =
            project.command(&format!("vary owner.feature --model openai:test --json out.json --base-url {}", app.url));
        Output::of(command.env("OPENAI_BASE_URL", &model.url).env("SAYSO_MODEL_CACHE", "false")).exits(0);
        assert!(project.read("out.json").contains("City: including special symbols"));
    }
    assert_eq!(model.requests.lock().unwrap().len(), 1);
    assert_eq!(
        project.read("sayso-knowledge.toml"),
        FORMAT_1.replace("symbols\" }", "symbols\", values = [\"New€York\"] }")
    );
}

#[test]
fn a_fault_in_the_knowledge_base_is_named_before_a_browser_starts() {
    for (text, words) in [
        ("format = 9", "format 9"),
        ("\n[features.a.fields.b]\nmaximum = 3", "sayso-knowledge.toml:3"),
        ("[features.a.fields.b]\nkind = 'fone'", "is no kind"),
        ("[features.a.fields.b]\npattern = '('", "no pattern"),
    ] {
        let project = Project::with(&[("owner.feature", COMPLETE), ("sayso-knowledge.toml", text)]);
        project.sayso(&format!("vary owner.feature {NO_BROWSER}")).exits(2).says(words);
    }
}
