"""Made-up samples of two classes, labelled −1 and +1."""

from functools import cache

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.datasets.toy import cloud

PATTERNS = ("moons", "rings", "XOR", "two clouds")
HOMES = np.array([(3.3, 2.6), (6.7, 4.4)])


def alternating(n: int) -> Vector:
    return np.resize([-1.0, 1.0], n)


def two_clouds(n: int, spread: float, seed: int) -> tuple[Matrix, Vector]:
    """Within 10 by 7."""
    X = np.random.default_rng(seed).normal(np.resize(HOMES, (n, 2)), spread)
    return X.clip(0.3, (9.7, 6.7)), alternating(n)


@cache
def pattern(name: str, n: int, noise: float, seed: int = 0) -> tuple[Matrix, Vector]:
    """Centred on the origin, and roughly within 2 of it."""
    rng, y = np.random.default_rng(seed), alternating(n)
    if name == "moons":
        X, groups = cloud("moons", n, seed)
        X, y = (X - (5, 3.5)) / 2.4, 2.0 * groups - 1
    elif name == "rings":
        angle = np.linspace(0, 2 * np.pi, n, endpoint=False)
        X = (1 + y[:, None] / 2) * np.column_stack([np.cos(angle), np.sin(angle)])
    elif name == "XOR":
        side = np.resize([1, 1, -1, -1], n)
        X = np.column_stack([side, side * y]) * rng.uniform(0.5, 1.4, (n, 2))
    else:
        X = np.outer(y, (0.6, 0.4)) + rng.normal(0, 0.4, (n, 2))
    return X + rng.normal(0, noise, (n, 2)), y
