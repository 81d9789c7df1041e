"""A short cut for SMO: move all the free multipliers at once.

With a large C the dual has long, nearly flat ridges, along which pairs zigzag for millions of
steps. A Newton step follows such a ridge to its top, or to the edge of the box.
"""

import numpy as np
from scipy.linalg.lapack import dposv

from melonlab.arrays import Matrix, Vector
from melonlab.svm.dual import Dual

RIDGE = 1e-12  # keeps the equations solvable when there are more free samples than dimensions


def settle_free(dual: Dual) -> None:
    """Maximise over the free multipliers, fixing each one that reaches a limit on the way."""
    free = dual.free
    K, residuals = dual.gram.among(free), dual.residuals[free]
    changes, moving = np.zeros(len(free)), np.arange(len(free))
    up, down = dual.high[free] - dual.beta[free], dual.low[free] - dual.beta[free]
    while len(moving) > 1:
        direction = np.zeros(len(free))
        direction[moving] = newton_direction(K[moving][:, moving], residuals[moving])
        if not residuals @ direction > 0:
            break
        edges = np.where(direction > 0, up, down)
        reach = np.full(len(free), np.inf)
        np.divide(edges - changes, direction, out=reach, where=direction != 0)
        first = reach.argmin()
        step = min(1, reach[first]) * direction
        changes += step
        if reach[first] > 1:
            break
        residuals -= K @ step
        changes[first], moving = edges[first], moving[moving != first]
    for k, change in zip(free.tolist(), changes.tolist()):
        dual.move(k, change)


def newton_direction(K: Matrix, residuals: Vector) -> Vector:
    """The change in β, adding up to 0, that makes all the residuals equal.

    It is zero if K is not positive semi-definite, for then there may be no top to aim at.
    """
    # Let the last multiplier make up for the changes in the others.
    curvatures = K[:-1, :-1] - K[:-1, -1:] - K[-1:, :-1] + K[-1, -1]
    curvatures.flat[:: len(K)] += RIDGE * np.abs(K.diagonal()).max()
    _, changes, failed = dposv(curvatures, residuals[:-1] - residuals[-1])
    return np.zeros(len(K)) if failed else np.append(changes, -changes.sum())
