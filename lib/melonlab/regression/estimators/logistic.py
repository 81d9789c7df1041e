"""LogisticRegression."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning

from melonlab.arrays import Matrix, require_choice, require_count, require_number
from melonlab.estimator import read_classes, read_samples
from melonlab.regression.logistic import SOLVERS, Run, class_shares, fit_logistic


class LogisticRegression(ClassifierMixin, BaseEstimator):
    """Logistic regression by "newton" or "gradient". `C=np.inf` switches the penalty off.

    With more than two classes, each is fitted against the rest.
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        solver: str = "newton",
        tol: float = 1e-4,
        max_iter: int = 100,
        fit_intercept: bool = True,
    ) -> None:
        self.C, self.solver, self.fit_intercept = C, solver, fit_intercept
        self.tol, self.max_iter = tol, max_iter

    def fit(self, X: Any, y: Any) -> Self:
        require_number(C=self.C)
        require_number(allow_zero=True, tol=self.tol)
        require_count(max_iter=self.max_iter)
        require_choice("solver", self.solver, SOLVERS)
        require_choice("fit_intercept", self.fit_intercept, (True, False))
        X = read_samples(self, X, fitting=True)
        self.classes_, labels = read_classes(X, y)
        count = len(self.classes_)
        if count < 2:
            raise ValueError(f"y holds only one class, {self.classes_[0]}; at least 2 are needed.")
        settings = self.C, self.solver, self.tol, self.max_iter, self.fit_intercept
        runs = []
        for positive in range(count) if count > 2 else [1]:
            runs.append(fit_logistic(X, labels == positive, *settings))
            self._report(runs[-1], self.classes_[positive])
        betas = np.array([run.beta for run in runs])
        self.intercept_, self.coef_ = betas[:, 0], betas[:, 1:]
        self.n_iter_ = np.array([max(run.steps for run in runs)])
        return self

    def decision_function(self, X: Any) -> Matrix:
        """The log-odds: (m,) of the second class, or (m, k) of each class against the rest."""
        scores = read_samples(self, X, fitting=False) @ self.coef_.T + self.intercept_
        return scores[:, 0] if scores.shape[1] == 1 else scores

    def predict_proba(self, X: Any) -> Matrix:
        return class_shares(self._scores(X))

    def predict(self, X: Any) -> NDArray[Any]:
        winners = self._scores(X).argmax(axis=1)
        return self.classes_[winners]

    def _scores(self, X: Any) -> Matrix:
        scores = self.decision_function(X)
        return np.column_stack([-scores, scores]) if scores.ndim == 1 else scores

    def _report(self, run: Run, name: object) -> None:
        if run.ending == "separable":
            message = (
                f"Class {name} is linearly separable from the rest, apart from any samples on the "
                "boundary, so larger weights always fit better and no best ones exist. "
                f"Stopped at step {run.steps}. Use a finite C."
            )
        elif run.ending == "out of steps":
            message = (
                f"The {self.solver} solver had not converged for class {name} at step "
                f"{run.steps}. Raise max_iter."
            )
        else:
            return
        warnings.warn(message, ConvergenceWarning, stacklevel=3)
