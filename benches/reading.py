#!/usr/bin/env python3
"""For each project and voice: the share of steps read right, left unsure, and read wrong while sure."""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from labels import Json, Sample, agrees, public, voices


def read(reader: Path, samples: list[Sample]) -> list[Json]:
    lines = "".join(f"{own.text}\n" for own in samples)
    output = subprocess.run([reader], input=lines, capture_output=True, text=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def verdict(sample: Sample, step: Json) -> str:
    if not sample.clauses:
        return "none"
    return "unsure" if "doubt" in step else "right" if agrees(sample, step) else "wrong"


def print_agreement(samples: list[Sample]) -> None:
    pairs = [(own.clauses, own.second_opinion) for own in samples if own.second_opinion is not None]
    same_kinds = sum([own.kind for own in one] == [own.kind for own in other] for one, other in pairs)
    print(f"of {len(pairs)} labelled twice, {same_kinds} agree in kind, {sum(a == b for a, b in pairs)} in every span")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", type=Path, help="steps.tsv of the public steps")
    parser.add_argument("--reader", type=Path, default=Path("target/release/examples/read"))
    parser.add_argument("--misses", help="print those of the sources with this in their name; never those set aside")
    args = parser.parse_args()
    samples = [*public(args.steps), *voices()]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sample, own in zip(samples, read(args.reader, samples), strict=True):
        result, part = verdict(sample, own["step"]), " (set aside)" if sample.is_set_aside else ""
        for row in (sample.source, "ALL PROJECTS" if "/" in sample.source else "ALL VOICES"):
            counts[row + part][result] += 1
        if args.misses is not None and args.misses in sample.source and not part and result in ("unsure", "wrong"):
            print(f"{sample.clauses[0].kind}|{sample.text}|{own['english'] if result == 'wrong' else '?'}")
    print(f"{'':62}{'steps':>6}{'right':>7}{'unsure':>7}{'wrong':>7}")
    for row, count in sorted(counts.items(), key=lambda own: (own[0].startswith("ALL"), own[0].lower())):
        total = count.total() - count["none"]
        print(
            f"{row:62}{total:6}" + "".join(f"{count[own] / max(total, 1):7.0%}" for own in ("right", "unsure", "wrong"))
        )
    print_agreement(samples)


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    main()
