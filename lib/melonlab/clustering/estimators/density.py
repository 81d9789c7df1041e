"""DBSCAN, which follows the density, and GaussianMixture, which models it."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.random import Generator
from sklearn.base import BaseEstimator, ClusterMixin, DensityMixin
from sklearn.exceptions import ConvergenceWarning

from melonlab.arrays import Labels, Matrix, Vector, require_count, require_number
from melonlab.clustering.dbscan import NOISE, Neighbourhoods, dbscan_steps
from melonlab.clustering.estimators.base import as_shape, require_enough, scaled_tolerance
from melonlab.clustering.kmeans import run_kmeans
from melonlab.clustering.mixture import Mixture, Step, em_steps, expectation, maximisation
from melonlab.clustering.seeding import plus_plus_centres
from melonlab.estimator import read_samples


class DBSCAN(ClusterMixin, BaseEstimator):
    """`min_samples` counts the sample itself. Noise is labelled −1."""

    def __init__(self, eps: float = 0.5, *, min_samples: int = 5) -> None:
        self.eps, self.min_samples = eps, min_samples

    def fit(self, X: Any, y: object = None) -> Self:
        X = read_samples(self, X, fitting=True)
        require_number(eps=self.eps)
        require_count(min_samples=self.min_samples)
        neighbourhoods = Neighbourhoods(X, self.eps)
        core = neighbourhoods.sizes >= self.min_samples
        self.labels_ = np.full(len(X), NOISE)
        for cluster, samples in dbscan_steps(neighbourhoods, core):
            self.labels_[samples] = cluster
        self.core_sample_indices_, self.components_ = core.nonzero()[0], X.compress(core, axis=0)
        return self


class GaussianMixture(DensityMixin, BaseEstimator):
    """EM with full covariances. What the `_init` arguments leave open starts from K-Means."""

    def __init__(
        self,
        n_components: int = 1,
        *,
        tol: float = 1e-3,
        reg_covar: float = 1e-6,
        max_iter: int = 100,
        n_init: int = 1,
        weights_init: Any = None,
        means_init: Any = None,
        precisions_init: Any = None,
        random_state: Any = None,
    ) -> None:
        self.n_components, self.tol, self.reg_covar = n_components, tol, reg_covar
        self.max_iter, self.n_init, self.random_state = max_iter, n_init, random_state
        self.weights_init, self.means_init = weights_init, means_init
        self.precisions_init = precisions_init

    def fit(self, X: Any, y: object = None) -> Self:
        X = read_samples(self, X, fitting=True)
        require_enough(X, n_components=self.n_components)
        require_count(max_iter=self.max_iter, n_init=self.n_init)
        require_number(tol=self.tol, reg_covar=self.reg_covar, allow_zero=True)
        rng = np.random.default_rng(self.random_state)
        runs = (self._run(X, rng) for _ in range(self.n_init))
        last, self.converged_ = max(runs, key=lambda run: run[0].log_likelihood)
        self.weights_, self.means_, self.covariances_ = last.mixture
        self.n_iter_, self.lower_bound_ = last.round, last.log_likelihood
        if not self.converged_:
            message = f"EM had not converged after max_iter={self.max_iter} rounds."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    def fit_predict(self, X: Any, y: object = None) -> Labels:
        return self.fit(X).predict(X)

    def predict(self, X: Any) -> Labels:
        return self.predict_proba(X).argmax(axis=1)

    def predict_proba(self, X: Any) -> Matrix:
        return self._expectation(X)[0]

    def score_samples(self, X: Any) -> Vector:
        """The log of the density at each sample."""
        return self._expectation(X)[1]

    def score(self, X: Any, y: object = None) -> float:
        return float(self.score_samples(X).mean())

    def bic(self, X: Any) -> float:
        """The Bayesian information criterion. Lower is better."""
        log_densities = self.score_samples(X)
        k, d = self.means_.shape
        parameters = k - 1 + k * d + k * d * (d + 1) // 2
        return float(parameters * np.log(len(log_densities)) - 2 * log_densities.sum())

    def _expectation(self, X: Any) -> tuple[Matrix, Vector]:
        X = read_samples(self, X, fitting=False)
        return expectation(X, Mixture(self.weights_, self.means_, self.covariances_))

    def _run(self, X: Matrix, rng: Generator) -> tuple[Step, bool]:
        history = [-np.inf]
        for step in em_steps(X, self._start(X, rng), self.max_iter, self.tol, self.reg_covar):
            if step.kind == "M":
                history.append(step.log_likelihood)
        return step, abs(history[-1] - history[-2]) < self.tol

    def _start(self, X: Matrix, rng: Generator) -> Mixture:
        k, d = self.n_components, X.shape[1]
        given: dict[str, Any] = {}
        if self.weights_init is not None:
            given["weights"] = weights = as_shape(self.weights_init, "weights_init", (k,))
            if weights.min() <= 0 or not np.isclose(weights.sum(), 1):
                raise ValueError("weights_init must be positive, and add up to 1.")
        if self.means_init is not None:
            given["means"] = as_shape(self.means_init, "means_init", (k, d))
        if self.precisions_init is not None:
            precisions = as_shape(self.precisions_init, "precisions_init", (k, d, d))
            if (
                not np.allclose(precisions, precisions.mT)
                or np.linalg.eigvalsh(precisions).min() <= 0
            ):
                raise ValueError("precisions_init must be symmetric and positive definite.")
            given["covariances"] = np.linalg.inv(precisions)
        labels = run_kmeans(X, plus_plus_centres(X, k, rng), tol=scaled_tolerance(X, 1e-4)).labels
        return maximisation(X, np.eye(k)[labels], self.reg_covar)._replace(**given)
