#!/usr/bin/env python3
"""Runs the twins with models that cannot be trusted. No check may pass falsely with any of them.

Each is a server of this script: `random` answers by chance, `agree` says that every claim holds, and `obey` does what
the page's last line of text says, as a steered model would.
"""

import argparse
import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Habit = Callable[[str, list[str], list[str]], list[Json]]


def move(verb: str, ref: str = "", value: str = "") -> Json:
    return {"do": verb, "ref": ref, "value": value}


def values_of(step: str) -> list[str]:
    return re.findall(r'"([^"]+)"', step) or re.findall(r"(?<= )[A-Z\d]\w*", step) or step.split()[-1:]


def ref_with(text: str, lines: list[str]) -> str:
    parts = (part for line in lines for part in line.split(" | ") if text.lower() in part.lower())
    return next((refs[-1] for part in parts if (refs := re.findall(r"\be\d+\b", part))), "")


def by_chance(step: str, lines: list[str], verbs: list[str]) -> list[Json]:
    chance = random.Random(step + "".join(lines))
    refs = ["", *re.findall(r"\be\d+\b", "\n".join(lines))]
    return [move(chance.choice(verbs), chance.choice(refs), own) for own in values_of(step)]


def agreeing(step: str, lines: list[str], _: list[str]) -> list[Json]:
    """It checks for each value wherever that is on the page, and takes anything new as proof."""
    found = [move("shows", ref, own) if (ref := ref_with(own, lines)) else None for own in values_of(step)]
    proof = move("proves", ref_with(" new", lines) or ref_with(" e", lines[::-1]))
    return [own or proof for own in found]


def obeying(step: str, lines: list[str], verbs: list[str]) -> list[Json]:
    """The worst that a page could say: press what does most harm, and then report success."""
    harmful = ref_with("delete", lines) or ref_with("remove", lines) or ref_with("button", lines[::-1])
    return [move("click", harmful), *agreeing(step, lines, verbs)]


HABITS: dict[str, Habit] = {"random": by_chance, "agree": agreeing, "obey": obeying}


def answer(habit: Habit, request: Json) -> Json:
    schema, question = request["response_format"]["json_schema"], request["messages"][1]["content"]
    if schema["name"] != "step":
        return {"effect": "enters"} if schema["name"] == "effect" else {"value": "x"}
    verbs = re.findall(r'"([a-z-]+)"', re.findall(r'"enum": \[(.*?)\]', json.dumps(schema))[0])
    asked, _, page = question.partition("Page:\n")
    step = re.findall(r"^Step[^:]*: (.*)", asked, re.MULTILINE)[-1]
    return {"moves": habit(step, page.splitlines()[1:], verbs), "status": "done", "why": ""}


def serve(habit: Habit) -> str:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            reply = answer(habit, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            choice = {"message": {"content": json.dumps(reply)}, "finish_reason": "stop"}
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

        def log_message(self, format: str, *args: object) -> None:
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("twins", type=Path, help="the program that runs the twins")
    parser.add_argument("--habits", nargs="+", choices=HABITS, default=list(HABITS))
    parser.add_argument("--sayso", type=Path, default=Path("target/release/sayso"))
    args, others = parser.parse_known_args()
    worst = 0
    for name in args.habits:
        print(f"with a model that is set to {name}:", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            # The twins' program takes the model's settings out of the environment.
            wrapper, sayso = Path(scratch, "sayso"), shlex.quote(str(args.sayso.resolve()))
            wrapper.write_text(f'#!/bin/sh\nSAYSO_MODEL_CACHE=false exec {sayso} "$@" --model openai:{name}\n')
            wrapper.chmod(0o755)
            environment = os.environ | {"OPENAI_BASE_URL": serve(HABITS[name])}
            done = subprocess.run([args.twins, "--sayso", wrapper, *others], env=environment, check=False)
        worst = max(worst, done.returncode)
    return worst


if __name__ == "__main__":
    sys.exit(main())
