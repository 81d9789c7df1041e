"""Fit a logistic regression: scale the columns, run a solver, and know when to stop it."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from melonlab.arrays import Mask, Matrix, Vector
from melonlab.regression.likelihood import LogisticLoss, log_sigmoid
from melonlab.regression.linear import centre
from melonlab.regression.solvers import gradient_steps, newton_steps

Ending = Literal["converged", "separable", "out of steps"]

SOLVERS = ("newton", "gradient")
NEWTON_PATIENCE = 100


class Run(NamedTuple):
    beta: Vector  # the intercept, and then the weights
    steps: int
    ending: Ending


def fit_logistic(
    X: Matrix,
    y: Mask,
    C: float = 1.0,
    solver: str = "newton",
    tol: float = 1e-4,
    max_iter: int = 100,
    intercept: bool = True,
) -> Run:
    """Minimise the summed loss plus |w|² / 2C, for X (m, d) and two classes y (m,)."""
    m, d = X.shape
    A = np.empty((m, d + 1), order="F")
    A[:, 0], A[:, 1:] = intercept, X
    means = centre(A[:, 1:]) if intercept else np.zeros(d)
    # Give each weight the same curvature at the start. The penalty is rescaled to match, so this
    # changes the path and not the answer.
    penalty = np.array([0, *[1 / (C * m)] * d])
    scales = np.sqrt(np.einsum("ij,ij->j", A, A) / m + 4 * penalty)
    scales[scales == 0] = 1
    A /= scales
    loss, start = LogisticLoss(A, y, penalty / scales / scales), np.zeros(d + 1)

    if solver == "newton":
        run = descend(loss, newton_steps(loss, start), tol, max_iter)
    else:
        run = descend(loss, gradient_steps(loss, start, loss.safe_rate()), tol, max_iter)
        # Gradient descent may be too slow to expose a separation, so ask Newton's method.
        if np.isinf(C) and run.ending != "separable":
            probe = descend(loss, newton_steps(loss, start), 1e-4, NEWTON_PATIENCE)
            run = run._replace(ending="separable") if probe.ending == "separable" else run
    beta = run.beta / scales
    beta[0] -= means @ beta[1:]
    return run._replace(beta=beta)


def descend(loss: LogisticLoss, path: Iterator[Vector], tol: float, max_iter: int) -> Run:
    """Follow a path from 0 until nothing moves by more than tol, or no minimum can exist."""
    previous, penalised = np.zeros_like(loss.penalty), loss.penalty.any()
    for count, beta in enumerate(islice(path, max_iter), start=1):
        step, previous = beta - previous, beta
        if np.abs(step).max() <= tol:
            return Run(beta, count, "converged")
        if not penalised and separates(loss, beta, step):
            return Run(beta, count, "separable")
    return Run(previous, max_iter, "out of steps")


def separates(loss: LogisticLoss, beta: Vector, step: Vector) -> bool:
    """Is every sample on its own side, or does the step help some samples and harm none?

    The second is a separation with samples on the boundary, as when all the members of one
    category belong to one class.
    """
    gains = loss.agreement(step)
    return bool(loss.agreement(beta).min() > 0 or abs(gains.min()) < 1e-10 * gains.max())


def class_shares(scores: Matrix) -> Matrix:
    """Each class's probability against the rest, from log-odds (m, k), rescaled to sum to 1."""
    logs = log_sigmoid(scores)
    shares = np.exp(logs - logs.max(axis=1, keepdims=True))
    return shares / shares.sum(axis=1, keepdims=True)
