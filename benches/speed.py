#!/usr/bin/env python3
"""Times the same flows in sayso, Playwright Test, Robot Framework and over bare CDP, in turns.

Run it with the Python of .tools/venv. A corpus app's flows are all its passing cases that change no data on the
server, and so can be repeated.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from exports import ROOT, load_corpus
from peers import Gold, write_playwright, write_robot

TOOLS = ["first run", "replay", "Playwright Test", "Robot Framework", "floor"]
RATIOS = [
    ("replay", "Playwright Test"),
    ("first run", "Playwright Test"),
    ("replay", "Robot Framework"),
    ("floor", "Playwright Test"),
    ("first run", "replay"),
]
BROWSER = shutil.which("chromium-headless-shell") or shutil.which("chromium") or ""
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox") or "firefox"


@dataclass
class Flow:
    file: str
    scenario: str
    gold: Gold


@contextmanager
def serving(app: str, corpus_folder: Path, sayso: Path) -> Iterator[tuple[str, list[Flow]]]:
    if app == "demo":
        flows = tomllib.loads((ROOT / "benches/speed/demo.toml").read_text())["flow"]
        with subprocess.Popen([sayso, "demo", "--serve", "--port=0"], stdout=subprocess.PIPE, text=True) as demo:
            try:
                url = demo.stdout.readline().split()[-1] if demo.stdout else ""
                yield url.rstrip("/"), [Flow(**flow) for flow in flows]
            finally:
                demo.terminate()
        return
    corpus = load_corpus(corpus_folder)
    folder = corpus.HERE / "apps" / app
    cases = [case for case in corpus.load_cases(folder, None) if (case.expect, case.effect) == (["passed"], "true")]
    with corpus.serving(folder) as server:
        yield server.url, [Flow(case.file, (folder / "cases" / case.file).read_text(), case.gold) for case in cases]


def write_scenarios(folder: Path, flows: list[Flow]) -> None:
    folder.mkdir()
    for number, flow in enumerate(flows):
        (folder / f"{number:04}-{flow.file}").write_text(flow.scenario)


def commands(
    work: Path, flows: list[Flow], url: str, sayso: Path, workers: int, browser: str
) -> dict[str, list[list[str]]]:
    """For each tool, the processes that run the flows. Robot gets one for each worker, as under pabot."""
    write_scenarios(work / "scenarios", flows)
    tests = [flow.gold for flow in flows]
    (work / "node_modules").symlink_to(ROOT / "node_modules")
    write_playwright(work, tests, url, BROWSER)
    robots = []
    gecko = shutil.which("geckodriver") or str(ROOT / ".tools/geckodriver/bin/geckodriver")
    driver = gecko if browser == FIREFOX else shutil.which("chromedriver") or ""
    for worker in range(workers):
        share = tests[worker * len(tests) // workers : (worker + 1) * len(tests) // workers]
        write_robot(work / f"{worker}.robot", share, url, browser, driver)
        robots.append([sys.executable, "-m", "robot", "-o", "NONE", "-l", "NONE", "-r", "NONE", f"{worker}.robot"])
    run = [str(sayso), "run", "scenarios", "--base-url", url, "--browser-path", browser, f"--jobs={workers}"]
    run += ["--browser=firefox"] * (browser == FIREFOX)
    playwright = [str(ROOT / "node_modules/.bin/playwright"), "test", f"--workers={workers}"]
    (work / "flows.json").write_text(json.dumps(tests))
    floor = [sys.executable, str(ROOT / "benches/floor.py"), "flows.json", url, BROWSER, str(workers)]
    return dict(zip(TOOLS, [[run], [[*run, "--frozen"]], [playwright], robots, [floor]]))


def seconds(processes: list[list[str]], work: Path) -> float:
    """A run in which any test fails is no measure."""
    with (work / "log").open("w") as log:
        start = time.perf_counter()
        running = [subprocess.Popen(command, cwd=work, stdout=log, stderr=log) for command in processes]
        codes = [process.wait() for process in running]
        elapsed = time.perf_counter() - start
    if any(codes):
        sys.exit(f"{' '.join(processes[0])} failed:\n{(work / 'log').read_text()[-3000:]}")
    return elapsed


def measure(processes: dict[str, list[list[str]]], work: Path, rounds: int) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {tool: [] for tool in processes}
    for _ in range(rounds):
        for lock in work.glob("scenarios/*.lock"):
            lock.unlink()
        for tool, own in processes.items():
            times[tool].append(seconds(own, work))
    return times


def row(name: str, times: dict[str, list[float]]) -> str:
    median = {tool: statistics.median(own) for tool, own in times.items()}
    spent = [f"{median[t]:.2f} ({min(times[t]):.2f}–{max(times[t]):.2f})" if t in times else "" for t in TOOLS]
    ratios = [f"{median[own] / median[peer]:.2f}" if {own, peer} <= set(times) else "" for own, peer in RATIOS]
    rest = [median[tool] - median["floor"] for tool in ("replay", "Playwright Test") if {tool, "floor"} <= set(times)]
    above = f"{rest[0] / rest[1]:.2f}" if len(rest) == 2 else ""
    return f"| {' | '.join([name, *spent, *ratios, above])} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("apps", nargs="*", default=["gitea", "shop", "todomvc"])
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    parser.add_argument("--size", type=int, default=100, help="scenarios in a suite")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3, help="for a suite")
    parser.add_argument("--cold", type=int, default=5, help="rounds for a cold start")
    parser.add_argument("--without", action="append", default=[], choices=TOOLS[2:])
    parser.add_argument("--firefox", action="store_true", help="beside Robot Framework alone")
    args = parser.parse_intermixed_args()
    browser, without = (FIREFOX, ["Playwright Test", "floor"]) if args.firefox else (BROWSER, args.without)
    print(f"| seconds: median (least–most) | {' | '.join(TOOLS + [' / '.join(pair) for pair in RATIOS])} | rest |")
    print("| --- " * (2 + len(TOOLS) + len(RATIOS)) + "|")
    for app in args.apps:
        with serving(app, args.corpus.resolve(), args.sayso.resolve()) as (url, flows):
            for name, size, rounds in [
                ("one, cold", 1, args.cold),
                (f"suite of {args.size}", args.size, args.rounds),
            ]:
                with tempfile.TemporaryDirectory() as folder:
                    work, chosen = Path(folder), list(islice(cycle(flows), size))
                    processes = commands(work, chosen, url, args.sayso.resolve(), min(size, args.workers), browser)
                    processes = {tool: own for tool, own in processes.items() if tool not in without}
                    if rounds:
                        print(row(f"{app}, {name}", measure(processes, work, rounds)), flush=True)


if __name__ == "__main__":
    main()
