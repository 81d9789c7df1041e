"""Mark a notebook: run its code and our probes under nbval, and compare outside the kernel."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
from base64 import b64encode
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat

from melonlab.course import Chapter
from melonlab.grading.exercise import Case, Exercise, exercises_of
from melonlab.grading.marking import Mark, mark
from melonlab.grading.plugin import RESULTS
from melonlab.grading.submission import Problem, Submission, defined_in, read_submission

GRADE_SEED = 1  # not check's, so that an answer keyed to the visible cases fails
STATEMENT_SECONDS = 20.0
PROBE_SECONDS = 60.0  # the probe has a shorter limit of its own; this catches what escapes it

# Nobody reads what the learner's code prints, and a loop could print gigabytes. `exit()` would
# end the kernel a moment later, in the middle of some other cell.
PRELUDE = """\
import os as _os, sys as _sys
_sys.stdout = _sys.stderr = open(_os.devnull, "w", encoding="utf-8")
exit = quit = _sys.exit
"""


@dataclass(frozen=True)
class Result:
    chapter: Chapter
    marks: list[Mark]
    problems: list[Problem]  # cells that did not run cleanly


def grade(path: Path, seed: int = GRADE_SEED, seconds: float = STATEMENT_SECONDS) -> Result:
    """Mark one notebook, which is only read. `seconds` limits each top-level statement."""
    submission = read_submission(path)
    exercises = exercises_of(submission.chapter)
    cases = [exercise.draw_cases(seed) for exercise in exercises]
    codes = [PRELUDE, *(statement.code for statement in submission.statements)]
    _, *results = _run_nbval(
        [_cell(code, seconds, replay=True) for code in codes]
        + [_cell(_probe(*pair), PROBE_SECONDS, replay=False) for pair in zip(exercises, cases)]
    )
    problems = list(submission.problems)
    for statement, result in zip(submission.statements, results):
        if "lost" in result:
            problems.append(Problem(statement.cell, result["lost"]))
        elif "error" in result and not result["error"].startswith("NotImplementedError"):
            problems.append(Problem(statement.cell, f"raised {result['error']}"))
    probes = results[len(submission.statements) :]
    marks = [_mark(submission, *row) for row in zip(exercises, cases, probes, strict=True)]
    return Result(submission.chapter, marks, sorted(problems))


def _mark(
    submission: Submission, exercise: Exercise, cases: list[Case], result: dict[str, str]
) -> Mark:
    name = exercise.name
    if "outcomes" not in result:
        return Mark(name, "wrong", result.get("lost") or f"gave no result: {result.get('error')}")
    outcomes = json.loads(result["outcomes"])
    missing = Mark(name, "not started", "not in the notebook")
    found = mark(exercise, cases, outcomes) if outcomes else missing
    for cell, text in submission.problems:
        if found.status == "not started" and name in defined_in(submission.cells[cell - 1]):
            return replace(found, status="wrong", summary=f"its cell {text}", details=[])
    return found


def _probe(exercise: Exercise, cases: list[Case]) -> str:
    packed = b64encode(pickle.dumps((cases, exercise.forbidden_names))).decode()
    return (
        "import melonlab.grading.probe as _probe\n"
        f"_probe.publish(get_ipython().user_ns, {exercise.name!r}, {packed!r})"
    )


def _cell(code: str, seconds: float, replay: bool) -> nbformat.NotebookNode:
    # The tag makes nbval record an exception and carry on.
    metadata = {"tags": ["raises-exception"], "seconds": seconds, "replay": replay}
    return nbformat.v4.new_code_cell(code, metadata=metadata)


def _run_nbval(cells: list[nbformat.NotebookNode]) -> list[dict[str, str]]:
    """Run the cells as a new notebook in an empty folder, and return what each one did."""
    with tempfile.TemporaryDirectory(prefix="melonlab-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "work").mkdir()
        (folder / "pytest.ini").touch()
        nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "work" / "answers.ipynb")
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")} | {
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
            "IPYTHONDIR": str(folder / "ipython"),
        }
        options = "-q --noconftest -p nbval.plugin -p melonlab.grading.plugin"
        options += " --nbval-lax --nbval-current-env work/answers.ipynb"
        process = subprocess.run(
            [sys.executable, "-m", "pytest", *options.split()],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        results = json.loads((folder / RESULTS).read_bytes()) if (folder / RESULTS).exists() else {}
    if len(results) != len(cells):
        raise RuntimeError(f"nbval did not run:\n{process.stdout[-2000:]}{process.stderr[-2000:]}")
    return list(results.values())
