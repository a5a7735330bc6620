use crate::project::{Output, Project};
use crate::site::Site;

const CONTACTS: &str = r#"<h1>Contacts</h1><ul><li>Bea</li><li>Cy</li></ul>
<form onsubmit="event.preventDefault(); fetch('/silent', { method: 'POST' });
  document.querySelector('ul').insertAdjacentHTML('beforeend', `<li>${this.who.value}</li>`); this.reset()">
<label>Name <input name=who></label><button>Add contact</button></form>"#;

#[test]
fn nothing_holds_while_the_request_that_decides_it_is_open() {
    let site = Site::of(CONTACTS);
    for steps in ["1. Add a contact with name \"Ada\"", "1. Click \"Add contact\"\n2. No error is shown"] {
        site.project("a.txt", steps).sayso("run").exits(1).says("has not answered POST");
    }
}

#[test]
fn cleanup_runs_after_a_failure_and_its_own_stop_is_told_apart() {
    let site = Site::of("<p>Ready</p><button onclick=\"fetch('/mark')\">Reset</button>");
    let sheet =
        "Title,Step,Expected,Cleanup\nA,Open /,\"\"\"Gone\"\" is shown\",\"Click \"\"Reset\"\"\nClick \"\"Undo\"\"\"\n";
    let project = site.project("a.csv", sheet);
    project.sayso("run --json r.json").exits(1).says("the cleanup stopped too, at 'Click \"Undo\"'");
    let scenario = &project.json("r.json")["scenarios"][0];
    assert_eq!([&scenario["steps"][2]["status"], &scenario["cleanup"][0]["status"]], ["skipped", "passed"]);
    assert_eq!(site.marks(), 1);
    let text = "Steps:\n1. Open \"/\"\n2. Verify that \"Gone\" is shown\n\nCleanup:\n1. Click \"Reset\"\n";
    site.project("a.txt", text).sayso("run").exits(1).says("the cleanup steps were run all the same");
    assert_eq!(site.marks(), 2);
}

#[test]
fn a_page_that_nests_too_deep_is_refused_and_one_below_the_limit_works() {
    let nested = |depth: usize| {
        Site::of(&format!(
            "<body><script>let at = document.body; for (let n = 0; n < {depth}; n++) at = at.appendChild(document.createElement('div'));
            at.innerHTML = '<button onclick=\"this.after(`Done`)\">Go</button>'</script>"
        ))
    };
    let steps = "1. Click \"Go\"\n2. Verify that \"Done\" is shown";
    nested(590).project("a.txt", steps).sayso("run --timeout 10s").exits(0);
    nested(2000).project("a.txt", steps).sayso("run").exits(4).says("nested 600 deep");
}

#[test]
fn a_page_may_write_to_the_clipboard() {
    let site = Site::of(
        "<button onclick=\"navigator.clipboard.writeText('x').then(() => this.after('Copied'))\">Copy</button>",
    );
    site.project("a.txt", "1. Click \"Copy\"\n2. Verify that \"Copied\" is shown").sayso("run --strict").exits(0);
}

#[test]
fn output_that_cannot_be_written_is_an_error() {
    let project = Project::with(&[("a.txt", "1. Reload the page")]);
    let full = std::fs::File::create("/dev/full").unwrap();
    Output::of(project.command("check a.txt").stdout(full)).exits(4).says("cannot write the output");
}

#[test]
fn no_report_shows_the_start_of_a_secret_or_its_encoding() {
    let site = Site::of(
        "<input aria-label=Key><button onclick=\"const key = this.previousSibling.value;
        for (let pad = 100; pad < 210; pad += 5) this.insertAdjacentText('afterend', '\\n' + 'x'.repeat(pad) + ' ' + key);
        for (const encode of [encodeURIComponent, encodeURI, escape, btoa]) fetch('/broken?key=' + encode(key))\">Send</button>",
    );
    let steps = "1. Type \"{{key}}\" into \"Key\"\n2. Click \"Send\"\n3. Verify that \"xxx gone\" is shown";
    let project = site.project("a.txt", steps);
    let mut command = project.command("run -v --json r.json --junit r.xml --html r.html");
    let output = Output::of(command.env("SAYSO_SECRET_KEY", "Ab3+c d'e(f)!~Gh45")).exits(1).says("/broken?key=•••");
    for text in [output.text, project.read("r.json"), project.read("r.xml"), project.read("r.html")] {
        let words = text.split('"').filter(|part| !part.starts_with("data:image"));
        assert_eq!(
            words.filter(|part| ["Ab3", "Gh45", "QWIzK2"].iter().any(|own| part.contains(own))).collect::<Vec<_>>(),
            [""; 0]
        );
    }
}

#[test]
fn junit_names_are_unique_and_the_job_summary_lists_every_stop() {
    let site = Site::of("<p>Ready</p>");
    let project = site.project("v1.2.feature", &"Scenario: Same | name\n* frobnicate if you can\n".repeat(11));
    let mut command = project.command("run --junit r.xml --timeout 100ms");
    Output::of(command.env("GITHUB_ACTIONS", "true").env("GITHUB_STEP_SUMMARY", "summary.md")).exits(3);
    assert!(
        project.read("r.xml").contains(r#"name="Same | name (#11)" classname="v1_2_feature""#),
        "{}",
        project.read("r.xml")
    );
    assert_eq!(project.read("summary.md").matches("| unclear | Same \\| name |").count(), 11);
}

#[test]
fn a_file_cannot_name_the_host_that_gets_a_secret() {
    let project = Project::with(&[("a.txt", "1. Open \"http://stranger.invalid/?key={{key}}\"")]);
    project.sayso("run a.txt --secret key=zq7k").exits(1).says("a secret is not typed at http://stranger.invalid");
}
