"""Least squares and ridge regression, by QR decomposition."""

from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy.linalg import solve_triangular
from scipy.linalg.lapack import dgeqp3, dgeqrt, dormqr, dtrtrs

from melonlab.arrays import CACHE_CELLS, Matrix, Vector, row_blocks

EPSILON = np.finfo(float).eps


class Fit(NamedTuple):
    weights: Vector
    bias: float
    rank: int  # how many of the columns are independent

    def predict(self, X: Matrix) -> Vector:
        return X @ self.weights + self.bias


def with_ones(X: Matrix) -> Matrix:
    """The design matrix (m, d + 1): a column of ones, and then X (m, d) or (m,)."""
    return np.column_stack([np.ones(len(X)), X])


def least_squares(X: Matrix, y: Vector, alpha: float = 0, intercept: bool = True) -> Fit:
    """Minimise ‖y − Xw − b‖² + alpha ‖w‖². Of equally good weights, give the shortest.

    >>> fit = least_squares(np.array([[1.0], [3], [5], [6]]), np.array([6.0, 5, 7, 12]))
    >>> print(f"{fit.bias:.4f} + {fit.weights[0]:.4f} x")
    3.5593 + 1.0508 x
    """
    m, d = X.shape
    if alpha and d > m:  # the weights are a mixture of the rows, so m coordinates are enough
        basis, rows = np.linalg.qr((X - X.mean(axis=0) if intercept else X).T)
        weights = basis @ least_squares(rows.T, y, alpha, intercept).weights
        return Fit(weights, float(np.mean(y - X @ weights)) if intercept else 0.0, d)

    table = np.empty((m, d + 1), order="F")
    bands = row_blocks(m, d + 1, CACHE_CELLS) if d < 64 else [slice(m)]  # a band must be tall
    for band in bands:
        table[band, :d], table[band, d] = X[band], y[band]
    # Rounding is relative to a column's size as it was given, so measure that before centring.
    sizes = sqrt(m) * np.maximum(table.max(axis=0), -table.min(axis=0))[:d] + sqrt(alpha)
    means = centre(table) if intercept else np.zeros(d + 1)
    # R from the QR of [X y] poses the same problem in at most d + 1 rows, and so for each band.
    small = np.concatenate([triangle(table[band]) for band in bands])
    if alpha:
        small = np.concatenate([small, sqrt(alpha) * np.eye(d, d + 1)])
    noise = 4 * EPSILON * max(d, sqrt(m))
    weights, rank = shortest_solution(small[:, :d], small[:, d], np.where(sizes, sizes, 1), noise)
    return Fit(weights, float(means[d] - means[:d] @ weights), rank)


def triangle(table: Matrix) -> Matrix:
    """R, from LAPACK itself: on a small table, SciPy's `qr` spends most of its time on checks."""
    packed, places = dgeqrt(min(*table.shape, 32), table)[0], np.arange(table.shape[1])
    return packed[: len(places)] * (places[: len(table), None] <= places)


def centre(table: Matrix) -> Vector:
    """Subtract each column's mean in place, and return the means."""
    means = table.sum(axis=0) / len(table)
    table -= means
    leftover = table.sum(axis=0) / len(table)  # the first mean's rounding; a constant must become 0
    table -= leftover
    return means + leftover


def shortest_solution(X: Matrix, y: Vector, sizes: Vector, noise: float) -> tuple[Vector, int]:
    """The shortest w that minimises |y − Xw|, and the rank of X.

    A column is redundant if the others give it to within `noise` times its size. So the units of
    a column never decide whether it counts.
    """
    # LAPACK packs Q under R's diagonal, and numbers the columns from 1.
    R, order, factors, _, _ = dgeqp3(X / sizes)
    rank = int(np.count_nonzero(np.abs(R.diagonal()) > noise))
    kept, spare, weights = order[:rank] - 1, order[rank:] - 1, np.zeros(X.shape[1])
    if rank == 0:
        return weights, 0
    leading = R[:rank, :rank]
    rotated = dormqr("L", "T", R[:, :rank], factors[:rank], y, 1)[0]  # Qᵀy
    weights[kept] = dtrtrs(leading, rotated[:rank])[0] / sizes[kept]
    if len(spare):
        recipes = solve_triangular(leading, R[:rank, rank:])  # spare columns from kept ones
        # A trace of a column in tiny units is only rounding, but would outweigh the rest.
        recipes[np.abs(recipes * R.diagonal()[:rank, None]) < noise] = 0
        recipes *= sizes[spare] / sizes[kept, None]
        weights[spare] = _spare_weights(recipes, weights[kept])
        weights[kept] -= recipes @ weights[spare]
    return weights, rank


def _spare_weights(recipes: Matrix, total: Vector) -> Vector:
    """Of the shortest (u, v) for which u + recipes @ v = total, the part v."""
    # With the identity on top, columns that have nothing to do with each other are never mixed.
    Q, R = np.linalg.qr(np.vstack([np.eye(len(total)), recipes.T]))
    return Q[len(total) :] @ solve_triangular(R, total, trans="T")
