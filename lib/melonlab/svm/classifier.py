"""SVC: the support vector machine as a scikit-learn estimator."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning

from melonlab.arrays import (
    LARGEST,
    Labels,
    Matrix,
    Vector,
    require_choice,
    require_count,
    require_number,
)
from melonlab.estimator import read_classes, read_samples
from melonlab.svm.dual import Dual
from melonlab.svm.gram import Gram
from melonlab.svm.kernels import Kernel, checked_kernel
from melonlab.svm.solving import MAX_STEPS, solve
from melonlab.svm.voting import class_pairs, class_scores, count_votes


class SVC(ClassifierMixin, BaseEstimator):
    """A kernel SVM, one against one for several classes. `C=np.inf` asks for a hard margin.

    >>> model = SVC(kernel="linear").fit([[1, 1], [3, 3], [4, 3]], [-1, 1, 1])
    >>> model.coef_.round(6).tolist(), model.intercept_.round(6).tolist(), model.support_.tolist()
    ([[0.5, 0.5]], [-2.0], [0, 1])
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        cache_size: float = 200,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
    ) -> None:
        self.C, self.kernel = C, kernel
        self.degree, self.gamma, self.coef0 = degree, gamma, coef0
        self.tol, self.cache_size, self.max_iter = tol, cache_size, max_iter
        self.decision_function_shape = decision_function_shape

    def fit(self, X: Any, y: Any) -> Self:
        require_number(C=self.C, tol=self.tol, cache_size=self.cache_size)
        require_count(least=-1, max_iter=self.max_iter)
        require_choice("decision_function_shape", self.decision_function_shape, ["ovr", "ovo"])
        X = read_samples(self, X, fitting=True)
        classes, labels = read_classes(X, y)
        if len(classes) < 2:
            raise ValueError("y has only one class, and a boundary needs two.")
        kernel = self._kernel_for(X)
        # A shift changes only a linear machine's intercept; dot products far from 0 lose digits.
        origin = X.mean(axis=0) if kernel.name == "linear" else np.zeros(X.shape[1])
        # scikit-learn's positive class is the second of two, but the first of a pair among more.
        pairs = [(1, 0)] if len(classes) == 2 else class_pairs(len(classes))
        shifted = X - origin
        machines = [self._fit_pair(shifted, labels, pair, kernel) for pair in pairs]
        supports, betas, intercepts, steps, converged = zip(*machines)

        self.classes_, self.shape_fit_, self._kernel = classes, X.shape, kernel
        self.n_iter_, self.fit_status_ = np.array(steps), int(not all(converged))
        self._keep_support(X, labels, pairs, supports, betas)
        self.intercept_ = np.array(intercepts)
        if kernel.name == "linear":
            self._coef = self._betas.T @ (self.support_vectors_ - origin)
            self.intercept_ -= self._coef @ origin
        if self.fit_status_:
            message = f"SMO stopped after {max(steps):,} steps. Scale the features, or lower C."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    @property
    def coef_(self) -> Matrix:
        if self._kernel.name != "linear":
            raise AttributeError("coef_ exists only with the linear kernel.")
        return self._coef

    def decision_function(self, X: Any) -> Matrix:
        scores = self._pair_scores(X)
        if len(self.classes_) == 2:
            return scores[:, 0]
        by_pair = self.decision_function_shape == "ovo"
        return scores if by_pair else class_scores(scores, len(self.classes_))

    def predict(self, X: Any) -> NDArray[Any]:
        scores, k = self._pair_scores(X), len(self.classes_)
        return self.classes_[count_votes(-scores if k == 2 else scores, k).argmax(axis=1)]

    def _kernel_for(self, X: Matrix) -> Kernel:
        gamma = self.gamma
        if isinstance(gamma, str):
            require_choice("gamma, if not a number,", gamma, ["scale", "auto"])
            spread = X.var() if gamma == "scale" else 1
            gamma = 1 / (X.shape[1] * spread) if spread > 1 / LARGEST else 1
        kernel = checked_kernel(self.kernel, gamma, self.degree, self.coef0)
        if kernel.name == "sigmoid" and np.inf == self.C:
            raise ValueError(
                "The sigmoid kernel needs a finite C, or its dual may have no maximum."
            )
        with np.errstate(over="ignore"):
            if not np.abs(kernel.diagonal(X)).max() < LARGEST:
                raise ValueError("The kernel's values are too large. Scale the features.")
        return kernel

    def _fit_pair(
        self, X: Matrix, labels: Labels, pair: tuple[int, int], kernel: Kernel
    ) -> tuple[Labels, Vector, float, int, bool]:
        """The rows of the support vectors, their β, the intercept, and how the solver ended."""
        rows = ((labels == pair[0]) | (labels == pair[1])).nonzero()[0]
        y = np.where(labels[rows] == pair[0], 1.0, -1.0)
        dual = Dual(Gram(X.take(rows, axis=0), kernel, self.cache_size), y, float(self.C))
        outcome = solve(dual, self.tol, MAX_STEPS if self.max_iter == -1 else self.max_iter)
        support = dual.support
        return rows[support], dual.beta[support], dual.intercept, *outcome

    def _keep_support(
        self,
        X: Matrix,
        labels: Labels,
        pairs: list[tuple[int, int]],
        supports: tuple[Labels, ...],
        betas: tuple[Vector, ...],
    ) -> None:
        """Lay the support vectors out as scikit-learn does: by class, with a row for each rival."""
        used = np.bincount(np.concatenate(supports)).nonzero()[0]
        self.support_ = used[labels[used].argsort(kind="stable")]
        self.support_vectors_ = X[self.support_]
        self.n_support_ = np.bincount(labels[used], minlength=len(self.classes_))
        place = np.zeros(len(X), dtype=np.intp)
        place[self.support_] = np.arange(len(used))
        self._betas = np.zeros((len(used), len(pairs)))
        self.dual_coef_ = np.zeros((len(self.classes_) - 1, len(used)))
        for machine, (pair, rows, beta) in enumerate(zip(pairs, supports, betas)):
            own = labels[rows]
            rival = sum(pair) - own
            self._betas[place[rows], machine] = beta
            self.dual_coef_[rival - (rival > own), place[rows]] = beta

    def _pair_scores(self, X: Any) -> Matrix:
        X = read_samples(self, X, fitting=False)
        if self._kernel.name == "linear":
            return X @ self._coef.T + self.intercept_
        return self._kernel.weighted_sums(X, self.support_vectors_, self._betas) + self.intercept_
