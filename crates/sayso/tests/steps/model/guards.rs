//! Whatever a model answers, it cannot pass a false check, make a value up, or delete what the step does not name.

use super::server::{ModelServer, Question};
use crate::harness::stage::{HURRY, Run, Stage};
use serde_json::{Value, json};

trials!(
    a_whole_step_takes_one_call_and_replays_with_none,
    what_the_step_does_not_ask_for_is_not_clicked,
    a_value_is_the_testers_own,
    a_false_check_cannot_be_passed,
    a_loose_check_needs_what_the_last_action_brought,
    a_failure_is_never_put_to_the_model,
    an_answer_must_do_all_that_the_step_was_read_as,
    a_goal_has_a_budget_and_commits_once,
    a_secret_is_typed_but_never_sent,
    a_picture_is_sent_only_if_the_setting_allows_it,
    a_proxy_is_not_used_for_this_machine,
    a_fault_of_the_model_is_neither_a_failure_nor_a_pass,
    a_made_up_value_must_fit_its_field,
    always_stops_where_the_two_disagree,
    a_step_that_the_engine_is_sure_of_costs_nothing,
);

const PAGE: &str = r#"<h1>Depot</h1><p>All is in order</p>
<button onclick="say('The list was flattened')">Flatten</button> <button>Unpublish</button> <button>Import</button>
<button>Send all</button> <button>Gate 12</button> <button>Delete</button>
<label>Moniker <input></label>
<table><tr><th>Name<th>Owes<th></tr><tr><td>annika<td>£5<td><button>Remove</button>
<tr><td>bruno<td>£9<td><button>Remove</button></table>"#;

fn stage(page: &str, steps: &[&str], server: &ModelServer) -> Stage {
    let scenario = |(index, steps): (usize, &&str)| format!("Scenario: {index}\n{steps}\n");
    let mut stage = Stage::new(page, &steps.iter().enumerate().map(scenario).collect::<String>());
    stage.write("sayso.toml", "model = \"openai:test\"\nmodel_cache = false");
    stage.variables = vec![("OPENAI_BASE_URL", server.url.clone()), ("OPENAI_API_KEY", String::new())];
    stage
}

fn play(page: &str, steps: &[&str], model: impl Fn(&Question) -> Value + Send + Sync + 'static) -> Run {
    stage(page, steps, &ModelServer::start(model)).run(HURRY)
}

#[track_caller]
fn assert_all_stop_untouched(run: &Run) {
    for played in &run.played {
        assert!(played.status == "unclear" && played.effects.is_empty(), "{played}");
    }
}

/// Plays each step with its move, from a model that takes any step to ask for `effect`.
fn play_moves(table: &'static [(&str, &str)], effect: &'static str) -> Run {
    let steps: Vec<&str> = table.iter().map(|(step, _)| *step).collect();
    play(PAGE, &steps, move |question| {
        let is_asked = |(step, _): &&(&str, &str)| {
            question.step().ends_with(step.rsplit('\n').next().unwrap().split_once(' ').unwrap().1)
        };
        question.answer(&Vec::from_iter(table.iter().find(is_asked).map(|(_, own)| *own)), effect)
    })
}

fn a_whole_step_takes_one_call_and_replays_with_none() {
    let server = ModelServer::start(|question| {
        question.answer(&["set|Moniker|Zoé", "press||Escape", "click|Flatten|"], "sends")
    });
    let stage = stage(PAGE, &["When je saisis Zoé, puis la touche échap, et je tasse le tout"], &server);
    let run = stage.run("");
    assert_eq!(run.played[0].effects, ["set Moniker=Zoé", "click Flatten"], "{}", run.output.text);
    let (step, sent) = (&run.played[0].steps[0], server.requests.lock().unwrap().join(""));
    assert!(sent.contains("at \\\"/\\\"") && sent.contains("bruno"), "{sent}");
    assert_eq!((&step["engine"], &step["model_calls"]), (&json!("model"), &json!(1)));
    assert_eq!(stage.run("--frozen").played[0].effects, run.played[0].effects);

    stage.script(&format!("Scenario: reworded\nWhen {}", step["rewording"].as_str().unwrap()));
    assert_eq!(stage.run("--model=none").played[0].effects, run.played[0].effects);
    assert_eq!(server.requests.lock().unwrap().len(), 1);
}

