#!/usr/bin/env python3
"""Plays each corpus case's reference steps into `sayso record`, then runs what was recorded on fresh data.

A recording counts if it passes and has the case's effect. Run it with the Python of .tools/venv, under `xvfb-run`.
"""

import argparse
import os
import select
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from playwright.sync_api import Error, Playwright, sync_playwright

from exports import ROOT, load_corpus

ACTS = {"goto", "back", "reload", "click", "dblclick", "check", "uncheck", "fill", "type", "press", "select", "upload"}


def hear(output: IO[bytes], patience: float) -> str:
    """Waits for the recorder to tell of a step, as a person who watches it would, and then for quiet."""
    heard = b""
    while select.select([output], [], [], 0.4 if heard else patience)[0] and (more := os.read(output.fileno(), 4096)):
        heard += more
    return heard.decode()


def play(
    playwright: Playwright, gold: Any, steps: list[list[str]], url: str, port: int, files: Path, output: IO[bytes]
) -> tuple[list[str], str]:
    """Returns the passwords that were typed, and what the recorder said."""
    browser = playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}")
    page: Any = next(page for context in browser.contexts for page in context.pages if page.url.startswith(url))
    page.context.set_default_timeout(8000)
    passwords: list[str] = []
    said = ""
    try:
        for step in steps:
            if switched := gold.switch(page, step):
                page = switched
                continue
            if step[0] in ("fill", "type") and page.locator(step[1]).get_attribute("type") == "password":
                passwords += [step[2]] if step[2] and step[2] not in passwords else []
            # The click reaches the app a moment later, which Playwright's own `check` does not wait for.
            is_tick = step[0] in ("check", "uncheck")
            if is_tick and page.locator(step[1]).is_checked() == (step[0] == "check"):
                continue
            gold.perform(page, ["click", step[1]] if is_tick else step, url, files)
            for _ in range(12 if step[0] in ACTS else 0):
                # Playwright answers a dialog only while it is being called.
                playwright_page = getattr(page, "page", page)
                if not playwright_page.is_closed():
                    playwright_page.wait_for_timeout(50)
                if news := hear(output, 0.4):
                    said += news
                    break
    except (Error, AssertionError) as failure:
        said += f"the reference steps stopped: {str(failure).splitlines()[0]}\n"
    return passwords, said


def record(playwright: Playwright, corpus: Any, sayso: Path, app: Path, case: Any, url: str, out: Path) -> list[str]:
    """Returns the flags that its run needs."""
    port = corpus.free_port(None)
    environment = {**os.environ, "SAYSO_BROWSER_FLAGS": f"--remote-debugging-port={port}"}
    opening = next((step for step in case.gold if step[0] == "goto"), ["goto", "/"])
    steps = [step for step in case.gold if step is not opening]
    command = [str(sayso), "record", opening[1], "--base-url", url, "--out", str(out)]
    with subprocess.Popen(
        command, env=environment, cwd=out.parent, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as recorder:
        assert recorder.stdout
        try:
            said = hear(recorder.stdout, 60)
            passwords, more = play(playwright, __import__("gold"), steps, url, port, app / "cases", recorder.stdout)
            said += more + hear(recorder.stdout, 0.5)
        finally:
            recorder.send_signal(signal.SIGINT)
        out.with_suffix(".log").write_text(said + recorder.stdout.read().decode())
    return [f"--secret=password{at + 1 if at else ''}={own}" for at, own in enumerate(passwords)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("apps", nargs="*")
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    parser.add_argument("--only", help="a pattern for the cases' file names")
    parser.add_argument("--work", type=Path, default=Path(tempfile.gettempdir(), "sayso-recordings"))
    args = parser.parse_args()
    sys.path.insert(0, str(args.corpus))
    corpus, sayso, tally = load_corpus(args.corpus.resolve()), args.sayso.resolve(), Counter[str]()
    for app in sorted(
        own for own in (args.corpus.resolve() / "apps").iterdir() if not args.apps or own.name in args.apps
    ):
        work = args.work / app.name
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir(parents=True)
        cases = [case for case in corpus.load_cases(app, args.only) if case.expect == ["passed"] and case.gold]
        cases = [replace(case, file=Path(case.file).stem + ".feature") for case in cases]
        with corpus.serving(app) as server, sync_playwright() as playwright:
            flags = [record(playwright, corpus, sayso, app, case, server.url, work / case.file) for case in cases]
        tally["recorded"] += len(cases)
        for way in ("with its lock", "without"):
            with corpus.serving(app) as server:
                for case, own in zip(cases, flags, strict=True):
                    if way == "without":
                        (work / f"{case.file}.lock").rename(work / f"{case.file}.recorded")
                    frozen = ["--frozen"] if way == "with its lock" else []
                    result = corpus.run_product(app, case, server, work, [str(sayso), "run", *own, *frozen])
                    is_whole = "stopped:" not in (work / case.file).with_suffix(".log").read_text()
                    tally[way] += result.verdict == "right" and is_whole
                    if result.verdict != "right" or not is_whole:
                        print(
                            f"{app.name}/{case.file} {way}: {result.status if is_whole else 'cut short'} {result.detail}",
                            flush=True,
                        )
        print(app.name, dict(tally), flush=True)


if __name__ == "__main__":
    main()
