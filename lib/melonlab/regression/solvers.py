"""Two ways down the logistic loss. Each goes on for as long as it is asked to."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg.lapack import dgelsy

from melonlab.arrays import Vector
from melonlab.regression.likelihood import LogisticLoss
from melonlab.regression.linear import EPSILON


def gradient_steps(loss: LogisticLoss, beta: Vector, rate: float) -> Iterator[Vector]:
    """Step against the gradient, again and again."""
    while True:
        beta = beta - rate * loss.gradient(beta)
        yield beta


def newton_steps(loss: LogisticLoss, beta: Vector) -> Iterator[Vector]:
    """Jump to the bottom of the local bowl, or part of the way if that would overshoot."""
    height = loss(beta)
    while True:
        step = newton_step(loss, beta)
        while (landing := loss(beta + step)) > height * (1 + 1e-12):  # allow for rounding
            step = step / 2
        beta, height = beta + step, landing
        yield beta


def newton_step(loss: LogisticLoss, beta: Vector) -> Vector:
    """Collinear columns make the Hessian singular, and least squares then takes the shortest step.

    This is `np.linalg.lstsq`, in a fraction of its time.
    """
    n, pivots = len(beta), np.zeros(len(beta), dtype=np.int32)
    return dgelsy(loss.hessian(beta), -loss.gradient(beta), pivots, n * EPSILON, 64 * (n + 1))[1]
