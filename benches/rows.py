#!/usr/bin/env python3
"""Times each kind of step on tables of 2,000 and 20,000 rows, and how soon a signal ends a run."""

import argparse
import json
import signal
import subprocess
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

STEPS = [
    'click "Edit" for "User {last}"',
    'tick "User {last}"',
    'click "Edit" in the row whose email is "u{last}@example.test"',
    'click "Edit" in the last row',
    'click "Edit"',
    'click "Archive" for "User {last}"',
    'delete the user "User {last}"',
    'type "x" into "Note"',
    'check that "User {last}" is shown',
    'check that the table does not contain "Nobody"',
    "check that the table has {rows} rows",
    'check that the email of "User {last}" is "u{last}@example.test"',
    'check that the table is sorted by "Number" ascending',
    'check that "User 1" comes before "User {last}"',
    'check that every row contains "Edit"',
]


class Table(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        rows = "".join(
            f"<tr><td><input type=checkbox><td>User {n}<td>u{n}@example.test<td>{n}<td><button>Edit</button>"
            "<button onclick=\"this.closest('tr').remove()\">Delete</button>"
            for n in range(int(self.path[1:]) if self.path[1:].isdigit() else 0)
        )
        head = "<thead><tr><th><th>Name<th>Email<th>Number<th></thead>"
        self.send_response(200)
        self.end_headers()
        self.wfile.write(f"<!doctype html><h1>Users</h1><label>Note <input></label><table>{head}{rows}".encode())

    def log_message(self, format: str, *args: object) -> None:
        pass


def start(sayso: Path, url: str, step: str, rows: int, work: Path) -> subprocess.Popen[bytes]:
    (work / "a.txt.lock").unlink(missing_ok=True)
    (work / "a.txt").write_text(f'1. Open "/{rows}"\n2. {step.format(rows=rows, last=rows - 1)}\n')
    command = [str(sayso), "run", "a.txt", "--base-url", url, "--json=r.json", "--timeout=20s"]
    return subprocess.Popen(command, cwd=work, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sayso", type=Path, default=Path(__file__).parent.parent / "target/release/sayso")
    parser.add_argument("--rows", type=int, default=2000, help="of the smaller table")
    arguments = parser.parse_args()
    server = ThreadingHTTPServer(("127.0.0.1", 0), Table)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    sayso, url = arguments.sayso.resolve(), f"http://127.0.0.1:{server.server_port}"
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for step in STEPS:
            results = []
            for rows in (arguments.rows, arguments.rows * 10):
                start(sayso, url, step, rows, work).wait()
                results.append(json.loads((work / "r.json").read_text())["scenarios"][0]["steps"][1])
            # A stop waits for the timeout, so there only the time spent on deciding counts.
            key = "duration_ms" if results[0]["status"] == "passed" else "grounding_ms"
            small, large = (own[key] for own in results)
            print(f"{large / small:5.1f}x {small:7.0f} {large:7.0f} ms  {results[1]['status']:8}{step}", flush=True)
        waits = []
        for delay in (3, 5, 7):
            run = start(sayso, url, STEPS[5], arguments.rows * 10, work)
            time.sleep(delay)
            run.send_signal(signal.SIGTERM)
            sent = time.perf_counter()
            run.wait()
            waits.append(time.perf_counter() - sent)
        print(f"SIGTERM ends it within {max(waits):.2f} s")


if __name__ == "__main__":
    main()
