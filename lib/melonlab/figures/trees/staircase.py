"""A regression tree's staircase, inside the data and beyond it."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from melonlab.arrays import Vector
from melonlab.figures.drawing import (
    BLUE,
    GREY,
    GRIP,
    INK,
    Choice,
    Figure,
    Marker,
    Scene,
    Slider,
    counted,
)
from melonlab.figures.drawing.shapes import curve, rectangles
from melonlab.trees.choosing import highest_gain
from melonlab.trees.growing import grow
from melonlab.trees.routing import predict_values
from melonlab.trees.table import numeric_table
from melonlab.trees.targets import Numbers
from melonlab.trees.tree import Tree

TRUTHS = {"line": lambda x: 1 + 0.8 * x, "wave": lambda x: 5 + 3 * np.sin(1.3 * x)}
GRID = np.linspace(0, 10, 101)


@dataclass(frozen=True)
class State:
    truth: str = "line"
    depth: int = 2
    query: float = 9.0
    height: float = 2.0  # of the handle, which may slide along its line


@cache
def fitted(truth: str, depth: int) -> tuple[Vector, Vector, Tree]:
    rng = np.random.default_rng(0)
    x = np.linspace(2, 7, 40)
    y = TRUTHS[truth](x) + rng.normal(0, 0.35, len(x))
    return x, y, grow(numeric_table(x[:, None]), Numbers(y), highest_gain, depth)


def draw(state: State) -> Scene:
    (x, y, tree), truth = fitted(state.truth, state.depth), TRUTHS[state.truth]
    edges = np.array([0, *np.sort(tree.threshold[~tree.is_leaf]), 10])
    *heights, answer = predict_values(tree, np.append(edges[1:], state.query)[:, None])[:, 0]

    scene = Scene("A regression tree's steps through noisy points, and beyond them.", 330)
    plot = scene.panel((0, 10), (0, 10)).axes("x", "y")
    plot.areas(rectangles([0, x[-1]], 0, [x[0], 10], 10), GREY)
    plot.lines(curve(GRID, truth(GRID)), INK, dashed=True)
    plot.points(curve(x, y), Marker(BLUE, size=3))
    plot.lines(curve(edges.repeat(2)[1:-1], np.repeat(heights, 2)), BLUE, 2.5)
    plot.lines(curve(state.query, [0, 10]), GREY, 1)
    plot.points((state.query, answer), Marker(BLUE, size=5, outlined=True))
    plot.handle(
        "query",
        (state.query, state.height),
        GRIP,
        lambda to: replace(state, query=to[0], height=to[1]),
    )
    scene.legend(
        {
            "training point": Marker(BLUE),
            "the tree": Marker(BLUE, "line"),
            "the truth": Marker(INK, "dashes"),
            "no data here": Marker(GREY, "square", 6, opacity=0.3),
        }
    )
    scene.caption = (
        f"{counted(len(heights), 'leaf', 'leaves')}. At x = {state.query:.1f} the tree says "
        f"{answer:.2f}, and the truth is {truth(state.query):.2f}."
    )
    return scene


def staircase(truth: str = "line", depth: int = 2) -> Figure[State]:
    """Deepen a regression tree, and drag a query past the end of the data."""
    controls = [Slider("depth", "greatest depth", 1, 8), Choice("truth", "truth", list(TRUTHS))]
    return Figure(State(truth, depth), draw, controls)
