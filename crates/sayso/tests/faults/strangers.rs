use crate::echo::Echo;
use crate::project::{Output, Project};

#[test]
fn neither_a_scenario_nor_its_lock_reaches_outside_the_project() {
    let (app, outside) = (Echo::start(), Project::with(&[("key.png", "private")]));
    let (key, steps) =
        (outside.path("key.png").display().to_string(), "1. Open \"/upload\"\n2. Upload \"own.png\" to \"Photo\"\n");
    let project = Project::with(&[("sayso.toml", &app.settings("")), ("a.txt", steps), ("own.png", "x")]);
    std::os::unix::fs::symlink(&key, project.path("link.png")).unwrap();
    let run = |file: &str| Output::of(project.command(&format!("run {file}")).env("CANARY", "c4n4ry"));
    run("a.txt").exits(0);
    let lock = project.read("a.txt.lock");
    let (above, file_url) = (format!("../../../../../..{key}"), format!("file://{key}"));
    for (own, theirs, in_lock, words) in [
        ("own.png", &key[..], &key[..], "outside the project"),
        ("own.png", &above, &above, "outside the project"),
        ("own.png", "link.png", "link.png", "outside the project"),
        ("/upload", &file_url, &file_url, "only http and https"),
        ("/upload", "/{{CANARY}}", "/{{secret:CANARY}}", "not defined"),
    ] {
        std::fs::write(project.path("b.txt"), steps.replace(own, theirs)).unwrap();
        run("b.txt").exits(2).says(words).never_says("c4n4ry");
        std::fs::write(project.path("a.txt.lock"), lock.replace(&format!(" \"{own}\""), &format!(" \"{in_lock}\"")))
            .unwrap();
        run("a.txt --frozen").exits(2).says(words).never_says("c4n4ry");
    }
}
