#!/usr/bin/env python3
"""Measures the time and memory of reading an input of a usual size, and one of ten times that."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STEPS = ['Open "/tools"', 'Type "Rake" into "Name"', 'Select "Garden" from "Category"', 'Click "Save"'] * 2
BULLETS = "".join(f"* {step}\n" for step in STEPS)
ROWS = "".join(f",,{step}\n" for step in STEPS)
# Each with a size that a large team might have.
INPUTS: dict[str, tuple[str, int, Callable[[int], str]]] = {
    "scenarios in a file": ("a.feature", 300, lambda n: "".join(f"Scenario: {own}\n{BULLETS}" for own in range(n))),
    "cases in a sheet": ("a.csv", 300, lambda n: "ID,Title,Step\n" + "".join(f"{own},A,\n{ROWS}" for own in range(n))),
    "rows of an Outline": ("a.feature", 500, lambda n: f"Scenario: A\n{BULLETS}Examples:\n| n |\n" + "| 1 |\n" * n),
    "steps in a scenario": ("a.txt", 96, lambda n: BULLETS * (n // len(STEPS))),
}


def measure(command: list[str], work: Path) -> tuple[float, float]:
    """Seconds of processor time and peak megabytes."""
    process = subprocess.Popen(command, cwd=work, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 4):
        sys.exit(f"{command} ended with {status}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    sayso = str(parser.parse_args().sayso.resolve())
    # With no browser, a run does all but play: it reads, checks each step, and writes its reports.
    run = [sayso, "run", "--base-url=http://localhost", "--browser-path=./none", "--json=r.json", "--html=r.html"]
    for what, (name, size, text) in INPUTS.items():
        cells = []
        for count in (size, 10 * size):
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, name).write_text(text(count))
                seconds, megabytes = measure([*run, name], Path(folder))
                cells.append(f"{count}: {seconds:.2f} s, {megabytes:.0f} MB")
        print(f"| {what} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
