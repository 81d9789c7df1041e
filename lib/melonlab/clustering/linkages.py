"""The gap between two clusters, kept up to date as clusters merge.

A cluster goes by the number of one of its samples. `merge(a, b)` puts each b into its a.
"""

import numpy as np
from scipy.spatial.distance import cdist

from melonlab.arrays import Labels, Matrix

MAX_TABLE_ROWS = 12_000  # 1.2 GB


class WardGaps:
    """2 × the rise in SSE, the square of Ward's gap. It needs only centres and sizes."""

    def __init__(self, X: Matrix) -> None:
        self.centres, self.sizes = X.astype(float), np.ones(len(X))
        self.any_merged = False

    def between(self, some: Labels, others: Labels) -> Matrix:
        gaps = cdist(self.centres.take(some, 0), self.centres.take(others, 0), "sqeuclidean")
        if self.any_merged:  # between two single samples, the divisor is 1
            gaps /= np.add.outer(0.5 / self.sizes[some], 0.5 / self.sizes[others])
        return gaps

    def merge(self, a: Labels, b: Labels) -> None:
        self.sizes[a] = together = self.sizes[a] + self.sizes[b]
        share, self.any_merged = self.sizes[b] / together, True
        first, second = self.centres.take(a, 0), self.centres.take(b, 0)
        self.centres[a] = first + share[:, None] * (second - first)


class TableGaps:
    """The largest or the average distance between members, from a table of all the gaps."""

    def __init__(self, X: Matrix, linkage: str) -> None:
        if len(X) > MAX_TABLE_ROWS:
            raise ValueError(
                f"{linkage} linkage stores the distance between every two rows, so it takes at "
                f"most {MAX_TABLE_ROWS:,} rows, not {len(X):,}. Use a sample, or ward or single."
            )
        self.table, self.sizes, self.linkage = cdist(X, X), np.ones(len(X)), linkage

    def between(self, some: Labels, others: Labels) -> Matrix:
        return self.table[some].take(others, axis=1)

    def merge(self, a: Labels, b: Labels) -> None:
        self.sizes[a] += self.sizes[b]
        share = (self.sizes[b] / self.sizes[a])[:, None]
        for table in (self.table, self.table.T):  # the rows, then the columns
            if self.linkage == "complete":
                table[a] = np.maximum(table[a], table[b])
            else:
                table[a] += share * (table[b] - table[a])
