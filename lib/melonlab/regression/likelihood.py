"""The sigmoid, and the loss of logistic regression with its first and second derivatives."""

import numpy as np
from numpy.typing import ArrayLike

from melonlab.arrays import Matrix, Vector


def sigmoid(z: ArrayLike) -> Vector:
    """1 / (1 + exp(−z)), arranged so that no exponent is positive and nothing overflows.

    >>> sigmoid([-1000, 0, 1000]).tolist()
    [0.0, 0.5, 1.0]
    """
    z = np.asarray(z, dtype=float)
    return _sigmoid(z, _lesser_odds(z))


def log_sigmoid(z: Vector) -> Vector:
    """Exact even where the sigmoid itself rounds to 0 or 1."""
    return _log_sigmoid(z, _lesser_odds(z))


def _lesser_odds(z: Vector) -> Vector:
    """The odds of the less likely class, which are at most 1. They are the costly part."""
    return np.exp(-np.abs(z))


def _sigmoid(z: Vector, odds: Vector) -> Vector:
    return np.maximum(odds, z > 0) / (1 + odds)  # the numerator is 1 if z > 0, or else the odds


def _log_sigmoid(z: Vector, odds: Vector) -> Vector:
    return np.minimum(z, 0) - np.log1p(odds)


class LogisticLoss:
    """The mean negative log-likelihood of beta (d + 1,), plus sum(penalty * beta²) / 2.

    A (m, d + 1) is the design matrix, and y (m,) holds 0 and 1.
    """

    def __init__(self, A: Matrix, y: ArrayLike, penalty: Vector | float = 0.0) -> None:
        # With the rows of class 0 negated, one formula serves both classes.
        self.signed = A * (2.0 * np.asarray(y) - 1)[:, None]
        self.penalty = np.zeros(A.shape[1]) + penalty
        self._last: tuple[bytes, Vector, Vector] | None = None

    def __call__(self, beta: Vector) -> float:
        logs = _log_sigmoid(*self._at(beta))
        return float((self.penalty * beta).dot(beta) / 2 - logs.sum() / len(logs))

    def agreement(self, beta: Vector) -> Vector:
        """Each sample's log-odds of its own class: positive if it is classified rightly."""
        return self.signed.dot(beta)

    def gradient(self, beta: Vector) -> Vector:
        agreement, odds = self._at(beta)
        doubt = _sigmoid(-agreement, odds)  # the other class's probability
        return self.penalty * beta - doubt.dot(self.signed) / len(doubt)

    def hessian(self, beta: Vector) -> Matrix:
        _, odds = self._at(beta)
        variances = odds / (1 + odds) ** 2  # p (1 − p)
        hessian = (self.signed.T * variances).dot(self.signed) / len(odds)
        hessian.flat[:: len(hessian) + 1] += self.penalty  # along the diagonal
        return hessian

    def _at(self, beta: Vector) -> tuple[Vector, Vector]:
        """The agreement, and its lesser odds.

        Newton's method asks for the loss and both derivatives at one beta, so keep the last.
        """
        key = np.asarray(beta, dtype=float).tobytes()
        if self._last is None or self._last[0] != key:
            agreement = self.agreement(beta)
            self._last = key, agreement, _lesser_odds(agreement)
        return self._last[1:]

    def safe_rate(self) -> float:
        """A learning rate at which no step can raise the loss, since p(1 − p) is at most 1/4."""
        m, columns = self.signed.shape
        tall = self.signed if m > columns else self.signed.T  # the same eigenvalue, in less memory
        steepest = np.linalg.eigvalsh(tall.T @ tall)[-1] / (4 * m) + self.penalty.max()
        return float(1 / steepest) if steepest else 1.0
