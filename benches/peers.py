"""Writes the corpus's reference steps as a person would script them for Playwright Test and for Robot Framework."""

import json
import os
import re
from pathlib import Path

Gold = list[list[str]]


def playwright_step(step: list[str]) -> str:
    quoted = [json.dumps(part) for part in step[1:]]
    target = f"page.locator({quoted[0]})" if quoted else ""
    body = 'expect(page.locator("body"))'
    match step:
        case ["goto", _]:
            return f"await page.goto({quoted[0]});"
        case ["reload"]:
            return "await page.reload();"
        case ["click" | "dblclick" | "hover" | "check" | "uncheck" | "fill" | "press" as verb, *_]:
            return f"await {target}.{verb}({', '.join(quoted[1:])});"
        case ["select", _, _]:
            return f"await {target}.selectOption({{ label: {quoted[1]} }});"
        case ["dialog", answer]:
            return f'page.once("dialog", (dialog) => dialog.{answer}());'
        case ["see" | "not-see" as verb, _]:
            negation = ".not" if verb == "not-see" else ""
            return f"await {body}{negation}.toContainText({quoted[0]}, {{ useInnerText: true, ignoreCase: true }});"
        case ["url" | "title" as verb, part]:
            matcher = "toHaveURL" if verb == "url" else "toHaveTitle"
            return f"await expect(page).{matcher}(new RegExp({json.dumps(re.escape(part))}));"
        case ["text" | "value" as verb, _, _]:
            return f"await expect({target}).{'toContainText' if verb == 'text' else 'toHaveValue'}({quoted[1]});"
        case ["count", _, count]:
            return f"await expect({target}).toHaveCount({count});"
        case ["is", _, state]:
            return f"await expect({target}).toBe{state.title()}();"
    raise ValueError(f"no Playwright step for {step}")


def write_playwright(folder: Path, tests: list[Gold], url: str, browser: str) -> None:
    """No trace, video or retry, and every test free to run beside any other."""
    use = {"baseURL": url, "launchOptions": {"executablePath": browser}}
    settings = {"fullyParallel": True, "reporter": "dot", "use": use}
    (folder / "playwright.config.js").write_text(f"module.exports = {json.dumps(settings)};\n")
    lines = ['const { test, expect } = require("@playwright/test");']
    for number, steps in enumerate(tests):
        lines += [f'test("{number}", async ({{ page }}) => {{', *map(playwright_step, steps), "});"]
    (folder / "flows.spec.js").write_text("\n".join(lines))


def robot_cell(text: str) -> str:
    return re.sub(r"([\\$@&%=#])", r"\\\1", text) or "${EMPTY}"


def robot_step(step: list[str], url: str, is_firefox: bool) -> list[str]:
    target = ("xpath:" if step[1].startswith(("/", "(")) else "css:") + robot_cell(step[1]) if step[1:] else ""
    words = robot_cell(step[-1])
    # SeleniumLibrary's own waits look only every 200 ms.
    soon = ["Wait Until Keyword Succeeds", "10s", "20ms"]
    simple = {
        "click": "Click Element",
        "dblclick": "Double Click Element",
        "hover": "Mouse Over",
        "check": "Select Checkbox",
        "uncheck": "Unselect Checkbox",
    }
    match step:
        case ["goto", path]:
            return ["Go To", url + path]
        case ["reload"]:
            return ["Reload Page"]
        case [verb, _] if verb in simple:
            return [*soon, simple[verb], target]
        case ["fill", _, _] if is_firefox:
            return [*soon, "Input Text", target, words]
        case ["fill", _, _]:
            # `Input Text` clears the field first, which takes the focus from it.
            return [*soon, "Input Text", target, "\\ue009a\\ue000" + words, "clear=False"]
        case ["press", _, key]:
            return ["Press Keys", "NONE", key.upper()]
        case ["select", _, _]:
            return [*soon, "Select From List By Label", target, words]
        case ["dialog", answer]:
            return ["Handle Alert", answer.upper()]
        case ["see" | "not-see" as verb, _]:
            keyword = "Element Should Contain" if verb == "see" else "Element Should Not Contain"
            return [*soon, keyword, "css:body", words, "ignore_case=True"]
        case ["url", _]:
            return [*soon, "Location Should Contain", words]
        case ["title", _]:
            return [*soon, "Page Should Contain Element", f"xpath://title[contains(., '{words}')]"]
        case ["text", _, _]:
            return [*soon, "Element Should Contain", target, words]
        case ["value", _, _]:
            return [*soon, "Textfield Value Should Be", target, words]
        case ["count", _, count]:
            return [*soon, "Page Should Contain Element", target, f"limit={count}"]
        case ["is", _, "checked"]:
            return [*soon, "Checkbox Should Be Selected", target]
    raise ValueError(f"no Robot step for {step}")


def write_robot(file: Path, tests: list[Gold], url: str, browser: str, driver: str) -> None:
    """A browser for each test, as WebDriver has no other way to give it fresh cookies and storage."""
    flags = ["--window-size=1280,720", "--remote-debugging-pipe", *["--no-sandbox"] * (os.geteuid() == 0)]
    name, flags = ("headlessfirefox", []) if "firefox" in browser else ("headlesschrome", flags)
    options = ";".join([f'binary_location="{browser}"', *(f'add_argument("{flag}")' for flag in flags)])
    rows = [
        ["*** Settings ***"],
        ["Library", "SeleniumLibrary", "run_on_failure=NONE", "action_chain_delay=0"],
        ["Test Setup", "Open Browser", f"browser={name}", f"options={options}"],
        ["...", f'service=executable_path="{driver}"'],
        ["Test Teardown", "Close Browser"],
        ["*** Test Cases ***"],
    ]
    for number, steps in enumerate(tests):
        steps = list(steps)
        # Playwright is told of a dialog before the click, and Selenium after it.
        for at in reversed([at for at, step in enumerate(steps) if step[0] == "dialog"]):
            steps[at], steps[at + 1] = steps[at + 1], steps[at]
        rows += [[str(number)], *(["", *robot_step(step, url, "firefox" in browser)] for step in steps)]
    file.write_text("".join("    ".join(row) + "\n" for row in rows))
