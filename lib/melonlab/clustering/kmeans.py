"""K-Means by Lloyd's algorithm. X is (samples, features), and centres is (k, features)."""

from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from melonlab.arrays import CACHE_CELLS, Labels, Matrix, Vector, first_highest, row_blocks


class Step(NamedTuple):
    kind: Literal["assign", "update"]
    round: int
    labels: Labels
    centres: Matrix


def kmeans_steps(
    X: Matrix,
    centres: Matrix,
    max_iter: int = 300,
    tol: float = 0,
) -> Iterator[Step]:
    """Assign and update in turn, until no point changes cluster."""
    previous = None
    for number in range(1, max_iter + 1):
        labels = nearest_centre(X, centres)
        yield Step("assign", number, labels, centres)
        if previous is not None and (labels == previous).all():
            return
        labels = fill_empty_clusters(X, labels, centres)
        old, centres = centres, cluster_means(X, labels, centres)
        yield Step("update", number, labels, centres)
        shift = centres - old
        if np.vdot(shift, shift) < tol:  # they have all but stopped
            break
        previous = labels
    # We stopped early, so the labels still belong to the old centres.
    yield Step("assign", number, nearest_centre(X, centres), centres)


def run_kmeans(X: Matrix, centres: Matrix, max_iter: int = 300, tol: float = 0) -> Step:
    """The last step."""
    return deque(kmeans_steps(X, centres, max_iter, tol), maxlen=1)[0]


def nearest_centre(X: Matrix, centres: Matrix) -> Labels:
    """For each sample, the number of its nearest centre.

    >>> nearest_centre(np.array([[1], [2], [4], [5]]), np.array([[1], [2]]))
    array([0, 1, 1, 1])
    """
    # |x − c|² = |x|² − 2 x·c + |c|², and |x|² is the same for every centre. Measuring from one
    # of the centres, and not from the origin, keeps the digits of data that lie far from it.
    origin = centres[0]
    offsets = np.subtract(centres, origin, dtype=float)
    halves = np.vecdot(offsets, centres + origin)[:, None] / 2
    labels = np.empty(len(X), dtype=np.intp)
    for rows in row_blocks(len(X), len(centres), CACHE_CELLS):
        closeness = offsets.dot(X[rows].T)
        closeness -= halves
        labels[rows] = first_highest(closeness)
    return labels


def cluster_sums(X: Matrix, labels: Labels, k: int) -> Matrix:
    sums, clusters = np.zeros((k, X.shape[1])), np.arange(k)[:, None]
    for rows in row_blocks(len(X), k, CACHE_CELLS):
        sums += (labels[rows] == clusters).astype(float).dot(X[rows])
    return sums


def cluster_means(X: Matrix, labels: Labels, centres: Matrix) -> Matrix:
    """The mean of each cluster. A centre with no samples stays where it is."""
    sizes = np.bincount(labels, minlength=len(centres))[:, None]
    sums = cluster_sums(X, labels, len(centres))
    if np.count_nonzero(sizes) == len(centres):
        return sums / sizes
    return np.where(sizes > 0, sums / np.maximum(sizes, 1), centres)


def fill_empty_clusters(X: Matrix, labels: Labels, centres: Matrix) -> Labels:
    """Give each empty cluster one of the samples that lie farthest from their centres."""
    sizes = np.bincount(labels, minlength=len(centres))
    if np.count_nonzero(sizes) == len(centres):
        return labels
    errors = sample_errors(X, labels, centres)
    filled = labels.copy()
    for cluster, sample in zip(np.flatnonzero(sizes == 0), np.argsort(-errors)):
        if errors[sample] > 0:
            filled[sample] = cluster
    return filled


def sample_errors(X: Matrix, labels: Labels, centres: Matrix) -> Vector:
    """Each sample's squared distance to its own centre."""
    offsets = np.subtract(X, centres.take(labels, axis=0), dtype=float)
    return np.square(offsets, out=offsets) @ np.ones(X.shape[1])


def squared_error(X: Matrix, labels: Labels, centres: Matrix) -> float:
    """The sum of squared errors (SSE), which scikit-learn calls inertia."""
    offsets = (X - centres.take(labels, axis=0)).ravel()
    return float(offsets.dot(offsets))
