"""LinearRegression and Ridge."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin

from melonlab.arrays import Vector, require_choice, require_number
from melonlab.estimator import read_samples, read_targets
from melonlab.regression.linear import least_squares


class LinearModel(RegressorMixin, BaseEstimator):
    fit_intercept: bool

    def predict(self, X: Any) -> Vector:
        return read_samples(self, X, fitting=False) @ self.coef_ + self.intercept_

    def _solve(self, X: Any, y: Any, alpha: float) -> int:
        """Set the weights, and return the rank."""
        require_choice("fit_intercept", self.fit_intercept, (True, False))
        X = read_samples(self, X, fitting=True)
        fit = least_squares(X, read_targets(X, y), alpha, self.fit_intercept)
        self.coef_, self.intercept_ = fit.weights, fit.bias
        return fit.rank


class LinearRegression(LinearModel):
    """Least squares. Collinear columns get the shortest of the equally good weights.

    >>> LinearRegression().fit([[0, 0], [1, 1], [2, 2]], [0, 1, 2]).coef_.round(6).tolist()
    [0.5, 0.5]
    """

    def __init__(self, *, fit_intercept: bool = True) -> None:
        self.fit_intercept = fit_intercept

    def fit(self, X: Any, y: Any) -> Self:
        self.rank_ = self._solve(X, y, alpha=0)
        return self


class Ridge(LinearModel):
    """Least squares plus `alpha` times the squared weights. The intercept is not penalised."""

    def __init__(self, alpha: float = 1.0, *, fit_intercept: bool = True) -> None:
        self.alpha, self.fit_intercept = alpha, fit_intercept

    def fit(self, X: Any, y: Any) -> Self:
        require_number(allow_zero=True, alpha=self.alpha)
        if np.isinf(self.alpha):
            raise ValueError("alpha must be finite.")
        self._solve(X, y, self.alpha)
        return self
