#!/usr/bin/env python3
"""Compares ways to explore on apps that the policy was not trained on, by the functions that their servers run.

Each run has fresh data and one job. What the start, the log-in and the first page run is left out.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from exports import ROOT, load_corpus
from speed import BROWSER

HERE = ROOT / "benches/explore"
PACKAGES = {"roundup": "roundup", "trac": "trac", "django-helpdesk": "helpdesk"}
POLICIES = {"ppo": [], "frozen": ["--frozen"], "random": ["--policy=random"], "least-tried": ["--policy=least-tried"]}
# Given an app, its address and a folder, it returns the states that it saw and the seconds that it took.
Explorer = Callable[[str, str, Path], tuple[int, float]]


@contextmanager
def serving(corpus: Any, app: str) -> Iterator[str]:
    own = ROOT / "benches/apps" / app
    with corpus.serving(own if own.exists() else corpus.HERE / "apps" / app) as server:
        yield server.url


def explore(sayso: Path, flags: list[str], app: str, url: str, work: Path) -> Any:
    setup = [f"--setup={file}" for file in HERE.glob(f"{app}.txt")]
    command = [str(sayso), "explore", url, "--json=report.json", *setup, *flags]
    done = subprocess.run(command, cwd=work, capture_output=True, text=True, check=False)
    if done.returncode > 1:
        sys.exit(f"{app} {flags}: {done.stderr}")
    return json.loads((work / "report.json").read_text())


def by_sayso(sayso: Path, flags: list[str], app: str, url: str, work: Path) -> tuple[int, float]:
    report = explore(sayso, ["-j1", *flags], app, url, work)
    return len(report["states"]), report["duration_ms"] / 1000


def by_crawljax(seconds: float, app: str, url: str, work: Path) -> tuple[int, float]:
    """Its states are of another kind, and are not counted."""
    jars = ROOT / ".tools/crawljax"
    if not jars.exists():
        fetch = ["mvn", "-B", "-q", "dependency:copy-dependencies", f"-DoutputDirectory={jars}"]
        subprocess.run([*fetch, "-f", HERE / "crawljax/pom.xml"], check=True)
    log_in = [word for file in HERE.glob(f"{app}.txt") for word in re.findall('"(.*?)"', file.read_text())]
    java = ["java", f"-Dwebdriver.chrome.driver={shutil.which('chromedriver')}", "-cp", f"{jars}/*"]
    command = [*java, str(HERE / "crawljax/Crawl.java"), url, str(round(seconds)), BROWSER, *log_in]
    subprocess.run(command, cwd=work, capture_output=True, check=True)
    return 0, seconds


def covered(corpus: Any, app: str, explorer: Explorer) -> tuple[set[str], int, float]:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "functions")
        own = {"PYTHONPATH": str(HERE / "coverage"), "COVERAGE_PACKAGE": PACKAGES[app], "COVERAGE_LOG": str(log)}
        with patch.dict(os.environ, own), serving(corpus, app) as url:
            states, seconds = explorer(app, url, Path(folder))
        return set(log.read_text().splitlines()), states, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("apps", nargs="*", default=list(PACKAGES))
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--policy", action="append", choices=POLICIES)
    parser.add_argument("--crawljax", type=int, default=3, help="runs, each as long as the first policy's on average")
    args = parser.parse_intermixed_args()
    corpus, sayso = load_corpus(args.corpus.resolve()), args.sayso.resolve()
    print("| app | explorer | functions | states | seconds |\n| --- | --- | --- | --- | --- |")
    for app in args.apps:
        start, *_ = covered(corpus, app, partial(by_sayso, sayso, ["--steps=1"]))

        def row(name: str, explorers: list[Explorer], app: str = app, start: set[str] = start) -> float:
            functions, states, seconds = zip(*(covered(corpus, app, own) for own in explorers))
            columns = [[len(own - start) for own in functions], states, seconds]
            cells = [f"{statistics.mean(own):.0f} ({min(own):.0f}–{max(own):.0f})" for own in columns]
            print(f"| {app}, after {len(start)} | {name} | {' | '.join(cells)} |", flush=True)
            return float(statistics.mean(seconds))

        seconds = []
        for policy in args.policy or ["ppo", "random"]:
            flags = [[f"--steps={args.steps}", f"--seed={seed + 1}", *POLICIES[policy]] for seed in range(args.seeds)]
            seconds.append(row(policy, [partial(by_sayso, sayso, own) for own in flags]))
        if args.crawljax:
            row("Crawljax", [partial(by_crawljax, seconds[0])] * args.crawljax)


if __name__ == "__main__":
    main()
