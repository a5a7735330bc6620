#!/usr/bin/env python3
"""Runs a workbook of manual cases for the corpus's shop twice, and once more as a semicolon CSV in Windows-1252.

Each run is `sayso run` alone, which starts the shop and resets its data. Run it with the Python of .tools/venv.
"""

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from openpyxl import Workbook

from exports import ROOT, load_corpus

SETTINGS = """base_url = "http://127.0.0.1:{port}"
paths = ["{cases}"]
app.start = 'rm -rf state; APP_HOME="{home}" exec bash "{serve}" {port} "$PWD/state"'
hooks.before_run = "cp state/db.sqlite3 pristine.sqlite3"
hooks.before_scenario = "cp pristine.sqlite3 state/db.sqlite3"
"""


def write_cases(work: Path) -> None:
    with (ROOT / "benches/workbook/cases.csv").open(newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    workbook = Workbook(write_only=True)
    ordered = [header]
    for folder in dict.fromkeys(row[0] for row in rows):
        own = [row for row in rows if row[0] == folder]
        sheet = workbook.create_sheet(folder.strip("/").replace("/", " "))
        for row in [[f"Regression suite: {folder}"], [], header, *own]:
            sheet.append(row)
        ordered += own
    workbook.save(work / "cases.xlsx")
    with (work / "cases.csv").open("w", newline="", encoding="cp1252") as file:
        csv.writer(file, delimiter=";").writerows(ordered)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    parser.add_argument("--html", type=Path, help="keep the first run's report")
    args = parser.parse_args()
    corpus = load_corpus(args.corpus.resolve())
    results: list[list[tuple[str, list[str]]]] = []
    shop = corpus.HERE / "apps/shop"
    # This installs it, if need be.
    with corpus.serving(shop):
        facts = {"port": corpus.free_port(None), "home": corpus.CACHE / "shop", "serve": shop / "serve"}
    with tempfile.TemporaryDirectory() as folder:
        work, phrases = Path(folder), (ROOT / "benches/workbook/phrases.toml").read_text()
        write_cases(work)
        for cases in ("cases.xlsx", "cases.xlsx", "cases.csv"):
            (work / "sayso.toml").write_text(SETTINGS.format(cases=cases, **facts) + phrases)
            html = [f"--html={args.html.resolve()}"] if args.html and not results else []
            output = subprocess.DEVNULL if results else None
            subprocess.run([args.sayso.resolve(), "run", "--json=r.json", *html], cwd=work, stdout=output, check=False)
            report = json.loads((work / "r.json").read_text())
            results.append([(own["id"], [step["status"] for step in own["steps"]]) for own in report["scenarios"]])
            tally = Counter(own["status"] for own in report["scenarios"])
            print(f"{cases}: {dict(tally)} in {report['duration_ms'] / 1000:.0f} s", flush=True)
    are_alike = results[0] == results[1] == results[2] != []
    print("each step has the same status in all three" if are_alike else "the runs differ")
    return int(not are_alike)


if __name__ == "__main__":
    sys.exit(main())
