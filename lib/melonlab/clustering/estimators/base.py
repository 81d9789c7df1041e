"""What the estimators with a centre for each cluster share."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import cdist
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    ClusterMixin,
    TransformerMixin,
)

from melonlab.arrays import (
    Labels,
    Matrix,
    as_numbers,
    refuse_ragged,
    require_choice,
    require_count,
    require_number,
)
from melonlab.clustering.kmeans import Step, nearest_centre, squared_error
from melonlab.clustering.seeding import SEEDINGS
from melonlab.estimator import read_samples


def require_enough(X: Matrix, **counts: Any) -> None:
    require_count(1, **counts)
    for name, count in counts.items():
        if count > len(X):
            raise ValueError(f"Too few samples: n_samples={len(X)} is less than {name}={count}.")


def as_shape(values: Any, name: str, shape: tuple[int, ...]) -> Matrix:
    refuse_ragged(values, name)
    if np.shape(values) != shape:
        raise ValueError(f"{name} must have shape {shape}, but it has shape {np.shape(values)}.")
    return as_numbers(values, name, ndim=len(shape))


def lowest_error(X: Matrix, attempt: Callable[[], Step], tries: int) -> Step:
    if tries == 1:
        return attempt()
    results = (attempt() for _ in range(tries))
    return min(results, key=lambda step: squared_error(X, step.labels, step.centres))


class MeansEstimator(
    ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator
):
    """The K-Means family."""

    n_clusters: int
    init: Any
    n_init: Any
    max_iter: int
    random_state: Any

    def predict(self, X: Any) -> Labels:
        return self._assign(read_samples(self, X, fitting=False))

    def transform(self, X: Any) -> Matrix:
        """The distance from each sample to each centre."""
        return cdist(read_samples(self, X, fitting=False), self.cluster_centers_)

    def score(self, X: Any, y: object = None) -> float:
        """Minus the sum of the squared distances to the nearest centres."""
        X = read_samples(self, X, fitting=False)
        return -squared_error(X, nearest_centre(X, self.cluster_centers_), self.cluster_centers_)

    def _assign(self, X: Matrix) -> Labels:
        return nearest_centre(X, self.cluster_centers_)

    def _begin(self, X: Any) -> tuple[Matrix, Generator]:
        X = read_samples(self, X, fitting=True)
        require_enough(X, n_clusters=self.n_clusters)
        require_count(max_iter=self.max_iter)
        return X, np.random.default_rng(self.random_state)

    def _seeds(self, X: Matrix, k: int, rng: Generator) -> Matrix:
        if isinstance(self.init, str):
            require_choice("init", self.init, SEEDINGS)
            return SEEDINGS[self.init](X, k, rng)
        return as_shape(self.init, "init", (k, X.shape[1]))

    def _tries(self, when_random: int) -> int:
        if self.n_init != "auto":
            require_count(n_init=self.n_init)
        if not isinstance(self.init, str):
            return 1
        if self.n_init == "auto":
            return when_random if self.init == "random" else 1
        return self.n_init

    def _keep(self, X: Matrix, labels: Labels, centres: Matrix) -> None:
        self.labels_, self.cluster_centers_ = labels, centres
        self.inertia_ = squared_error(X, labels, centres)
        self._n_features_out = len(centres)


def scaled_tolerance(X: Matrix, tol: float) -> float:
    """As in scikit-learn, tol is relative to the mean variance of the features."""
    require_number(tol=tol, allow_zero=True)
    offsets = (X - X.sum(axis=0) / len(X)).ravel()
    return tol * float(offsets @ offsets) / X.size
