"""A threshold to drag along a numeric column, above the gain of every threshold."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from melonlab.arrays import Labels, Vector
from melonlab.figures.drawing import GREEN, GRIP, INK, Choice, Figure, Marker, Scene, group
from melonlab.figures.drawing.shapes import curve
from melonlab.figures.trees.examples import textbook
from melonlab.trees import score_columns

COLUMNS = {
    "density": "watermelon_3_0",
    "sugar": "watermelon_3_0",
    "humidity": "weather_numeric",
    "temperature": "weather_numeric",
}


@dataclass(frozen=True)
class State:
    column: str = "density"
    place: float = 0.6  # as a share of the axis
    height: float = 1.95  # of the handle, which may slide along its line


@cache
def profile(column: str) -> tuple[Vector, Labels, Vector, Vector]:
    """Cells, labels, distinct values, and the gain with none, one … of those on the left."""
    X, y = textbook(COLUMNS[column])
    cells = X[column].to_numpy(float)
    values = np.unique(cells)
    gains = score_columns(cells[:, None] <= values, y)["gain"]
    return cells, (y == "yes").to_numpy(int), values, np.append(0, gains)


def draw(state: State) -> Scene:
    cells, labels, values, gains = profile(state.column)
    margin = 0.06 * np.ptp(values)
    low, high = values[0] - margin, values[-1] + margin
    threshold = low + state.place * (high - low)
    gain = gains[np.searchsorted(values, threshold, side="right")]

    scene = Scene("Labelled values on a line, a threshold to drag, and its information gain.", 350)
    top = scene.panel((low, high), (-0.6, 2.4), down=(0, 0.44))
    top.axes("", textbook(COLUMNS[state.column])[1].name, yticks=[(0, "no"), (1, "yes")])
    repeats = np.tril((cells[:, None] == cells) & (labels[:, None] == labels), -1).sum(axis=1)
    top.groups(curve(cells, labels + 0.25 * repeats), labels, size=4.5)
    top.lines(curve(threshold, [-1, 3]), INK, dashed=True)
    top.handle(
        "threshold",
        (threshold, state.height),
        GRIP,
        lambda to: replace(state, place=(to[0] - low) / (high - low), height=to[1]),
    )
    bottom = scene.panel((low, high), (-0.01, 0.4), down=(0.38, 1))
    bottom.axes(f"threshold on {state.column}", "gain (bits)")
    bottom.lines(curve(np.repeat([low, *values, high], 2)[1:-1], gains.repeat(2)), GREEN, 2)
    middles = Marker(GREEN, size=3.5, hollow=True)
    bottom.points(curve((values[:-1] + values[1:]) / 2, gains[1:-1]), middles)
    bottom.lines(curve(threshold, [-1, 1]), INK, dashed=True)
    bottom.points((threshold, gain), Marker(GREEN, size=5, outlined=True))
    scene.legend({"no": group(0), "yes": group(1), "midpoints between neighbours": middles})

    left, right = (
        np.bincount(labels[s], minlength=2) for s in (cells <= threshold, cells > threshold)
    )
    scene.caption = (
        f"At or below {threshold:.3g}: {left[0]} no, {left[1]} yes. Above it: {right[0]} no, "
        f"{right[1]} yes. Gain {gain:.3f}; the best is {gains.max():.3f}."
    )
    if not (left.any() and right.any()):
        scene.caption += " With every row on one side, nothing is split."
    return scene


def threshold_gain(column: str = "density") -> Figure[State]:
    """Drag a threshold, and watch what it gains."""
    return Figure(State(column), draw, [Choice("column", "column", list(COLUMNS))])
