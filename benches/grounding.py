#!/usr/bin/env python3
"""How long sayso takes to work out what a step means, over the corpus.

grounding.py CORPUS --sayso BINARY [--reports DIR] [ARGS...]   scores the corpus, passing ARGS on
grounding.py --reports DIR                                     only reads the reports that such a run kept
"""

import argparse
import json
import math
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

# The corpus overwrites one report, so this stands in for sayso and keeps a copy of each.
WRAPPER = """#!/bin/sh
{sayso} "$@"
status=$?
for report; do :; done
cp "$report" "$(mktemp {reports}/XXXXXXXX.json)"
exit $status
"""


def score(corpus: Path, sayso: Path, reports: Path, arguments: list[str]) -> int:
    reports.mkdir(parents=True, exist_ok=True)
    if any(reports.glob("*.json")):
        sys.exit(f"{reports} holds the reports of an earlier run")
    with tempfile.TemporaryDirectory() as scratch:
        wrapper = Path(scratch, "sayso")
        sayso_path, reports_path = (shlex.quote(str(path.resolve())) for path in (sayso, reports))
        wrapper.write_text(WRAPPER.format(sayso=sayso_path, reports=reports_path))
        wrapper.chmod(0o755)
        return subprocess.call([sys.executable, corpus / "corpus", "score", "--sayso", wrapper, *arguments])


def grounding_times(reports: Path) -> list[float]:
    """Replayed and skipped steps ground nothing. A step that waited counts every look that it took."""
    texts = (report.read_text() for report in reports.glob("*.json"))
    steps = (step for text in texts if text for run in json.loads(text)["scenarios"] for step in run["steps"])
    return sorted(step["grounding_ms"] for step in steps if step["status"] != "skipped" and not step["replayed"])


def percentile(ordered: list[float], share: float) -> float:
    return ordered[math.ceil(share * len(ordered)) - 1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, nargs="?")
    parser.add_argument("--sayso", type=Path, default=Path("target/release/sayso"))
    parser.add_argument("--reports", type=Path, help="where the reports are kept")
    args, passed_on = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        reports = args.reports or Path(scratch)
        status = score(args.corpus, args.sayso, reports, passed_on) if args.corpus else 0
        times = grounding_times(reports)
    if not times:
        sys.exit("no report has a step that was grounded")
    print(
        f"grounding, {len(times)} steps: median {percentile(times, 0.5):.1f} ms, "
        f"95th percentile {percentile(times, 0.95):.1f} ms, slowest {times[-1]:.1f} ms"
    )
    return status


if __name__ == "__main__":
    sys.exit(main())
