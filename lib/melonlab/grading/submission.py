"""Take the code out of a notebook, and nothing else: no outputs, tags or metadata."""

import ast
import json
import re
import warnings
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from melonlab.course import CHAPTERS, Chapter, course_root
from melonlab.grading.exercise import exercises_of

MAX_CODE = 500_000  # characters
MAX_STATEMENTS = 2_000

# Marking has no use for these, and must not install or run programs on its own.
SKIPPED = re.compile(
    r"(melonlab\.)?(check|hint)\("
    r"|get_ipython\(\)\.(system\(|run_line_magic\('(pip|conda|mamba|micromamba|uv)')"
)
DEFINITION = re.compile(r"\bdef\s+(\w+)|^(\w+)\s*=", re.MULTILINE)
UNTAGGED_CELL = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


class UnreadableError(ValueError):
    """The file cannot be marked; the message says why."""


class Statement(NamedTuple):
    cell: int  # counting code cells from 1; 0 for one of the course's that has been put back
    code: str
    function: str  # the name, if it is a `def`
    defines_names: bool


class Problem(NamedTuple):
    cell: int
    text: str


@dataclass(frozen=True)
class Submission:
    chapter: Chapter
    cells: list[str]
    statements: list[Statement]
    problems: list[Problem]

    def with_earlier_definitions(self, names: set[str]) -> "Submission":
        """Without the last definition of each of these functions, where a different one remains."""
        dropped = set()
        for name in names:
            versions = [s.code for s in self.statements if s.function == name]
            if len(set(versions)) > 1:
                dropped.add(versions[-1])
        return replace(self, statements=[s for s in self.statements if s.code not in dropped])


def read_submission(content: bytes) -> Submission:
    """Statements run one by one, so that a bad one does not take its neighbours with it."""
    cells = _code_cells(content)
    if sum(map(len, cells)) > MAX_CODE:
        raise UnreadableError(f"it has over {MAX_CODE:,} characters of code")
    chapter, statements, problems = _chapter_of(cells), [], []
    for number, cell in enumerate(cells, start=1):
        try:
            statements += _statements(cell, number)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            reason = str(error).replace("<unknown>, ", "")
            problems.append(Problem(number, f"has a syntax error: {reason}"))
    if len(statements) > MAX_STATEMENTS:
        raise UnreadableError(f"it has over {MAX_STATEMENTS:,} top-level statements")
    present = {statement.code for statement in statements}
    restored = [statement for statement in _given(chapter) if statement.code not in present]
    return Submission(chapter, cells, restored + statements, problems)


def defined_in(code: str) -> set[str]:
    """The names that the code seems to define, even if it does not parse."""
    return {function or variable for function, variable in DEFINITION.findall(code)}


def _statements(cell: str, number: int) -> list[Statement]:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(TransformerManager().transform_cell(cell))
    found = [
        Statement(
            number,
            ast.unparse(node),
            node.name if isinstance(node, ast.FunctionDef) else "",
            not isinstance(node, ast.Expr | ast.Import | ast.ImportFrom),
        )
        for node in tree.body
    ]
    return [statement for statement in found if not SKIPPED.match(statement.code)]


@cache
def _given(chapter: Chapter) -> list[Statement]:
    """The imports and helpers that the exercise notebook supplies."""
    (source,) = course_root().glob(f"solutions/src/{chapter.number:02}_*.md")
    cells = UNTAGGED_CELL.findall(source.read_text(encoding="utf-8"))
    return [statement for cell in cells for statement in _statements(cell, 0)]


def _code_cells(content: bytes) -> list[str]:
    try:
        cells = json.loads(content)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"it is not JSON, as a notebook must be ({error})") from None
    except (KeyError, TypeError):
        raise UnreadableError("it is JSON, but has no list of notebook cells") from None


def _chapter_of(cells: list[str]) -> Chapter:
    names = defined_in("\n".join(cells))
    answers = {c: sum(e.name in names for e in exercises_of(c)) for c in CHAPTERS}
    if not any(answers.values()):
        raise UnreadableError("it defines none of the exercises' functions")
    return max(answers, key=answers.__getitem__)
