"""Exercises on distance and similarity."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector
from melonlab.clustering import (
    cosine_similarity,
    jaccard_similarity,
    minkowski_distance,
    simple_matching,
)
from melonlab.grading.comparing import close, is_index
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.clustering.inputs import floats, points

LIBRARIES = ("scipy.spatial.distance", "sklearn.metrics")


def _power_sum(gaps: Vector, p: float, root: bool = True) -> float:
    return gaps.max() if p == np.inf else (gaps**p).sum() ** (1 / p if root else 1)


MINKOWSKI = Exercise(
    "minkowski",
    "u, v, p",
    reference=minkowski_distance,
    cases=lambda rng: [
        *[(floats(0, 0), floats(3, 4), p) for p in (2, 1, np.inf)],
        *[(*rng.normal(0, 3, (2, 5)).round(1), p) for p in (1, 2, 3, np.inf)],
    ],
    hints=(
        "Start with the array of absolute differences.",
        "Infinity cannot go into the formula. Give it an `if` of its own.",
        "With gaps = np.abs(u - v), return gaps.max() if p == np.inf, and (gaps**p).sum() ** (1 "
        "/ p) otherwise.",
    ),
    mistakes=(
        Mistake(lambda u, v, p: _power_sum(abs(u - v), p, root=False), "The p-th root is missing."),
        Mistake(
            lambda u, v, p: abs(u - v).max() if p == np.inf else _power_sum(u - v, p),
            "The differences need absolute values, or negative ones cancel the others (section "
            "5.2).",
        ),
        Mistake(
            lambda u, v, p: (abs(u - v) ** p).sum() ** (1 / p),
            "With p = inf the formula gives inf ** 0. Return its limit, the largest difference.",
        ),
    ),
    forbids=(minkowski_distance, *LIBRARIES, "numpy.linalg.norm"),
)


def _standardise(X: Matrix, ddof: int = 0, axis: int | None = 0) -> Matrix:
    spread = X.std(axis=axis, ddof=ddof, keepdims=True)
    return (X - X.mean(axis=axis, keepdims=True)) / np.where(spread == 0, 1, spread)


STANDARDISE = Exercise(
    "standardise",
    "X",
    reference=_standardise,
    cases=lambda rng: [
        (floats([1, 100], [3, 500]),),
        (floats([1, 7], [2, 7], [6, 7]),),
        *[(points(rng, n, 3) * [1, 1000, 0.01],) for n in (5, 20)],
    ],
    hints=(
        "X.mean(axis=0) has one number for each column, and NumPy subtracts it from every row.",
        "A constant column has a standard deviation of 0, and is all zeros once its mean is gone.",
        "X.max(axis=0) > X.min(axis=0) marks the columns that vary. Start from zeros, and fill in "
        "only those.",
    ),
    mistakes=(
        Mistake(
            lambda X: (X - X.mean(axis=0)) / X.std(axis=0),
            "A constant column gives 0 / 0. Leave it as zeros.",
        ),
        Mistake(
            partial(_standardise, axis=None),
            "One mean and one deviation serve the whole table. Each column needs its own: axis=0.",
        ),
        Mistake(
            partial(_standardise, axis=1),
            "The rows are being standardised. Use axis=0 for columns.",
        ),
        Mistake(
            partial(_standardise, ddof=1),
            "Your variance divides by m − 1. The task asks for m, which is NumPy's default.",
        ),
    ),
    forbids=("sklearn.preprocessing", "scipy.stats"),
)

JACCARD = Exercise(
    "jaccard",
    "u, v",
    reference=jaccard_similarity,
    cases=lambda rng: [
        (np.array([1, 1, 0, 0, 0]), np.array([0, 1, 1, 0, 0])),
        (np.array([0, 0, 0]), np.array([0, 0, 0])),
        *[tuple((rng.random((2, n)) < 0.4).astype(int)) for n in (8, 10, 30)],
    ],
    hints=(
        "You need two counts: the places where both have a 1, and those where at least one has.",
        "On arrays of whole numbers 0 and 1, u & v is 'both', and u | v is 'at least one'.",
        "Divide (u & v).sum() by (u | v).sum(), unless that is 0.",
    ),
    mistakes=(
        Mistake(
            simple_matching,
            "Shared zeros are counting as agreement. That is simple matching (section 5.2).",
        ),
        Mistake(
            lambda u, v: (u & v).sum() / (u | v).sum(),
            "Two empty baskets give 0 / 0. Return 0 for them.",
        ),
        Mistake(
            lambda u, v: (u & v).sum() / max(1, u.sum() + v.sum()),
            "A product in both baskets is counted twice in the denominator.",
        ),
    ),
    forbids=(jaccard_similarity, *LIBRARIES),
)


def _likeness(purchases: Any, item: int, measure: Any = jaccard_similarity) -> Vector:
    scores = measure(purchases.T, purchases[:, item]).astype(float)
    scores[item] = -1
    return scores


def _scoring_itself_zero(purchases: Any, item: int) -> Any:
    return _likeness(purchases, item).clip(0).argmax()


def _recommend_cases(rng: Generator) -> list[Case]:
    tea = np.array([[1, 1, 1], [1, 1, 1], [1, 0, 1], [0, 0, 1], [0, 0, 1], [0, 0, 1]])
    rare = np.array([[1, 0, 1], [1, 0, 1], [0, 0, 1], [0, 0, 1], [0, 0, 1], [0, 0, 0]])
    return [
        (tea, 0),
        (rare, 0),
        (np.array([[1, 1, 0], [0, 1, 1]]), 1),
        *[(np.array([[1, 1, 0], [1, 1, 1], [0, 0, 1]]), twin) for twin in (0, 1)],
        (np.eye(3, dtype=int), 0),
        *[
            ((rng.random((30, n)) < rng.uniform(0.1, 0.7, n)).astype(int), int(rng.integers(n)))
            for n in (6, 8, 12)
        ],
    ]


RECOMMEND = Exercise(
    "recommend",
    "purchases, item",
    reference=lambda purchases, item: _likeness(purchases, item).argmax(),
    cases=_recommend_cases,
    hints=(
        "A product is a column: purchases[:, j] says who bought product j.",
        "Compute the similarity of the item's column to each other column.",
        "Make a list of the other column numbers, and use max(others, key=...) with your jaccard.",
    ),
    mistakes=(
        Mistake(
            lambda purchases, item: jaccard_similarity(purchases.T)[item].argmax(),
            "Every product is most like itself. Leave the item out.",
        ),
        Mistake(
            lambda purchases, item: _likeness(purchases, item, np.dot).argmax(),
            "Counting shared buyers favours whatever is popular. Use the Jaccard coefficient.",
        ),
        Mistake(
            lambda purchases, item: np.delete(_likeness(purchases, item), item).argmax(),
            "Removing the item has shifted the later columns. Return the original column number.",
        ),
        Mistake(
            _scoring_itself_zero,
            "Every other product may score 0 too, and the item then ties with them. Leave it out.",
        ),
    ),
    forbids=(),
    also_right=lambda got, purchases, item: (
        is_index(got, purchases.shape[1])
        and close(_likeness(purchases, item)[int(got)], _likeness(purchases, item).max())
    ),
)

COSINE = Exercise(
    "cosine",
    "u, v",
    reference=cosine_similarity,
    cases=lambda rng: [
        (floats(3, 4, 0), floats(0, 2, 0)),
        (floats(1, 2), floats(3, 6)),
        *[tuple(rng.integers(0, 5, (2, n)) + np.eye(2, n)) for n in (4, 10, 25)],
    ],
    hints=(
        "You need one dot product and two lengths.",
        "u @ v is the dot product, and a vector's length is the root of its dot product with "
        "itself.",
        "Divide u @ v by np.sqrt(u @ u) * np.sqrt(v @ v), with brackets around that product.",
    ),
    mistakes=(
        Mistake(
            lambda u, v: u @ v / ((u @ u) * (v @ v)), "Those are squared lengths: take their roots."
        ),
        Mistake(
            lambda u, v: u @ v / np.sqrt(u @ u) * np.sqrt(v @ v),
            "a / b * c multiplies by c. Put brackets around the two lengths.",
        ),
        Mistake(
            lambda u, v: 1 - cosine_similarity(u, v),
            "That is the cosine distance, which is 1 minus the similarity.",
        ),
    ),
    forbids=(cosine_similarity, *LIBRARIES),
)