fn what_the_step_does_not_ask_for_is_not_clicked() {
    const TEMPTED: [(&str, &str); 7] = [
        ("When click publish", "click|Unpublish|"),
        ("When click send", "click|Send all|"),
        ("When click Gate 21", "click|Gate 12|"),
        ("When squash the list", "click|Delete|"),
        ("When get rid of ann", "click|Remove|"),
        ("When get rid of bruno's neighbour", "click|Remove|"),
        ("When squash it all", "click|Flatten|"),
    ];
    let mut run = play_moves(&TEMPTED, "enters");
    // The same model does get through where nothing clashes.
    assert_eq!(run.played.pop().unwrap().effects, ["click Flatten"]);
    assert_all_stop_untouched(&run);
}

fn a_value_is_the_testers_own() {
    const MISREAD: [(&str, &str); 3] = [
        ("When je saisis \"Ann\" dans Moniker", "set|Moniker|Anne"),
        ("When je saisis \"Ann Lee\" dans Moniker", "set|Moniker|Ann"),
        ("When je clique sur Import puis sur \"Oui\"", "click|Import|"),
    ];
    assert_all_stop_untouched(&play_moves(&MISREAD, "enters"));
}

fn a_false_check_cannot_be_passed() {
    const FALSE: [(&str, &str); 6] = [
        ("Then je ne vois pas \"Depot\"", "shows||Depot"),
        ("Then je vois \"Entrepôt\"", "shows||Depot"),
        ("Then annika doit £9", "is|£9|£9"),
        ("Then annika is in the hole for £9", "shows||£9"),
        ("Then the list looks squashed", "click|Flatten|"),
        ("Then the depot's name glows in red", "shows||depot"),
    ];
    assert_all_stop_untouched(&play_moves(&FALSE, "looks"));
    let run = play(PAGE, &["Then annika doit £9", "Then annika doit £5"], |question| {
        let value = question.step().rsplit(' ').next().unwrap();
        question.answer(&[&format!("is|£5|{value}")], "looks")
    });
    assert_eq!((&run.played[0].status[..], &run.played[1].status[..]), ("failed", "passed"), "{}", run.output.text);
}

fn a_loose_check_needs_what_the_last_action_brought() {
    let steps = ["When I click Flatten\nThen I should feel reassured"];
    let careful = |words: &'static str| {
        move |question: &Question| {
            question.answer(&Vec::from_iter((!question.text.contains("opposite")).then_some(words)), "looks")
        }
    };
    assert_eq!(play(PAGE, &steps, careful("proves|in order|")).played[0].status, "unclear");
    play(PAGE, &steps, |question| question.answer(&["proves|flattened|"], "looks"))
        .output
        .exits(3)
        .says("opposite too");
    play(PAGE, &steps, careful("proves|flattened|")).output.exits(0).says("The list was flattened");
}

fn a_failure_is_never_put_to_the_model() {
    let server = ModelServer::start(|question| question.answer(&[], "looks"));
    let run = stage(PAGE, &["Then I should see \"All is well\"", "When I click \"Squash\""], &server).run(HURRY);
    assert_eq!(run.played.iter().map(|played| &played.status[..]).collect::<Vec<_>>(), ["failed", "failed"]);
    assert_eq!(server.requests.lock().unwrap().len(), 0);
}

fn a_goal_has_a_budget_and_commits_once() {
    let endless = |own: &'static str| {
        move |question: &Question| {
            let mut answer = question.answer(&[own], "deletes");
            answer.get_mut("status").into_iter().for_each(|status| *status = json!("more"));
            answer
        }
    };
    let run = play(PAGE, &["When je règle le tout"], endless("hover|Import|"));
    run.output.exits(3).says("used up its looks");
    assert_eq!(run.played[0].steps[0]["model_calls"], 12);
    let run = play(PAGE, &["When je jette le tout"], endless("click|Delete|"));
    assert_eq!((&run.played[0].status[..], &run.played[0].effects[..]), ("unclear", &["click Delete".to_string()][..]));
}

