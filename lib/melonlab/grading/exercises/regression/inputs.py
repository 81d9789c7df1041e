"""Samples for the cases of chapter 3, and the ready-made answers that its exercises forbid."""

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector
from melonlab.regression import LogisticLoss, least_squares, sigmoid, with_ones

FOUR_X, FOUR_Y = np.array([1.0, 3, 5, 6]), np.array([6.0, 5, 7, 12])
TINY = with_ones(np.arange(4.0)), np.array([0.0, 1, 0, 1])
SIZES = [(30, 1), (45, 2), (60, 4)]  # samples, features

FITTERS = (least_squares, "sklearn.linear_model", "scipy.optimize")
LEAST_SQUARES_SOLVERS = (
    *FITTERS,
    "numpy.linalg._linalg.lstsq",
    "numpy.linalg._linalg.pinv",
    "scipy.linalg._basic.lstsq",
    "scipy.stats._stats_py.linregress",
)
LOGISTIC_SOLVERS = (*FITTERS, LogisticLoss)


def numbers(rng: Generator) -> list[tuple[Matrix, Vector]]:
    tables = [rng.normal(2, 1, size) for size in SIZES]
    return [(X, 5 + X @ rng.normal(size=X.shape[1]) + rng.normal(size=len(X))) for X in tables]


def pairs(rng: Generator) -> list[tuple[Vector, Vector]]:
    return [(X[:, 0], y) for X, y in numbers(rng)]


def classes(rng: Generator) -> list[tuple[Matrix, Vector]]:
    """Design matrices and labels. Some rows come with both labels, so nothing separates them."""
    problems = []
    for m, d in SIZES:
        A = with_ones(rng.normal(size=(m, d)))
        y = (rng.random(m) < sigmoid(A @ rng.normal(size=d + 1))).astype(float)
        problems.append((np.vstack([A, A[:8]]), np.append(y, 1 - y[:8])))
    return problems
