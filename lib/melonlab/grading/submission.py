"""Take the code out of a notebook, and nothing else: no outputs, tags or metadata."""

import ast
import json
import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from melonlab.course import CHAPTERS, Chapter
from melonlab.grading.exercise import exercises_of

MAX_MEGABYTES = 50

# Marking has no use for these, and must not install or run programs on its own.
SKIPPED = re.compile(
    r"(melonlab\.)?(check|hint)\("
    r"|get_ipython\(\)\.(system\(|run_line_magic\('(pip|conda|mamba|micromamba|uv)')"
)
DEFINITION = re.compile(r"\bdef\s+(\w+)|^(\w+)\s*=", re.MULTILINE)


class UnreadableError(ValueError):
    """The file cannot be marked; the message says why."""


class Statement(NamedTuple):
    cell: int  # counting code cells from 1
    code: str


class Problem(NamedTuple):
    cell: int
    text: str


@dataclass(frozen=True)
class Submission:
    chapter: Chapter
    cells: list[str]
    statements: list[Statement]
    problems: list[Problem]


def read_submission(path: Path) -> Submission:
    """Statements run one by one, so that a bad one does not take its neighbours with it."""
    cells = _code_cells(path)
    statements, problems = [], []
    for number, cell in enumerate(cells, start=1):
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(TransformerManager().transform_cell(cell))
            codes = [ast.unparse(node) for node in tree.body]
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            reason = str(error).replace("<unknown>, ", "")
            problems.append(Problem(number, f"has a syntax error: {reason}"))
        else:
            statements += [Statement(number, code) for code in codes if not SKIPPED.match(code)]
    return Submission(_chapter_of(cells), cells, statements, problems)


def defined_in(code: str) -> set[str]:
    """The names that the code seems to define, even if it does not parse."""
    return {function or variable for function, variable in DEFINITION.findall(code)}


def _code_cells(path: Path) -> list[str]:
    try:
        if path.stat().st_size > MAX_MEGABYTES * 1e6:
            raise UnreadableError(f"it is over {MAX_MEGABYTES} MB; clear its outputs and save it")
        cells = json.loads(path.read_bytes())["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except OSError as error:
        raise UnreadableError(error.strerror) from None
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UnreadableError(f"it is not JSON, as a notebook must be ({error})") from None
    except (KeyError, TypeError):
        raise UnreadableError("it is JSON, but has no list of notebook cells") from None


def _chapter_of(cells: list[str]) -> Chapter:
    names = defined_in("\n".join(cells))
    answers = {c: sum(e.name in names for e in exercises_of(c)) for c in CHAPTERS}
    if not any(answers.values()):
        raise UnreadableError("it defines none of the exercises' functions")
    return max(answers, key=answers.__getitem__)
