"""A hyperplane w·x + b = 0, judged on samples X (m, d) with labels y (m,) of −1 and +1."""

import numpy as np

from melonlab.arrays import Matrix, Vector


def plane_distances(X: Matrix, w: Vector, b: float) -> Vector:
    """Each sample's distance from the hyperplane, positive on the side that w points to.

    >>> plane_distances(np.array([[3, 4], [0, 0]]), np.array([3, 4]), -10).tolist()
    [3.0, -2.0]
    """
    return (X @ w + b) / np.linalg.norm(w)


def geometric_margin(X: Matrix, y: Vector, w: Vector, b: float) -> float:
    """The distance to the nearest sample; negative if any sample is on the wrong side."""
    return float((y * plane_distances(X, w, b)).min())


def hinge_loss(margins: Vector) -> Vector:
    """The slack that samples need, given their functional margins y f(x)."""
    return np.maximum(0, 1 - margins)


def primal_value(X: Matrix, y: Vector, w: Vector, b: float, C: float) -> float:
    """What the soft-margin machine minimises. C must be finite."""
    return float(w @ w / 2 + C * hinge_loss(y * (X @ w + b)).sum())
