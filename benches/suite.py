#!/usr/bin/env python3
"""Has `explore --suite` write a suite, replays it on fresh data, and puts faults into what it visits.

A proxy on loopback stands between the browser and the app. The seed draws the routes, and the kinds of fault take turns.
"""

import argparse
import http.client
import os
import random
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from explore import explore, serving
from exports import ROOT, load_corpus

Route = tuple[str, str]
FAULTS = [
    ("GET", "the page crashes"),
    ("POST", "the form is dropped"),
    ("GET", "the start page comes instead"),
    ("GET", "the page is cut off after its menu"),
    ("POST", "the form's texts are mangled"),
    ("GET", "a script throws"),
    ("GET", "the page is missing"),
    ("POST", "the form crashes"),
    ("GET", "the heading is lost"),
    ("GET", "the lists are empty"),
]
# A fault is only put into a page that has what it spoils.
EDITS = {
    "the page is cut off after its menu": (rb"(?s)(</nav>|<div id=\"main\"[^>]*>).*", rb"\1"),
    "a script throws": (rb"</head>", rb"<script>null.start()</script></head>"),
    "the heading is lost": (rb"(?s)(<h[123]\b[^>]*>).*?(</h[123]>)", rb"\1\2"),
    "the lists are empty": (rb"(?s)<tbody\b.*?</tbody>", b""),
}
STATUSES = {"the page crashes": 500, "the form crashes": 500, "the page is missing": 404}


class Proxy(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Relay)
        self.app = ""
        self.fault: tuple[Route, str] | None = None
        self.bodies: dict[Route, bytes] = {}


class Relay(BaseHTTPRequestHandler):
    server: Proxy

    def do_GET(self) -> None:
        proxy, url = self.server, urlsplit(self.path)
        if f"http://{url.netloc}" != proxy.app:
            self.send_error(403)
            return
        # Some apps choose their page by a word in the query.
        words = sorted(own[0] for own in parse_qs(url.query).values() if own[0].isalpha() and len(own[0]) < 9)
        route = (self.command, re.sub(r"\d+", "*", " ".join([url.path, *words])))
        fault = proxy.fault[1] if proxy.fault and proxy.fault[0] == route else ""
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if fault in STATUSES:
            self.send_error(STATUSES[fault])
            return
        if fault == "the form is dropped":
            self.answer(303, [("Location", self.headers.get("Referer", "/"))], b"")
            return
        if fault == "the form's texts are mangled":
            sent = re.sub(rb"(=|\r\n\r\n)[a-z]([a-z]{8,})(?=&|\r\n|$)", rb"\1q\2", sent)
        path = "/" if fault == "the start page comes instead" else self.path.removeprefix(proxy.app)
        app = http.client.HTTPConnection(url.netloc)
        app.request(self.command, path, sent, {**self.headers, "Accept-Encoding": "identity"})
        reply = app.getresponse()
        body = reply.read()
        if self.command == "POST" or reply.status == 200 and b"</head>" in body:
            proxy.bodies[route] = body
        self.answer(reply.status, reply.getheaders(), re.sub(*EDITS[fault], body) if fault in EDITS else body)

    do_POST = do_PUT = do_DELETE = do_GET

    def answer(self, status: int, headers: list[tuple[str, str]], body: bytes) -> None:
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("content-length", "transfer-encoding", "connection"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def passes(sayso: Path, file: str, proxy: Proxy, work: Path) -> bool:
    command = [str(sayso), "run", file, "--frozen", "--timeout=4s", "--base-url", proxy.app]
    environment = os.environ | {"SAYSO_PROXY": f"http://127.0.0.1:{proxy.server_port}"}
    return subprocess.run(command, cwd=work, env=environment, capture_output=True, check=False).returncode == 0


def measure(sayso: Path, files: list[str], proxy: Proxy, work: Path, rng: random.Random) -> None:
    visitors: dict[Route, list[str]] = {}
    bodies: dict[Route, bytes] = {}
    sound = 0
    for file in files:
        proxy.fault, proxy.bodies = None, {}
        if not passes(sayso, file, proxy, work):
            print(f"  fails on fresh data: {file}", flush=True)
            continue
        sound += 1
        # An address with a made-up name in it is not visited again, so a fault there would never come about.
        first, proxy.bodies = proxy.bodies, {}
        if "{{unique}}" in (work / file).read_text():
            passes(sayso, file, proxy, work)
            first = {route: body for route, body in first.items() if route in proxy.bodies}
        bodies |= first
        for route in first:
            visitors.setdefault(route, []).append(file)
    # Those of the log-in would be caught too easily.
    routes = sorted(route for route, own in visitors.items() if len(own) < sound and route != ("GET", "/"))
    rng.shuffle(routes)
    caught: list[bool] = []
    for (method, fault), _ in zip(cycle(FAULTS), range(5 * len(FAULTS))):
        fits = [own for own in routes if own[0] == method]
        fits = [own for own in fits if fault not in EDITS or re.search(EDITS[fault][0], bodies[own])]
        if fits and len(caught) < len(FAULTS):
            routes.remove(fits[0])
            proxy.fault = (fits[0], fault)
            caught.append(not all(passes(sayso, file, proxy, work) for file in visitors[fits[0]]))
            print(f"  {'caught' if caught[-1] else 'missed'}: {fault}, at {fits[0][1]}", flush=True)
    print(f"{sound} of {len(files)} replay on fresh data, and catch {sum(caught)} of {len(caught)} faults", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("apps", nargs="*", default=["django-helpdesk", "trac"])
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    parser.add_argument("--work", type=Path, default=ROOT / "target/bench-suite")
    parser.add_argument("--steps", type=int, default=120)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_intermixed_args()
    corpus, sayso, proxy = load_corpus(args.corpus.resolve()), args.sayso.resolve(), Proxy()
    threading.Thread(target=proxy.serve_forever, daemon=True).start()
    for app in args.apps:
        work = args.work.resolve() / app
        work.mkdir(parents=True, exist_ok=True)
        with serving(corpus, app) as url:
            report = explore(sayso, [f"--steps={args.steps}", f"--seed={args.seed}", "--suite=suite"], app, url, work)
        print(f"{app}: written in {report['duration_ms'] / 1000:.0f} s", flush=True)
        with serving(corpus, app) as proxy.app:
            measure(sayso, [test["scenario"] for test in report["suite"]], proxy, work, random.Random(args.seed))


if __name__ == "__main__":
    main()
