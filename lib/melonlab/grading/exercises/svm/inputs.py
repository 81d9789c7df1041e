"""Samples and duals for the cases of chapter 6."""

from itertools import islice
from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector
from melonlab.grading.exercise import Case
from melonlab.svm.dual import Dual
from melonlab.svm.gram import Gram
from melonlab.svm.kernels import Kernel
from melonlab.svm.smo import smo_steps

THREE, SIGNS = np.array([[1.0, 1.0], [3.0, 3.0], [4.0, 3.0]]), np.array([-1.0, 1.0, 1.0])
DOTS, ZERO, BEST = THREE @ THREE.T, np.zeros(3), np.array([-0.25, 0.25, 0])
TWINS = np.array([[1.0, 1.0, 2.0], [1.0, 1.0, 2.0], [2.0, 2.0, 4.0]])  # of the numbers 1, 1 and 2
READY_MADE = ("melonlab.svm", "sklearn.svm", "sklearn.metrics", "scipy.optimize")


def problems(rng: Generator, apart: float = 0.5) -> list[tuple[Matrix, Vector]]:
    """Two classes, which overlap unless they are set far apart."""
    labels = [
        (rng.permutation(np.resize([1.0, -1.0], m)), d) for m, d in [(8, 2), (13, 3), (18, 2)]
    ]
    return [(rng.normal(size=(len(y), d)) + apart * y[:, None], y) for y, d in labels]


def dual_of(K: Matrix, y: Vector, C: float, beta: Vector | None = None) -> Dual:
    """The library's dual, on points whose dot products are K."""
    values, vectors = np.linalg.eigh(K)
    return Dual(Gram(vectors * np.sqrt(values.clip(0))), y, C, beta)


def part_way(rng: Generator, steps: int | None) -> list[Case]:
    """K, y, beta and C after some steps of SMO, or with None at its end."""
    cases = []
    for (X, y), C in zip(problems(rng), (0.5, 3.0, 1.5)):
        kernel = Kernel("rbf", 0.5)
        dual = Dual(Gram(X, kernel), y, C)
        list(islice(smo_steps(dual, tol=1e-10), steps))
        cases.append((kernel(X, X), y, dual.beta, C))
    return cases


def as_floats(value: Any) -> Matrix:
    """A plain value as an array; empty if it is anything but finite numbers in regular rows."""
    try:
        array = np.array(value, dtype=float)
    except (TypeError, ValueError):
        return np.empty(0)
    return array if np.isfinite(array).all() else np.empty(0)
