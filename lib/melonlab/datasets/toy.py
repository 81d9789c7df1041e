"""Made-up clouds of points in the plane, each built to show one thing."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Labels, Matrix, require_choice, require_count

Blob = tuple[float, float, float, float, float]  # centre x and y, spread in x and y, share


def _blobs(blobs: list[Blob], n: int, rng: Generator) -> tuple[Matrix, Labels]:
    table = np.array(blobs)
    ends = np.cumsum(table[:, 4]) / table[:, 4].sum()
    groups = np.searchsorted(ends, (np.arange(n) + 0.5) / n)
    return rng.normal(table[groups, :2], table[groups, 2:4]), groups


def _moons(n: int, rng: Generator) -> tuple[Matrix, Labels]:
    groups = np.arange(n) * 2 // n
    angle = np.linspace(0, 2 * np.pi, n)
    arcs = 2.8 * np.column_stack([np.cos(angle), np.sin(angle)])
    return arcs + np.array([[3.6, 2.9], [6.4, 4.1]])[groups] + rng.normal(0, 0.15, (n, 2)), groups


def _noise(n: int, rng: Generator) -> tuple[Matrix, Labels]:
    return rng.uniform((0.5, 0.5), (9.5, 6.5), (n, 2)), np.zeros(n, dtype=np.intp)


def _round(*blobs: tuple[float, float, float, float]) -> list[Blob]:
    return [(x, y, spread, spread, share) for x, y, spread, share in blobs]


CLOUDS: dict[str, Callable[[int, Generator], tuple[Matrix, Labels]]] = {
    "blobs": partial(_blobs, _round((2, 3.5, 0.6, 1), (7.2, 5.3, 0.5, 1), (7.8, 1.7, 0.5, 1))),
    "five blobs": partial(
        _blobs,
        _round(
            *[
                (x, y, 0.35, 1)
                for x, y in [(1.3, 1.5), (1.8, 5.5), (5, 3.5), (8.2, 5.6), (8.6, 1.4)]
            ]
        ),
    ),
    "moons": _moons,
    "stripes": partial(_blobs, [(5, 2.5, 1.9, 0.2, 1), (5, 4.5, 1.9, 0.2, 1)]),
    "unequal sizes": partial(_blobs, _round((3.8, 3.5, 1.2, 14), (8.3, 3.5, 0.25, 1))),
    "unequal densities": partial(
        _blobs, _round((1.5, 2.8, 0.17, 1), (1.5, 4.1, 0.17, 1), (6.3, 3.5, 1.25, 1))
    ),
    "outliers": partial(_blobs, _round((1, 1, 0.17, 50), (2.1, 1, 0.17, 50), (9, 5.3, 0.9, 1.5))),
    "noise": _noise,
}


def cloud(name: str, n: int = 150, seed: int = 0) -> tuple[Matrix, Labels]:
    """Points (n, 2), roughly within 10 by 7, and the group (n,) that each was drawn from."""
    require_choice("name", name, CLOUDS)
    require_count(n=n)
    return CLOUDS[name](n, np.random.default_rng(seed))
