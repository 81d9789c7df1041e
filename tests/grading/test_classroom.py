"""`melonlab grade --out`: the reports, resuming, and a busy machine."""

import csv
import json
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

from melonlab import cli
from melonlab.course import CHAPTERS
from melonlab.grading.classroom import batch
from melonlab.grading.classroom.intake import find_entries
from melonlab.grading.execution import Settings
from melonlab.grading.marking import Mark
from melonlab.grading.runner import NotRunError, Result
from tests.grading.submissions import (
    CONCEPTS,
    FULL,
    saved,
    skip_without_sandbox,
    solved_except,
    zipped,
)
from tests.helpers import notebook, peak_megabytes


def sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Three small submissions, and a stand-in for the runner that lists what it was given."""
    (tmp_path / "in").mkdir()
    for name in "abc":
        cells = [{"cell_type": "code", "source": f"def covers(): {name}"}]
        (tmp_path / f"in/{name}.ipynb").write_text(json.dumps({"cells": cells}))
    calls = []

    def grade(submission, settings):
        calls.append(settings.seed)
        return Result(CONCEPTS, [Mark("covers", "right", "fine")], [])

    def run(*options):
        calls.clear()
        code = cli.main(["grade", "in", "--out", "in/out", "--no-sandbox", *options])
        return code, calls[:]

    monkeypatch.setattr(batch, "grade", grade)
    monkeypatch.chdir(tmp_path)
    return run


def test_a_class_from_download_to_reports(tmp_path, capsys):
    skip_without_sandbox()
    nasty = "<script>alert(1)</script>"
    forgetful = solved_except(
        count_hypotheses="def count_hypotheses(sizes):\n"
        "  import math; return math.prod(n + 1 for n in sizes)",
        find_s=f"def find_s(*_): raise ValueError('{nasty}\\x00')",
    )
    bare = {
        "cells": [
            {"cell_type": c.cell_type, "source": c.source}
            for c in notebook("solutions", CHAPTERS[-1]).cells
        ]
    }
    files = {
        "韩梅梅_123_456_01[1].ipynb": saved(forgetful),
        "韩梅梅_123_457_01-2.ipynb.json": b"\xef\xbb\xbf" + saved(solved_except()),
        "韩梅梅_123_458_renamed.ipynb": saved(bare),
        "=1+1_9_assignsubmission_file_/x.ipynb": saved(forgetful),
        "<b>Li_7_assignsubmission_file_/x.ipynb": b'{"cells": [',
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    out = tmp_path / "out"
    assert cli.main(["grade", str(tmp_path / "all.zip"), "--out", str(out)]) == 0
    assert "4 marked" in capsys.readouterr().out

    assert (out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbffile,student,")
    rows = sheet(out / "grades.csv")
    columns = ["student", "chapter", "status", "score", "best", "1.3 count_hypotheses"]
    assert [[row[column] for column in columns] for row in rows] == [
        ["<b>Li", "", "unreadable", "", "", ""],
        ["'=1+1", "1", "marked", str(FULL - 2), "yes", "0"],
        ["韩梅梅", "1", "marked", str(FULL - 2), "no", "0"],
        ["韩梅梅", "1", "marked", str(FULL), "yes", "1"],
        ["韩梅梅", str(CHAPTERS[-1].number), "marked", rows[4]["max_score"], "yes", ""],
    ]
    assert "not JSON" in rows[0]["notes"]

    pages = {page.name: page.read_text(encoding="utf-8") for page in out.rglob("*.html")}
    (hers,) = (text for name, text in pages.items() if name.startswith("韩梅梅"))
    assert len(pages) == 4
    assert (
        f"{FULL - 2} of {FULL}" in hers
        and f"{FULL} of {FULL}" in hers
        and "One short: the empty concept" in hers
    )
    assert "&lt;script&gt;" in hers and "=1+1" not in hers
    assert not any("<script" in text or "<b>Li" in text for text in pages.values())
    assert "<b>1 ×</b> One short: the empty concept" in pages["class.html"]
    junit = ElementTree.parse(out / "junit.xml")
    assert (len(junit.findall(".//failure")), len(junit.findall(".//error"))) == (4, 1)


def test_ctrl_c_keeps_finished_work_and_leaves_no_false_mark(tmp_path):
    (tmp_path / "a.ipynb").write_bytes(saved(solved_except()))
    flag = tmp_path / "go"
    waits = f"SOLUTION\nimport os, time\nwhile not os.path.exists({str(flag)!r}): time.sleep(0.1)"
    (tmp_path / "b.ipynb").write_bytes(saved(solved_except(covers=waits)))
    arguments = [
        "grade",
        *map(str, sorted(tmp_path.glob("*"))),
        "--out",
        str(tmp_path / "out"),
        "--no-sandbox",
    ]
    main = "import signal, melonlab.cli; signal.signal(2, signal.default_int_handler)"
    main += "; exit(melonlab.cli.main())"
    with subprocess.Popen(
        [sys.executable, "-c", main, *arguments], stderr=subprocess.PIPE
    ) as process:
        while process.poll() is None and not list(tmp_path.glob("out/.melonlab/*.json")):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert b"Run the same command" in process.communicate()[1]
    assert len(list(tmp_path.glob("out/.melonlab/*.json"))) == 1
    flag.touch()
    assert cli.main(arguments) == 0
    assert [row["score"] for row in sheet(tmp_path / "out/grades.csv")] == [str(FULL), str(FULL)]


def test_only_new_work_is_marked_again_until_the_seed_changes(course, tmp_path):
    _, (seed, *others) = course()
    assert others == [seed, seed] and seed > 1
    assert course() == (0, [])
    late = tmp_path / "in/b.ipynb"
    late.write_text(late.read_text() + " ")
    assert course() == (0, [seed])
    assert course("--seed", "7") == (0, [7, 7, 7])
    assert len(sheet(tmp_path / "in/out/grades.csv")) == 3


def test_what_the_teacher_edited_is_not_overwritten(course, tmp_path, capsys):
    course()
    edited = [tmp_path / "in/out/grades.csv", next(tmp_path.glob("in/out/feedback/*"))]
    for file in edited:
        file.write_text("my notes")
    course()
    course("--seed", "7")
    assert [file.read_text() for file in edited] == ["my notes"] * 2
    assert sorted(file.name for file in tmp_path.glob("in/out/*.csv")) == [
        "grades-2.csv",
        "grades.csv",
    ]
    assert "left as it is" in capsys.readouterr().out


def test_a_time_out_is_retried_alone(course, tmp_path, monkeypatch):
    running = []

    def slow_in_company(submission, settings):
        running.append(submission)
        time.sleep(0.3)
        crowded = len(running) > 1
        time.sleep(0.3)
        running.remove(submission)
        mark = Mark("covers", "wrong" if crowded else "right", "")
        return Result(CONCEPTS, [mark], [], timed_out=crowded)

    monkeypatch.setattr(batch, "grade", slow_in_company)
    course("--jobs", "3")
    assert [row["score"] for row in sheet(tmp_path / "in/out/grades.csv")] == ["1"] * 3


def test_a_kernel_that_cannot_start_is_no_zero_and_is_not_remembered(course, tmp_path, monkeypatch):
    def broken(submission, settings):
        raise NotRunError("the kernel did not start")

    with monkeypatch.context() as patch:
        patch.setattr(batch, "grade", broken)
        assert course() == (1, [])
    assert {(row["status"], row["score"]) for row in sheet(tmp_path / "in/out/grades.csv")} == {
        ("failed", "")
    }
    assert len(course()[1]) == 3


def test_memory_stays_flat_at_a_thousand_files(course, tmp_path):
    book = {"cells": [{"cell_type": "code", "source": "def covers(): pass #" + "x" * 30_000}]}
    for i in range(997):
        (tmp_path / f"in/{i}.ipynb").write_text(json.dumps(book))
    entries = find_entries([tmp_path / "in"])
    batch.mark_all(entries[:1], Settings(), jobs=2)
    assert (
        peak_megabytes(lambda: batch.mark_all(entries, Settings(), jobs=2)) < 5
    )  # the files add up to 30


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "no file or folder"),
        (["in", "--out", "."], "folder of its own"),
        (["in", "--out", "in/a.ipynb"], "Not a directory"),
    ],
)
def test_a_wrong_command_is_explained(course, arguments, cause):
    with pytest.raises(SystemExit, match=cause):
        cli.main(["grade", *arguments, "--no-sandbox"])
