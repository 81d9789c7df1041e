import re
import subprocess
import tomllib

import pytest
import yaml
from sklearn.datasets import load_iris

from melonlab import datasets, figures
from melonlab.course import CHAPTERS
from melonlab.grading.exercise import exercises_of
from melonlab.grading.question import questions_of
from tools import badge
from tools.sources import ROOT


def test_binder_installs_what_pip_does():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    python, *conda, pip, by_pip = yaml.safe_load((ROOT / "environment.yml").read_text())[
        "dependencies"
    ]
    assert (python, pip) == ("python=3.12", "pip")
    assert sorted(name.replace("-base", "") for name in conda + by_pip["pip"]) == sorted(wanted)


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("watermelon_1_0", (4, 5)),
        ("watermelon_4_0", (30, 3)),
        ("old_faithful", (272, 2)),
        ("wholesale_customers", (440, 8)),
        ("iris", (150, 5)),
    ],
)
def test_tables_load_in_english(name, shape):
    table = datasets.load(name)
    assert table.shape == shape
    assert table.to_csv().isascii()


def test_iris_is_scikit_learns():
    ours, theirs = datasets.load("iris"), load_iris()
    assert ours.drop(columns="species").to_numpy().tolist() == theirs.data.tolist()
    assert list(ours["species"]) == list(theirs.target_names[theirs.target])


def test_every_table_has_a_card():
    cards = re.findall(
        r"^## (\w+)$", (ROOT / "data/README.md").read_text(encoding="utf-8"), re.MULTILINE
    )
    assert set(cards) == {path.stem for path in ROOT.glob("data/*.csv")} - {"watermelon_words"} | {
        "iris"
    }


@pytest.mark.parametrize(
    "arguments", [("melons",), ("../pyproject",), ("iris", "zh"), ("watermelon_1_0", "fr")]
)
def test_an_unknown_table_or_language_lists_the_choices(arguments):
    with pytest.raises(ValueError, match="must be one of"):
        datasets.load(*arguments)


@pytest.mark.parametrize(
    ("remote", "repository"),
    [
        ("git@github.com:owner/course.git", "gh/owner/course"),
        ("https://me:token@github.com/owner/course/", "gh/owner/course"),
        ("ssh://git@gitlab.com:22/a/b/c.git", "gl/a%2Fb%2Fc"),
        ("https://me:token@git.example/a/b", "git/https%3A%2F%2Fgit.example%2Fa%2Fb.git"),
    ],
)
def test_the_badge_is_filled_from_the_remote(tmp_path, remote, repository):
    readme = tmp_path / "README.md"
    readme.write_bytes((ROOT / "README.md").read_bytes())
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    with pytest.raises(ValueError, match="no remote"):
        badge.fill(readme)
    subprocess.run(["git", "remote", "add", "origin", remote], cwd=tmp_path, check=True)
    badge.fill(readme)
    badge.fill(readme)
    text = readme.read_text(encoding="utf-8")
    assert (
        text.count(f"(https://mybinder.org/v2/{repository}/HEAD?urlpath=lab/tree/start.ipynb)") == 1
    )
    assert "token" not in text


def test_a_local_remote_makes_no_badge():
    with pytest.raises(ValueError, match="not a web address"):
        badge.binder_url("/srv/git/course")


def test_the_readme_counts_what_the_course_holds():
    text = " ".join((ROOT / "README.md").read_text(encoding="utf-8").split())
    exercises, questions = (
        sum(len(of(c)) for c in CHAPTERS) for of in (exercises_of, questions_of)
    )
    assert (
        f"{len(figures.__all__)} live figures, {exercises} marked exercises and {questions} "
        "questions" in text
    )
