"""The real tables. data/README.md has a card for each."""

from importlib.metadata import distribution

import pandas as pd

from melonlab.arrays import require_choice
from melonlab.course import course_root

DATA = course_root() / "data"
WORDS = DATA / "watermelon_words.csv"

MELON_DOMAINS = {
    "colour": ("green", "dark", "light"),
    "root": ("curly", "slightly curly", "straight"),
    "sound": ("muffled", "dull", "crisp"),
}


def load(name: str, language: str = "en") -> pd.DataFrame:
    """A fresh copy of a table. The watermelon tables also come in Chinese: `language="zh"`.

    >>> load("watermelon_1_0").shape
    (4, 5)
    """
    files = {path.stem: path for path in DATA.glob("*.csv") if path != WORDS}
    require_choice("name", name, sorted([*files, "iris"]))
    bilingual = name.startswith("watermelon")
    require_choice(f"language for {name}", language, ["en", "zh"] if bilingual else ["en"])
    if name == "iris":
        return _iris()
    table = pd.read_csv(files[name])
    if bilingual and language == "en":
        english = dict(pd.read_csv(WORDS).to_numpy())
        return table.rename(columns=english).replace(english)
    return table


def _iris() -> pd.DataFrame:
    """From scikit-learn's own file, without the second that importing scikit-learn takes."""
    file = distribution("scikit-learn").locate_file("sklearn/datasets/data/iris.csv")
    columns = ["sepal_length", "sepal_width", "petal_length", "petal_width", "species"]
    table = pd.read_csv(str(file), header=0, names=columns)
    return table.assign(
        species=table["species"].map({0: "setosa", 1: "versicolor", 2: "virginica"})
    )
