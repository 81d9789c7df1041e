"""Our main figures as one would write them with `interact` and matplotlib, or with bqplot.

They use the same library calls, and draw the same marks with the fewest artists that will do.
"""

import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import IntSlider, VBox, interact
from matplotlib.collections import LineCollection

from melonlab import clustering, datasets, svm
from melonlab.figures.concepts import melons
from melonlab.figures.concepts.hypothesis_space import EDGES, PLACES
from melonlab.figures.svm.margins import LABELS, POINTS

SIZE = (7.6, 4.2)


def kmeans_iterations() -> None:
    X, _ = datasets.cloud("blobs")

    def show(x: int = 0) -> None:
        centres = np.array([(1 + x / 10, 3), (6, 5), (8, 2)])
        steps = list(clustering.kmeans_steps(X, centres))
        _, (left, right) = plt.subplots(1, 2, figsize=SIZE, width_ratios=[2, 1])
        left.scatter(X[:, 0], X[:, 1], c=steps[0].labels, s=12)
        left.scatter(centres[:, 0], centres[:, 1], c=range(3), s=150, edgecolors="black")
        left.set(xlabel="feature 1", ylabel="feature 2")
        right.plot([clustering.squared_error(X, step.labels, step.centres) for step in steps])
        right.set(xlabel="step", ylabel="SSE")
        plt.show()

    interact(show, x=(0, 80))


def hypothesis_space() -> None:
    def show(melon: int = 0) -> None:
        known = {**melons.textbook_melons(), melons.MELONS[melon % 27]: True}
        alive = melons.survivors(known)
        _, axes = plt.subplots(figsize=SIZE)
        axes.add_collection(LineCollection(list(EDGES.values()), colors="grey", linewidths=0.3))
        for h, (x, y) in PLACES.items():
            axes.text(x, y, melons.words(h), size=7, ha="center", c="g" if h in alive else "grey")
        axes.set(xlim=(0, 760), ylim=(1, 0), title=f"With melon {melon}")
        axes.axis("off")
        plt.show()

    interact(show, melon=(0, 80))


def kmeans_stepper() -> VBox:
    """With bqplot, and every step computed beforehand."""
    import bqplot  # only the peers' environment has it

    X, _ = datasets.cloud("blobs")
    steps = list(clustering.kmeans_steps(X, X[:3]))
    scales = {"x": bqplot.LinearScale(), "y": bqplot.LinearScale()}
    points = bqplot.Scatter(x=X[:, 0], y=X[:, 1], scales=scales, default_size=20)
    centres = bqplot.Scatter(scales=scales, default_size=250, stroke="black")
    colours = np.array(["blue", "orange", "green"])

    def show(i: int) -> None:
        points.colors = colours[steps[i].labels].tolist()
        with centres.hold_sync():
            centres.x, centres.y = steps[i].centres.T

    show(0)
    slider = IntSlider(max=len(steps) - 1)
    slider.observe(lambda change: show(change["new"]), "value")
    axes = [bqplot.Axis(scale=scales["x"]), bqplot.Axis(scale=scales["y"], orientation="vertical")]
    return VBox([slider, bqplot.Figure(marks=[points, centres], axes=axes)])


def svm_margins() -> None:
    y, beta = LABELS, np.zeros(len(LABELS))
    grid = np.meshgrid([-1.5, 11.5], [0, 7])

    def show(x: int = 0) -> None:
        X = POINTS.copy()
        X[0, 0] -= x / 40
        dual = svm.Dual(svm.Gram(X), y, np.inf, start=beta)
        svm.solve(dual, tol=1e-6)
        beta[:] = dual.beta
        w = beta @ X
        values = np.stack(grid, axis=-1) @ w + dual.intercept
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
