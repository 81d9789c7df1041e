"""Exercises on rules, accuracy and generalisation."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab import datasets
from melonlab.grading.exercise import Case, Exercise, Mistake

TABLE_RULE = Exercise(
    "table_rule",
    "x1, x2",
    reference=lambda x1, x2: 2 * x1 + x2**2 + 0.5,
    cases=lambda rng: [
        (0, 0),
        (3, 0),
        (1, 2),
        (2, 3),
        *map(tuple, rng.uniform(0, 9, (4, 2)).round(1).tolist()),
    ],
    hints=(
        "Start with the row in which both inputs are 0. "
        "Which of the five numbers does it give away?",
        "The rows with x2 = 0 show the x1 term alone, and the row with x1 = 0 shows the x2 term.",
        "c is 0.5. Subtract c and the x1 term from each y, and compare what is left with x2: "
        "2 gives 4, and 3 gives 9.",
    ),
    mistakes=(
        Mistake(
            lambda x1, x2: 2 * x1 + 2 * x2 + 0.5,
            "2·x2 and x2² agree when x2 is 0 or 2, but the last row tells them apart.",
        ),
        Mistake(lambda x1, x2: 2 * x1 + x2**2, "The constant c is missing: look at the first row."),
        Mistake(
            lambda x1, x2: 2 * x1 + (x2 ^ 2) + 0.5, "In Python a power is written x2**2, not x2^2."
        ),
        Mistake(
            lambda x1, x2: 2 * x1 + x2 ^ 2 + 0.5,
            "Python writes a power as x2**2, not x2^2, and a product as 2 * x1, not 2(x1).",
        ),
    ),
    forbids=(),
)


def _accuracy_cases(rng: Generator) -> list[Case]:
    species = ["setosa", "versicolor", "virginica"]
    return [
        (["yes", "no", "no", "yes"], ["yes", "no", "yes", "yes"]),
        ([True], [False]),
        *[tuple(rng.choice(species, (2, n)).tolist()) for n in (7, 12, 30)],
    ]


def _accuracy(truth: Any, predicted: Any) -> float:
    return float(np.mean(np.asarray(truth) == np.asarray(predicted)))


ACCURACY = Exercise(
    "accuracy",
    "truth, predicted",
    reference=_accuracy,
    cases=_accuracy_cases,
    hints=(
        "Walk along both lists together, and count the places where they agree.",
        "zip(truth, predicted) gives the pairs, and True counts as 1 in a sum.",
        "Sum t == p over the pairs, and divide by len(truth).",
    ),
    mistakes=(
        Mistake(
            lambda t, p: _accuracy(t, p) * len(t),
            "That is the number of right answers. Divide by the number of samples (section 1.2).",
        ),
        Mistake(lambda t, p: 1 - _accuracy(t, p), "That is the share of wrong answers."),
        Mistake(lambda t, p: 100 * _accuracy(t, p), "Give a share from 0 to 1, not a percentage."),
        Mistake(
            lambda t, p: t == p,
            "On two lists, == gives one True or False for the whole. Compare them item by item.",
        ),
    ),
    forbids=("sklearn.metrics",),
)


def _box_accuracies(
    train: Any,
    test: Any,
    species: str,
    *,
    peek: bool = False,
    strict: bool = False,
    either: bool = False,
    members_only: bool = False,
    axis: int | None = 0,
) -> list[float]:
    """The reference. Each switch turns on one known mistake."""
    tables = [
        (t.drop(columns="species").to_numpy(), (t["species"] == species).to_numpy())
        for t in (train, test)
    ]
    members = np.vstack([X[y] for X, y in tables[: 2 if peek else 1]])
    low, high = members.min(axis=axis), members.max(axis=axis)
    scores = []
    for X, y in tables:
        within = (low < X) & (high > X) if strict else (low <= X) & (high >= X)
        right = (within.any(axis=1) if either else within.all(axis=1)) == y
        scores.append(float(right[y].mean() if members_only else right.mean()))
    return scores


def _iris_cases(rng: Generator) -> list[Case]:
    iris = datasets.load("iris")
    cases = [(iris.iloc[4::5], iris.drop(iris.index[4::5]), "versicolor")]
    for size, species in [
        (45, "setosa"),
        (60, "virginica"),
        (75, "versicolor"),
        (100, "virginica"),
    ]:
        shuffled = iris.iloc[rng.permutation(len(iris))]
        cases.append((shuffled.iloc[:size], shuffled.iloc[size:], species))
    return cases


BOX_ACCURACIES = Exercise(
    "box_accuracies",
    "train, test, species",
    reference=_box_accuracies,
    cases=_iris_cases,
    hints=(
        "There are three steps: learn the box from train, predict for a table, score the "
        "prediction.",
        'train[train["species"] == species] holds the positive examples. '
        "The minimum and maximum of "
        "their four measurements are the walls of the box.",
        "With X the four columns of a table, ((X >= low) & (X <= high)).all(axis=1) is the "
        'prediction. Compare it with table["species"] == species, and take the mean.',
    ),
    mistakes=(
        Mistake(
            partial(_box_accuracies, peek=True),
            "The test flowers helped to shape the box. Learn from train alone (section 1.2).",
        ),
        Mistake(
            partial(_box_accuracies, strict=True),
            "Flowers on a wall are being left out, though they define it. Use <= and >=.",
        ),
        Mistake(
            partial(_box_accuracies, either=True),
            "One measurement in range is not enough: a conjunction needs all four.",
        ),
        Mistake(
            partial(_box_accuracies, members_only=True),
            "Only flowers of the species are being scored. Keeping the others out counts too.",
        ),
        Mistake(
            partial(_box_accuracies, axis=None),
            "All four features share one pair of walls. Pass axis=0 to min and max.",
        ),
        Mistake(lambda *case: _box_accuracies(*case)[::-1], "The training accuracy comes first."),
    ),
    forbids=(),
)
