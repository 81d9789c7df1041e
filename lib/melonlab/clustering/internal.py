"""Internal indices: how good a clustering looks from the Euclidean distances alone.

Every label counts as a cluster, so leave out DBSCAN's noise first.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from melonlab.arrays import (
    Labels,
    Matrix,
    Vector,
    as_labels,
    as_numbers,
    require_choice,
    require_same_length,
    row_blocks,
)
from melonlab.clustering.kmeans import cluster_sums, sample_errors


class _Clusters:
    def __init__(self, X: ArrayLike, labels: ArrayLike, compared: bool = True) -> None:
        self.X, self.labels = as_numbers(X, "X", ndim=2), as_labels(labels, "labels")
        require_same_length(X=self.X, labels=self.labels)
        self.sizes = np.bincount(self.labels)
        self.k = len(self.sizes)
        if compared and not 2 <= self.k < len(self.X):
            raise ValueError(
                "This index needs at least 2 clusters, and fewer clusters than samples. "
                f"There are {self.k} for {len(self.X)} samples."
            )
        self.centres = cluster_sums(self.X, self.labels, self.k) / self.sizes[:, None]

    def radii(self) -> Vector:
        """Each cluster's mean distance to its centre."""
        distances = np.sqrt(sample_errors(self.X, self.labels, self.centres))
        return np.bincount(self.labels, distances) / self.sizes

    def reduced(self, *reductions: np.ufunc) -> Iterator[tuple[Matrix, ...]]:
        """For bands of samples: a mask of their own cluster, then each reduction (rows, k) of
        their distances to the members of each cluster."""
        members = self.X[np.argsort(self.labels, kind="stable")]
        starts: Labels = self.sizes.cumsum() - self.sizes
        for rows in row_blocks(len(self.X), len(self.X)):
            distances = cdist(self.X[rows], members)
            own = self.labels[rows, None] == np.arange(self.k)
            yield own, *(how.reduceat(distances, starts, axis=1) for how in reductions)


def compactness(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean over the clusters of the mean distance to the centre. Lower is better."""
    return float(_Clusters(X, labels, compared=False).radii().mean())


def separation(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean distance between two centres. Higher is better."""
    clusters = _Clusters(X, labels)
    centres, k = clusters.centres, clusters.k
    total = sum(cdist(centres[rows], centres).sum() for rows in row_blocks(k, k))
    return float(total / (k * (k - 1)))


def davies_bouldin_score(X: ArrayLike, labels: ArrayLike, scatter: str = "centre") -> float:
    """The mean over the clusters of the worst ratio of scatter to separation. Lower is better.

    Scatter is the mean distance to the "centre", as in scikit-learn, or the mean "pairwise"
    distance, as in Zhou's book. Like scikit-learn, it skips two clusters with the same centre.
    """
    require_choice("scatter", scatter, ["centre", "pairwise"])
    clusters = _Clusters(X, labels)
    if scatter == "centre":
        spread = clusters.radii()
    else:
        totals = sum((own * sums).sum(axis=0) for own, sums in clusters.reduced(np.add))
        spread = totals / np.maximum(clusters.sizes * (clusters.sizes - 1), 1)
    worst = []
    for rows in row_blocks(clusters.k, clusters.k):
        apart = cdist(clusters.centres[rows], clusters.centres)
        worst.append(((spread[rows, None] + spread) / np.where(apart, apart, np.inf)).max(axis=1))
    return float(np.concatenate(worst).mean())


def dunn_score(X: ArrayLike, labels: ArrayLike) -> float:
    """The smallest gap between clusters over the largest diameter. Higher is better."""
    gap, diameter = np.inf, 0.0
    for own, nearest, farthest in _Clusters(X, labels).reduced(np.minimum, np.maximum):
        gap = min(gap, np.where(own, np.inf, nearest).min())
        diameter = max(diameter, np.where(own, farthest, 0).max())
    if diameter == 0:
        return np.inf if gap else 0.0
    return float(gap / diameter)


def silhouette_samples(X: ArrayLike, labels: ArrayLike) -> Vector:
    """(b − a) / max(a, b) for each sample, and 0 for one that is alone in its cluster."""
    clusters = _Clusters(X, labels)
    values = []
    for own, sums in clusters.reduced(np.add):
        companions = own @ clusters.sizes - 1
        a = (own * sums).sum(axis=1) / np.maximum(companions, 1)
        b = np.where(own, np.inf, sums / clusters.sizes).min(axis=1)
        larger = np.maximum(a, b)
        values.append((companions > 0) * (b - a) / np.where(larger, larger, 1))
    return np.concatenate(values)


def silhouette_score(X: ArrayLike, labels: ArrayLike) -> float:
    """The mean silhouette, from −1 to 1. Higher is better."""
    return float(silhouette_samples(X, labels).mean())
