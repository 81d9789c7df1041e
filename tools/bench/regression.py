"""Regression's fitting speed as a multiple of scikit-learn's"""

from functools import partial
from statistics import geometric_mean

import numpy as np
from sklearn import linear_model

from melonlab import regression
from tools.bench.library import race

SHAPES = [(200, 2), (200, 10), (20_000, 10)]


def speed(name: str, shape: tuple[int, int], mixing: float) -> float:
    """`mixing` says how strongly the columns are correlated."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=shape) + mixing * rng.normal(size=(shape[0], 1))
    y = X @ rng.normal(0, 0.5, shape[1]) + rng.logistic(size=len(X))
    target = (y > 0).astype(int) if name == "LogisticRegression" else y
    models = (getattr(module, name)() for module in (regression, linear_model))
    return race(*(partial(model.fit, X, target) for model in models))


def main() -> None:
    print("| |", " | ".join(f"{m:,} × {d}" for m, d in SHAPES), "|\n|---|---|---|---|")
    rows = []
    for name in ("LinearRegression", "Ridge", "LogisticRegression"):
        rows.append([geometric_mean(speed(name, s, mix) for mix in (0, 2)) for s in SHAPES])
        print(f"| `{name}` |", " | ".join(f"{ratio:.2f}" for ratio in rows[-1]), "|", flush=True)
    means = (f"**{geometric_mean(column):.2f}**" for column in zip(*rows))
    print("| **geometric mean** |", " | ".join(means), "|")
