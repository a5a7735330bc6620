"""GenIA-E2ETest's element measures: the elements of a `genia-json` export against those that the gold steps touch."""

import importlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, sync_playwright

TOUCHING = {
    "click",
    "dblclick",
    "hover",
    "check",
    "uncheck",
    "fill",
    "type",
    "press",
    "select",
    "upload",
    "text",
    "value",
    "is",
}
# Asks in the element's own document or shadow root, so that it is identity and not likeness that counts.
FINDS_IT = """(element, paths) => paths.flatMap(([kind, path], index) => {
  const found = kind === "CSS" ? element.getRootNode().querySelector(path)
    : document.evaluate(path, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue;
  return found === element ? [index] : [];
})"""


def generated(sayso: Path, work: Path, file: str) -> list[list[str]]:
    with tempfile.TemporaryDirectory() as out:
        subprocess.call(
            [sayso, "export", file, "--to", "genia-json", "--out", out], cwd=work, stdout=subprocess.DEVNULL
        )
        modules = [
            module for spec in Path(out).glob("*.genia.json") for module in json.loads(spec.read_text())["modules"]
        ]
    elements = [
        element for module in modules for step in module["execution_steps"] for element in step["extracted_data"]
    ]
    return [
        list(path) for path in dict.fromkeys((own["identifier_type"], own["identifier_tracking"]) for own in elements)
    ]


def compare(
    gold: Any, browser: Browser, steps: list[list[str]], paths: list[list[str]], url: str, files: Path
) -> tuple[int, int]:
    """How many elements the gold steps touch, and how many of those a path of its own finds at that moment."""
    matches: dict[str, int | None] = {}
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page: Any = context.new_page()
        for step in steps:
            if step[0] in TOUCHING and matches.get(step[1]) is None:
                target: Locator = page.locator(step[1])
                is_absent = step[-1] == "hidden" and target.count() == 0
                found = [] if is_absent else target.evaluate(FINDS_IT, paths)
                matches[step[1]] = next((index for index in found if index not in matches.values()), None)
            if switched := gold.switch(page, step):
                page = switched
            else:
                gold.perform(page, step, url, files)
    return len(matches), sum(index is not None for index in matches.values())


def measure(corpus: Any, apps: list[tuple[Path, Path, list[Any]]], sayso: Path) -> None:
    sys.path.append(str(corpus.HERE))
    gold = importlib.import_module("gold")
    expected = made = correct = 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium")
        )
        for app, work, cases in apps:
            with corpus.serving(app) as server:
                for case in cases:
                    paths = generated(sayso, work, case.file)
                    touched, found = compare(gold, browser, case.gold, paths, server.url, work)
                    expected, made, correct = expected + touched, made + len(paths), correct + found
    print(
        f"elements: expected {expected}, generated {made}, correct {correct}; coverage {made / expected:.0%}, "
        f"precision {correct / made:.0%}, recall {correct / expected:.0%}"
    )
