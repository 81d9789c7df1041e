"""DBSCAN: clusters spread from core point to core point."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from melonlab.arrays import BLOCK_CELLS, Labels, Mask, Matrix, row_blocks

NOISE = -1


class Wave(NamedTuple):
    cluster: int
    samples: Labels  # those that have just joined it


class Neighbourhoods:
    """Who is within eps of whom. A sample is its own neighbour.

    A few samples fit in a table. Many are looked up in a k-d tree when they are needed, because
    with a large eps the full lists would fill the memory.
    """

    def __init__(self, X: Matrix, eps: float) -> None:
        self.X, self.eps = X, eps
        self.table: Mask | None = None
        if len(X) ** 2 <= BLOCK_CELLS:
            self.table = cdist(X, X, "sqeuclidean") <= eps**2
            self.sizes = self.table.sum(axis=1, dtype=np.int32)
        else:
            self.tree = KDTree(X, leafsize=128)  # large leaves are faster with many features
            self.sizes = self.tree.query_ball_point(X, eps, return_length=True)

    def reached_from(self, samples: Labels, among: Mask) -> Labels:
        """Those of `among` that are within eps of any of the samples."""
        if self.table is not None:
            near = self.table.take(samples, axis=0)
            return (np.logical_or.reduce(near) & among).nonzero()[0]
        reached: set[int] = set()
        for rows in row_blocks(len(samples), int(self.sizes[samples].max(initial=1))):
            reached.update(chain(*self.tree.query_ball_point(self.X[samples[rows]], self.eps)))
        found = np.fromiter(reached, dtype=np.intp)
        return found[among[found]]


def dbscan_steps(neighbourhoods: Neighbourhoods, core: Mask) -> Iterator[Wave]:
    """Grow one cluster at a time. Samples that no wave reaches are noise."""
    free = np.ones(len(core), dtype=bool)
    cluster = 0
    for seed in np.flatnonzero(core).tolist():
        if free[seed]:
            joined = np.array([seed])
            while len(joined) > 0:
                free[joined] = False
                yield Wave(cluster, joined)
                spreading = joined[core[joined]]  # border points pass nothing on
                joined = neighbourhoods.reached_from(spreading, among=free)
            cluster += 1
