use crate::project::{NO_BROWSER, Project};

#[test]
fn it_needs_no_browser_base_url_or_values() {
    let project = Project::with(&[("a.txt", "1. Open \"/\"\n2. Type \"{{name}}\" into \"Name\"\n")]);
    project
        .sayso(&format!("check a.txt {NO_BROWSER}"))
        .exits(0)
        .says("1 scenario, 2 steps: all understood")
        .never_says("\x1b");
}

#[test]
fn a_step_that_is_not_understood_is_unclear() {
    Project::with(&[("a.txt", "1. Reload the page\n2. Frobnicate\n")])
        .sayso("check a.txt")
        .exits(3)
        .says("unclear  a.txt:2");
}

#[test]
fn a_folder_is_searched_and_skips_are_told() {
    let project = Project::with(&[
        ("cases/a.md", "# A\nAbout this test.\n1. Upload \"data/notes.txt\" to \"File\"\n"),
        ("cases/more/b.feature", "Scenario: B\n  When I reload the page\n"),
        ("cases/data/notes.txt", ""),
        ("cases/README.md", "Frobnicate"),
        ("cases/.hidden/c.txt", "Frobnicate"),
        ("cases/node_modules/d.md", "Frobnicate"),
    ]);
    project
        .sayso("check cases cases/a.md")
        .exits(0)
        .says("2 scenarios")
        .says("README.md: skipped")
        .says("notes.txt: skipped, as a step uploads it")
        .says("a.md: line 2 is taken for notes");
}

#[test]
fn tags_select_scenarios() {
    let project = Project::with(&[(
        "a.feature",
        "@a\nScenario: One\n  When I reload the page\nScenario: Two\n  When I frobnicate\n",
    )]);
    project.sayso("check a.feature --tags @a").exits(0).says("One").never_says("Two");
}

#[test]
fn each_reading_is_shown_in_english_and_written_as_json() {
    let project = Project::with(&[("a.txt", "1. Please hit \"Save\"\n2. Frobnicate\n3. Type {{pin}} into PIN\n")]);
    project
        .sayso("check a.txt --json a.json --secret pin=s3cr3t")
        .exits(3)
        .says("→ click \"Save\"")
        .never_says("s3cr3t");
    let steps = &project.json("a.json")["scenarios"][0]["steps"];
    assert_eq!(steps[0]["typed"][0]["statements"][0]["clause"]["do"]["target"][0]["name"]["text"], "Save");
    assert_eq!([&steps[0]["sure"], &steps[1]["sure"]], [true, false]);
    assert!(!steps.to_string().contains("s3cr3t"));
}
