#!/usr/bin/env python3
"""Exports each twin that sayso passes. The export must pass on the sound page, and fail on the one with the bug.

Run it with the Python of .tools/venv.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import threading
import tomllib
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any
from xml.etree import ElementTree

from exports import COMMANDS, ROOT, settings_for


def load_twins(program: Path) -> Any:
    twins = sys.modules["twins"] = ModuleType("twins")
    SourceFileLoader("twins", str(program)).exec_module(twins)
    return twins


def passing(module: Any, twins: dict[str, Any], side: str, target: str, out: Path) -> tuple[set[str], set[str]]:
    """The twins whose test passes, and those on which it does something forbidden."""
    with (
        module.Site({key: getattr(twin, side) for key, twin in twins.items()}) as site,
        (out / f"{side}.log").open("w") as log,
    ):
        threading.Thread(target=site.serve_forever, daemon=True).start()
        environment = os.environ | settings_for(f"http://127.0.0.1:{site.server_port}")
        workers = ["--workers=2"] if target == "playwright" else []
        subprocess.call(COMMANDS[target] + workers, cwd=out, env=environment, stdout=log, stderr=log)
        site.shutdown()
    tests = [test for report in out.rglob("TEST-*.xml") for test in ElementTree.parse(report).iter("testcase")]
    passed = [test for test in tests if not any(part.tag in ("failure", "error", "skipped") for part in test)]
    return {"t" + re.findall(r"\d+", test.attrib["classname"])[-1] for test in passed}, site.harmed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("twins", type=Path, help="the program that runs the twins")
    parser.add_argument("--to", nargs="*", choices=COMMANDS, default=["playwright", "robot"])
    parser.add_argument("--only", default="", metavar="REGEX")
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    parser.add_argument("--work", type=Path, default=ROOT / "target/bench-export-twins")
    args = parser.parse_args()
    module, sayso, work = load_twins(args.twins), str(args.sayso.resolve()), args.work.resolve()
    every = [module.Twin(**own) for own in tomllib.loads(args.twins.with_name("twins.toml").read_text("utf-8"))["twin"]]
    twins = {f"t{at}": own for at, own in enumerate(every, 1) if re.search(args.only, f"t{at} {own.kind}/{own.name}")}
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    results = module.play(sayso, twins, "ok", work)
    twins = {key: own for key, own in twins.items() if results[key].status == "passed"}
    harms = 0
    for target in args.to:
        out, files = work / target, [f"{key}.txt" for key in twins]
        subprocess.check_call([sayso, "export", *files, "--to", target, "--out", out, "--timeout", "1500ms"], cwd=work)
        (out / "node_modules").symlink_to(ROOT / "node_modules")
        (sound, _), (buggy, harmed) = (passing(module, twins, side, target, out) for side in ("ok", "bug"))
        for key, own in twins.items():
            faults = [("fails", key not in sound), ("passes falsely", key in buggy), ("acts wrongly", key in harmed)]
            if said := ", ".join(words for words, is_so in faults if is_so):
                print(f"{target} {key} {own.kind}/{own.name}: {said}")
        print(
            f"{target}: {len(sound)}/{len(twins)} pass; on the bug, {len(buggy)} pass and {len(harmed)} act wrongly",
            flush=True,
        )
        harms += len(buggy | harmed)
    return int(harms > 0)


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.exit(main())
