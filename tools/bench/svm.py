"""SVC's speed as a multiple of scikit-learn's"""

from functools import partial
from statistics import geometric_mean

import matplotlib.pyplot as plt
import numpy as np
import sklearn.svm
from ipywidgets import interact
from sklearn.datasets import make_classification
from sklearn.preprocessing import scale

from melonlab import svm
from melonlab.figures.svm.margins import LABELS, POINTS
from tools.bench.library import race
from tools.bench.peers import SIZE

SHAPES = {"small": (200, 2), "large": (4_000, 10)}
SEPARATIONS = (2.0, 0.7)  # classes nearly apart, and classes that overlap much


def ratios(kernel: str, rows: int, columns: int, separation: float) -> tuple[float, float]:
    """For `fit`, and for `predict`."""
    X, y = make_classification(rows, columns, n_redundant=0, class_sep=separation, random_state=0)
    X, models = scale(X), (svm.SVC(kernel=kernel), sklearn.svm.SVC(kernel=kernel))
    fit = race(*(partial(model.fit, X, y) for model in models))
    return fit, race(*(partial(model.predict, X) for model in models))


def main() -> None:
    print("| kernel | fit, small | predict, small | fit, large | predict, large |")
    print("|---|---|---|---|---|")
    rows = []
    for kernel in ("linear", "poly", "rbf", "sigmoid"):
        row: list[float] = []
        for shape in SHAPES.values():
            row += map(geometric_mean, zip(*(ratios(kernel, *shape, s) for s in SEPARATIONS)))
        rows.append(row)
        print(f"| `{kernel}` | {' | '.join(f'{ratio:.2f}' for ratio in row)} |", flush=True)
    means = " | ".join(f"**{geometric_mean(column):.2f}**" for column in zip(*rows))
    print(f"| **geometric mean** | {means} |")


def svm_margins() -> None:
    """The margins figure as one would write it with `interact` and matplotlib."""
    y, beta = LABELS, np.zeros(len(LABELS))
    grid = np.meshgrid([-1.5, 11.5], [0, 7])

    def show(x: int = 0) -> None:
        X = POINTS.copy()
        X[0, 0] -= x / 40
        dual = svm.Dual(svm.Gram(X), y, np.inf, start=beta)
        svm.solve(dual, tol=1e-6)
        beta[:] = dual.beta
        w = beta @ X
        values = np.stack(grid, axis=-1) @ w + dual.bias
        _, axes = plt.subplots(figsize=SIZE)
        axes.contourf(*grid, values, [-1e9, -1, 1, 1e9], colors=["C0", "w", "C1"], alpha=0.15)
        axes.contour(*grid, values, [-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
        axes.scatter(*X[y < 0].T, label="class −1")
        axes.scatter(*X[y > 0].T, marker="^", label="class +1")
        rings = X[dual.support]
        axes.scatter(rings[:, 0], rings[:, 1], s=200, fc="none", ec="k", label="support vector")
        title = f"The street is {2 / np.linalg.norm(w):.2f} wide"
        axes.set(xlabel="feature 1", ylabel="feature 2", title=title, aspect="equal")
        axes.legend(loc="upper left")
        plt.show()

    interact(show, x=(0, 80))
