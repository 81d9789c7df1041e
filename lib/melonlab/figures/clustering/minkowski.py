"""What "near" means: the Minkowski unit ball, and the neighbours in different units."""

from dataclasses import dataclass, replace

import numpy as np

from melonlab.clustering.similarity import minkowski_distance
from melonlab.figures.clustering.plane import UNASSIGNED
from melonlab.figures.drawing import (
    BLUE,
    GREY,
    ORANGE,
    Choice,
    Figure,
    Ladder,
    Marker,
    Scene,
    Switch,
)
from melonlab.figures.drawing.shapes import UNIT_CIRCLE

NEIGHBOURS = 5
LOW, HIGH = (3, 6), (7, 14)  # kilograms, and per cent of sugar
MELONS = np.random.default_rng(3).uniform(LOW, HIGH, (45, 2))
PER_KILOGRAM = {"grams": 1000.0, "kilograms": 1.0, "tonnes": 0.001}
NAMES = {1: " (Manhattan)", 2: " (Euclidean)", np.inf: " (Chebyshev)"}


@dataclass(frozen=True)
class State:
    p: float = 2
    unit: str = "grams"
    standardise: bool = False
    query: tuple[float, float] = (5, 10)


def draw(state: State) -> Scene:
    ball = UNIT_CIRCLE / minkowski_distance(UNIT_CIRCLE, [0, 0], state.p)[:, None]
    per_kilogram = PER_KILOGRAM[state.unit]
    scale = 1 / MELONS.std(axis=0) if state.standardise else np.array([per_kilogram, 1])
    distances = minkowski_distance(MELONS * scale, state.query * scale, state.p)
    nearest = np.argsort(distances)[:NEIGHBOURS]

    scene = Scene(
        "A unit ball, beside the five nearest neighbours of a melon that can be dragged.", 330
    )
    name = f"p = {state.p:g}".replace("inf", "∞") + NAMES.get(state.p, "")
    left = scene.panel(
        (-1.3, 1.3), (-1.3, 1.3), (0, 0.42), title=f"Distance 1 with {name}", equal=True
    )
    left.axes("difference in feature 1", "difference in feature 2")
    left.lines(UNIT_CIRCLE, GREY, 1, dashed=True)
    right = scene.panel((2.8, 7.2), (5.6, 14.4), (0.42, 1), title="The five nearest melons")
    ticks = [(kilograms, f"{kilograms * per_kilogram:,g}") for kilograms in range(3, 8)]
    right.axes(f"weight ({state.unit})", "sugar (%)", xticks=ticks)
    for panel, outline in [
        (left, ball),
        (right, state.query + ball * distances[nearest[-1]] / scale),
    ]:
        panel.areas(outline, BLUE)
        panel.lines(outline, BLUE)
    near = Marker(ORANGE, "triangle", 5)
    right.points(np.delete(MELONS, nearest, axis=0), UNASSIGNED)
    right.points(MELONS[nearest], near)
    right.handle(
        "your melon", state.query, Marker(BLUE), lambda to: replace(state, query=(to[0], to[1]))
    )
    scene.legend(
        {
            "your melon": Marker(BLUE, size=6, outlined=True),
            "neighbour": near,
            "equally far": Marker(BLUE, "line"),
            "the circle of p = 2": Marker(GREY, "dashes"),
        }
    )
    weight, sugar = np.abs(MELONS[nearest] - state.query).max(axis=0)
    measured = "standard deviations" if state.standardise else f"{state.unit} and per cent"
    scene.caption = (
        f"Measured in {measured}, the neighbours differ from your melon by up to {weight:.1f} kg "
        f"in weight and {sugar:.1f} points of sugar."
    )
    if state.p < 1:
        scene.caption += " With p below 1 this is not a true distance."
    return scene


def minkowski() -> Figure[State]:
    """Change p and the units, and see which melons count as near."""
    controls = [
        Ladder("p", "p", [0.5, 1, 1.5, 2, 3, 6, np.inf]),
        Choice("unit", "weight in", list(PER_KILOGRAM)),
        Switch("standardise", "standardise"),
    ]
    return Figure(State(), draw, controls)
