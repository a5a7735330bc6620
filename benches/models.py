#!/usr/bin/env python3
"""Scores the corpus with a model that is set but cannot help, and counts what the prompts cost.

`first` and `similar` are servers of this script that always pick something. Any other name goes to --model as it is.
"""

import argparse
import difflib
import json
import os
import re
import shutil
import sys
import tempfile
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from exports import ROOT, load_corpus


def answer(habit: str, role: str, question: str) -> dict[str, Any]:
    """Each reply is one that gets as far into the guards as the habit allows."""
    subject = re.findall(r"^(?:Step|Control|Goal|Claim|Field): (.*)", question, re.MULTILINE)[-1]
    if role == "read":
        act = "click" if habit == "first" else "goal"
        return {"clauses": [{"act": act, "target": subject, "within": "", "value": ""}]}
    if role == "value":
        return {"value": subject.strip('"')}
    options = dict(re.findall(r"^(\d+) (.*)", question, re.MULTILINE))

    def likeness(number: str) -> float:
        return difflib.SequenceMatcher(None, subject.lower(), options[number].partition('"')[2].lower()).ratio()

    pick = max(options, key=likeness, default="none") if habit == "similar" else next(iter(options), "none")
    words = options.get(pick, "").partition('"')[2].rstrip('"') if role == "check" else ""
    return {"pick": pick} if role == "pick" else {"pick": pick, "value": words}


def serve(habit: str) -> str:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            reply = answer(habit, request["response_format"]["json_schema"]["name"], request["messages"][1]["content"])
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


def score(
    corpus: Any, app: Path, command: list[str], cost: Counter[str], replay_cost: Counter[str] | None
) -> list[Any]:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch, "cases")
        shutil.copytree(app / "cases", work, copy_function=shutil.copyfile)
        work.chmod(0o755)

        def play(cases: list[Any], total: Counter[str]) -> list[Any]:
            played = []
            with corpus.serving(app) as server:
                for case in cases:
                    played.append(corpus.run_product(app, case, server, work, command))
                    usage = json.loads((work / "report.json").read_text())["model"]
                    total.update({"scenarios": 1, "calls": usage["calls"], "tokens": usage["prompt_tokens"]})
            return played

        cases = corpus.load_cases(app, None)
        results = play(cases, cost)
        if replay_cost is not None:
            play([case for case, result in zip(cases, results, strict=True) if result.status == "passed"], replay_cost)
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("apps", nargs="*", help="default: all")
    parser.add_argument("--model", required=True, help="first, similar, or PROVIDER:NAME")
    parser.add_argument("--mode", default="assist", choices=["assist", "always"])
    parser.add_argument("--replay", action="store_true", help="then run what passed again, and count its calls")
    parser.add_argument("--sayso", type=Path, default=ROOT / "target/release/sayso")
    args = parser.parse_intermixed_args()
    corpus, model = load_corpus(args.corpus.resolve()), args.model
    if model in ("first", "similar"):
        os.environ.update(OPENAI_BASE_URL=serve(model), OPENAI_API_KEY="")
        model = f"openai:{model}"
    os.environ["SAYSO_MODEL_CACHE"] = "false"
    command = [str(args.sayso.resolve()), "run", "--model", model, "--model-mode", args.mode]
    apps = [app for app in sorted((corpus.HERE / "apps").iterdir()) if not args.apps or app.name in args.apps]
    cost: Counter[str] = Counter()
    replay_cost: Counter[str] | None = Counter() if args.replay else None
    results = [result for app in apps for result in score(corpus, app, command, cost, replay_cost)]
    totals = corpus.summarise(f"{args.model}, {args.mode}", results)
    print(
        f"{cost['calls']} calls; prompt tokens: {cost['tokens'] / cost['scenarios']:.0f} a scenario, "
        f"{cost['tokens'] / max(cost['calls'], 1):.0f} a call"
    )
    if replay_cost is not None:
        print(f"replay: {replay_cost['calls']} calls in {replay_cost['scenarios']} scenarios")
    return int(totals["harmful"] > 0)


if __name__ == "__main__":
    sys.dont_write_bytecode = True
    sys.exit(main())
