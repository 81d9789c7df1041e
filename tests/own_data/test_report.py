import numpy as np
import pandas as pd
import pytest

from melonlab import own_data
from melonlab.own_data.reports import METHODS

NASTY = "x'); raise SystemExit #<b>{0}"


@pytest.fixture
def file(tmp_path):
    """An id, a name, a constant, gaps, a category, a rare class and a missing target."""
    rng, n = np.random.default_rng(0), 200
    signal = rng.normal(size=n)
    table = pd.DataFrame(
        {
            "ticket": np.arange(n) + 100,
            "name": [f"n{i}" for i in range(n)],
            "site": "A",
            NASTY: np.where(rng.random(n) < 0.1, np.nan, 1000 * signal),
            "town": rng.choice(["x", "y", None], n),
            "kind": ["odd", "odd", None, *np.where(signal > 0, "up", "down")[3:]],
            "amount": 3 * signal + rng.normal(size=n),
            "coin": rng.choice(["heads", "tails"], n),
        }
    )
    table.to_csv(tmp_path / "it's.csv", index=False)
    return tmp_path / "it's.csv"


@pytest.mark.parametrize("method", METHODS)
def test_the_printed_code_gives_the_printed_scores(file, method):
    report = own_data.report(file, method, "kind")
    again = {}
    exec(repr(report).partition("To reproduce this:")[2], again)
    assert again["scores"].tolist() == report.scores.tolist()
    assert list(again["X"]) == [NASTY, "town", "amount", "coin"]
    assert report.scores.max() > report.baseline.max() or method == "kmeans"
    for said in [
        "'ticket' is left out",
        "'name' is left",
        "'site' is left",
        "'odd'",
        "no target",
        "Missing cells",
    ]:
        assert said in " ".join(report.notes)


@pytest.mark.parametrize("method", [name for name in METHODS if METHODS[name].regressor])
def test_a_quantity_is_predicted(file, method):
    report = own_data.report(file, method, "amount", [NASTY])
    assert "Root mean squared error" in repr(report)
    assert "in 5 of the 5 folds." in repr(report)


def test_noise_is_called_noise_and_a_giveaway_is_queried(file):
    assert "no good evidence" in repr(own_data.report(file, "neighbours", "coin"))
    assert "hardly a lead" in repr(own_data.report(file, "kmeans", columns=["amount", "coin"]))
    table = pd.read_csv(file)
    table.assign(copy=table["coin"]).to_csv(file, index=False)
    assert "give the target away" in repr(own_data.report(file, "neighbours", "coin", ["copy"]))


def test_a_big_table_is_sampled_and_says_so():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(900, 2)), columns=["a", "b"])
    X, _, _, notes = own_data.prepare(table, "b", max_rows=100)
    assert (len(X), notes) == (100, ["To be quick, this uses a random 100 of the 900 rows."])


def test_a_word_among_numbers_is_named():
    table = pd.DataFrame({"a": ["about 3", *map(str, range(40))], "b": np.arange(41) % 3})
    assert "cells such as 'about 3'" in own_data.prepare(table).notes[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("neighbours",), "Name the column"),
        (("forest", "kind"), "method must be one of"),
        (("neighbours", "Kind"), "must be one of 'ticket'"),
        (("neighbours", "kind", ["kind"]), "is the target"),
        (("neighbours", "name"), "too many for classes"),
        (("neighbours", "site"), "fewer than two"),
        (("neighbours", "kind", ["site"]), "does not vary"),
        (("neighbours", "kind", None, "numbers"), "does not hold numbers"),
        (("svm", "amount"), "predicts classes"),
    ],
)
def test_a_bad_choice_is_explained(file, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        own_data.report(file, *arguments)
