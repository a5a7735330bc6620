#!/usr/bin/env python3
"""Replays a suite of 100 and one of 1,000 on the demo app, for the time and memory of each scenario."""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from exports import ROOT
from speed import serving, write_scenarios


def megabytes(process: int, key: str) -> float:
    try:
        found = re.search(rf"{key}:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    except OSError:
        return 0
    return int(found[1]) / 1024 if found else 0


def descendants(process: int) -> list[int]:
    try:
        children = [
            int(own)
            for task in Path(f"/proc/{process}/task").iterdir()
            for own in (task / "children").read_text().split()
        ]
    except OSError:
        return []
    return children + [own for child in children for own in descendants(child)]


def replay(command: list[str], work: Path) -> tuple[float, float, float]:
    """Seconds, and the peak memory of sayso and of the browser's processes, without what they share."""
    start, own, browser = time.perf_counter(), 0.0, 0.0
    with subprocess.Popen(command, cwd=work, stdout=subprocess.DEVNULL) as run:
        while run.poll() is None:
            own = max(own, megabytes(run.pid, "VmHWM"))
            browser = max(browser, sum(megabytes(child, "RssAnon") for child in descendants(run.pid)))
            time.sleep(0.05)
    if run.returncode:
        sys.exit(f"the replay ended with {run.returncode}")
    return time.perf_counter() - start, own, browser


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    sayso = parser.parse_args().sayso.resolve()
    with serving("demo", Path(), sayso) as (url, flows), tempfile.TemporaryDirectory() as folder:
        work, run = Path(folder), [str(sayso), "run", "--base-url", url, "--jobs=2"]
        write_scenarios(work / "first", flows)
        subprocess.run([*run, "first"], cwd=work, stdout=subprocess.DEVNULL, check=True)
        for size in (100, 1000):
            for number, file in enumerate(islice(cycle(sorted(work.glob("first/*.txt"))), size)):
                copy = work / str(size) / str(number)
                copy.mkdir(parents=True)
                for name in (file.name, f"{file.name}.lock"):
                    (copy / name).write_bytes(file.with_name(name).read_bytes())
            seconds, own, browser = replay([*run, str(size), "--frozen", "--json=report.json"], work)
            print(
                f"{size} scenarios: {seconds / size:.3f} s each; sayso {own:.0f} MB, the browser {browser:.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
