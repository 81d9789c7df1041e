"""KMedoids and Canopy, whose centres are samples."""

from collections import deque
from itertools import islice
from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.base import BaseEstimator, ClusterMixin

from melonlab.arrays import Labels, require_choice, require_count, require_number
from melonlab.clustering.canopy import canopy_steps
from melonlab.clustering.estimators.base import require_enough
from melonlab.clustering.kmeans import nearest_centre
from melonlab.clustering.kmedoids import METRICS, kmedoids_steps
from melonlab.estimator import read_samples


class KMedoids(ClusterMixin, BaseEstimator):
    """PAM, with at most `max_iter` swaps. `inertia_` is the sum of distances, not squared."""

    def __init__(
        self, n_clusters: int = 8, *, metric: str = "euclidean", max_iter: int = 300
    ) -> None:
        self.n_clusters, self.metric, self.max_iter = n_clusters, metric, max_iter

    def fit(self, X: Any, y: object = None) -> Self:
        X = read_samples(self, X, fitting=True)
        require_enough(X, n_clusters=self.n_clusters)
        require_count(max_iter=self.max_iter)
        require_choice("metric", self.metric, METRICS)
        steps = islice(kmedoids_steps(X, self.n_clusters, self.metric), self.max_iter + 1)
        self.n_iter_, last = deque(enumerate(steps, start=1), maxlen=1)[0]
        self.medoid_indices_, self.cluster_centers_ = np.array(last.medoids), X[last.medoids]
        self.labels_, self.inertia_ = last.labels, last.cost
        return self

    def predict(self, X: Any) -> Labels:
        X = read_samples(self, X, fitting=False)
        return cdist(X, self.cluster_centers_, METRICS[self.metric]).argmin(axis=1)


class Canopy(ClusterMixin, BaseEstimator):
    """Overlapping canopies, around centres taken in a random order.

    `canopies_` lists each canopy's rows. `labels_` picks one for each row: the nearest centre's.
    """

    def __init__(self, t1: float = 2.0, t2: float = 1.0, *, random_state: Any = None) -> None:
        self.t1, self.t2, self.random_state = t1, t2, random_state

    def fit(self, X: Any, y: object = None) -> Self:
        X = read_samples(self, X, fitting=True)
        require_number(t1=self.t1, t2=self.t2)
        if self.t1 < self.t2:
            raise ValueError(
                f"t1 is the loose radius, so it cannot be below t2: {self.t1} < {self.t2}."
            )
        order = np.random.default_rng(self.random_state).permutation(len(X))
        found = [(step.centre, step.members) for step in canopy_steps(X, self.t1, self.t2, order)]
        self.center_indices_ = np.array([centre for centre, _ in found])
        self.canopies_ = [members for _, members in found]
        self.cluster_centers_ = X[self.center_indices_]
        self.labels_ = nearest_centre(X, self.cluster_centers_)
        return self

    def predict(self, X: Any) -> Labels:
        return nearest_centre(read_samples(self, X, fitting=False), self.cluster_centers_)
