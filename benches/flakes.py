#!/usr/bin/env python3
"""Replays the corpus's passing scenarios again and again on fresh data, some rounds with every core kept busy.

A flake is a scenario that does not pass, or whose effect is missing from the app's data.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from exports import ROOT, load_corpus, passing_cases


def flakes(corpus: Any, app: Path, cases: list[Any], command: list[str], work: Path) -> list[str]:
    with corpus.serving(app) as server:
        files = [case.file for case in cases]
        flags = ["--frozen", "--jobs=2", "--json=replay.json", "--base-url", server.url]
        subprocess.run([*command, *files, *flags], cwd=work, stdout=subprocess.DEVNULL, check=False)
        scenarios = json.loads((work / "replay.json").read_text())["scenarios"]
        found = [f"{case.file}: no effect" for case in cases if not server.shows(case.effect)]
    for scenario in scenarios:
        problems = [
            f"line {step['line']}: {step['problem']['message']}" for step in scenario["steps"] if step["problem"]
        ]
        found += [f"{scenario['file']}: {scenario['status']} {problems}"] * (scenario["status"] != "passed")
    return found if scenarios else ["nothing ran"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--busy", type=int, default=10, help="of the rounds")
    parser.add_argument("--work", type=Path, help="where exports.py has left its locks")
    args = parser.parse_args()
    corpus, sayso, total = load_corpus(args.corpus.resolve()), args.sayso.resolve(), 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.work or scratch
        apps = {
            app: passing_cases(corpus, app, sayso, Path(folder, app.name)) for app in sorted(corpus.HERE.glob("apps/*"))
        }
        for number in range(args.rounds):
            spinners = (os.cpu_count() or 1) if number < args.busy else 0
            with ExitStack() as load:
                for _ in range(spinners):
                    load.callback(load.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"])).kill)
                for app, cases in apps.items():
                    for flake in flakes(corpus, app, cases, [str(sayso), "run"], Path(folder, app.name)):
                        total += 1
                        print(f"  {app.name}/{flake}", flush=True)
            print(f"round {number + 1}{', busy' * bool(spinners)}: {total} flakes so far", flush=True)
    return int(total > 0)


if __name__ == "__main__":
    sys.exit(main())
