"""KMeans and MiniBatchKMeans."""

from itertools import islice
from typing import Any, Self

from melonlab.arrays import require_count
from melonlab.clustering.estimators.base import MeansEstimator, lowest_error, scaled_tolerance
from melonlab.clustering.kmeans import Step, nearest_centre, run_kmeans
from melonlab.clustering.minibatch import minibatch_steps, until_no_gain
from melonlab.clustering.seeding import random_centres


class KMeans(MeansEstimator):
    """Lloyd's algorithm. `init` is "k-means++", "random" or an array of centres.

    >>> KMeans(2, init=[[1], [2]]).fit([[1], [2], [4], [5]]).cluster_centers_.tolist()
    [[1.5], [4.5]]
    """

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        init: Any = "k-means++",
        n_init: int | str = "auto",
        max_iter: int = 300,
        tol: float = 1e-4,
        random_state: Any = None,
    ) -> None:
        self.n_clusters, self.init, self.n_init = n_clusters, init, n_init
        self.max_iter, self.tol, self.random_state = max_iter, tol, random_state

    def fit(self, X: Any, y: object = None) -> Self:
        X, rng = self._begin(X)
        tol = scaled_tolerance(X, self.tol)

        def attempt() -> Step:
            return run_kmeans(X, self._seeds(X, self.n_clusters, rng), self.max_iter, tol)

        _, self.n_iter_, labels, centres = lowest_error(X, attempt, self._tries(when_random=10))
        self._keep(X, labels, centres)
        return self


class MiniBatchKMeans(MeansEstimator):
    """K-Means on random batches. `max_iter` counts passes' worth of samples."""

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        init: Any = "k-means++",
        max_iter: int = 100,
        batch_size: int = 1024,
        max_no_improvement: int | None = 10,
        n_init: int | str = "auto",
        random_state: Any = None,
    ) -> None:
        self.n_clusters, self.init, self.n_init = n_clusters, init, n_init
        self.max_iter, self.batch_size = max_iter, batch_size
        self.max_no_improvement, self.random_state = max_no_improvement, random_state

    def fit(self, X: Any, y: object = None) -> Self:
        X, rng = self._begin(X)
        require_count(batch_size=self.batch_size)
        size = min(self.batch_size, len(X))
        trial = random_centres(X, min(len(X), 3 * max(size, self.n_clusters)), rng)

        def attempt() -> Step:
            centres = self._seeds(trial, self.n_clusters, rng)
            return Step("assign", 0, nearest_centre(trial, centres), centres)

        centres = lowest_error(trial, attempt, self._tries(when_random=3)).centres
        batches = minibatch_steps(X, centres, size, rng)
        if self.max_no_improvement is not None:
            require_count(max_no_improvement=self.max_no_improvement)
            batches = until_no_gain(batches, self.max_no_improvement, min(1, 2 * size / len(X)))
        self.n_steps_ = 0
        for batch in islice(batches, self.max_iter * len(X) // size):
            centres = batch.centres
            self.n_steps_ += 1
        self.n_iter_ = -(-self.n_steps_ * size // len(X))
        self._keep(X, nearest_centre(X, centres), centres)
        return self
