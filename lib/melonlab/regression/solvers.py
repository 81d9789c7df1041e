"""Two ways down the logistic loss. Each goes on for as long as it is asked to."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg.lapack import dposv

from melonlab.arrays import Vector
from melonlab.regression.likelihood import LogisticLoss

SMALL = 32  # up to here SciPy's LAPACK is quicker to call; beyond, its threads fight NumPy's
ROUNDING = 1e-12
FLAT = 1e-10  # a curvature below this share of the greatest may be lost in rounding


def gradient_steps(loss: LogisticLoss, beta: Vector, rate: float) -> Iterator[Vector]:
    """Step against the gradient, again and again."""
    while True:
        beta = beta - rate * loss.gradient(beta)
        yield beta


def newton_steps(loss: LogisticLoss, beta: Vector) -> Iterator[Vector]:
    """Jump to the bottom of the local bowl, or less far if that would overshoot."""
    height = loss(beta)
    while True:
        step = newton_step(loss, beta)
        while (landing := loss(beta + step)) > height * (1 + ROUNDING):
            step = step / 2
        beta, height = beta + step, landing
        yield beta


def newton_step(loss: LogisticLoss, beta: Vector) -> Vector:
    hessian, downhill = loss.hessian(beta), -loss.gradient(beta)
    # With enough of a penalty on every weight, the loss curves up in every direction.
    curvatures = hessian.diagonal().tolist()
    if min([curvatures[0], *loss.penalty[1:].tolist()]) > FLAT * max(curvatures):
        if len(beta) <= SMALL:
            return dposv(hessian, downhill)[1]
        return np.asarray(np.linalg.solve(hessian, downhill), dtype=float)
    # Collinear columns may make the Hessian singular, and `lstsq` then takes the shortest step.
    return np.asarray(np.linalg.lstsq(hessian, downhill)[0], dtype=float)
