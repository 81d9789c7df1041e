"""Mark a notebook: run its code and our probes under nbval, and compare outside the kernel."""

import json
import pickle
import threading
from base64 import b64encode
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from melonlab.course import Chapter
from melonlab.grading.execution import Settings, run_cells
from melonlab.grading.exercise import Case, Exercise, exercises_of
from melonlab.grading.marking import Mark, mark
from melonlab.grading.plain import plain
from melonlab.grading.protocol import Cell, Outcome, Report
from melonlab.grading.submission import Problem, Submission, defined_in

# Nobody reads what the learner's code prints or shows, and a loop could make gigabytes of it.
# `exit()` would end the kernel a moment later, in the middle of some other cell.
PRELUDE = """\
import os as _os, sys as _sys
_sys.stdout = _sys.stderr = open(_os.devnull, "w", encoding="utf-8")
exit = quit = _sys.exit
get_ipython().display_pub.publish = lambda *_, **__: None
get_ipython().ast_node_interactivity = "none"
get_ipython().run_line_magic("xmode", "Minimal")
"""

_comparing = threading.Lock()  # running a known mistake redirects this whole process's output


class NotRunError(RuntimeError):
    """The kernel never started, which is no fault of the notebook's."""


@dataclass(frozen=True)
class Result:
    chapter: Chapter
    marks: list[Mark]
    problems: list[Problem]  # cells that did not run cleanly
    unfinished: str = ""  # why some exercises were never tried
    timed_out: bool = False


def grade(submission: Submission, settings: Settings) -> Result:
    while True:
        result = _grade_once(submission, settings)
        # A doubled cell can leave an untouched copy of the task below the answer.
        untouched = {mark.name for mark in result.marks if mark.summary.startswith("not started")}
        earlier = submission.with_earlier_definitions(untouched)
        if earlier == submission:
            return result
        submission = earlier


def _grade_once(submission: Submission, settings: Settings) -> Result:
    exercises, statements = exercises_of(submission.chapter), submission.statements
    with _comparing:
        cases = [_cases(exercise, settings.seed) for exercise in exercises]
    cells = [
        Cell(code=code, seconds=settings.statement_seconds, replay=True)
        for code in [PRELUDE, *(statement.code for statement in statements)]
    ]
    second_tries = {}
    for number, statement in enumerate(statements, start=1):
        if statement.defines_names:
            second_tries[number] = len(cells)
            cells.append({**cells[number], "second_try_of": number})
    probes = range(len(cells), len(cells) + len(exercises))
    cells += [
        Cell(code=_probe(*pair), seconds=settings.probe_seconds, replay=False)
        for pair in zip(exercises, cases)
    ]

    reports, cut_short, log = run_cells(cells, settings)
    if reports.get(0) != {}:
        raise NotRunError(f"the kernel did not start: {cut_short or reports.get(0) or log}")
    problems = list(submission.problems)
    for number, statement in enumerate(statements, start=1):
        report = reports.get(second_tries.get(number, number), reports.get(number, {}))
        if "lost" in report:
            problems.append(Problem(statement.cell, report["lost"]))
        elif not report.get("error", "NotImplementedError").startswith("NotImplementedError"):
            problems.append(Problem(statement.cell, f"raised {report['error']}"))
    unfinished = ""
    if not reports.keys() >= set(probes):
        unfinished = cut_short or "the notebook stopped the program that was running it"
    with _comparing:
        marks = [
            _mark(
                submission,
                exercise,
                inputs,
                reports.get(number, {"lost": f"not tried: {unfinished}"}),
            )
            for exercise, inputs, number in zip(exercises, cases, probes)
        ]
    timed_out = bool(unfinished) or any(report.get("slow") for report in reports.values())
    timed_out |= any(mark.summary.startswith("was still running") for mark in marks)
    return Result(submission.chapter, marks, sorted(problems), unfinished, timed_out)


@cache
def _cases(exercise: Exercise, seed: int) -> list[Case]:
    return exercise.draw_cases(seed)


def _probe(exercise: Exercise, cases: list[Case]) -> str:
    packed = b64encode(pickle.dumps((cases, exercise.forbidden_names))).decode()
    return f"import melonlab.grading.probe as _probe\n_probe.publish({exercise.name!r}, {packed!r})"


def _mark(submission: Submission, exercise: Exercise, cases: list[Case], report: Report) -> Mark:
    name = exercise.name
    try:
        outcomes = _read_outcomes(report["outcomes"])
        missing = Mark(name, "not started", "not in the notebook")
        found = mark(exercise, cases, outcomes) if outcomes else missing
    except Exception:  # no report, or one that no honest probe wrote: no value, no marks
        return Mark(
            name,
            "wrong",
            report.get("lost") or f"gave no result ({report.get('error', 'unreadable')})",
        )
    for cell, text in submission.problems:
        if found.status == "not started" and name in defined_in(submission.cells[cell - 1]):
            return replace(
                found,
                status="wrong",
                summary=f"its cell {text}",
                details=[],
                cause="A syntax error.",
            )
    return found


def _read_outcomes(text: str) -> list[Outcome]:
    outcomes: list[Any] = json.loads(text)
    return [
        {key: plain(item) if key == "value" else str(item)[:1000] for key, item in outcome.items()}  # type: ignore[misc]
        for outcome in outcomes
    ]
