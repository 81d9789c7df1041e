"""Bisecting K-Means: start with one cluster, and split the worst one until there are k."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from melonlab.arrays import Labels, Matrix
from melonlab.clustering.kmeans import Step, nearest_centre, sample_errors


class Split(NamedTuple):
    """A cluster has been cut in two. The first half keeps its number; the second takes the next."""

    cluster: int
    halves: Matrix


class Stage(NamedTuple):
    labels: Labels
    centres: Matrix
    splits: tuple[Split, ...]


def bisecting_steps(
    X: Matrix, k: int, two_means: Callable[[Matrix], Step], by_size: bool = False
) -> Iterator[Stage]:
    """The clustering with 1, 2 … k clusters. The worst has the most error, or the most samples."""
    labels, centres = np.zeros(len(X), dtype=np.intp), X.sum(axis=0, keepdims=True) / len(X)
    stage = Stage(labels, centres, ())
    errors = sample_errors(X, labels, centres)
    yield stage
    for new in range(1, k):
        sizes = np.bincount(labels, minlength=new)
        badness = sizes if by_size else np.bincount(labels, errors, new)
        worst = int(np.where(sizes > 1, badness, -1).argmax())
        members = (labels == worst).nonzero()[0]
        rows = X.take(members, axis=0)
        _, _, sides, halves = two_means(rows)
        errors[members] = sample_errors(rows, sides, halves)
        labels, centres = labels.copy(), np.concatenate([centres, halves[1:]])
        labels[members[sides == 1]], centres[worst] = new, halves[0]
        stage = Stage(labels, centres, (*stage.splits, Split(worst, halves)))
        yield stage


def follow_splits(X: Matrix, splits: Sequence[Split]) -> Labels:
    """Label new samples as the old ones were, which is not always by the nearest final centre."""
    labels = np.zeros(len(X), dtype=np.intp)
    for new, (cluster, halves) in enumerate(splits, start=1):
        members = np.flatnonzero(labels == cluster)
        labels[members[nearest_centre(X[members], halves) == 1]] = new
    return labels
