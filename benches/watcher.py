"""Watches a Chromium that another program drives, for the pages that it loads and the JavaScript that it runs."""

import json
import re
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import websocket

POLL_SECONDS = 0.25


def launcher(folder: Path, browser: str) -> Path:
    """A program that starts the browser with a port on loopback, whose address it leaves in `folder`."""
    script = folder / "browser"
    script.write_text(f'#!/bin/sh\nexec "{browser}" --remote-debugging-port=0 "$@" 2>"{folder}/browser.log"\n')
    script.chmod(0o755)
    return script


def page_of(url: str) -> str:
    """Its path and the query values that are words. Numbers, and what exploring made up, are left out."""
    parts = urlsplit(url)
    query = sorted(pair for pair in parse_qsl(parts.query) if pair[0] in ("do", "page", "tab") and pair[1].isalpha())
    return re.sub(r"(?i)\d+|sample[-_%\d]*[a-z]{6}", "*", f"{parts.path.rstrip('/')} {query}")


class Watcher(threading.Thread):
    def __init__(self, folder: Path, origin: str) -> None:
        super().__init__(daemon=True)
        self.log, self.origin = folder / "browser.log", origin
        self.pages: set[str] = set()
        self.functions: set[tuple[str, int, int]] = set()
        self.sessions: set[str] = set()
        self.sent = 0

    def run(self) -> None:
        while not (self.log.exists() and (address := re.search(r"ws://127\.0\.0\.1\S+(?=\s)", self.log.read_text()))):
            time.sleep(0.005)
        self.socket = websocket.create_connection(
            address[0], POLL_SECONDS, suppress_origin=True, skip_utf8_validation=True
        )
        polled = time.monotonic()
        with suppress(websocket.WebSocketConnectionClosedException, OSError, json.JSONDecodeError):
            self.send("", "Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=False, flatten=True)
            while True:
                with suppress(websocket.WebSocketTimeoutException):
                    self.hear(json.loads(self.socket.recv()))
                if time.monotonic() > polled + POLL_SECONDS:
                    polled = time.monotonic()
                    for session in self.sessions:
                        self.send(session, "Profiler.takePreciseCoverage")

    def send(self, session: str, method: str, **params: object) -> None:
        self.sent += 1
        message = {"id": self.sent, "method": method, "params": params}
        self.socket.send(json.dumps(message | ({"sessionId": session} if session else {})))

    def hear(self, message: Any) -> None:
        method, params = message.get("method"), message.get("params", {})
        if method == "Target.attachedToTarget" and params["targetInfo"]["type"] == "page":
            self.sessions.add(params["sessionId"])
            for command in ("Page.enable", "Profiler.enable", "Profiler.startPreciseCoverage"):
                self.send(params["sessionId"], command)
        elif method == "Target.detachedFromTarget":
            self.sessions.discard(params["sessionId"])
        elif method == "Page.frameNavigated" and params["frame"]["url"].startswith(self.origin):
            self.pages.add(page_of(params["frame"]["url"]))
        for script in message.get("result", {}).get("result", []):
            path = urlsplit(script["url"]).path
            # A script in a page's own markup would count anew on every page.
            if script["url"].startswith(self.origin) and re.search(r"\.js$|/j\w+\.php$", path):
                ranges = (function["ranges"][0] for function in script["functions"])
                self.functions.update((path, own["startOffset"], own["endOffset"]) for own in ranges if own["count"])
