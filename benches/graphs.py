#!/usr/bin/env python3
"""Records the apps that the shipped policy is trained on, each as a graph."""

import argparse
from pathlib import Path

from explore import explore, serving
from exports import ROOT, load_corpus

APPS = ["shop", "gitea", "dokuwiki", "shaarli", "mailpit"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("apps", nargs="*", default=APPS)
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    parser.add_argument("--out", type=Path, default=ROOT / "target/graphs")
    parser.add_argument("--steps", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_intermixed_args()
    corpus = load_corpus(args.corpus.resolve())
    for app in args.apps:
        work = args.out.resolve() / app
        work.mkdir(parents=True, exist_ok=True)
        with serving(corpus, app) as url:
            flags = [f"--steps={args.steps}", f"--seed={args.seed}", f"--graph=../{app}.json"]
            report = explore(args.sayso.resolve(), flags, app, url, work)
        print(f"{app}: {len(report['states'])} states in {report['duration_ms'] / 1000:.0f} s", flush=True)
        for finding in report["findings"]:
            print(f"  {finding['kind']}: {finding['message']}", flush=True)


if __name__ == "__main__":
    main()
