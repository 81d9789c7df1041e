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
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


def log_sigmoid(z: Vector) -> Vector:
    """Exact even where the sigmoid itself rounds to 0 or 1."""
    return np.minimum(z, 0) - np.log1p(np.exp(-np.abs(z)))


class LogisticLoss:
    """The mean negative log-likelihood of beta (d + 1,), plus sum(penalty * beta²) / 2.

    A (m, d + 1) is the design matrix, and y (m,) holds 0 and 1.
    """

    def __init__(self, A: Matrix, y: ArrayLike, penalty: Vector | float = 0.0) -> None:
        # With the rows of class 0 negated, one formula serves both classes.
        self.signed = A * (2.0 * np.asarray(y) - 1)[:, None]
        self.penalty = np.zeros(A.shape[1]) + penalty

    def __call__(self, beta: Vector) -> float:
        logs = log_sigmoid(self.agreement(beta))
        return float((self.penalty * beta) @ beta / 2 - logs.sum() / len(logs))

    def agreement(self, beta: Vector) -> Vector:
        """Each sample's log-odds of its own class: positive if it is classified rightly."""
        return self.signed @ beta

    def gradient(self, beta: Vector) -> Vector:
        doubt = sigmoid(-self.agreement(beta))
        return self.penalty * beta - doubt @ self.signed / len(doubt)

    def hessian(self, beta: Vector) -> Matrix:
        odds = np.exp(-np.abs(self.agreement(beta)))  # of the less likely class
        variances = odds / (1 + odds) ** 2
        return (self.signed.T * variances) @ self.signed / len(odds) + np.diag(self.penalty)

    def safe_rate(self) -> float:
        """A learning rate at which no step can raise the loss, since p(1 − p) is at most 1/4."""
        m, columns = self.signed.shape
        tall = self.signed if m > columns else self.signed.T  # the same eigenvalue, in less memory
        steepest = np.linalg.eigvalsh(tall.T @ tall)[-1] / (4 * m) + self.penalty.max()
        return float(1 / steepest) if steepest else 1.0
