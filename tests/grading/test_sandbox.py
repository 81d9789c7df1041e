"""The guards, tried only on files and a loopback listener that the tests make."""

import os
import socket

import pytest

from melonlab import cli
from melonlab.course import CHAPTERS, course_root
from melonlab.grading import sandbox
from melonlab.grading.execution import Settings, run_cells
from tests.grading.submissions import graded, lost, skip_without_sandbox, solved_except
from tests.helpers import notebook


@pytest.fixture
def errors():
    """Run each piece of code as a cell, and give the name of the error that it raises."""
    skip_without_sandbox()

    def run(*codes, sandboxed=True):
        cells = [{"code": code, "seconds": 60, "replay": False} for code in codes]
        reports = run_cells(cells, Settings(sandboxed=sandboxed)).reports
        return [reports[i].get("error", "").partition(":")[0] for i in range(len(codes))]

    return run


def test_what_is_in_reach_outside_is_out_of_reach_inside(errors, tmp_path, monkeypatch):
    (tmp_path / "exam.txt").write_text("answers")
    monkeypatch.setenv("TEACHERS_SECRET", "1")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        attempts = {
            f"open({str(tmp_path / 'exam.txt')!r}).read()": "FileNotFoundError",
            f"open({str(tmp_path / 'new.txt')!r}, 'w')": "FileNotFoundError",
            "import os; os.environ['TEACHERS_SECRET']": "KeyError",
            f"import socket; socket.create_connection({address})": "ConnectionRefusedError",
            f"open('/proc/{os.getpid()}/environ')": "FileNotFoundError",
            f"import os; os.listdir({str(course_root() / 'solutions')!r})": "FileNotFoundError",
            "import melonlab.grading.exercises.concepts": "ModuleNotFoundError",
        }
        assert errors(*attempts) == list(attempts.values())
        assert errors(*attempts, sandboxed=False) == [""] * len(attempts)


def test_only_tmp_is_writable_and_it_is_new_each_time(errors):
    places = ["/", "/dev/shm", str(sandbox.PACKAGE), str(course_root() / "data"), "/tmp"]
    writable = [f"import os; assert os.access({place!r}, os.W_OK)" for place in places]
    assert errors(*writable, "open('/tmp/note', 'w')") == ["AssertionError"] * 4 + [""] * 2
    assert errors("open('/tmp/note')") == ["FileNotFoundError"]


def test_memory_files_and_processes_are_capped(errors):
    assert errors(
        "bytearray(3 * 1024**3)",
        "with open('/tmp/big', 'wb') as f: f.write(bytes(60 * 1024**2))",
        "for i in range(6):\n with open(f'/tmp/{i}', 'wb') as f: f.write(bytes(45 * 1024**2))",
        "import subprocess\nall = []\ntry:\n for _ in range(120): "
        "all.append(subprocess.Popen(['sleep', '9']))\n"
        "finally:\n for one in all: one.kill(); one.wait()",
    ) == ["MemoryError", "OSError", "OSError", "BlockingIOError"]


def test_memory_is_capped_over_all_processes_together(errors):
    hog = "import time; hoard = b'x' * 900_000_000; time.sleep(40)"
    start = f"subprocess.Popen([sys.executable, '-c', {hog!r}])"
    code = f"import subprocess, sys\nfor p in [{start} for _ in range(3)]: p.wait()"
    run = run_cells([{"code": code, "seconds": 60, "replay": False}], Settings())
    assert run.cut_short == "the notebook used over 2 GB of memory"


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.topic)
def test_the_solutions_have_all_they_need_inside(errors, chapter):
    result = graded(notebook("solutions", chapter), sandboxed=True, seed=20270102)
    assert (lost(result), result.problems) == ({}, [])


def test_a_crash_inside_is_survived(errors):
    book = solved_except(find_s="def find_s(*_):\n  import os; os._exit(1)")
    assert lost(graded(book, sandboxed=True)) == {"find_s": "crashed the kernel"}


def test_with_no_sandbox_to_be_had_the_command_refuses(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    sandbox._bubblewrap.cache_clear()
    with pytest.raises(SystemExit, match=r"install bubblewrap.*--no-sandbox"):
        cli.main(["grade", str(tmp_path), "--out", str(tmp_path / "out")])
    assert list(tmp_path.iterdir()) == []
