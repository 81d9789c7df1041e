"""Draw a box around one species of iris, and score it on flowers that you have not seen."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from melonlab.arrays import Mask, Matrix
from melonlab.datasets import load
from melonlab.figures.drawing import (
    GREY,
    GRIP,
    MISTAKE,
    Choice,
    Figure,
    Marker,
    Scene,
    Switch,
    group,
)
from melonlab.figures.drawing.shapes import rectangles

FEATURES = ["sepal_length", "sepal_width", "petal_length", "petal_width"]
SPECIES = ["setosa", "versicolor", "virginica"]


@dataclass(frozen=True)
class State:
    species: str = "versicolor"
    x: str = "petal_length"
    y: str = "petal_width"
    reveal: bool = False
    corners: Matrix | None = None


@cache
def flowers() -> pd.DataFrame:
    """Iris, with every fifth flower for training."""
    iris = load("iris")
    return iris.assign(training=iris.index % 5 == 4)


def draw(state: State) -> Scene:
    iris = flowers()
    X = np.column_stack([iris[state.x], iris[state.y]])
    kinds = np.searchsorted(SPECIES, iris["species"].to_numpy(dtype=str))
    training = iris["training"].to_numpy()
    low, high = X.min(axis=0) - 0.3, X.max(axis=0) + 0.3
    corners = state.corners
    if corners is None:
        corners = low + np.array([[0.3], [0.7]]) * (high - low)
    inside = np.all((corners.min(axis=0) <= X) & (corners.max(axis=0) >= X), axis=1)
    right = inside == (kinds == SPECIES.index(state.species))

    scene = Scene("Iris flowers on two features, with a box whose corners can be dragged.")
    plot = scene.panel((low[0], high[0]), (low[1], high[1]))
    plot.axes(f"{state.x} (cm)".replace("_", " "), f"{state.y} (cm)".replace("_", " "))
    box = rectangles(*corners.ravel())
    plot.areas(box, group(SPECIES.index(state.species)).colour)
    plot.lines(box)
    plot.groups(X[training], kinds[training], size=4.5)
    if state.reveal:
        plot.groups(X[~training], kinds[~training], hollow=True)
    plot.points(X[~right & (training | state.reveal)], MISTAKE)
    plot.handles(
        "corner",
        corners,
        lambda _: GRIP,
        lambda new: replace(state, corners=new),
    )

    scene.legend({name: group(i) for i, name in enumerate(SPECIES)})
    scene.legend({"hollow: unseen flower": Marker(GREY, hollow=True), "misclassified": MISTAKE})

    def score(rows: Mask, name: str) -> str:
        return f"{right[rows].sum()} of the {rows.sum()} {name} flowers ({right[rows].mean():.0%})"

    unseen = f" and {score(~training, 'unseen')}" if state.reveal else ""
    scene.caption = (
        f"Your rule: {state.species} if inside the box. "
        f"It is right about {score(training, 'training')}{unseen}."
    )
    if state.x == state.y:
        scene.caption += " Both axes show the same feature, so the flowers lie on one line."
    return scene


def iris_rule() -> Figure[State]:
    """Drag the corners of a box that says which flowers belong to a species."""
    controls = [
        Choice("species", "recognise", SPECIES, clears=("reveal",)),
        Choice("x", "across", FEATURES, clears=("corners", "reveal")),
        Choice("y", "up", FEATURES, clears=("corners", "reveal")),
        Switch("reveal", "reveal unseen flowers"),
    ]
    return Figure(State(), draw, controls)
