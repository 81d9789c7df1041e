"""Canopy clustering, as McCallum, Nigam and Ungar (2000) describe it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from melonlab.arrays import Labels, Mask, Matrix


class Step(NamedTuple):
    centre: int
    members: Labels
    candidates: Mask  # the samples that may still become a centre


def canopy_steps(X: Matrix, t1: float, t2: float, order: Iterable[int]) -> Iterator[Step]:
    """Each canopy holds all samples within t1 of its centre; those within t2 start no other."""
    candidates = np.ones(len(X), dtype=bool)
    for centre in order:
        if candidates[centre]:
            distances = cdist(X[[centre]], X)[0]
            candidates = candidates & (distances > t2)
            yield Step(int(centre), np.flatnonzero(distances <= t1), candidates)
