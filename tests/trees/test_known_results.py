import numpy as np
import pytest
from pytest import approx

from melonlab import datasets, trees


def table(name):
    frame = datasets.load(name).drop(columns="id", errors="ignore")
    return frame.iloc[:, :-1], frame.iloc[:, -1]


@pytest.mark.parametrize(
    ("name", "score", "expected"),
    [
        ("weather_nominal", "gain", [0.246750, 0.029223, 0.151836, 0.048127]),
        ("watermelon_2_0", "gain", [0.108125, 0.142675, 0.140781, 0.380592, 0.289159, 0.006046]),
        (
            "watermelon_2_0",
            "gain ratio",
            [0.06844, 0.101759, 0.105627, 0.263085, 0.186727, 0.006918],
        ),
        (
            "watermelon_2_0",
            "Gini index",
            [0.427451, 0.422269, 0.423529, 0.277124, 0.344538, 0.494118],
        ),
        (
            "watermelon_2_0_alpha",
            "gain",
            [0.251966, 0.171178, 0.144803, 0.42356, 0.288825, 0.005713],
        ),
        ("watermelon_3_0", "gain", [0.262439, 0.349294]),
        ("watermelon_3_0", "threshold", [0.3815, 0.126]),
    ],
)
def test_scores_at_the_root(name, score, expected):
    found = trees.score_columns(*table(name))[score].tolist()
    assert found[-len(expected) :] == approx(expected, abs=1e-6)


def test_a_date_wins_on_gain_ratio_but_c45_refuses_it():
    X, y = table("weather_nominal")
    dated = X.assign(date=list("abcdefghijklmn"))
    assert trees.entropy(y) == approx(0.940286, abs=1e-6)
    assert trees.score_columns(dated, y)["gain ratio"].idxmax() == "date"
    for model in trees.ID3Classifier().fit(X, y), trees.C45Classifier().fit(dated, y):
        assert model.tree_.column.tolist() == [0, 2, -1, 3, -1, -1, -1, -1]


def test_rows_with_no_texture_are_shared_out():
    tree = trees.C45Classifier().fit(*table("watermelon_2_0_alpha")).tree_
    assert tree.weight[1:] == approx(np.array([7, 5, 3]) * (1 + 2 / 15))


@pytest.mark.parametrize(("first", "right"), [("navel", [3, 5, 5]), ("colour", [2, 4, 4])])
def test_pruning_the_melons(first, right):
    X, y = table("watermelon_2_0")
    X, y = X[[first, *X.columns.drop(first)]], y.map({"yes": "ripe", "no": "unripe"})
    training = np.array([1, 2, 3, 6, 7, 10, 14, 15, 16, 17]) - 1
    held_out = X.drop(training), y.drop(training)
    full = trees.ID3Classifier().fit(X.loc[training], y.loc[training])
    models = full, full.pruned(*held_out, "pre"), full.pruned(*held_out, "post")
    assert [7 * model.score(*held_out) for model in models] == approx(right)
