use crate::screen::Screen;
use crate::site::Site;
use crate::terminal;

const RECORDED: &str = r#"
    * open "/"
    * click "Remind" for "Bob"
    * type "Cy" into "Nickname"
    * type "{{password}}" into "Password"
    * select "Senior" from "Level"
    * tick "Newsletter"
    * click "Join"
    * hover over "Extras"
    * click "Print"
    Then "Dues" for "Ann" is "12"
    When click "Purge"
    * accept the dialog
    * click "Remind" for "Bob"
"#;

#[test]
fn what_a_person_does_becomes_a_scenario_that_replays() {
    let (site, screen) = (Site::start(), Screen::start());
    let project = site.project(&[]);
    let mut record = terminal(&project, "record / --out a.feature", Some(&screen));
    record.exp_string("1. open").unwrap();
    for (id, keys, step) in [
        ("remind", "", "2. click"),
        ("nick", "type Cx", "\"Cx\""),
        ("", "key BackSpace y", "\"Cy\""),
        ("pass", "type hunter22", "4. type"),
        ("", "key Tab Down", "5. select"),
        ("news", "", "6. tick"),
        ("join", "", "7. click"),
    ] {
        Some(id).filter(|own| !own.is_empty()).into_iter().for_each(|id| screen.click(&site, id));
        Some(keys).filter(|own| !own.is_empty()).into_iter().for_each(|keys| screen.input(keys));
        record.exp_string(step).unwrap();
    }
    screen.move_to(&site, "extras");
    screen.input("sleep 0.3 mousemove_relative 0 20 sleep 0.3 click 1");
    record.exp_string("9. click").unwrap();
    screen.click(&site, "bar");
    screen.click(&site, "dues");
    record.exp_string("10. ").unwrap();
    screen.click(&site, "purge");
    record.exp_string("11. click").unwrap();
    screen.input("sleep 1 key Return");
    record.exp_string("12. accept").unwrap();
    screen.click(&site, "remind");
    record.exp_string("13. click").unwrap();
    record.send_control('c').unwrap();
    assert!(record.exp_eof().unwrap().contains("--secret password="));

    let (text, deeds) = (
        project.read("a.feature"),
        ["remind Bob", "nick=Cy&pass=hunter22&level=Senior&news=on", "print", "purge", "remind Bob"],
    );
    assert!(text.ends_with(RECORDED), "{text}");
    assert!(!project.read("a.feature.lock").contains("hunter"));
    assert_eq!(site.deeds(), deeds);
    project.sayso("run a.feature --frozen --secret password=hunter22").exits(0);
    assert_eq!(site.deeds(), deeds);
    std::fs::remove_file(project.path("a.feature.lock")).unwrap();
    project.sayso("run a.feature --secret password=hunter22").exits(0);
    assert_eq!(site.deeds(), deeds);
}

#[test]
fn a_scripted_slider_that_is_moved_by_keys_becomes_one_step() {
    let (site, screen) = (Site::start(), Screen::start());
    let project = site.project(&[]);
    let mut record = terminal(&project, "record / --out a.feature", Some(&screen));
    record.exp_string("1. open").unwrap();
    screen.click(&site, "pass");
    screen.input("key Tab Tab Tab Tab Tab Right Right");
    record.exp_string("to \"5\"").unwrap();
    record.send_control('c').unwrap();
    record.exp_eof().unwrap();
    assert!(project.read("a.feature").ends_with("* open \"/\"\n    * set \"Size\" to \"5\"\n"));
    project.sayso("run a.feature --frozen").exits(0);
}

#[test]
fn a_tab_that_takes_a_suggestion_is_a_step() {
    let (site, screen) = (Site::start(), Screen::start());
    let project = site.project(&[]);
    let mut record = terminal(&project, "record / --out a.feature", Some(&screen));
    record.exp_string("1. open").unwrap();
    screen.click(&site, "town");
    screen.input("key l");
    record.exp_string("into \"Town\"").unwrap();
    screen.input("key Tab");
    record.exp_string("press the Tab key").unwrap();
    record.send_control('c').unwrap();
    record.exp_eof().unwrap();
    assert_eq!(site.deeds(), ["town Leeds"]);
    project.sayso("run a.feature --frozen").exits(0);
    assert_eq!(site.deeds(), ["town Leeds"]);
}

#[test]
fn a_file_that_exists_is_not_recorded_over() {
    let project = Site::start().project(&[("a.feature", "mine")]);
    project.sayso("record / --out a.feature").exits(2).says("this file exists");
    assert_eq!(project.read("a.feature"), "mine");
}
