#!/usr/bin/env python3
"""Times `sayso vary` on the demo app, holds its outcomes against real apps' databases, and runs an Outline in Robot.

Run it with the Python of .tools/venv.
"""

import argparse
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exports import COMMANDS, ROOT, load_corpus

FORMS = Path(__file__).with_name("forms")


@dataclass
class Form:
    app: str
    database: str
    query: str
    """Counts the records that have a row's values."""
    labels: list[str]


CHECKS = {
    "shop-sign-up": Form(
        "shop", "db.sqlite3", "select count(*) from auth_user where lower(email) = lower(?)", ["Email address"]
    ),
    "gitea-sign-up": Form(
        "gitea",
        "data/gitea.db",
        "select count(*) from user where name = ? and lower(email) = lower(?)",
        ["Username", "Email Address"],
    ),
    "gitea-repository": Form(
        "gitea", "data/gitea.db", "select count(*) from repository where name = ?", ["Repository Name"]
    ),
}


def vary(sayso: Path, work: Path, file: Path, url: str, *flags: str) -> Any:
    command = [str(sayso), "vary", str(file), "--base-url", url, "--json", "out.json", "--out", "rows.feature"]
    subprocess.call([*command, *flags], cwd=work, stdout=subprocess.DEVNULL)
    return json.loads((work / "out.json").read_text())


def time_demo(sayso: Path, work: Path) -> None:
    subprocess.check_call([sayso, "demo", "--init", work], stdout=subprocess.DEVNULL)
    with subprocess.Popen([sayso, "demo", "--serve", "--port=0"], stdout=subprocess.PIPE, text=True) as server:
        url = server.stdout.readline().split()[-1] if server.stdout else ""
        for jobs in ("1", "2"):
            report = vary(sayso, work, work / "5-vary-me.feature", url, "--run", "--jobs", jobs)
            rows, findings = len(report["variants"]), len(report["findings"])
            seconds = report["duration_ms"] / 1000 / rows
            print(f"demo, {jobs} at once: {rows} rows, {seconds:.2f} s each in all, {findings} finding", flush=True)
        server.terminate()


def disagreements(report: Any, form: Form, state: Path) -> list[Any]:
    """A value that was taken has the one record that took it."""
    with closing(sqlite3.connect(state / form.database)) as database:

        def is_stored(variant: Any) -> bool:
            count = database.execute(form.query, [variant["values"][label] for label in form.labels]).fetchone()[0]
            return bool(count > (len(form.labels) == 1 and (variant["flaw"] or "").endswith(": taken")))

        def is_wrong(variant: Any) -> bool:
            is_unread = variant["observed"] == "unknown" and variant["held"]
            return bool(is_unread or is_stored(variant) != (variant["observed"] == "accept"))

        return [variant for variant in report["variants"] if is_wrong(variant)]


def run_in_robot(corpus: Any, sayso: Path, work: Path, name: str, report: Any) -> bool:
    """With the conventions that the app does not share silenced, every row should pass."""
    ignore = [finding["ignore"] for finding in report["findings"] if finding["ignore"]]
    (work / "sayso-knowledge.toml").write_text(f"ignore = {json.dumps(ignore)}\n")
    app = corpus.HERE / "apps" / CHECKS[name].app
    with corpus.serving(app) as server:
        vary(sayso, work, FORMS / f"{name}.feature", server.url, "--strength", "1")
        export = [str(sayso), "export", "rows.feature", "--run", "--to", "robot", "--base-url", server.url]
        exported = subprocess.run(export, cwd=work, capture_output=True, text=True, check=False)
    if exported.returncode:
        print(exported.stdout, exported.stderr)
        return False
    with corpus.serving(app) as server:
        settings = {"BASE_URL": server.url, "BROWSER_PATH": shutil.which("chromium-headless-shell") or ""}
        robot = subprocess.run(
            COMMANDS["robot"],
            cwd=work / "sayso-robot",
            env=os.environ | settings,
            capture_output=True,
            text=True,
            check=False,
        )
    print(f"{name} in Robot Framework: {[line for line in robot.stdout.splitlines() if ' passed, ' in line][-1]}")
    return robot.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("forms", nargs="*", help=f"default: demo {' '.join(CHECKS)}")
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    args = parser.parse_intermixed_args()
    corpus, sayso, is_sound = load_corpus(args.corpus.resolve()), args.sayso.resolve(), True
    for name in args.forms or ["demo", *CHECKS]:
        with tempfile.TemporaryDirectory() as folder:
            work = Path(folder)
            if name == "demo":
                time_demo(sayso, work)
                continue
            with corpus.serving(corpus.HERE / "apps" / CHECKS[name].app) as server:
                report = vary(sayso, work, FORMS / f"{name}.feature", server.url, "--run")
                wrong = disagreements(report, CHECKS[name], server.state)
            rows = len(report["variants"])
            unsent = sum(not variant["held"] for variant in report["variants"])
            agree = f"{rows - len(wrong)} of {rows} outcomes agree with the database; the browser held back {unsent}"
            print(f"{name}: {agree}", *wrong, sep="\n  ")
            for finding in report["findings"]:
                print(f"  {finding['basis']}: {finding['message']}", flush=True)
            is_sound &= rows > 0 and not wrong
            if name == "gitea-sign-up":
                is_sound &= run_in_robot(corpus, sayso, work, name, report)
    return int(not is_sound)


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.exit(main())
