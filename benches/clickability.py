#!/usr/bin/env python3
"""Scores each source of clickability on elements of the corpus apps, labelled by what a click on them really does."""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

from exports import ROOT, load_corpus

PAGES = {
    "dokuwiki": [
        "/doku.php",
        "/doku.php?id=wiki:syntax",
        "/doku.php?do=edit",
        "/doku.php?do=media",
        "/doku.php?do=admin",
        "/doku.php?do=admin&page=usermanager",
        "/doku.php?do=recent",
    ],
    "gitea": ["/", "/explore/repos", "/bob", "/issues", "/repo/create", "/user/settings", "/user/settings/appearance"],
    "shop": [
        "/catalogue/",
        "/search/?q=a",
        "/accounts/profile/",
        "/dashboard/",
        "/dashboard/catalogue/",
        "/dashboard/orders/",
        "/admin/",
    ],
}


def row(source: str, labelled: list[Any]) -> str:
    pairs = [(own["effect"], own["verdicts"][source]) for own in labelled]
    shares = [(pairs.count((truth, truth)), sum(own == truth for own, _ in pairs)) for truth in (True, False)]
    balanced = sum(right / total for right, total in shares) / 2
    return f"| {source} | {' | '.join(f'{right} of {total}' for right, total in shares)} | {balanced:.1%} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--each", default="16", help="elements of each page")
    parser.add_argument("--model", default="-")
    parser.add_argument("--misses", action="store_true", help="show where built-in inference is wrong")
    args = parser.parse_args()
    corpus, labelled = load_corpus(args.corpus.resolve()), []
    for app, paths in PAGES.items():
        with corpus.serving(corpus.HERE / "apps" / app) as server:
            program, setup = ROOT / "target/release/examples/clickability", ROOT / f"benches/explore/{app}.txt"
            command = [program, args.seed, args.each, setup, args.model, *(server.url + path for path in paths)]
            labelled += [json.loads(line) for line in subprocess.check_output(command, text=True).splitlines()]
    for own in labelled:
        if args.misses and own["effect"] != own["verdicts"]["builtin"]:
            print(json.dumps(own))
    print("| source | clicks with an effect | clicks with none | balanced accuracy |\n| --- | --- | --- | --- |")
    for source in ["builtin", "listeners"] + ["llm"] * (args.model != "-"):
        print(row(source, labelled))


if __name__ == "__main__":
    main()
