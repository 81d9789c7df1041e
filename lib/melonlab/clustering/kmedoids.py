"""K-medoids by PAM: build greedily, then make the best swap for as long as one helps."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from melonlab.arrays import Labels, Matrix, row_blocks

# Our names for the distances, and SciPy's.
METRICS = {"euclidean": "euclidean", "manhattan": "cityblock", "chebyshev": "chebyshev"}


class Step(NamedTuple):
    medoids: list[int]
    labels: Labels
    cost: float  # the sum of the distances, not squared, to the medoids


def kmedoids_steps(X: Matrix, k: int, metric: str = "euclidean") -> Iterator[Step]:
    """The first medoids, and then those after each swap."""
    medoids = build(X, k, metric)
    while True:
        distances = cdist(X, X[medoids], METRICS[metric])
        cost = float(distances.min(axis=1).sum())
        yield Step(medoids, distances.argmin(axis=1), cost)
        costs = swap_costs(X, distances, metric)
        sample, slot = divmod(int(costs.argmin()), k)
        if costs[sample, slot] >= cost * (1 - 1e-12):  # a gain within rounding could loop for ever
            return
        medoids = [*medoids[:slot], sample, *medoids[slot + 1 :]]


def build(X: Matrix, k: int, metric: str) -> list[int]:
    """Add, k times, the sample that lowers the cost most."""
    medoids: list[int] = []
    nearest = np.full(len(X), np.inf)
    for _ in range(k):
        costs = np.concatenate([np.minimum(D, nearest).sum(axis=1) for D in _bands(X, metric)])
        costs[medoids] = np.inf
        medoids.append(int(costs.argmin()))
        nearest = np.minimum(nearest, cdist(X[medoids[-1:]], X, METRICS[metric])[0])
    return medoids


def swap_costs(X: Matrix, distances: Matrix, metric: str) -> Matrix:
    """The cost (samples, k) if that sample took that medoid's place."""
    members = np.eye(distances.shape[1])[distances.argmin(axis=1)]
    nearest, second = np.sort(np.column_stack([distances, np.full(len(X), np.inf)])).T[:2]
    costs = []
    for D in _bands(X, metric):
        # Anyone may go over to the newcomer. Those who lose their medoid have their second left.
        kept, lost = np.minimum(D, nearest), np.minimum(D, second)
        costs.append(kept.sum(axis=1, keepdims=True) + (lost - kept) @ members)
    return np.concatenate(costs)


def _bands(X: Matrix, metric: str) -> Iterator[Matrix]:
    return (cdist(X[rows], X, METRICS[metric]) for rows in row_blocks(len(X), len(X)))
