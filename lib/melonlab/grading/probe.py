"""Call an answer on given inputs and report plain values.

This is all that runs beside the learner's code. It knows no expected value and gives no mark.
"""

import copy
import io
import json
import pickle
import sys
import threading
import time
import traceback
import warnings
from base64 import b64decode
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from types import FrameType
from typing import Any

from melonlab.grading.plain import plain
from melonlab.grading.protocol import MIME, Outcome

CPU_SECONDS = 5.0  # for one case; processor time, so that a busy machine makes no difference
MAX_PRINTED = 600


class Stop(BaseException):
    """Not an Exception, so that an answer's own `except Exception` lets it through."""


class Printout(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        return len(text)


class Watch:
    """A trace function that stops an answer which runs too long or calls what it must not."""

    def __init__(self, module: str, forbids: Sequence[str]) -> None:
        self.modules = {module, "__main__"}
        self.prefixes = tuple(f"{name}." for name in forbids)
        self.deadline = time.thread_time() + CPU_SECONDS
        self.lines = 0
        self.verdict = Outcome()

    def on_call(self, frame: FrameType, *_: object) -> Any:
        module = frame.f_globals.get("__name__")
        name = f"{module}.{frame.f_code.co_qualname}"
        if f"{name}.".startswith(self.prefixes) and not _importing(frame):
            self.verdict = {"forbidden": name.removesuffix(".__init__")}
            raise Stop
        return self.on_line if module in self.modules else None

    def on_thread_call(self, frame: FrameType, *_: object) -> None:
        with suppress(Stop):  # the verdict stands, and the thread can finish
            self.on_call(frame)

    def on_line(self, *_: object) -> Any:
        self.lines += 1
        if self.lines % 50 == 0 and time.thread_time() > self.deadline:
            self.verdict = {"stopped": f"was still running after {CPU_SECONDS:g} seconds"}
            raise Stop
        return self.on_line


def _importing(frame: FrameType) -> bool:
    """A library may call its own functions while it is being imported."""
    return any(
        caller.f_code.co_name == "_find_and_load" for caller, _ in traceback.walk_stack(frame)
    )


def run(answer: Callable[..., Any], cases: Sequence[Any], forbids: Sequence[str]) -> list[Outcome]:
    """An outcome for each case, ending early at one that settles the mark."""
    outcomes = []
    for case in cases:
        outcomes.append(_run_case(answer, copy.deepcopy(case), forbids))
        if outcomes[-1].keys() & {"forbidden", "stopped"}:
            break
    return outcomes


def _run_case(answer: Callable[..., Any], case: Any, forbids: Sequence[str]) -> Outcome:
    watch = Watch(getattr(answer, "__module__", "__main__"), forbids)
    printout, outcome, previous = Printout(), Outcome(), sys.gettrace()
    try:
        with redirect_stdout(printout), warnings.catch_warnings(action="ignore"):
            sys.settrace(watch.on_call)
            threading.settrace(watch.on_thread_call)
            try:
                outcome = {"value": plain(answer(*case))}
                if sys.gettrace() != watch.on_call:
                    outcome = {"forbidden": "sys.settrace"}
            finally:
                sys.settrace(previous)
                threading.settrace(None)
    except Stop:
        pass
    except (Exception, SystemExit) as error:
        outcome = _failure(error, watch.modules)
    return {**(watch.verdict or outcome), "printed": printout.getvalue()}


def _failure(error: BaseException, modules: set[str]) -> Outcome:
    own = [
        (frame.f_code.co_qualname.partition(".")[0], line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") in modules
    ]
    if own and isinstance(error, NotImplementedError):
        return {"unstarted": own[-1][0]}
    where = f", in {own[-1][0]}" if own else ""
    return {"error": f"{type(error).__name__}: {str(error)[:300]}{where}"}


def publish(name: str, packed: str) -> None:
    """The body of a probe cell: run the named answer, and put the outcomes in the cell's output."""
    from IPython.core.interactiveshell import InteractiveShell

    shell = InteractiveShell.instance()
    answer = shell.user_ns.get(name)
    outcomes = run(answer, *pickle.loads(b64decode(packed))) if callable(answer) else []
    # By way of the class, because the runner has silenced the instance.
    type(shell.display_pub).publish(shell.display_pub, {MIME: json.dumps(outcomes)})
