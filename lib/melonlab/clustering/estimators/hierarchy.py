"""BisectingKMeans, which splits, and AgglomerativeClustering, which merges."""

from collections import deque
from typing import Any, Self

from sklearn.base import BaseEstimator, ClusterMixin

from melonlab.arrays import Labels, Matrix, require_choice, require_number
from melonlab.clustering.agglomerative import cut_tree, merge_tree
from melonlab.clustering.bisecting import bisecting_steps, follow_splits
from melonlab.clustering.estimators.base import (
    MeansEstimator,
    lowest_error,
    require_enough,
    scaled_tolerance,
)
from melonlab.clustering.kmeans import Step, run_kmeans
from melonlab.estimator import read_samples


class BisectingKMeans(MeansEstimator):
    """Split one cluster at a time, by the best of `n_init` runs of 2-means."""

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        init: str = "random",
        n_init: int = 1,
        max_iter: int = 300,
        tol: float = 1e-4,
        bisecting_strategy: str = "biggest_inertia",
        random_state: Any = None,
    ) -> None:
        self.n_clusters, self.init, self.n_init, self.max_iter = n_clusters, init, n_init, max_iter
        self.tol, self.bisecting_strategy, self.random_state = tol, bisecting_strategy, random_state

    def fit(self, X: Any, y: object = None) -> Self:
        X, rng = self._begin(X)
        strategy = self.bisecting_strategy
        require_choice("bisecting_strategy", strategy, ["biggest_inertia", "largest_cluster"])
        tol, tries = scaled_tolerance(X, self.tol), self._tries(when_random=1)

        def two_means(rows: Matrix) -> Step:
            return lowest_error(
                rows, lambda: run_kmeans(rows, self._seeds(rows, 2, rng), self.max_iter, tol), tries
            )

        stages = bisecting_steps(X, self.n_clusters, two_means, strategy == "largest_cluster")
        labels, centres, self.splits_ = deque(stages, maxlen=1)[0]
        self._keep(X, labels, centres)
        return self

    def _assign(self, X: Matrix) -> Labels:
        return follow_splits(X, self.splits_)


class AgglomerativeClustering(ClusterMixin, BaseEstimator):
    """Merge up to `n_clusters`, or, with that set to None, at gaps below `distance_threshold`."""

    def __init__(
        self,
        n_clusters: int | None = 2,
        *,
        linkage: str = "ward",
        distance_threshold: float | None = None,
    ) -> None:
        self.n_clusters, self.linkage = n_clusters, linkage
        self.distance_threshold = distance_threshold

    def fit(self, X: Any, y: object = None) -> Self:
        X = read_samples(self, X, fitting=True)
        if (self.n_clusters is None) == (self.distance_threshold is None):
            raise ValueError("Set one of n_clusters and distance_threshold, and the other to None.")
        if self.n_clusters is None:
            require_number(distance_threshold=self.distance_threshold, allow_zero=True)
        else:
            require_enough(X, n_clusters=self.n_clusters)
        tree = merge_tree(X, self.linkage)
        undone = int((tree.heights >= (self.distance_threshold or 0)).sum())
        self.n_clusters_ = self.n_clusters or 1 + undone
        self.children_, self.distances_ = tree
        self.labels_, self.n_leaves_ = cut_tree(tree, self.n_clusters_), len(X)
        return self
