"""Keywords that wait as a person would, on SeleniumLibrary's browser.

A locator is an XPath or `css:SELECTOR`, after any `frame:SELECTOR >> ` and `shadow:SELECTOR >> `.
"""

import datetime
import json
import os
import random
import re
import shutil
import string
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlsplit

from robot.api.deco import keyword, library
from robot.libraries.BuiltIn import BuiltIn
from selenium.common import exceptions as errors
from selenium.webdriver import ActionChains, ChromeOptions, ChromeService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

HERE = Path(__file__).parent
JUDGE = (HERE / "sayso.js").read_text(encoding="utf-8")
SETTINGS = json.loads((HERE / "sayso.json").read_text(encoding="utf-8"))
BASE_URL = os.environ.get("BASE_URL") or SETTINGS["baseUrl"]
TIMEOUT = SETTINGS["timeoutMs"] / 1000
SECRETS = [value for name, value in os.environ.items() if re.match("SAYSO_SECRET_(?!ORIGINS$)", name) and value]
CALL = "const [name, ...rest] = arguments; return Object.hasOwn(window, 'sayso') ? [sayso[name](...rest)] : null"


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise AssertionError(otherwise)


def masked(text: str) -> str:
    for secret in SECRETS:
        text = re.sub(re.escape(secret), "•••", text, flags=re.IGNORECASE)
    return text[:600]


def guard_secret(text: str, url: str) -> None:
    trusted = [urlsplit(own)[:2] for own in [BASE_URL, *SETTINGS["secretOrigins"]]]
    is_safe = urlsplit(url)[:2] in trusted or not any(secret in text for secret in SECRETS)
    expect(is_safe, f"a secret is not sent to {urlsplit(url).netloc}")


def chord(keys: str) -> str:
    """`Control+a` as Selenium takes it."""
    names = re.split(r"\+(?=.)", keys)
    return "".join(
        name if len(name) == 1 else getattr(Keys, re.sub(r"\B([A-Z])", r"_\1", name).upper()) for name in names
    )


