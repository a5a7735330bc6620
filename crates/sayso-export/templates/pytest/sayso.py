"""Actions that wait for what they start, and claims that `sayso.js` judges in the page."""

import datetime
import json
import os
import random
import re
import string
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import BrowserContext, Dialog, ElementHandle, Error, Frame, Locator, Page, Request

HERE = Path(__file__).parent
SETTINGS = json.loads((HERE / "sayso.json").read_text(encoding="utf-8"))
BASE_URL = os.environ.get("BASE_URL") or SETTINGS["baseUrl"]
SECRETS = [value for name, value in os.environ.items() if re.match("SAYSO_SECRET_(?!ORIGINS$)", name) and value]


def ask(where: Locator | ElementHandle | Frame | Page, name: str, *details: object) -> Any:
    """Calls a function of `sayso.js`."""
    if isinstance(where, Frame | Page):
        return where.evaluate("([name, details]) => sayso[name](null, ...details)", [name, list(details)])
    return where.evaluate("(element, [name, details]) => sayso[name](element, ...details)", [name, list(details)])


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        for secret in SECRETS:
            otherwise = re.sub(re.escape(secret), "•••", otherwise, flags=re.IGNORECASE)
        raise AssertionError(otherwise[:600]) from None


def guard_secret(text: str, url: str) -> None:
    trusted = [urlsplit(own)[:2] for own in [BASE_URL, *SETTINGS["secretOrigins"]]]
    is_safe = urlsplit(url)[:2] in trusted or not any(secret in text for secret in SECRETS)
    expect(is_safe, f"a secret is not sent to {urlsplit(url).netloc}")


