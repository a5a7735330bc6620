//! Browsers that do not start, and sites that they do not trust.

use crate::project::{Output, Project, dead_url};
use crate::site::Site;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Stdio};

const STEPS: &str = "1. Open \"/\"\n2. Verify that \"Ready\" is shown";

fn script(project: &Project, name: &str, body: &str) {
    std::fs::create_dir_all(project.path(name).parent().unwrap()).unwrap();
    std::fs::write(project.path(name), format!("#!/bin/sh\n{body}\n")).unwrap();
    std::fs::set_permissions(project.path(name), PermissionsExt::from_mode(0o755)).unwrap();
}

fn installed() -> String {
    sayso_browser::chromiums(false, None).unwrap()[0].display().to_string()
}

#[test]
fn a_browser_with_no_sandbox_is_passed_over_or_given_the_flag() {
    let site = Site::of("Ready");
    let project = site.project("a.txt", STEPS);
    let refusal = "echo 'FATAL: No usable sandbox! Update your kernel' >&2; seq 40 >&2; exit 1";
    let body = format!("case \"$*\" in *--let-me-in*) exec {} \"$@\";; esac\n{refusal}", installed());
    script(&project, "bin/chromium-headless-shell", &body);
    let path = format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap());
    let mut command = project.command("run --browser chromium");
    Output::of(command.env("PATH", path).env_remove("SAYSO_BROWSER_PATH"))
        .exits(0)
        .says("passed over")
        .says("no usable sandbox");
    let mut command = project.command("run --browser chromium --browser-path bin/chromium-headless-shell");
    Output::of(&mut command).exits(4).says("SAYSO_BROWSER_FLAGS=--no-sandbox");
    Output::of(command.env("SAYSO_BROWSER_FLAGS", "--lang=en --let-me-in")).exits(0);
}

#[test]
fn a_snap_gets_its_profile_where_it_can_read_it() {
    let project = Project::with(&[]);
    script(&project, "firefox", "# exec /snap/bin/firefox\necho \"$@\" > \"$HOME/arguments\"");
    Output::of(project.command("doctor --browser firefox --browser-path ./firefox").env("HOME", project.path("")))
        .exits(4);
    assert!(project.read("arguments").contains("/snap/firefox/common/sayso-"));
}

#[test]
fn the_profile_of_a_killed_run_goes_at_the_next_start() {
    let (site, temporary) = (Site::of("Ready<script>fetch('/mark')</script>"), tempfile::tempdir().unwrap());
    let project = site.project("a.txt", "1. Open \"/\"\n2. Wait 60 seconds");
    let others = temporary.path().join("sayso-of-someone-else");
    let (folders, doctor) = (
        || std::fs::read_dir(&temporary).unwrap().count(),
        || Output::of(project.command("doctor").env("TMPDIR", temporary.path())).exits(0),
    );
    std::fs::create_dir(&others).unwrap();
    let mut run = project.command("run").env("TMPDIR", temporary.path()).stdout(Stdio::null()).spawn().unwrap();
    while site.marks() == 0 {
        assert!(run.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    doctor();
    assert_eq!(folders(), 2, "a live profile stays");
    run.kill().and_then(|()| run.wait()).unwrap();
    doctor();
    assert!(folders() == 1 && others.exists());
}

/// Serves the project's files, with a certificate that it has signed itself.
struct SelfSigned(Child, String);

impl SelfSigned {
    fn start(project: &Project, name: &str) -> Self {
        let openssl = |arguments: String| {
            project
                .program("openssl")
                .args(arguments.split(' '))
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap()
        };
        let request = format!("req -x509 -newkey rsa:2048 -nodes -subj /CN=staging -keyout {name}.key -out {name}.pem");
        assert!(openssl(request).wait().unwrap().success());
        let address = dead_url().replace("http://", "");
        let server = openssl(format!("s_server -WWW -accept {address} -key {name}.key -cert {name}.pem"));
        while std::net::TcpStream::connect(&address).is_err() {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        Self(server, format!("https://{address}/page.html"))
    }
}

impl Drop for SelfSigned {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn in_any_browser_only_the_certificate_of_the_base_url_is_trusted() {
    let project = Project::with(&[("page.html", "<p>Ready</p>"), ("a.txt", "1. Verify that \"Ready\" is shown")]);
    let (own, other) = (SelfSigned::start(&project, "own"), SelfSigned::start(&project, "other"));
    std::fs::write(project.path("b.txt"), format!("1. Open \"{}\"", other.1)).unwrap();
    let sayso = |arguments: &str, trusts: &str| {
        Output::of(project.command(arguments).env("SAYSO_BASE_URL", &own.1).env("SAYSO_TRUST_CERTIFICATE", trusts))
    };
    for arguments in ["run a.txt", "doctor"] {
        sayso(arguments, "false").exits(4).says("set trust_certificate = true");
        sayso(arguments, "true").exits(0);
    }
    sayso("run b.txt", "true").exits(4);
}
