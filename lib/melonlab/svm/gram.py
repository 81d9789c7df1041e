"""The kernel matrix of the training samples, a row at a time, in bounded memory."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np
from scipy.linalg.blas import daxpy

from melonlab.arrays import Labels, Matrix, Vector
from melonlab.svm.kernels import OF_DISTANCE, Kernel

FLAT = 1e-12  # stands in for a curvature of zero or less, so that the step runs to the box's edge
SMALL = 256  # up to this many samples, one call for the whole matrix beats a call for each row


class Gram:
    """`row(i)` is κ(xᵢ, x) and `distances(i)` is ‖φ(xᵢ) − φ(x)‖, for every sample x.

    Both keep the rows that were last asked for, in `megabytes` between them.
    """

    def __init__(self, X: Matrix, kernel: Kernel | None = None, megabytes: float = 200) -> None:
        self.X, self.kernel = X, kernel or Kernel()
        self.diagonal = self.kernel.diagonal(X)
        room = max(4, int(min(2 * len(X), megabytes * 2**20 / (8 * len(X)))))
        # Beyond a few rows, what is cheap to compute again is not worth fresh memory.
        few = min(room // 2, SMALL)
        rows = few if self.kernel.name == "linear" else room - few
        # The caches hold no reference to self, so they are freed with it, and not some time later.
        self.row: Callable[[int], Vector]
        if len(X) <= min(SMALL, rows):
            self.row = self.kernel(X, X).__getitem__
        else:
            # A row of dot products is several times faster from a table stored by columns.
            table = np.asarray(X, order="C" if self.kernel.name in OF_DISTANCE else "F")
            self.row = lru_cache(rows)(partial(_row, self.kernel, table))
        self.distances = lru_cache(few)(partial(_distances, self.row, self.diagonal))

    def among(self, samples: Labels) -> Matrix:
        """The kernel matrix of some of the samples."""
        chosen = self.X.take(samples, axis=0)
        return self.kernel(chosen, chosen)


def _row(kernel: Kernel, X: Matrix, i: int) -> Vector:
    return kernel(X[i : i + 1], X)[0]


def _distances(row: Callable[[int], Vector], diagonal: Vector, i: int) -> Vector:
    squares = daxpy(row(i), diagonal + diagonal.item(i), len(diagonal), -2.0)  # less twice the row
    return np.sqrt(np.maximum(squares, FLAT))
