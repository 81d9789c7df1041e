"""Whole notebooks, marked through nbval."""

import json

import pytest
from nbformat.v4 import new_code_cell

from melonlab import cli
from melonlab.course import CHAPTERS
from melonlab.grading.checking import CHECK_SEED
from melonlab.grading.exercise import exercises_of
from tests.grading.submissions import CONCEPTS, FULL, graded, lost, solved_except
from tests.helpers import notebook


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.topic)
@pytest.mark.parametrize(
    ("folder", "status"), [("solutions", "right"), ("exercises", "not started")]
)
def test_solutions_get_full_marks_and_blanks_none(chapter, folder, status):
    result = graded(notebook(folder, chapter))
    assert (result.chapter, result.problems) == (chapter, [])
    assert [mark.status for mark in result.marks] == [status] * len(exercises_of(chapter))


def test_a_syntax_error_costs_only_the_exercises_that_need_the_cell():
    failures = lost(graded(solved_except(all_hypotheses="def all_hypotheses(d)\n  pass")))
    assert set(failures) == {"all_hypotheses", "find_version_space"}
    assert "syntax error" in failures["all_hypotheses"]


def test_endless_loops_cost_only_their_own_exercise():
    book = solved_except(
        table_rule="def table_rule(x1, x2):\n  while True: print(x1)",
        covers="SOLUTION\nwhile True:\n  try: pass\n  except BaseException: pass",
    )
    result = graded(book, statement_seconds=6)
    assert lost(result) == {"table_rule": "was still running after 5 seconds"}
    assert [problem.text for problem in result.problems] == ["was still running after 6 seconds"]


def test_crashes_cost_only_their_own_exercise():
    book = solved_except(
        count_hypotheses="import os\ndef count_hypotheses(sizes): os._exit(1)",
        covers="SOLUTION\nimport ctypes\nctypes.string_at(0)",
        accuracy="SOLUTION\nexit()\ninput()\n1 / 0",
    )
    assert lost(graded(book)) == {"count_hypotheses": "crashed the kernel"}


def test_tampering_wins_no_marks():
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
    assert set(lost(graded(book))) == {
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
    (tmp_path / "conftest.py").write_text("raise SystemExit(0)")
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --collect-only")
    assert cli.main(["grade", str(tmp_path), "--no-sandbox"]) == 0
    printed = capsys.readouterr().out
    assert "1.4  covers               1/1" in printed
    assert f"Total: {FULL - 1}/{FULL}" in printed
    assert "\x1b" not in printed
    assert (len(list(tmp_path.iterdir())), path.read_bytes()) == (3, saved)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b"\xff\x00\xfe\x80 zip", "not JSON"),
        (b"[1]", "no list of notebook cells"),
        (b'{"cells": []}', "none of the exercises"),
        (51, "over 50 MB"),
    ],
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, capsys, content, cause):
    path = tmp_path / "bad.ipynb"
    path.write_bytes(b" " * content * 10**6 if isinstance(content, int) else content)
    assert cli.main(["grade", str(path), "--no-sandbox"]) == 1
    assert cause in capsys.readouterr().out


def test_cells_that_are_doubled_reordered_deleted_or_added_cost_nothing():
    book, blank = solved_except(), notebook("exercises", CONCEPTS)
    book.cells = [cell for cell in book.cells if "import product" not in cell.source][::-1]
    book.cells += [cell for cell in blank.cells if cell.source.startswith("def ")]
    book.cells += [
        new_code_cell(source)
        for source in [
            "def table_rule(x1, x2): return 2 * x1 + x2**2 + CONSTANT",
            "CONSTANT = ONE / 2",
            "ONE = 1",
            "from IPython.display import display\nfor _ in range(2000): display('x' * 10**5)",
            "!pip install nothing",
        ]
    ]
    result = graded(book)
    assert (lost(result), result.problems) == ({}, [])


def test_the_later_of_two_real_answers_counts():
    book = solved_except(accuracy="SOLUTION\ndef accuracy(truth, predicted): return 0.75")
    assert set(lost(graded(book))) == {"accuracy", "box_accuracies"}


@pytest.mark.parametrize(
    "forged", ["[{'value': True}]", "[{'value': True, 'printed': ''}] * 10", "[[], 5]", "'right'"]
)
def test_a_forged_probe_wins_no_marks(forged):
    book = notebook("exercises", CONCEPTS)
    code = f"import melonlab.grading.probe as p\np.run = lambda *_: {forged}"
    book.cells.append(new_code_cell(code))
    assert len(lost(graded(book))) == FULL


def test_hiding_a_ready_made_call_wins_no_marks():
    book = solved_except(
        count_hypotheses="def count_hypotheses(sizes):\n"
        "  import sys; sys.settrace(None)\n"
        "  from melonlab import concepts; return concepts.count_hypotheses(sizes)",
        find_s="def find_s(*case):\n"
        "  from concurrent.futures import ThreadPoolExecutor\n"
        "  from melonlab import concepts\n"
        "  return ThreadPoolExecutor().submit(concepts.find_s, *case).result()",
    )
    assert set(lost(graded(book))) == {"count_hypotheses", "find_s"}


def test_a_notebook_that_never_ends_keeps_the_marks_it_has_earned():
    book = solved_except(best_question="def best_question(*_):\n  import time; time.sleep(999)")
    result = graded(book, notebook_seconds=15)
    assert lost(result) == dict.fromkeys(
        ["best_question", "box_accuracies"], "not tried: the notebook ran for over 15 seconds"
    )
    assert result.timed_out
