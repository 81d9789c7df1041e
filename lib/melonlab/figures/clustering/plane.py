"""What the clustering figures share: data in a plane, centres on it, and a record of progress."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from melonlab import datasets
from melonlab.arrays import Labels, Matrix
from melonlab.figures.drawing import BLUE, GREY, Button, Marker, Panel, Scene, group
from melonlab.figures.drawing.axes import Range
from melonlab.figures.drawing.shapes import curve, rectangles

UNASSIGNED = Marker(GREY, size=3, opacity=0.7)
CENTRE = Marker(GREY, size=6, outlined=True)
MELONS = "watermelon 4.0"
LEFT, RIGHT = (0, 0.66), (0.66, 1)


class Plane(NamedTuple):
    X: Matrix
    truth: Labels
    x: Range = (0, 10)
    y: Range = (0, 7)
    names: tuple[str, str] = ("feature 1", "feature 2")

    def panel(self, scene: Scene, across: Range = (0, 1), **options: Any) -> Panel:
        return scene.panel(self.x, self.y, across, equal=True, **options).axes(*self.names)


@cache
def plane(name: str, n: int = 150) -> Plane:
    """One of the made-up clouds with n points, or the 30 melons."""
    if name == MELONS:
        X = datasets.load("watermelon_4_0")[["density", "sugar"]].to_numpy()
        return Plane(
            X, np.zeros(len(X), dtype=np.intp), (0.18, 0.82), (0, 0.54), ("density", "sugar")
        )
    X, truth = datasets.cloud(name, n)
    low, high = np.minimum(X.min(axis=0) - 0.2, 0), np.maximum(X.max(axis=0) + 0.2, (10, 7))
    return Plane(X, truth, (low[0], high[0]), (low[1], high[1]))


def reseed(label: str, **changes: Any) -> Button:
    """A button that moves the state's `seed` on by one."""
    return Button(label, lambda state: replace(state, seed=state.seed + 1, **changes))


def draw_centres(panel: Panel, centres: Matrix) -> None:
    for j, centre in enumerate(centres):
        panel.points(centre, group(j).large())


def draw_cells(panel: Panel, centres: Matrix) -> None:
    """Tint the region nearest to each centre: the panel, cut by each rival's bisector."""
    frame = rectangles(*panel.low, *panel.high)[:4].tolist()
    places = centres.tolist()
    for j, (x, y) in enumerate(places):
        if [x, y] in places[:j]:  # of two coincident centres, the first takes the points
            continue
        cell = frame
        for u, v in places:
            cell = _clip(cell, u - x, v - y, ((u - x) * (u + x) + (v - y) * (v + y)) / 2)
        panel.areas(cell, group(j).colour, 0.1)


def _clip(corners: list[list[float]], a: float, b: float, limit: float) -> list[list[float]]:
    """The part of a convex polygon in which a·x + b·y ≤ limit."""
    kept = []
    for (x, y), (u, v) in zip(corners, corners[1:] + corners[:1]):
        here, there = a * x + b * y - limit, a * u + b * v - limit
        if here <= 0:
            kept.append([x, y])
        if here * there < 0:
            share = here / (here - there)
            kept.append([x + share * (u - x), y + share * (v - y)])
    return kept


def draw_progress(
    scene: Scene,
    values: Sequence[float],
    shown: int,
    xlabel: str,
    ylabel: str,
    from_zero: bool = True,
) -> None:
    """On the right, the first `shown` values, on axes that have room for them all."""
    low, high = 0 if from_zero else min(values), max(values)
    margin = max(0.06 * (high - low), 1e-3)
    count = len(values)
    panel = scene.panel(
        (0.4, count + 0.6), (0 if from_zero else low - margin, high + margin), RIGHT
    )
    ticks = range(1, count + 1, 1 + count // 7)
    panel.axes(xlabel, ylabel, xticks=[(tick, str(tick)) for tick in ticks])
    if not shown:
        panel.text((panel.low + panel.high) / 2, "press Step", colour=GREY)
    points = curve(np.arange(1, shown + 1), values[:shown])
    panel.lines(points, BLUE)
    panel.points(points, Marker(BLUE, size=2.5))
    panel.points(points[-1:], Marker(BLUE, size=5))
