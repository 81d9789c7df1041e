import os
import subprocess
import sys
import zipfile

import pytest

from melonlab import cli
from melonlab.course import CHAPTERS
from melonlab.workspace import lay_out
from tests.grading.submissions import FULL, saved, solved_except
from tools.sources import ROOT, recipes

TOUR = """
import jupyterlab.labapp, melonlab
from melonlab import cli, datasets, figures
jupyterlab.labapp.main = lambda argv: print("opens", argv[0])
cli.main(["start"])
print(melonlab.__file__, datasets.load("old_faithful").shape, len(figures.em()._repr_mimebundle_()))
cli.main(["grade", "mine.ipynb", "--out", "marks", "--no-sandbox"])
"""


def test_the_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert (
            sum("jupyter_server_config.d/melonlab.json" in name for name in wheel.namelist()) == 1
        )
    (tmp_path / "mine.ipynb").write_bytes(saved(solved_except()))
    printed = subprocess.check_output(
        [sys.executable, "-c", TOUR],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        text=True,
    )
    assert f"opens {tmp_path / 'melonlab-course'}\n" in printed
    assert f"{tmp_path / 'site/melonlab/__init__.py'} (272, 2) 2" in printed
    present = [recipe.name for recipe in recipes() if recipe.target.exists()]
    assert len(present) > len(CHAPTERS)  # a learner may have moved a few away
    assert all((tmp_path / "melonlab-course" / name).exists() for name in present)
    assert f",marked,{FULL},{FULL}," in (tmp_path / "marks/grades.csv").read_text(encoding="utf-8")


def test_an_upgrade_renews_only_what_the_learner_left_alone(tmp_path):
    source, mine = tmp_path / "source", tmp_path / "mine"
    names = [
        "start.ipynb",
        "exercises/worked.ipynb",
        "exercises/deleted.ipynb",
        "exercises/there.ipynb",
    ]

    def release(text):
        (source / "exercises").mkdir(parents=True, exist_ok=True)
        for name in names:
            (source / name).write_text(text)
        return [update.read_text() for update in lay_out(mine, source)]

    (mine / "exercises").mkdir(parents=True)
    (mine / names[3]).write_text("here before")
    assert release("old") == ["old"]
    (mine / names[1]).write_text("my work")
    (mine / names[2]).unlink()
    assert release("old") == []
    assert release("new") == ["new", "new"]
    (mine / ".melonlab.json").unlink()
    release("new")
    assert [(mine / name).read_text() for name in names] == ["new", "my work", "new", "here before"]


def test_an_upgrade_keeps_a_notebooks_link_and_mode(tmp_path):
    source, folder, kept = tmp_path / "source", tmp_path / "mine", tmp_path / "kept.ipynb"
    source.mkdir()
    (source / "start.ipynb").write_text("old")
    lay_out(folder, source)
    (folder / "start.ipynb").rename(kept)
    (folder / "start.ipynb").symlink_to(kept)
    kept.chmod(0o600)
    (source / "start.ipynb").write_text("new")
    lay_out(folder, source)
    assert (folder / "start.ipynb").is_symlink()
    assert (kept.read_text(), kept.stat().st_mode & 0o777) == ("new", 0o600)


def test_starting_in_a_checkout_writes_nothing():
    assert lay_out(ROOT) == []
    assert not (ROOT / ".melonlab.json").exists()


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="cannot be laid out"):
        cli.main(["start", str(tmp_path / "file")])
