"""Random points and centres for the cases of chapter 5."""

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix

LINE = np.array([[1.0], [2.0], [4.0], [5.0]])
# From its first six rows, the centres creep to the right for more than twenty rounds.
CREEPING = np.arange(1.0, 61)[:, None] ** 1.5
SHAPES = [(12, 2, 3), (25, 3, 2), (40, 2, 4), (30, 5, 3)]  # samples, features, clusters

# Whole algorithms from other libraries. Ours are caught by the functions that they call.
READY_MADE = ("sklearn.cluster", "scipy.cluster")


def floats(*rows: object) -> Matrix:
    return np.array(rows, dtype=float)


def points(rng: Generator, n: int, d: int, k: int = 3) -> Matrix:
    """Overlapping clouds. No two distances are equal, so only the fixed cases have ties."""
    return rng.uniform(0, 6, (k, d))[np.arange(n) % k] + rng.normal(size=(n, d))


def problems(rng: Generator) -> list[tuple[Matrix, Matrix]]:
    """Samples, and some of them as centres."""
    samples = [(points(rng, n, d, k), k) for n, d, k in SHAPES]
    return [(X, X[rng.choice(len(X), k, replace=False)]) for X, k in samples]
