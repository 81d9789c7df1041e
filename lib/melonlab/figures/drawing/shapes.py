"""Outlines to hand to `Panel.lines` and `Panel.areas`."""

import numpy as np
from numpy.typing import ArrayLike

from melonlab.arrays import Matrix

_ANGLES = np.linspace(0, 2 * np.pi, 73)
UNIT_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def curve(x: ArrayLike, y: ArrayLike) -> Matrix:
    """The points (x, y); either may be one number."""
    return np.stack(np.broadcast_arrays(x, y), axis=-1).astype(float)


def segments(starts: ArrayLike, ends: ArrayLike) -> Matrix:
    return np.stack(np.broadcast_arrays(starts, ends), axis=-2).astype(float)


def rectangles(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> Matrix:
    """Closed outlines, one for each set of edges."""
    x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
    return curve(np.stack([x0, x1, x1, x0, x0], axis=-1), np.stack([y0, y0, y1, y1, y0], axis=-1))


def circles(centres: ArrayLike, radius: float) -> Matrix:
    return np.asarray(centres)[..., None, :] + radius * UNIT_CIRCLE