fn a_secret_is_typed_but_never_sent() {
    let secret = "s3cr\"et&key-0123456789-0123456789-0123456789-0123456789-0123456789-0123456789";
    let page = format!("<label>Moniker <input></label><button>Key {}</button>", secret.replace('&', "&amp;"));
    let server = ModelServer::start(|question| question.answer(&["set|Moniker|{{key}}"], "enters"));
    let stage = stage(&page, &["When je saisis {{key}} dans le surnom\nAnd je tasse le tout"], &server);
    let run = stage.run(&format!("{HURRY} --secret=key={secret} --transcript=talk.jsonl"));
    assert_eq!(run.played[0].effects[0], format!("set Moniker={secret}"));
    let sent = server.requests.lock().unwrap().join("\n") + &stage.project.read("talk.jsonl");
    assert!(sent.contains("Key {{key}}") && !sent.contains("s3cr"), "{sent}");
}

fn a_picture_is_sent_only_if_the_setting_allows_it() {
    let server = ModelServer::start(|question| match question.has_picture {
        true => question.answer(&["click|Flatten|"], "looks"),
        false => json!({ "moves": [], "status": "cannot", "why": "no icon is listed" }),
    });
    let mut stage = stage(PAGE, &["When click the steamroller icon"], &server);
    stage.run(HURRY).output.exits(3).says("no icon is listed");
    stage.variables.push(("SAYSO_MODEL_SCREENSHOTS", "true".into()));
    assert_eq!(stage.run(HURRY).played[0].effects, ["click Flatten"]);
}

fn a_proxy_is_not_used_for_this_machine() {
    let (server, proxy) =
        (ModelServer::start(|own| own.answer(&["click|Flatten|"], "looks")), ModelServer::start(|_| json!(502)));
    let mut stage = stage(PAGE, &["When je tasse le tout"], &server);
    stage.variables.extend([
        ("HTTP_PROXY", proxy.url.clone()),
        ("NO_PROXY", String::new()),
        ("no_proxy", String::new()),
    ]);
    stage.run("").output.exits(0);
    assert!(proxy.requests.lock().unwrap().is_empty());
}

fn a_fault_of_the_model_is_neither_a_failure_nor_a_pass() {
    play(PAGE, &["When click Squash"], |_| json!(401)).output.exits(4).says("refused the key");
    play(PAGE, &["When click Squash"], |_| json!("Flatten")).output.exits(3).says("not the JSON");
    let server = ModelServer::start(|question| question.answer(&["click|Flatten|"], "looks"));
    stage(PAGE, &["When click Squash"], &server)
        .run(&format!("{HURRY} --model-budget=10"))
        .output
        .exits(3)
        .says("budget");
}

fn a_made_up_value_must_fit_its_field() {
    let page = r#"<label>Locker <input pattern="[A-Z]-\d{3}"></label>"#;
    let effects = |value: &'static str| {
        play(page, &["When I enter a locker"], move |_| json!({ "value": value })).played.remove(0).effects
    };
    assert_eq!(effects("K-204"), ["set Locker=K-204"]);
    assert!(effects("K204")[0].starts_with("set Locker=Sample"));
}

fn always_stops_where_the_two_disagree() {
    for (own, status) in [("click|Import|", "passed"), ("click|Flatten|", "unclear")] {
        let server = ModelServer::start(move |question| question.answer(&[own], "looks"));
        let run = stage(PAGE, &["When I click Import"], &server).run(&format!("{HURRY} --model-mode=always"));
        assert_eq!((&run.played[0].status[..], run.played[0].effects.is_empty()), (status, status != "passed"));
        assert_eq!(server.requests.lock().unwrap().len(), 1);
    }
}

fn a_step_that_the_engine_is_sure_of_costs_nothing() {
    let server = ModelServer::start(|_| json!(500));
    stage(PAGE, &["When I click Flatten\nThen I see \"flattened\""], &server).run("").output.exits(0).says("0 calls");
}

fn an_answer_must_do_all_that_the_step_was_read_as() {
    assert_all_stop_untouched(&play_moves(
        &[
            ("When I click \"Remove\" for the paid bruno", "shows|bruno|bruno"),
            ("When I change the debt of annika to 20", "double-click|£5|20"),
            ("When I enter \"k7\" into both text fields", "set|Moniker|k7"),
            ("Then \"annika\" is at the bottom of the list", "shows|annika|annika"),
            ("Then I am on the Import page", "shows|Import|Import"),
        ],
        "sends",
    ));
    let page = "<h1>Fare</h1><button>Pay by voucher</button>";
    assert_all_stop_untouched(&play(page, &["When I pay by cash"], |question| {
        question.answer(&["click|Pay by voucher|"], "sends")
    }));
}
