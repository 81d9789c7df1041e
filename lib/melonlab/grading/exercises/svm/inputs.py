"""Samples for the cases of chapter 6."""

from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector

THREE, SIGNS = np.array([[1.0, 1.0], [3.0, 3.0], [4.0, 3.0]]), np.array([-1.0, 1.0, 1.0])
READY_MADE = ("melonlab.svm", "sklearn.svm", "sklearn.metrics", "scipy.optimize")


def problems(rng: Generator, apart: float = 0.5) -> list[tuple[Matrix, Vector]]:
    """Two classes, which overlap unless they are set far apart."""
    labels = [
        (rng.permutation(np.resize([1.0, -1.0], m)), d) for m, d in [(8, 2), (13, 3), (18, 2)]
    ]
    return [(rng.normal(size=(len(y), d)) + apart * y[:, None], y) for y, d in labels]


def as_floats(value: Any) -> Matrix:
    """A plain value as an array; empty if it is anything but finite numbers in regular rows."""
    try:
        array = np.array(value, dtype=float)
    except (TypeError, ValueError):
        return np.empty(0)
    return array if np.isfinite(array).all() else np.empty(0)
