"""A made-up regression problem whose true curve is known, and polynomials fitted to it."""

import numpy as np
from numpy.polynomial.legendre import legvander

from melonlab.arrays import Matrix
from melonlab.figures.drawing import INK, Panel, Scene
from melonlab.figures.drawing.shapes import curve

DEGREES = np.arange(13)
SIZES = [15, 20, 30, 50, 100, 200]
GRID = np.linspace(-0.99, 0.99, 100)
TRUTH = np.sin(np.pi * GRID)


def training_sets(count: int, size: int, noise: float, seed: int) -> tuple[Matrix, Matrix]:
    """x and y (count, size). One x falls in each of `size` strips, so that no wide gap opens."""
    rng = np.random.default_rng([seed, size])
    x = 2 * (np.arange(size) + rng.random((count, size))) / size - 1
    return x, np.sin(np.pi * x) + noise * rng.normal(size=x.shape)


def fit_all(x: Matrix, y: Matrix) -> tuple[Matrix, Matrix]:
    """The fits' values on GRID (degrees, count, 100), and training errors (degrees, count)."""
    # The leading columns of one QR factorisation solve the problem for every lower degree too.
    q, r = np.linalg.qr(legvander(x, DEGREES[-1]))
    weights = y[:, None, :] @ q
    on_grid = np.cumsum(legvander(GRID, DEGREES[-1]) @ np.linalg.inv(r) * weights, axis=2)
    residuals = np.cumsum(q * weights, axis=2) - y[..., None]
    return on_grid.transpose(2, 0, 1), (residuals**2).mean(axis=1).T


def wave_panel(scene: Scene, title: str) -> Panel:
    panel = scene.panel((-1, 1), (-2.2, 2.2), (0, 0.52), title=title).axes("x", "y")
    panel.lines(curve(GRID, TRUTH), INK, dashed=True)
    return panel