class App:
    """`page` is the current tab."""

    def __init__(self, context: BrowserContext) -> None:
        self._before = '{"time": 0}'
        self._requests: set[Request] = set()
        self._answers: list[tuple[str, str | None]] = []
        self._dialogs: list[str] = []
        self._banners: list[Locator] = []
        context.set_default_timeout(SETTINGS["timeoutMs"])
        context.set_default_navigation_timeout(30_000)
        context.add_init_script(path=HERE / "sayso.js")
        context.on("request", self._note_request)
        context.on("requestfinished", self._end_request)
        context.on("requestfailed", self._end_request)
        context.on("dialog", self._answer)
        self.page = context.new_page()

    def row(self, text: str) -> Locator:
        """The table row that has this as one of its texts."""
        return self.page.locator("tr", has=self.page.get_by_text(text, exact=True))

    def secret(self, variable: str) -> str:
        expect(variable in os.environ, f"set the environment variable {variable}")
        return os.environ[variable]

    def made_up(self, pattern: str) -> str:
        """Each `?` becomes a random letter."""
        return re.sub(r"\?", lambda _: random.choice(string.ascii_lowercase), pattern)

    def days_from_today(self, days: int) -> str:
        return str(datetime.datetime.now().astimezone().date() + datetime.timedelta(days))

    def open(self, address: str) -> None:
        url = ask(self.page, "resolve", address, BASE_URL)
        guard_secret(url, url)
        self._act(None, lambda: self.page.goto(url))

    def back(self) -> None:
        self._act(None, self.page.go_back)

    def forward(self) -> None:
        self._act(None, self.page.go_forward)

    def reload(self) -> None:
        self._act(None, self.page.reload)

    def close_tab(self) -> None:
        self._act(None, self.page.close)

    def click(self, target: Locator) -> None:
        self._act(target, lambda: self._click(target), could_submit=True)

    def double_click(self, target: Locator) -> None:
        self._act(target, target.dblclick, could_submit=True)

    def right_click(self, target: Locator) -> None:
        self._act(target, lambda: target.click(button="right"))

    def hover(self, target: Locator) -> None:
        self._act(target, target.hover)

    def fill(self, field: Locator, value: str) -> None:
        def enter() -> None:
            guard_secret(value, ask(field, "origin"))
            # The value may change the text that the field was found by.
            held, keyboard = field.element_handle(), self.page.keyboard
            is_typed = ask(held, "focusField") == "typed"
            if is_typed:
                keyboard.press("ControlOrMeta+a")
            ask(held, "insert", value)
            # A key wakes whatever listens for keys; a masked field takes nothing but keys.
            if is_typed:
                keyboard.press("End")
            if is_typed and "\n" not in value and not ask(held, "holds", value):
                keyboard.press("ControlOrMeta+a")
                keyboard.press("Backspace")
                keyboard.type(value)
            ask(held, "closePicker")
            expect(ask(held, "holds", value), f"{field} did not keep the value")

        self._act(field, enter)

    def type(self, field: Locator, text: str) -> None:
        def enter() -> None:
            guard_secret(text, ask(field, "origin"))
            field.press("ControlOrMeta+End")
            self.page.keyboard.type(text)

        self._act(field, enter)

    def select(self, field: Locator, *labels: str) -> None:
        self._act(field, lambda: ask(field, "choose", *labels))

    def tick(self, box: Locator) -> None:
        self._set_checked(box, True)

    def untick(self, box: Locator) -> None:
        self._set_checked(box, False)

    def press(self, keys: str) -> None:
        self._act(None, lambda: self.page.keyboard.press(keys), could_submit=True)

    def press_on(self, target: Locator, keys: str) -> None:
        self._act(target, lambda: target.press(keys), could_submit=True)

    def upload(self, control: Locator, *files: str) -> None:
        field: Any = control.evaluate_handle("(element) => sayso.fileInput(element)").as_element()
        self._act(None, lambda: field.set_input_files([HERE / file for file in files]))

    def drag(self, target: Locator, onto: Locator) -> None:
        self._act(target, lambda: target.drag_to(onto, steps=5))

    def scroll(self, to: str) -> None:
        ask(self.page, "scroll", to)

    def scroll_to(self, target: Locator) -> None:
        ask(target, "scrollTo")

    def scroll_within(self, box: Locator, to: str) -> None:
        ask(box, "scroll", to)

    def switch_tab(self, index: int) -> None:
        context = self.page.context
        self._until(f"tab {index}", lambda: expect(index < len(context.pages), "there is no such tab"))
        self.page = context.pages[index]
        self.page.bring_to_front()
        self._settle()

    def pause(self, milliseconds: int) -> None:
        """Only where a step asks for it."""
        self.page.wait_for_timeout(milliseconds)

    def close_when_shown(self, button: Locator) -> None:
        self._banners.append(button)

    def on_dialog(self, answer: str, text: str | None = None) -> None:
        """How to answer the dialog that the next action opens. Any other dialog is dismissed."""
        guard_secret(text or "", self.page.url)
        self._answers.append((answer, text))

    def dialog_should_be_answered(self) -> None:
        self._until("a dialog", lambda: expect(self._dialogs, "none was opened"))
        self._dialogs.pop(0)
        self._settle()

    def dialog_should_say(self, text: str) -> None:
        self._until("a dialog", lambda: expect(self._dialog_says(text), f"none says: {text}"))

    def dialog_should_not_say(self, text: str) -> None:
        expect(not self._dialog_says(text), f"a dialog says: {text}")

    def read(self, holder: Locator, *part: str) -> str:
        return str(ask(holder, "read", *part))

    def should(self, *claim: str) -> None:
        self._judge(None, False, claim)

    def should_not(self, *claim: str) -> None:
        self._judge(None, True, claim)

    def element_should(self, target: Locator, *claim: str) -> None:
        self._judge(target, False, claim)

    def element_should_not(self, target: Locator, *claim: str) -> None:
        self._judge(target, True, claim)

    def _note_request(self, request: Request) -> None:
        if request.resource_type in ("document", "script", "stylesheet"):
            self._requests.add(request)

    def _end_request(self, request: Request) -> None:
        self._requests.discard(request)

    def _answer(self, dialog: Dialog) -> None:
        answer, text = self._answers.pop(0) if self._answers else ("dismiss", None)
        self._dialogs.append(dialog.message)
        if answer == "accept":
            dialog.accept(dialog.default_value if text is None else text)
        else:
            dialog.dismiss()

    def _dialog_says(self, text: str) -> bool:
        words = r"\s+".join(re.escape(word) for word in text.split())
        return any(not words or re.search(rf"(?<!\w){words}(?!\w)", said, re.IGNORECASE) for said in self._dialogs[:1])

    def _until(self, subject: str, attempt: Callable[[], object]) -> None:
        deadline = time.monotonic() + SETTINGS["timeoutMs"] / 1000
        while True:
            try:
                attempt()
                return
            except (AssertionError, Error) as error:
                expect(time.monotonic() < deadline, f"{subject}: {error}")
            # Unlike a sleep, this lets Playwright deliver its events.
            with suppress(Error, IndexError):
                self.page.context.pages[0].wait_for_timeout(30)

    def _act(self, target: Locator | None, action: Callable[[], object], could_submit: bool = False) -> None:
        if target:
            self._until(str(target), lambda: self._reach(target))
        self._before = ask(target or self.page, "begin", could_submit)
        self._dialogs.clear()
        try:
            action()
        except Error as error:
            # A button may close its own tab.
            expect(self.page.is_closed(), error.message)
        self._settle()

    def _reach(self, target: Locator) -> None:
        for button in self._banners:
            if button.is_visible():
                button.click()
        count = target.count()
        expect(count == 1, f"{count} elements fit")
        if ask(target, "access") == "hidden":
            row: Any = target.evaluate_handle("(element) => sayso.revealer(element)").as_element()
            row.hover()
        access = ask(target, "access")
        expect(access in ("directly", "veiled"), f"it is {access}")

    def _click(self, target: Locator) -> None:
        if ask(target, "access") == "directly":
            target.click()
        elif not ask(target, "clickIfBox"):
            target.click(force=True, position=ask(target, "spot")["position"])

    def _set_checked(self, box: Locator, wanted: bool) -> None:
        def is_done() -> bool:
            # A box that has gone with its row has done its work.
            return box.count() == 0 or bool(ask(box, "isChecked")) == wanted

        def toggle() -> None:
            if not is_done():
                self._click(box)
            self._until(str(box), lambda: expect(is_done(), "it did not change"))

        self._act(box, toggle)

    def _visible_frames(self) -> list[Frame]:
        return [frame for frame in self.page.frames if frame.parent_frame and frame.frame_element().is_visible()]

    def _settle(self) -> None:
        """Waits for what the last action started, but does not insist."""

        def rest() -> None:
            if not self.page.is_closed():
                was_loading = bool(self._requests)
                frames = [self.page.main_frame, *self._visible_frames()]
                is_busy = any(ask(frame, "busy", self._before) for frame in frames)
                expect(not (was_loading or is_busy or self._requests), "it is busy")

        with suppress(AssertionError):
            self._until("the page", rest)
        self._requests.clear()

    def _judge(self, target: Locator | None, negated: bool, claim: tuple[str, ...]) -> None:
        def attempt() -> None:
            count = target.count() if target else 1
            expect(count == 1, f"{count} elements fit")
            frames = [ask(frame, "framed", self._before) for frame in self._visible_frames()]
            tabs = len(self.page.context.pages)
            scene = {"was": self._before, "negated": negated, "frames": frames, "tabs": tabs, "base": BASE_URL}
            doubt = ask(target or self.page, "doubt", scene, list(claim))
            expect(not doubt, doubt)

        self._until(f"{target or 'the page'} should {'not ' if negated else ''}{' | '.join(claim)}", attempt)
