#!/usr/bin/env python3
"""Exports each corpus scenario that sayso passes, runs it on fresh data, and judges it by the corpus's effect check.

The locks are made once, and kept in --work. Run it with the Python of .tools/venv.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import asdict, dataclass
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
# Each writes a JUnit XML report.
COMMANDS = {
    "robot": [sys.executable, "-m", "robot", "--xunit", "TEST-all.xml", "tests"],
    "playwright": [str(ROOT / "node_modules/.bin/playwright"), "test", "--reporter=list,junit"],
    "pytest": [sys.executable, "-m", "pytest", "--junitxml=TEST-all.xml"],
    "junit": ["mvn", "-B", "test"],
}


@dataclass
class Result:
    app: str
    file: str
    verdict: str
    """`right`, `failed`, `false-pass`, or `refused` by the export."""
    gold_steps: int
    calls: int


def load_corpus(folder: Path) -> Any:
    corpus = sys.modules["corpus"] = ModuleType("corpus")
    corpus.__file__ = str(folder / "corpus")
    SourceFileLoader("corpus", corpus.__file__).exec_module(corpus)
    return corpus


def passing_cases(corpus: Any, app: Path, sayso: Path, work: Path) -> list[Any]:
    cases = [case for case in corpus.load_cases(app, None) if case.expect == ["passed"]]
    record = work / "first-run.json"
    if not record.exists():
        shutil.rmtree(work, ignore_errors=True)
        shutil.copytree(app / "cases", work, copy_function=shutil.copyfile)
        work.chmod(0o755)
        with corpus.serving(app) as server:
            runs = [corpus.run_product(app, case, server, work, [str(sayso), "run"]) for case in cases]
        record.write_text(json.dumps({run.file: run.seconds for run in runs if run.verdict == "right"}))
    seconds = json.loads(record.read_text())
    print(f"{app.name}: sayso passes {len(seconds)} of {len(cases)} in {sum(seconds.values()):.0f} s", flush=True)
    return [case for case in cases if case.file in seconds]


def export(sayso: Path, files: list[str], target: str, work: Path, out: Path) -> bool:
    shutil.rmtree(out, ignore_errors=True)
    return (
        subprocess.call([sayso, "export", *files, "--to", target, "--out", out], cwd=work, stdout=subprocess.DEVNULL)
        == 0
    )


def letters(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.lower())


def passed_in(out: Path, file: str) -> bool:
    """Every framework's name for a suite holds the words of its scenario file, but Robot's may lack the number."""
    words = letters(Path(file).stem).lstrip("0123456789")
    reports = [ElementTree.parse(report) for report in out.rglob("TEST-*.xml")]
    is_own = re.compile(rf"(\d|^tests){words}(spects|test)?$").search
    tests = [
        test for report in reports for test in report.iter("testcase") if is_own(letters(test.attrib["classname"]))
    ]
    return bool(tests) and not any(part.tag in ("failure", "error", "skipped") for test in tests for part in test)


def count_calls(lock: Path) -> int:
    return sum(len(step["operations"]) for run in json.loads(lock.read_text())["scenarios"] for step in run["steps"])


def settings_for(url: str) -> dict[str, str]:
    browser = os.environ.get("BROWSER_PATH") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return {"BASE_URL": url, "BROWSER_PATH": browser or "", "PLAYWRIGHT_JUNIT_OUTPUT_NAME": "TEST-all.xml"}


def run_export(corpus: Any, app: Path, cases: list[Any], target: str, sayso: Path, work: Path) -> list[Result]:
    out = work.with_name(f"{app.name}-{target}")
    exported = [case.file for case in cases if export(sayso, [case.file], target, work, out)]
    export(sayso, exported, target, work, out)
    (out / "node_modules").symlink_to(ROOT / "node_modules")
    with corpus.serving(app) as server, (out / "run.log").open("w") as log:
        subprocess.call(COMMANDS[target], cwd=out, env=os.environ | settings_for(server.url), stdout=log, stderr=log)

        def verdict(case: Any) -> str:
            if case.file not in exported:
                return "refused"
            if not passed_in(out, case.file):
                return "failed"
            return "right" if server.shows(case.effect) else "false-pass"

        return [Result(app.name, c.file, verdict(c), len(c.gold), count_calls(work / f"{c.file}.lock")) for c in cases]


def summarise(label: str, results: list[Result], seconds: float) -> None:
    right = [result for result in results if result.verdict == "right"]
    expected = sum(result.gold_steps for result in results)
    generated = sum(result.calls for result in results if result.verdict != "refused")
    # No step of a test that fails counts as having run.
    correct = sum(result.calls for result in right)
    false_passes = sum(result.verdict == "false-pass" for result in results)
    print(
        f"{label}: {len(right)}/{len(results)} pass unedited, {false_passes} falsely, {seconds:.0f} s; "
        f"steps expected {expected}, generated {generated}, correct {correct}",
        flush=True,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("apps", nargs="*", help="default: all")
    parser.add_argument("--root", type=Path, help="another folder of apps, such as benches/apps")
    parser.add_argument("--to", nargs="*", choices=[*COMMANDS, "elements"], default=[*COMMANDS, "elements"])
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    parser.add_argument("--work", type=Path, default=ROOT / "target/bench-exports")
    args = parser.parse_intermixed_args()
    corpus, sayso = load_corpus(args.corpus.resolve()), args.sayso.resolve()
    root = (args.root or corpus.HERE / "apps").resolve()
    apps = [app for app in sorted(root.iterdir()) if not args.apps or app.name in args.apps]
    work = {app: args.work.resolve() / app.name for app in apps}
    cases = {app: passing_cases(corpus, app, sayso, work[app]) for app in apps}
    results: list[Result] = []
    for target in args.to:
        if target == "elements":
            from elements import measure

            measure(corpus, [(app, work[app], cases[app]) for app in apps], sayso)
            continue
        started = time.monotonic()
        own = [result for app in apps for result in run_export(corpus, app, cases[app], target, sayso, work[app])]
        for result in own:
            if result.verdict != "right":
                print(asdict(result))
        summarise(target, own, time.monotonic() - started)
        results += own
    return int(any(result.verdict == "false-pass" for result in results))


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.exit(main())
