"""Where K-Means starts."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist

from melonlab.arrays import Matrix, Vector


class Pick(NamedTuple):
    sample: int
    errors: Vector  # each sample's squared distance to the nearest centre so far


def plus_plus_steps(X: Matrix, k: int, rng: Generator, trials: int = 1) -> Iterator[Pick]:
    """k-means++: draw each centre with a chance proportional to its squared distance.

    With several trials it is the greedy kind, which keeps the draw that lowers the error most.
    """
    errors = np.full(len(X), np.inf)
    candidates = rng.integers(len(X), size=1)
    for _ in range(k):
        outcomes = np.minimum(errors, cdist(X.take(candidates, axis=0), X, "sqeuclidean"))
        best = outcomes.sum(axis=1).argmin()
        errors = outcomes[best]
        yield Pick(int(candidates[best]), errors)
        running = errors.cumsum()
        candidates = running.searchsorted(rng.random(trials) * running[-1])


def plus_plus_centres(X: Matrix, k: int, rng: Generator) -> Matrix:
    """Greedy k-means++, with as many trials as scikit-learn makes."""
    return X[[pick.sample for pick in plus_plus_steps(X, k, rng, trials=2 + int(np.log(k)))]]


def random_centres(X: Matrix, k: int, rng: Generator) -> Matrix:
    return X.take(rng.choice(len(X), k, replace=False), axis=0)


SEEDINGS = {"k-means++": plus_plus_centres, "random": random_centres}
