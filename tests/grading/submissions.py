"""Notebooks to hand in, for the grader's tests."""

import io
import json
import zipfile
from functools import partial

import pytest

from melonlab.course import CHAPTERS
from melonlab.grading.execution import Settings
from melonlab.grading.exercise import exercises_of
from melonlab.grading.runner import NotRunError, grade
from melonlab.grading.sandbox import NoSandboxError, require_sandbox
from melonlab.grading.submission import read_submission
from tests.helpers import notebook

CONCEPTS = CHAPTERS[0]
FULL = len(exercises_of(CONCEPTS))


def skip_without_sandbox():
    try:
        require_sandbox()
    except NoSandboxError as error:
        pytest.skip(str(error))


def saved(book):
    return json.dumps(book).encode()


def graded(book, sandboxed=False, **settings):
    run = partial(grade, read_submission(saved(book)), Settings(sandboxed=sandboxed, **settings))
    try:
        return run()
    except NotRunError:  # as the command does, try a kernel that never started once more
        return run()


def solved_except(**replacements):
    """Chapter 1's solutions with some cells replaced; SOLUTION stands for the cell as it was."""
    book = notebook("solutions", CONCEPTS)
    for name, code in replacements.items():
        (cell,) = (cell for cell in book.cells if cell.source.startswith(f"def {name}("))
        cell.source = code.replace("SOLUTION", cell.source)
    return book


def lost(result):
    return {mark.name: mark.summary for mark in result.marks if not mark.score}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
