#!/usr/bin/env python3
"""Compares the policies of `sayso explore` on corpus apps, as seen from outside. Run it with the Python of .tools/venv.

Each run has fresh data, one job and the same number of steps. The demo app is timed, for steps a second.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from exports import ROOT, load_corpus
from speed import BROWSER, serving
from watcher import Watcher, launcher

POLICIES = {
    "random": ["--policy=random"],
    "least-tried": ["--policy=least-tried"],
    "ppo": [],
    "ppo, not learning": ["--frozen"],
}


def explore(sayso: Path, url: str, work: Path, flags: list[str]) -> Any:
    done = subprocess.run(
        [sayso, "explore", url, "--json=report.json", *flags], cwd=work, capture_output=True, check=False
    )
    if done.returncode > 1:
        print(f"{url} {flags}: {done.stderr.decode()}", file=sys.stderr)
    return json.loads((work / "report.json").read_text())


def watched(corpus: Any, app: str, sayso: Path, flags: list[str]) -> tuple[int, int, int]:
    """Distinct pages, functions run, and confirmed findings."""
    with corpus.serving(corpus.HERE / "apps" / app) as server, tempfile.TemporaryDirectory() as folder:
        watcher = Watcher(Path(folder), server.url)
        watcher.start()
        own = [f"--browser-path={launcher(Path(folder), BROWSER)}", f"--setup={ROOT}/benches/explore/{app}.txt", "-j1"]
        report = explore(sayso, server.url, Path(folder), own + flags)
        watcher.join(5)
        return len(watcher.pages), len(watcher.functions), len(report["findings"])


def time_demo(sayso: Path, seeds: int) -> None:
    with serving("demo", Path(), sayso) as (url, _), tempfile.TemporaryDirectory() as folder:
        subprocess.run([sayso, "demo", "--init=."], cwd=folder, capture_output=True, check=True)
        Path(folder, "setup.txt").write_text("1. I am signed in\n")
        for flags in ([], ["--setup=setup.txt"]):
            reports = [explore(sayso, url, Path(folder), [f"--seed={seed}", *flags]) for seed in range(1, seeds + 1)]
            rates = sorted(round(1000 * report["steps"] / report["duration_ms"]) for report in reports)
            print(f"demo {flags}: steps a second {rates}, findings {[len(own['findings']) for own in reports]}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("apps", nargs="*", default=["demo", "dokuwiki", "gitea", "shop"])
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--policy", action="append", choices=POLICIES)
    args = parser.parse_intermixed_args()
    corpus, sayso = load_corpus(args.corpus.resolve()), args.sayso.resolve()
    if "demo" in args.apps:
        time_demo(sayso, args.seeds)
    print("| app | policy | pages | functions run | findings |\n| --- | --- | --- | --- | --- |")
    for app in (app for app in args.apps if app != "demo"):
        for policy in args.policy or POLICIES:
            flags = [f"--steps={args.steps}", *POLICIES[policy]]
            runs = [watched(corpus, app, sayso, [f"--seed={seed}", *flags]) for seed in range(1, args.seeds + 1)]
            cells = [f"{statistics.mean(own):.1f} ({min(own)}–{max(own)})" for own in zip(*runs)]
            print(f"| {app} | {policy} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
