"""Distances and similarities.

Each takes two vectors and gives a number; or tables (m, d) and (n, d), and gives the (m, n) values
between their rows; or one table, which is compared with itself.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from melonlab.arrays import (
    CACHE_CELLS,
    Matrix,
    as_numbers,
    ratio,
    refuse_ragged,
    require_number,
    row_blocks,
)


def minkowski_distance(X: ArrayLike, Y: ArrayLike | None = None, p: float = 2) -> Any:
    """The p-th root of the sum of `|difference|^p`. It is a true distance only for p ≥ 1.

    >>> [minkowski_distance([0, 0], [3, 4], p) for p in (1, 2, np.inf)]
    [7.0, 5.0, 4.0]
    """
    require_number(p=p)
    return _between_rows(partial(_minkowski, p=p), X, Y)


def manhattan_distance(X: ArrayLike, Y: ArrayLike | None = None) -> Any:
    return minkowski_distance(X, Y, p=1)


def euclidean_distance(X: ArrayLike, Y: ArrayLike | None = None) -> Any:
    return minkowski_distance(X, Y, p=2)


def chebyshev_distance(X: ArrayLike, Y: ArrayLike | None = None) -> Any:
    return minkowski_distance(X, Y, p=np.inf)


def simple_matching(X: ArrayLike, Y: ArrayLike | None = None) -> Any:
    """The share of places that hold the same number. Give categories as number codes."""
    return _between_rows(lambda A, B: 1 - cdist(A, B, "hamming"), X, Y)


def jaccard_similarity(X: ArrayLike, Y: ArrayLike | None = None) -> Any:
    """Among the places where either has a 1, the share where both do; 0 if there are none."""
    return _between_rows(_jaccard, X, Y)


def cosine_similarity(X: ArrayLike, Y: ArrayLike | None = None) -> Any:
    """The cosine of the angle between the vectors; 0 if either is all zeros."""
    return _between_rows(lambda A, B: _directions(A) @ _directions(B).T, X, Y)


def _minkowski(A: Matrix, B: Matrix, p: float) -> Matrix:
    if p in (1, 2, np.inf):
        return cdist(A, B, "minkowski", p=p)
    distances = np.empty((len(A), len(B)))
    for rows in row_blocks(len(A), B.size, CACHE_CELLS):
        # Powers of the raw differences overflow for a large p; those of numbers up to 1 cannot.
        gaps = np.abs(np.subtract(A.T[:, rows, None], B.T[:, None], order="C"))
        largest = gaps.max(axis=0)
        distances[rows] = largest * (ratio(gaps, largest) ** p).sum(axis=0) ** (1 / p)
    return distances


def _jaccard(A: Matrix, B: Matrix) -> Matrix:
    if not all(((table == 0) | (table == 1)).all() for table in (A, B)):
        raise ValueError("Jaccard similarity needs values that are 0 or 1. For counts, use X > 0.")
    both = A @ B.T
    return ratio(both, A.sum(axis=1)[:, None] + B.sum(axis=1) - both)


def _directions(A: Matrix) -> Matrix:
    return ratio(A, np.linalg.norm(A, axis=1, keepdims=True))


def _between_rows(
    measure: Callable[[Matrix, Matrix], Matrix], X: ArrayLike, Y: ArrayLike | None
) -> Any:
    def read(values: ArrayLike, name: str) -> Matrix:
        refuse_ragged(values, name)
        return as_numbers(values, name, ndim=1 if np.ndim(values) == 1 and Y is not None else 2)

    A = read(X, "X")
    B = A if Y is None else read(Y, "Y")
    if A.shape[-1] != B.shape[-1]:
        raise ValueError(
            f"The lengths do not match: X has {A.shape[-1]} features and Y has {B.shape[-1]}."
        )
    values = measure(np.atleast_2d(A), np.atleast_2d(B)).reshape(A.shape[:-1] + B.shape[:-1])
    return values if values.ndim else float(values)
