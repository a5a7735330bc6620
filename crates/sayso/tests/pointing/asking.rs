use crate::screen::Screen;
use crate::site::Site;
use crate::terminal;

const UNCLEAR: &str = "1. Open /\n2. Click the gizmo for Ann\n3. The grand tally should be 52\n";

#[test]
fn clicks_settle_an_act_and_a_check_and_the_name_serves_other_scenarios() {
    let (site, screen) = (Site::start(), Screen::start());
    let project =
        site.project(&[("a.txt", UNCLEAR), ("b.txt", "1. Open /\n2. Click the gizmo for Bob\n3. \"Noted\" is shown")]);
    let mut run = terminal(&project, "run a.txt --ask --headed", Some(&screen));
    run.exp_string("click the element in the browser").unwrap();
    screen.click(&site, "b7");
    run.exp_string("click where to look in the browser").unwrap();
    screen.click(&site, "sum");
    run.exp_string("1 passed").unwrap();
    run.exp_eof().unwrap();
    assert_eq!((site.deeds(), project.read("a.txt").as_str()), (vec!["more Ann".into()], UNCLEAR));
    project.sayso("run a.txt --frozen").exits(0);
    project.sayso("run b.txt").exits(0).says("was taught to mean");
    assert_eq!(site.deeds(), ["more Ann", "more Bob"]);
}

#[test]
fn a_number_or_other_words_settle_a_step() {
    let site = Site::start();
    let project = site.project(&[("a.txt", "1. Open /\n2. Click Remind\n3. Ann's arrears should be 12\n")]);
    let mut run = terminal(&project, "run a.txt --ask", None);
    for (question, answer) in [
        ("by \"Bob\"", "7"),
        ("no such number", "2"),
        ("type the step in other words", "click \"Join\" 12 times"),
        ("less than the step says", "\"Dues\" for \"Bob\" is 40"),
        ("leaves out \"12\"", "\"Dues\" for \"Ann\" is 12"),
    ] {
        run.exp_string(question).unwrap();
        run.send_line(answer).unwrap();
    }
    run.exp_string("1 passed").unwrap();
    run.exp_eof().unwrap();
    project.sayso("run a.txt --frozen").exits(0);
    assert_eq!(site.deeds(), ["remind Bob", "remind Bob"]);
    assert!(!project.path("sayso-names.json").exists());
}

#[test]
fn code_still_compares_and_a_failed_check_is_not_offered() {
    let site = Site::start();
    let project = site.project(&[("a.txt", "1. Open /\n2. The grand tally should be 53\n")]);
    let mut run = terminal(&project, "run a.txt --ask", None);
    run.exp_string("for the outline").unwrap();
    run.send_line("?").unwrap();
    let (_, line) = run.exp_regex(r#""52" e\d+\s"#).unwrap();
    run.send_line(line.split_whitespace().next_back().unwrap()).unwrap();
    let rest = run.exp_eof().unwrap();
    assert!(rest.contains("1 failed") && !rest.contains("To settle it"), "{rest}");
    assert!(!project.path("a.txt.lock").exists());
}

#[test]
fn with_no_terminal_nothing_is_asked() {
    let site = Site::start();
    site.project(&[("a.txt", UNCLEAR)])
        .sayso("run a.txt --ask")
        .exits(3)
        .says("needs a terminal")
        .never_says("To settle it");
}

#[test]
fn names_of_format_1_are_read_and_a_corrupt_file_is_left_alone() {
    let site = Site::start();
    let steps = "1. Open /\n2. Click the nudge for Bob\n3. \"Noted\" is shown";
    let project = site.project(&[("a.txt", steps), ("sayso-names.json", include_str!("names-format-1.json"))]);
    project.sayso("run a.txt").exits(0);
    assert_eq!(site.deeds(), ["remind Bob"]);
    std::fs::write(project.path("sayso-names.json"), "{").unwrap();
    project.sayso("run a.txt").exits(2).says("the taught names are corrupt");
}
