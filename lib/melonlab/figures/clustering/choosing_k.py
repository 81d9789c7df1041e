"""K-Means for each k, judged by every internal index."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from melonlab.arrays import Labels, Matrix, Vector
from melonlab.clustering import internal
from melonlab.clustering.external import adjusted_rand_score
from melonlab.clustering.kmeans import cluster_means, run_kmeans, squared_error
from melonlab.clustering.seeding import plus_plus_centres
from melonlab.figures.clustering.plane import plane
from melonlab.figures.drawing import (
    BLUE,
    GREEN,
    INK,
    ORANGE,
    Choice,
    Figure,
    Marker,
    Scene,
    Slider,
    group,
)
from melonlab.figures.drawing.shapes import curve, rectangles

KS = range(2, 9)
BEST, CHOSEN = Marker(ORANGE, "star", 5), Marker(INK, size=8, hollow=True)


def sse(X: Matrix, labels: Labels) -> float:
    return squared_error(X, labels, cluster_means(X, labels, X[: labels.max() + 1]))


# Each index, and whether higher is better.
INDICES: dict[str, tuple[Callable[[Matrix, Labels], float], bool]] = {
    "SSE": (sse, False),
    "compactness": (internal.compactness, False),
    "separation": (internal.separation, True),
    "Davies–Bouldin": (internal.davies_bouldin_score, False),
    "Dunn": (internal.dunn_score, True),
    "silhouette": (internal.silhouette_score, True),
}


@dataclass(frozen=True)
class State:
    data: str = "five blobs"
    k: int = 5


@cache
def clustered(name: str, k: int) -> Labels:
    X, rng = plane(name).X, np.random.default_rng(0)
    runs = (run_kmeans(X, plus_plus_centres(X, k, rng)).labels for _ in range(4))
    return min(runs, key=lambda labels: sse(X, labels))


@cache
def scores(name: str, index: str) -> tuple[Vector, list[float]]:
    """The index for each k, and for the true groups if there are any."""
    (X, truth, *_), (measure, _) = plane(name), INDICES[index]
    return np.array([measure(X, clustered(name, k)) for k in KS]), [
        measure(X, truth)
    ] if truth.any() else []


def draw(state: State) -> Scene:
    data, labels = plane(state.data), clustered(state.data, state.k)
    scene = Scene("A clustering and its silhouette plot, beside six indices drawn against k.", 430)
    data.panel(scene, (0, 0.37), down=(0, 0.5), title=f"K-Means with k = {state.k}").groups(
        data.X, labels, size=3
    )

    values = internal.silhouette_samples(data.X, labels)
    plot = scene.panel((-0.2, 1), (len(values), 0), (0, 0.37), (0.5, 1), "Silhouette of each point")
    plot.axes("silhouette", "points, by cluster", yticks=[])
    order = np.lexsort((-values, labels))
    for j in range(state.k):
        rows = np.flatnonzero(labels[order] == j)
        plot.areas(rectangles(0, rows, values[order[rows]], rows + 1), group(j).colour, 0.8)

    for i, (index, (_, higher)) in enumerate(INDICES.items()):
        row, column = divmod(i, 3)
        by_k, of_truth = scores(state.data, index)
        top = max(*by_k, *of_truth)
        panel = scene.panel(
            (1.5, 8.5),
            (-0.1 * top, 1.2 * top),
            (0.37 + 0.21 * column, 0.58 + 0.21 * column),
            (row / 2, (row + 1) / 2),
            f"{index} {'↑' if higher else '↓'}",
        ).axes("k", "", xticks=[(k, str(k)) for k in KS])
        points = curve(KS, by_k)
        panel.lines([curve([1.5, 8.5], value) for value in of_truth], GREEN, dashed=True)
        panel.lines(points, BLUE)
        panel.points(points[by_k.argmax() if higher else by_k.argmin()], BEST)
        panel.points(points[KS.index(state.k)], CHOSEN)
    scene.legend(
        {
            "your k": replace(CHOSEN, size=6),
            "best value (↑ higher is better, ↓ lower is)": BEST,
            "score of the true groups": Marker(GREEN, "dashes"),
        }
    )
    scene.caption = f"Mean silhouette {values.mean():.2f}. " + (
        f"Agreement with the {data.truth.max() + 1} true groups (adjusted Rand index): "
        f"{adjusted_rand_score(data.truth, labels):.2f}."
        if data.truth.any()
        else "These points are uniform noise: there are no true groups to find."
    )
    return scene


def choosing_k(data: str = "five blobs", k: int = 5) -> Figure[State]:
    """See which k each index prefers, and whether it is right."""
    controls = [
        Slider("k", "clusters k", KS[0], KS[-1]),
        Choice("data", "data", ["five blobs", "blobs", "moons", "noise"]),
    ]
    return Figure(State(data, k), draw, controls)
