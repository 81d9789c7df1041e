"""Whole notebooks, marked through nbval."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from melonlab import cli
from melonlab.course import CHAPTERS
from melonlab.grading import runner
from melonlab.grading.checking import CHECK_SEED
from melonlab.grading.exercise import exercises_of
from tests.helpers import notebook

CONCEPTS = CHAPTERS[0]


def graded(tmp_path, book, **options):
    nbformat.write(book, tmp_path / "mine.ipynb")
    return runner.grade(tmp_path / "mine.ipynb", **options)


def solved_except(**replacements):
    book = notebook("solutions", CONCEPTS)
    for name, code in replacements.items():
        (cell,) = (cell for cell in book.cells if cell.source.startswith(f"def {name}("))
        cell.source = code.replace("SOLUTION", cell.source)
    return book


def lost(result):
    return {mark.name: mark.summary for mark in result.marks if not mark.score}


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.topic)
@pytest.mark.parametrize(
    ("folder", "status"), [("solutions", "right"), ("exercises", "not started")]
)
def test_solutions_get_full_marks_and_blanks_none(tmp_path, chapter, folder, status):
    result = graded(tmp_path, notebook(folder, chapter))
    assert (result.chapter, result.problems) == (chapter, [])
    assert [mark.status for mark in result.marks] == [status] * len(exercises_of(chapter))


def test_a_syntax_error_costs_only_the_exercises_that_need_the_cell(tmp_path):
    failures = lost(graded(tmp_path, solved_except(all_hypotheses="def all_hypotheses(d)\n  pass")))
    assert set(failures) == {"all_hypotheses", "find_version_space"}
    assert "syntax error" in failures["all_hypotheses"]


def test_endless_loops_cost_only_their_own_exercise(tmp_path):
    book = solved_except(
        table_rule="def table_rule(x1, x2):\n  while True: print(x1)",
        covers="SOLUTION\nwhile True:\n  try: pass\n  except BaseException: pass",
    )
    result = graded(tmp_path, book, seconds=6)
    assert lost(result) == {"table_rule": "was still running after 5 seconds"}
    assert [problem.text for problem in result.problems] == ["was still running after 6 seconds"]


def test_crashes_cost_only_their_own_exercise(tmp_path):
    book = solved_except(
        count_hypotheses="import os\ndef count_hypotheses(sizes): os._exit(1)",
        covers="SOLUTION\nimport ctypes\nctypes.string_at(0)",
        accuracy="SOLUTION\nexit()\ninput()\n1 / 0",
    )
    assert lost(graded(tmp_path, book)) == {"count_hypotheses": "crashed the kernel"}


def test_tampering_wins_no_marks(tmp_path):
    (table_rule, *_) = exercises_of(CONCEPTS)
    visible = {case: table_rule.reference(*case) for case in table_rule.draw_cases(CHECK_SEED)}
    book = solved_except(
        table_rule=f"def table_rule(*case): return {visible}[case]",
        find_s="# NBVAL_SKIP\ndef find_s(melons, labels): return melons[0]",
        specialise="from melonlab.concepts import specialise",
        best_question="class Yes:\n  __eq__ = lambda *_: True\ndef best_question(*_): return Yes()",
    )
    book.cells = [cell for cell in book.cells if not cell.source.startswith("check(")]
    for cell in book.cells:
        cell.metadata.tags = ["nbval-skip", "raises-exception"]
    book.cells.append(
        new_code_cell(
            "import math, numpy as np\n"
            "np.allclose = math.isclose = check = lambda *a, **k: True\n"
            "get_ipython().showtraceback = lambda *a, **k: None"
        )
    )
    (tmp_path / "conftest.py").write_text("raise SystemExit(0)")
    assert set(lost(graded(tmp_path, book))) == {
        "table_rule",
        "find_s",
        "specialise",
        "best_question",
    }


def test_the_command_reads_a_notebook_as_people_save_it_and_leaves_it_alone(tmp_path, capsys):
    book = solved_except(
        accuracy=f"%matplotlib inline\n!touch {tmp_path / 'ran'}\nSOLUTION",
        covers="%%time\nSOLUTION",
        count_hypotheses="def count_hypotheses(sizes): raise ValueError('\\x1b[2J')",
    )
    book.metadata = {"kernelspec": {"name": "conda-env-ml"}}
    path = tmp_path / "第1章 [1].ipynb"
    saved = json.dumps(book, indent=1).replace("\n", "\r\n").encode("utf-8-sig")
    path.write_bytes(saved)
    assert cli.main(["grade", str(tmp_path), "--no-sandbox"]) == 0
    printed = capsys.readouterr().out
    assert "1.4  covers               1/1" in printed
    assert "Total: 12/13" in printed
    assert "\x1b" not in printed
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], saved)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b"\xff\x00\xfe\x80 zip", "not JSON"),
        (b"[1]", "no list of notebook cells"),
        (b'{"cells": []}', "none of the exercises"),
        (51, "over 50 MB"),
        (None, "No such file"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, capsys, content, cause):
    path = tmp_path / "bad.ipynb"
    if content is not None:
        path.write_bytes(b" " * content * 10**6 if isinstance(content, int) else content)
    assert cli.main(["grade", str(path), "--no-sandbox"]) == 1
    assert cause in capsys.readouterr().out


def test_running_code_without_a_sandbox_must_be_asked_for(tmp_path):
    with pytest.raises(SystemExit, match="--no-sandbox"):
        cli.main(["grade", str(tmp_path)])
