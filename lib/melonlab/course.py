"""What the course consists of, and where its files are."""

from pathlib import Path
from typing import NamedTuple


class Chapter(NamedTuple):
    number: int
    topic: str  # the name of its module in grading/exercises/ and grading/questions/
    title: str


CHAPTERS = (
    Chapter(1, "concepts", "Learning concepts"),
    Chapter(2, "evaluation", "Evaluation"),
    Chapter(3, "regression", "Regression"),
    Chapter(4, "trees", "Decision trees"),
    Chapter(5, "clustering", "Clustering"),
    Chapter(6, "svm", "Support vector machines"),
)


def course_root() -> Path:
    """The folder that holds data/ and the notebooks: inside the package, or the checkout."""
    package = Path(__file__).parent
    installed = package / "_course"
    return installed if installed.is_dir() else package.parent.parent