@library(scope="TEST")
class Sayso:
    def __init__(self) -> None:
        self.before = '{"time": 0}'
        self.tabs: list[str] = []
        self.requests: set[str] = set()
        self.banners: list[str] = []

    @keyword
    def open_app(self) -> None:
        options = ChromeOptions()
        options.binary_location = os.environ.get("BROWSER_PATH", "")
        options.unhandled_prompt_behavior = "ignore"
        options.set_capability("goog:loggingPrefs", {"performance": "ALL"})
        options.add_argument("--window-size={width},{height}".format_map(SETTINGS["viewport"]))
        # Over a pipe, the browser ends with its driver even where a shell script started it.
        options.add_argument("--remote-debugging-pipe")
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        self.selenium = cast(Any, BuiltIn().get_library_instance("SeleniumLibrary"))
        browser = "chrome" if os.environ.get("HEADED") else "headlesschrome"
        self.selenium.open_browser(
            browser=browser, options=options, service=ChromeService(shutil.which("chromedriver"))
        )
        self.driver = self.selenium.driver
        self.switch_tab(0)

    @keyword
    def close_app(self) -> None:
        try:
            self._settle()
        finally:
            self.selenium.close_all_browsers()

    @keyword
    def open(self, address: str) -> None:
        self._begin()
        url = self._ask("resolve", None, address, BASE_URL)
        guard_secret(url, url)
        self.driver.get(url)

    @keyword
    def back(self) -> None:
        self._begin()
        self.driver.back()

    @keyword
    def forward(self) -> None:
        self._begin()
        self.driver.forward()

    @keyword
    def reload(self) -> None:
        self._begin()
        self.driver.refresh()

    @keyword
    def click(self, locator: str) -> None:
        self._act(locator, self._click, could_submit=True)

    @keyword
    def double_click(self, locator: str) -> None:
        self._act(locator, lambda element: self._input().double_click(element).perform(), could_submit=True)

    @keyword
    def right_click(self, locator: str) -> None:
        self._act(locator, lambda element: self._input().context_click(element).perform())

    @keyword
    def hover(self, locator: str) -> None:
        self._act(locator, lambda element: self._input().move_to_element(element).perform())

    @keyword
    def fill(self, locator: str, value: str) -> None:
        def enter(field: WebElement) -> None:
            guard_secret(value, self._ask("origin"))
            if self._ask("focusField", field) == "typed":
                retype(field)
            else:
                self._ask("insert", field, value)
            self._ask("closePicker", field)
            expect(self._ask("holds", field, value), "the field did not keep the value")

        def retype(field: WebElement) -> None:
            self._keys("Control+a")
            self._ask("insert", field, value)
            # A key wakes whatever listens for keys; a masked field takes nothing but keys.
            self._keys("End")
            if not self._ask("holds", field, value) and "\n" not in value:
                self._keys("Control+a")
                self._input().send_keys(Keys.BACKSPACE + value).perform()

        self._act(locator, enter)

    @keyword
    def type(self, locator: str, text: str) -> None:
        def enter(field: WebElement) -> None:
            guard_secret(text, self._ask("origin"))
            field.send_keys(text)

        self._act(locator, enter)

    @keyword
    def select(self, locator: str, *labels: str) -> None:
        self._act(locator, lambda select: self._ask("choose", select, *labels))

    @keyword
    def tick(self, locator: str) -> None:
        self._set_checked(locator, True)

    @keyword
    def untick(self, locator: str) -> None:
        self._set_checked(locator, False)

    @keyword
    def press(self, keys: str) -> None:
        self._begin(could_submit=True)
        self._keys(keys)

    @keyword
    def press_on(self, locator: str, keys: str) -> None:
        def press(element: WebElement) -> None:
            self._ask("focus", element)
            self._keys(keys)

        self._act(locator, press, could_submit=True)

    @keyword
    def upload(self, locator: str, *files: str) -> None:
        self._begin()
        field = self._until(locator, lambda: self._ask("fileInput", self._find(locator)))
        field.send_keys("\n".join(str((HERE / file).resolve()) for file in files))

    @keyword
    def drag(self, locator: str, onto: str) -> None:
        def move(element: WebElement) -> None:
            target = self._find(onto)
            held = ActionChains(self.driver).click_and_hold(element).move_by_offset(5, 5)
            held.move_to_element(target).move_by_offset(1, 1).release().perform()

        self._act(locator, move)

    @keyword
    def scroll_to(self, locator: str) -> None:
        self._settle()
        self._until(locator, lambda: self._ask("scrollTo", self._find(locator)))

    @keyword
    def scroll(self, to: str) -> None:
        self._settle()
        self._ask("scroll", None, to)

    @keyword
    def scroll_within(self, locator: str, to: str) -> None:
        self._settle()
        self._until(locator, lambda: self._ask("scroll", self._find(locator), to))

    @keyword
    def switch_tab(self, index: int) -> None:
        def switch() -> None:
            handles = self.driver.window_handles
            self.tabs = [tab for tab in dict.fromkeys(self.tabs + handles) if tab in handles]
            expect(index < len(self.tabs), "there is no such tab")
            self.driver.switch_to.window(self.tabs[index])

        if self.tabs:
            self._settle()
        self._until(f"tab {index}", switch)
        self.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": JUDGE})

    @keyword
    def close_tab(self) -> None:
        self._begin()
        self.driver.close()

    @keyword
    def pause(self, milliseconds: int) -> None:
        """Only where a step asks for it."""
        time.sleep(milliseconds / 1000)

    @keyword
    def close_when_shown(self, locator: str) -> None:
        self.banners.append(locator)

    @keyword
    def accept_dialog(self, text: str | None = None) -> None:
        dialog = self._until("a dialog", lambda: self.driver.switch_to.alert)
        if text is not None:
            guard_secret(text, json.loads(self.before)["url"])
            dialog.send_keys(text)
        dialog.accept()

    @keyword
    def dismiss_dialog(self) -> None:
        self._until("a dialog", lambda: self.driver.switch_to.alert).dismiss()

    @keyword
    def dialog_should_say(self, text: str) -> None:
        self._until("a dialog", lambda: expect(self._dialog_says(text), f"none says: {text}"))

    @keyword
    def dialog_should_not_say(self, text: str) -> None:
        with suppress(errors.UnexpectedAlertPresentException):
            self._wait_for_rest()
        expect(not self._dialog_says(text), masked(f"a dialog says: {text}"))

    @keyword
    def made_up(self, pattern: str) -> str:
        """Each `?` becomes a random letter."""
        return re.sub(r"\?", lambda _: random.choice(string.ascii_lowercase), pattern)

    @keyword
    def days_from_today(self, days: int) -> str:
        return str(datetime.datetime.now().astimezone().date() + datetime.timedelta(days))

    @keyword
    def read(self, locator: str, *part: str) -> str:
        self._settle()
        return str(self._until(locator, lambda: self._ask("read", self._find(locator), *part)))

    @keyword
    def should(self, *claim: str) -> None:
        self._judge(None, False, claim)

    @keyword
    def should_not(self, *claim: str) -> None:
        self._judge(None, True, claim)

    @keyword
    def element_should(self, locator: str, *claim: str) -> None:
        self._judge(locator, False, claim)

    @keyword
    def element_should_not(self, locator: str, *claim: str) -> None:
        self._judge(locator, True, claim)

    def _ask(self, function: str, *arguments: object) -> Any:
        """Calls `sayso.js`, which a new tab or frame may not have yet."""
        answer = self.driver.execute_script(CALL, function, *arguments)
        return (answer or self.driver.execute_script(JUDGE + CALL, function, *arguments))[0]

    def _until(self, subject: str, attempt: Callable[[], Any]) -> Any:
        reasons = [""]

        def once(_: object) -> list[Any]:
            try:
                return [attempt()]
            except errors.UnexpectedAlertPresentException:
                self.driver.switch_to.alert.dismiss()
            except (AssertionError, errors.WebDriverException) as error:
                reasons.append(getattr(error, "msg", None) or str(error))
            return []

        try:
            return WebDriverWait(self.driver, TIMEOUT, poll_frequency=0.05).until(once)[0]
        except errors.TimeoutException:
            raise AssertionError(masked(f"{subject}: {reasons[-1]}")) from None

    def _find(self, locator: str) -> WebElement:
        """The one element that fits. The driver stays in its frame."""
        self.driver.switch_to.default_content()
        root = self.driver
        while hop := re.match(r"(frame|shadow):(.*?) >> ", locator):
            host, locator = root.find_element(By.CSS_SELECTOR, hop[2]), locator[hop.end() :]
            if hop[1] == "frame":
                self.driver.switch_to.frame(host)
            root = self.driver if hop[1] == "frame" else host.shadow_root
        by = By.CSS_SELECTOR if locator.startswith("css:") else By.XPATH
        found: list[WebElement] = root.find_elements(by, locator.removeprefix("css:"))
        expect(len(found) == 1, f"{len(found)} elements fit")
        return found[0]

    def _in_frames(self, function: str) -> list[Any]:
        """The function's answer in the current document, and in each visible frame below it."""
        answer, frames = self._ask("withFrames", None, function, self.before)
        answers = [answer]
        for frame in frames:
            with self._inside(frame):
                answers += self._in_frames(function)
        return answers

    @contextmanager
    def _inside(self, frame: WebElement) -> Iterator[None]:
        self.driver.switch_to.frame(frame)
        try:
            yield
        finally:
            self.driver.switch_to.parent_frame()

    def _is_at_rest(self, _: object) -> bool:
        self.driver.switch_to.default_content()
        is_busy = any(self._in_frames("busy"))
        for entry in self.driver.get_log("performance"):
            event = json.loads(entry["message"])["message"]
            details = event["params"]
            if event["method"] == "Network.requestWillBeSent" and details.get("type") in ("Script", "Stylesheet"):
                self.requests.add(details["requestId"])
            elif event["method"] in ("Network.loadingFinished", "Network.loadingFailed"):
                is_busy |= details["requestId"] in self.requests
                self.requests.discard(details["requestId"])
        return not is_busy and not self.requests

    def _wait_for_rest(self) -> None:
        passing = (errors.JavascriptException, errors.StaleElementReferenceException, errors.NoSuchFrameException)
        with suppress(errors.TimeoutException, errors.NoSuchWindowException):
            WebDriverWait(self.driver, TIMEOUT, 0.03, passing).until(self._is_at_rest)
        self.requests.clear()

    def _settle(self) -> None:
        """Waits for what the last action started. A dialog that no step answers is dismissed."""
        self._until("the page", self._wait_for_rest)

    def _begin(self, could_submit: bool = False) -> None:
        self._settle()
        self.before = self._ask("begin", None, could_submit)

    def _reach(self, locator: str) -> WebElement:
        for banner in self.banners:
            with suppress(AssertionError):
                button = self._find(banner)
                if button.is_displayed():
                    button.click()
        element = self._find(locator)
        access = self._ask("access", element)
        if access == "hidden":
            self._input().move_to_element(self._ask("revealer", element)).perform()
            access = self._ask("access", element)
        expect(access in ("directly", "veiled"), f"it is {access}")
        return element

    def _act(self, locator: str, action: Callable[[WebElement], object], could_submit: bool = False) -> None:
        def prepare() -> WebElement:
            element = self._reach(locator)
            self.before = self._ask("begin", element, could_submit)
            return element

        self._settle()
        # An action may open a dialog, which is the next step's to answer.
        with suppress(errors.UnexpectedAlertPresentException):
            action(self._until(locator, prepare))

    def _click(self, element: WebElement) -> None:
        if self._ask("access", element) == "directly":
            element.click()
        elif not self._ask("clickIfBox", element):
            self._input().move_to_element_with_offset(element, self._ask("spot", element)["shift"], 0).click().perform()

    def _set_checked(self, locator: str, wanted: bool) -> None:
        def toggle(box: WebElement) -> None:
            if self._ask("isChecked", box) != wanted:
                self._click(box)
                # A box that has gone with its row has done its work.
                with suppress(errors.StaleElementReferenceException, errors.NoSuchElementException):
                    WebDriverWait(self.driver, TIMEOUT, 0.05).until(
                        lambda _: self._ask("isChecked", box) == wanted, "the box did not change"
                    )

        self._act(locator, toggle)

    def _input(self) -> ActionChains:
        return ActionChains(self.driver, duration=0)

    def _keys(self, keys: str) -> None:
        actions, pressed = self._input(), chord(keys)
        for key in pressed:
            actions.key_down(key)
        for key in reversed(pressed):
            actions.key_up(key)
        actions.perform()

    def _dialog_says(self, text: str) -> bool:
        """No script runs while a dialog is up, so its words are compared here."""
        with suppress(errors.NoAlertPresentException):
            words = r"\s+".join(re.escape(word) for word in text.split())
            return not words or bool(
                re.search(rf"(?<!\w){words}(?!\w)", self.driver.switch_to.alert.text, re.IGNORECASE)
            )
        return False

    def _judge(self, locator: str | None, negated: bool, claim: tuple[str, ...]) -> None:
        def attempt() -> None:
            self.driver.switch_to.default_content()
            frames = [] if locator else self._in_frames("framed")[1:]
            tabs = len(self.driver.window_handles)
            scene = {"was": self.before, "negated": negated, "frames": frames, "tabs": tabs, "base": BASE_URL}
            doubt = self._ask("doubt", self._find(locator) if locator else None, scene, claim)
            expect(not doubt, doubt)

        self._settle()
        self._until(f"{locator or 'the page'} should {'not ' if negated else ''}{' | '.join(claim)}", attempt)
