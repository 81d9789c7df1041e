"""Two ways to add centres one at a time: k-means++ draws them, and bisecting splits them off."""

from dataclasses import dataclass, replace

import numpy as np

from melonlab.clustering.bisecting import bisecting_steps
from melonlab.clustering.kmeans import run_kmeans, squared_error
from melonlab.clustering.seeding import plus_plus_steps, random_centres
from melonlab.figures.clustering.plane import CENTRE, draw_centres, plane, reseed
from melonlab.figures.drawing import GREY, Choice, Figure, Marker, Scene, Slider, Steps

CHANCE = Marker(GREY, opacity=0.7)


@dataclass(frozen=True)
class State:
    data: str = "five blobs"
    k: int = 5
    seed: int = 3


def draw(state: State) -> Steps:
    data, rng = plane(state.data), np.random.default_rng(state.seed)
    X = data.X
    picks = list(plus_plus_steps(X, state.k, rng))
    splitting = np.random.default_rng(state.seed)
    stages = list(
        bisecting_steps(
            X, state.k, lambda rows: run_kmeans(rows, random_centres(rows, 2, splitting))
        )
    )

    def scene(i: int) -> Scene:
        scene = Scene(
            "k-means++ drawing centres, beside bisecting K-Means splitting clusters.", 300
        )
        left = data.panel(scene, (0, 0.5), title="k-means++")
        chances = picks[i].errors / picks[i].errors.sum()
        radii = np.round(2 * (45 * np.sqrt(chances)).clip(min=1)) / 2  # area goes with chance
        for radius in np.unique(radii):
            left.points(X[radii == radius], replace(CHANCE, size=radius))
        draw_centres(left, X[[pick.sample for pick in picks[: i + 1]]])

        right = data.panel(scene, (0.5, 1), title="Bisecting")
        labels, centres, _ = stages[i]
        right.groups(X, labels, size=3)
        draw_centres(right, centres)
        scene.legend(
            {"centre": CENTRE, "left: a dot's area is its chance of being drawn next": CHANCE}
        )
        scene.caption = (
            f"With {i + 1} of {state.k} centres: k-means++ gives the likeliest point a "
            f"{chances.max():.1%} chance of being next, against {1 / len(X):.1%} for a plain "
            "random "
            f"draw. Bisecting has reached SSE = {squared_error(X, labels, centres):.4g}."
        )
        return scene

    return Steps(state.k, scene)


def seeding() -> Figure[State]:
    """Step through k-means++ and bisecting K-Means, one centre at a time."""
    controls = [
        Choice("data", "data", ["five blobs", "blobs", "outliers", "noise"]),
        Slider("k", "clusters k", 2, 8),
    ]
    return Figure(State(), draw, controls, [reseed("Draw again")])
