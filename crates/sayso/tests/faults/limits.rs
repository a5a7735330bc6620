use crate::project::{NO_BROWSER, Project};

fn is_refused(project: &Project, file: &str, words: &str) {
    project.sayso(&format!("run {file} --base-url http://localhost {NO_BROWSER}")).exits(2).says(words);
}

#[test]
fn what_is_beyond_a_limit_is_refused_and_what_is_at_it_is_read() {
    let steps = |count: usize| format!("Scenario: A\n{}", "* reload\n".repeat(count));
    let outline = |count: usize, rows: usize| format!("{}Examples:\n| n |\n{}", steps(count), "| 1 |\n".repeat(rows));
    let typing = |length: usize| format!("1. Type \"{}\"", "x".repeat(length - 7));
    for (name, at_limit, beyond, words) in [
        ("a.feature", Some(steps(1000)), steps(1001), "1000 steps in a scenario"),
        ("a.txt", None, "- Reload\n".repeat(1001), "1000 steps in a scenario"),
        ("a.csv", None, format!("Title,Step\n{}", "A,Reload\n".repeat(1001)), "1000 steps in a scenario"),
        ("a.feature", Some(outline(1, 10_000)), outline(1, 10_001), "10000 rows in an Outline"),
        ("a.feature", None, outline(1000, 201), "200000 steps in a file"),
        ("a.txt", Some(typing(10_000)), typing(10_001), "10000 characters in a step"),
        ("a.csv", None, format!("Step,{}\nReload", "Colour,".repeat(16_000)), "1000 filled cells in a row"),
        ("a.txt", None, " ".repeat((16 << 20) + 1), "16 MB in a file"),
    ] {
        is_refused(&Project::with(&[(name, &beyond)]), name, words);
        at_limit.into_iter().for_each(|text| drop(sayso_scenario::parse(name, &text).unwrap()));
    }
}

#[test]
fn phrases_nest_eight_deep() {
    let phrases = |depth: usize| {
        (1..depth).fold(format!("[phrases]\n'level {depth}' = ['reload']\n"), |all, at| {
            format!("{all}'level {at}' = ['level {}']\n", at + 1)
        })
    };
    let project = |depth| Project::with(&[("sayso.toml", &phrases(depth)), ("a.feature", "Scenario: A\n* level 1")]);
    project(8).sayso("check").exits(0);
    is_refused(&project(9), "", "8 levels of phrases");
}

#[test]
fn a_small_workbook_that_unpacks_to_too_much_is_refused() {
    let (project, mut workbook) = (Project::with(&[]), rust_xlsxwriter::Workbook::new());
    let (sheet, text) = (workbook.add_worksheet(), "x".repeat(32_000));
    (0..4200).for_each(|row| _ = sheet.write(row, 0, &text).unwrap());
    workbook.save(project.path("shared.xlsx")).unwrap();
    is_refused(&project, "shared.xlsx", "128 MB in an unpacked workbook");

    // The archive's directory says that its first part has 200 MB.
    let mut bytes = std::fs::read(project.path("shared.xlsx")).unwrap();
    let entry = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[entry + 24..entry + 28].copy_from_slice(&(200_u32 << 20).to_le_bytes());
    std::fs::write(project.path("packed.xlsx"), bytes).unwrap();
    is_refused(&project, "packed.xlsx", "128 MB in an unpacked workbook");
}

#[test]
fn an_endless_lock_is_refused() {
    let project = Project::with(&[("a.txt", "1. Reload")]);
    std::os::unix::fs::symlink("/dev/zero", project.path("a.txt.lock")).unwrap();
    is_refused(&project, "a.txt", "256 MB in a lock");
}

#[test]
fn a_step_of_nothing_but_brackets_is_refused() {
    let step = format!("1. Click {}Save{}", "(".repeat(4000), ")".repeat(4000));
    Project::with(&[("a.txt", &step)]).sayso("check a.txt").exits(3).says("too long");
}
