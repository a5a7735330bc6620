#!/usr/bin/env python3
"""Times a suite whose scenarios all start signed in: with `once`, without it, and Playwright Test with `storageState`."""

import argparse
import json
import statistics
import tempfile
from itertools import cycle, islice
from pathlib import Path

from exports import ROOT
from peers import playwright_step, write_playwright
from speed import BROWSER, seconds, serving

USER, PASSWORD = "sam@example.test", "staff-pass-1"
PHRASE = f"""[phrases]
"I am signed in" = ['open "/accounts/login/"', 'log in as "{USER}" with password "{PASSWORD}"']
"""
LOG_IN = [
    ["goto", "/accounts/login/"],
    ["fill", "#id_login-username", USER],
    ["fill", "#id_login-password", PASSWORD],
    ["click", "[name=login_submit]"],
    ["see", "Welcome"],
]
PAGES = [("/accounts/profile/", USER), ("/accounts/orders/", "Order History"), ("/accounts/addresses/", "Address Book")]


def write_setup(work: Path, url: str) -> None:
    lines = [
        'module.exports = async () => { const { chromium, expect } = require("@playwright/test");',
        f"const browser = await chromium.launch({json.dumps({'executablePath': BROWSER})});",
        f"const page = await browser.newPage({json.dumps({'baseURL': url})});",
        *map(playwright_step, LOG_IN),
        'await page.context().storageState({ path: "state.json" }); await browser.close(); };',
    ]
    (work / "setup.js").write_text("\n".join(lines))
    with (work / "playwright.config.js").open("a") as config:
        config.write('module.exports.globalSetup = "./setup.js"; module.exports.use.storageState = "state.json";')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    parser.add_argument("--size", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    sayso, pages = args.sayso.resolve(), list(islice(cycle(PAGES), args.size))
    with serving("shop", args.corpus.resolve(), sayso) as (url, _), tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        (work / "node_modules").symlink_to(ROOT / "node_modules")
        write_playwright(work, [[["goto", path], ["see", text]] for path, text in pages], url, BROWSER)
        write_setup(work, url)
        (work / "tests").mkdir()
        for number, (path, text) in enumerate(pages):
            (work / f"tests/{number}.txt").write_text(
                f'1. I am signed in\n2. Open "{path}"\n3. I should see "{text}"\n'
            )
        run = [str(sayso), "run", "tests", "--base-url", url, "--browser-path", BROWSER, "--jobs=2"]
        once = f'once = ["I am signed in"]\n{PHRASE}'
        tools = {
            "first run with once": (once, run),
            "replay with once": (once, [*run, "--frozen"]),
            "replay without": (PHRASE, [*run, "--frozen"]),
            "Playwright Test": ("", [str(ROOT / "node_modules/.bin/playwright"), "test", "--workers=2"]),
        }
        times: dict[str, list[float]] = {name: [] for name in tools}
        for _round in range(args.rounds):
            for lock in work.glob("tests/*.lock"):
                lock.unlink()
            for name, (settings, command) in tools.items():
                (work / "sayso.toml").write_text(settings)
                times[name].append(seconds([command], work))
    for name, own in times.items():
        print(f"{name}: {statistics.median(own):.1f} s ({min(own):.1f}–{max(own):.1f})")


if __name__ == "__main__":
    main()
