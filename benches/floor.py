#!/usr/bin/env python3
"""Plays reference steps over bare CDP, for the time that the browser and the app take by themselves.

Each flow gets a new context and real input. Nothing is waited for but a page's load, a selector's match, and the
frame after a click or a key. Of the checks, only those for text are made.
"""

import argparse
import asyncio
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from peers import Gold

# Those of sayso's flags that save time.
FLAGS = [
    "--headless",
    "--no-sandbox",
    "--no-startup-window",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--in-process-gpu",
    "--allow-pre-commit-input",
    "--disable-back-forward-cache",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-features=RenderDocument,SpareRendererForSitePerProcess",
]
FIND = "/^[/(]/.test(s) ? document.evaluate(s, document, null, 9).singleNodeValue : document.querySelector(s)"
CENTRE = "e.scrollIntoViewIfNeeded(); const r = e.getBoundingClientRect(); return [r.x+r.width/2, r.y+r.height/2]"
NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
KEY_CODES = {"Enter": 13, "Escape": 27, "Tab": 9}
FLOW_SECONDS = 30


class Pipe(asyncio.Protocol):
    def __init__(self, writing: int) -> None:
        self.writing, self.unread, self.numbers = writing, b"", count(1)
        self.replies: dict[int, asyncio.Future[Any]] = {}
        self.loaded: dict[str, asyncio.Event] = {}

    def data_received(self, data: bytes) -> None:
        *texts, self.unread = (self.unread + data).split(b"\0")
        for message in map(json.loads, texts):
            if "id" in message:
                self.replies.pop(message["id"]).set_result(message.get("result", {}))
            elif message["method"] in ("Page.frameRequestedNavigation", "Page.frameStartedLoading"):
                self.loaded[message["sessionId"]].clear()
            elif message["method"] == "Page.frameStoppedLoading":
                self.loaded[message["sessionId"]].set()
            elif message["method"] == "Page.javascriptDialogOpening":
                self.call("Page.handleJavaScriptDialog", message["sessionId"], accept=True)

    def call(self, method: str, session: str = "", /, **params: Any) -> asyncio.Future[Any]:
        number = next(self.numbers)
        message = {"id": number, "method": method, "params": params} | ({"sessionId": session} if session else {})
        os.write(self.writing, json.dumps(message).encode() + b"\0")
        self.replies[number] = asyncio.get_running_loop().create_future()
        return self.replies[number]


class Tab:
    def __init__(self, pipe: Pipe, session: str) -> None:
        self.pipe, self.session = pipe, session
        self.loaded = pipe.loaded[session] = asyncio.Event()

    async def call(self, method: str, /, **params: Any) -> Any:
        return await self.pipe.call(method, self.session, **params)

    async def on(self, selector: str, script: str) -> Any:
        """Runs the script on the element `e`, until it gives a value."""
        expression = f"(s => {{ const e = {FIND}; {script} }})({json.dumps(selector.removeprefix('xpath='))})"
        while True:
            await self.loaded.wait()
            reply = await self.call("Runtime.evaluate", expression=expression, returnByValue=True)
            if value := reply.get("result", {}).get("value"):
                return value
            await asyncio.sleep(0.005)

    async def point(self, selector: str, clicks: int) -> None:
        x, y = await self.on(selector, CENTRE)
        await self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
        for click in range(1, clicks + 1):
            for kind in ("mousePressed", "mouseReleased"):
                await self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=click)

    async def play(self, step: list[str], url: str) -> None:
        match step:
            case ["goto", path]:
                await self.call("Page.navigate", url=url + path)
            case ["reload"]:
                self.loaded.clear()
                await self.call("Page.reload")
            case ["hover" | "click" | "check" | "uncheck" | "dblclick" as verb, selector]:
                await self.point(selector, {"hover": 0, "dblclick": 2}.get(verb, 1))
            case ["fill", selector, text]:
                await self.on(selector, "e.focus(); e.select(); return true")
                await self.call("Input.insertText", text=text)
            case ["press", _, key]:
                keys = {"key": key, "code": key, "windowsVirtualKeyCode": KEY_CODES[key]}
                await self.call("Input.dispatchKeyEvent", type="keyDown", text="\r" * (key == "Enter"), **keys)
                await self.call("Input.dispatchKeyEvent", type="keyUp", **keys)
            case ["select", selector, label]:
                choose = f"[...e.options].find(o => o.label == {json.dumps(label)}).selected = true"
                await self.on(selector, f"{choose}; return e.dispatchEvent(new Event('change', {{bubbles: true}}))")
            case ["see", text]:
                await self.on("body", f"return e.innerText.toLowerCase().includes({json.dumps(text.lower())})")


async def work(pipe: Pipe, flows: Iterator[Gold], url: str) -> None:
    for steps in flows:
        async with asyncio.timeout(FLOW_SECONDS):
            context = await pipe.call("Target.createBrowserContext")
            target = await pipe.call("Target.createTarget", url="about:blank", width=1280, height=720, **context)
            tab = Tab(pipe, (await pipe.call("Target.attachToTarget", flatten=True, **target))["sessionId"])
            await tab.call("Page.enable")
            tab.pipe.call("Emulation.setFocusEmulationEnabled", tab.session, enabled=True)
            for step in steps:
                await tab.play(step, url)
                # Or the next step would find its element on the page that this one is about to leave.
                if step[0] in ("click", "check", "press", "select"):
                    await tab.call("Runtime.evaluate", expression=NEXT_FRAME, awaitPromise=True)
            await tab.on("body", "return true")
            await pipe.call("Target.disposeBrowserContext", **context)


async def play_all(reading: int, writing: int, flows: Iterator[Gold], url: str, workers: int) -> None:
    pipe = Pipe(writing)
    await asyncio.get_running_loop().connect_read_pipe(lambda: pipe, os.fdopen(reading))
    await asyncio.gather(*(work(pipe, flows, url) for _ in range(workers)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("flows", type=Path, help="a JSON list of reference steps")
    parser.add_argument("url")
    parser.add_argument("browser")
    parser.add_argument("workers", type=int)
    args = parser.parse_args()
    (theirs_in, writing), (reading, theirs_out) = os.pipe(), os.pipe()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # Chromium reads from descriptor 3, and writes to 4.
        start = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null', "sh", args.browser, *FLAGS, f"--user-data-dir={profile}"]
        with subprocess.Popen(start, stdin=theirs_in, stdout=theirs_out, stderr=subprocess.DEVNULL):
            try:
                flows = iter(json.loads(args.flows.read_text()))
                asyncio.run(play_all(reading, writing, flows, args.url, args.workers))
            finally:
                os.close(writing)


if __name__ == "__main__":
    main()
