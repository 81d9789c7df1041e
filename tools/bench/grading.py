"""Marking a class: `melonlab grade` in its sandbox, beside `nbgrader autograde`"""

import csv
import os
import pickle
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import numpy as np
from nbformat import NotebookNode

from melonlab.course import CHAPTERS
from melonlab.grading.exercise import Exercise, exercises_of
from melonlab.grading.plain import plain
from tools.bench.environment import peer_programs
from tools.sources import recipes

STUDENTS = 100
CHAPTER = next(chapter for chapter in CHAPTERS if chapter.topic == "clustering")

TEST = """\
import pickle
from melonlab.grading.comparing import close
from melonlab.grading.plain import plain
for case, expected in pickle.loads({!r}):
    assert close(plain({}(*case)), expected)"""


def answers(folder: str) -> dict[str, NotebookNode]:
    """The notebook's code cells, each under the name of its exercise or else its id."""
    (recipe,) = (r for r in recipes() if r.name.startswith(f"{folder}/{CHAPTER.number:02}"))
    cells = [cell for cell in recipe.notebook().cells if cell.cell_type == "code"]
    names = {f"def {exercise.name}": exercise.name for exercise in exercises_of(CHAPTER)}
    return {names.get(cell.source.partition("(")[0], cell.id): cell for cell in cells}


def peer_test(exercise: Exercise) -> str:
    """The same cases as ours, with the expected values worked out beforehand."""
    pairs = [(case, plain(exercise.reference(*case))) for case in exercise.draw_cases(1)]
    return TEST.format(pickle.dumps(pairs), exercise.name)


def notebook(student: int, solved: set[str]) -> NotebookNode:
    """One file suits both graders: nbgrader's tests stand where the checks did."""
    blank, worked = answers("exercises"), answers("solutions")
    tests = {f"check({exercise.name})": exercise for exercise in exercises_of(CHAPTER)}
    cells = [nbformat.v4.new_code_cell(f"student = {student}")]
    for name, cell in blank.items():
        is_test, is_answer = cell.source in tests, f"check({name})" in tests
        cell.source = worked[name].source if name in solved else cell.source
        cell.metadata = {
            "nbgrader": {
                "grade_id": name,
                "schema_version": 3,
                "grade": is_test,
                "solution": is_answer,
                "locked": not is_answer,
                **({"points": 1} if is_test else {}),
            }
        }
        if is_test and student < 0:
            hidden = peer_test(tests[cell.source])
            cell.source = f"### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
        cells.append(cell)
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def timed(folder: Path, *command: object) -> float:
    start = time.perf_counter()
    path = {"PATH": f"{peer_programs()}{os.pathsep}{os.environ['PATH']}"}
    run = subprocess.run(
        list(map(str, command)), env=os.environ | path, cwd=folder, capture_output=True, text=True
    )
    if run.returncode:
        raise RuntimeError(run.stderr[-2000:])
    return time.perf_counter() - start


def scores(sheet: Path, student: str) -> dict[str, float]:
    with sheet.open(encoding="utf-8-sig") as file:
        return {row[student]: float(row["score"]) for row in csv.DictReader(file)}


def main(students: int = STUDENTS) -> None:
    nbgrader = peer_programs() / "nbgrader"
    names, rng = [exercise.name for exercise in exercises_of(CHAPTER)], np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as name:
        course = Path(name)
        books = {"source": notebook(-1, set(names))}
        for i in range(students):
            books[f"submitted/s{i}"] = notebook(i, {n for n in names if rng.random() < 0.85})
        for folder, book in books.items():
            (course / folder / "work").mkdir(parents=True)
            nbformat.write(book, course / folder / "work" / "answers.ipynb")
        timed(course, nbgrader, "generate_assignment", "work", "--CourseDirectory.course_id=ml")
        theirs = timed(course, nbgrader, "autograde", "work", "--CourseDirectory.course_id=ml")
        melonlab = Path(sys.executable).with_name("melonlab")
        ours = timed(course, melonlab, "grade", "submitted", "--out", "out", "--seed", 1)
        timed(course, nbgrader, "export", "--CourseDirectory.course_id=ml")
        mine = {
            who.partition("/")[0]: score
            for who, score in scores(course / "out/grades.csv", "student").items()
        }
        agreed = len(mine.items() & scores(course / "grades.csv", "student_id").items())
    print("| submissions | ours, s | nbgrader, s | ratio | equal scores |\n|---|---|---|---|---|")
    print(f"| {students} | {ours:.0f} | {theirs:.0f} | {theirs / ours:.1f} | {agreed} |")
