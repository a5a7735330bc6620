"""With this folder on PYTHONPATH, a server appends each function of one package to a log, the first time that it runs."""

import os
import sys
import threading
from types import FrameType

PACKAGE = f"/site-packages/{os.environ['COVERAGE_PACKAGE']}/"
LOG = os.open(os.environ["COVERAGE_LOG"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
seen: set[str] = set()


def note(frame: FrameType, event: str, argument: object) -> None:
    code = frame.f_code
    # The body of a module, a class or a comprehension is no function.
    is_own = PACKAGE in code.co_filename and code.co_flags & 1 and code.co_name[0] != "<"
    if is_own and (line := f"{code.co_filename}:{code.co_firstlineno}\n") not in seen:
        seen.add(line)
        os.write(LOG, line.encode())


sys.settrace(note)
threading.settrace(note)
