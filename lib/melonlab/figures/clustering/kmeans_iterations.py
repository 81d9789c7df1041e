"""K-Means, half a round at a time, from centres that the reader can place."""

from dataclasses import dataclass, replace

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.clustering.kmeans import Step, kmeans_steps, squared_error
from melonlab.clustering.seeding import SEEDINGS
from melonlab.datasets import CLOUDS
from melonlab.figures.clustering import plane as planes
from melonlab.figures.clustering.plane import CENTRE, LEFT, MELONS, UNASSIGNED, plane
from melonlab.figures.drawing import (
    GREY,
    INK,
    Choice,
    Figure,
    Marker,
    Scene,
    Slider,
    Steps,
    counted,
    group,
)


@dataclass(frozen=True)
class State:
    data: str = "blobs"
    k: int = 3
    start: str = "random"
    seed: int = 2
    centres: Matrix | None = None  # where the reader has put them
    turn: int = 0  # the centre that the next click places


def first_centres(state: State, X: Matrix) -> Matrix:
    if state.centres is not None:
        return state.centres
    rng = np.random.default_rng(state.seed)
    if state.start == "crowded":  # all but one among the leftmost third, and one on the far side
        ranked = X[np.argsort(X[:, 0])]
        crowd = SEEDINGS["random"](ranked[: len(X) // 3], state.k - 1, rng)
        return np.vstack([crowd, ranked[-1]])
    return SEEDINGS[state.start](X, state.k, rng)


def draw(state: State) -> Steps:
    data = plane(state.data)
    X, start = data.X, first_centres(state, data.X)
    steps = list(kmeans_steps(X, start))
    errors = [squared_error(X, step.labels, step.centres) for step in steps]
    trails = np.stack([start, *(step.centres for step in steps)], axis=1)

    def scene(i: int) -> Scene:
        centres = trails[:, i]

        def placed(place: Vector) -> State:
            moved = centres.copy()
            moved[state.turn] = place
            return replace(state, centres=moved, turn=(state.turn + 1) % state.k)

        scene = Scene("K-Means moving its centres step by step, beside its falling error.", 370)
        panel = data.panel(scene, LEFT)
        panel.on_click("plane", placed)
        planes.draw_cells(panel, centres)
        if i:
            panel.groups(X, steps[i - 1].labels)
            panel.lines(trails[:, : i + 1], INK, 1.3)
            scene.caption = f"{_what_happened(steps, i - 1)} SSE = {errors[i - 1]:.4g}."
        else:
            panel.points(X, UNASSIGNED)
            scene.caption = (
                f"The start. Drag a centre, or click to place centre {state.turn + 1}. "
                "Then press Step."
            )
        if len(np.unique(centres, axis=0)) < state.k:
            scene.caption += " Two centres coincide, so one of them wins no points."
        panel.handles("centre", centres, group, lambda moved: replace(state, centres=moved))
        planes.draw_progress(scene, errors, i, "step", "sum of squared errors (SSE)")
        scene.legend(
            {
                "centre": CENTRE,
                "its trail": Marker(INK, "line"),
                "tint: the region nearest to a centre": Marker(GREY, "square", 6, opacity=0.3),
            }
        )
        return scene

    return Steps(len(steps) + 1, scene)


def _what_happened(steps: list[Step], i: int) -> str:
    step = steps[i]
    changed = int((step.labels != steps[i - 1].labels).sum())
    if step.kind == "update":
        rescue = " An empty cluster has first been given a far-off point." if changed else ""
        return f"Round {step.round}, update: each centre moves to the mean of its points.{rescue}"
    if i == 0:
        return "Round 1, assign: each point joins its nearest centre."
    if changed == 0:
        return f"Round {step.round}, assign: no point changes cluster, so K-Means has converged."
    return f"Round {step.round}, assign: {counted(changed, 'point')} changed cluster."


def kmeans_iterations(data: str = "blobs", k: int = 3, start: str = "random") -> Figure[State]:
    """Step through K-Means. `start` is "random", "k-means++" or "crowded"."""
    placed = ("centres", "turn")
    controls = [
        Choice("data", "data", [*CLOUDS, MELONS], clears=placed),
        Choice("start", "start", [*SEEDINGS, "crowded"], clears=placed),
        Slider("k", "clusters k", 1, 8, clears=placed),
    ]
    return Figure(State(data, k, start), draw, controls, [planes.reseed("New start", centres=None)])
