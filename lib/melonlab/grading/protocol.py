"""What passes between the grader, the nbval process and the kernel."""

from typing import Any, NotRequired, TypedDict

MIME = "application/x-melonlab-probe"


class Cell(TypedDict):
    code: str
    seconds: float
    replay: bool  # run it again in a new kernel
    second_try_of: NotRequired[int]


class Report(TypedDict, total=False):
    """What came of one cell."""

    error: str
    lost: str  # why its kernel had to be replaced
    slow: bool  # that was a time-out
    outcomes: str  # a probe's list of Outcome, as JSON


class Outcome(TypedDict, total=False):
    """What came of one case: `printed`, and one of the other keys."""

    value: Any
    error: str
    unstarted: str  # the function that raised NotImplementedError
    forbidden: str
    stopped: str
    printed: str
