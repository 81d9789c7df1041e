"""A line to drag through four points, with the squares whose area least squares minimises."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from melonlab.arrays import Vector
from melonlab.figures.drawing import (
    BLUE,
    GREEN,
    GRIP,
    INK,
    ORANGE,
    PURPLE,
    Button,
    Figure,
    Marker,
    Panel,
    Scene,
    Switch,
)
from melonlab.figures.drawing.shapes import curve, rectangles, segments
from melonlab.figures.regression.marks import draw_contours, draw_line, signed
from melonlab.regression.linear import least_squares

POINTS = np.array([(1.0, 6), (3, 5), (5, 7), (6, 12)])
X, Y = POINTS.T
GRIPS = (0, 8)  # the x of each handle
BEST = least_squares(X[:, None], Y)
BEST_MARK, RING = Marker(GREEN, "star", 5), Marker(BLUE, size=5, hollow=True)


@dataclass(frozen=True)
class State:
    intercept: float = 7.0
    slope: float = 0.25
    perpendicular: bool = False


def squared_error(intercept: Vector | float, slope: Vector | float) -> Vector:
    return np.sum([(y - intercept - slope * x) ** 2 for x, y in POINTS], axis=0)


def lifted(state: State, end: int, place: Vector) -> State:
    heights = state.intercept + state.slope * np.array(GRIPS)
    heights[end] = place[1]
    return replace(state, intercept=heights[0], slope=(heights[1] - heights[0]) / GRIPS[1])


def draw(state: State) -> Scene:
    scene = Scene("Four points, a line to drag, its residual squares, and a map of the error.", 380)
    plot = scene.panel((-2, 10), (0, 15), (0, 0.56), equal=True).axes("x", "y")
    fitted = state.intercept + state.slope * X
    plot.areas(rectangles(X, fitted, X - np.abs(Y - fitted), Y), ORANGE, 0.25)
    plot.lines(segments(POINTS, curve(X, fitted)), ORANGE, 2.5)
    draw_line(plot, state.intercept, state.slope, BLUE, width=2.5)
    plot.points(POINTS, Marker(INK, size=4.5))
    for end, name in enumerate(["left end", "right end"]):
        place = (GRIPS[end], state.intercept + state.slope * GRIPS[end])
        plot.handle(name, place, GRIP, partial(lifted, state, end))

    bowl = scene.panel((-2, 3), (-1, 16), (0.56, 1), title="The error of every line")
    bowl.axes("slope w", "intercept b")
    slopes, intercepts = np.moveaxis(bowl.lattice(50), -1, 0)
    draw_contours(bowl, squared_error(intercepts, slopes), [16, 25, 50, 100, 200, 400])
    bowl.points((BEST.weights[0], BEST.bias), BEST_MARK)
    bowl.points((state.slope, state.intercept), RING)

    scene.legend({"your line": Marker(BLUE, "line"), "residual": Marker(ORANGE, "line")})
    scene.legend({"its square": Marker(ORANGE, "square", 6, opacity=0.3)})
    scene.legend({"your w and b": RING, "least error": BEST_MARK})
    scene.caption = (
        f"Slope {signed(state.slope)}, intercept {signed(state.intercept)}. The squares add up to "
        f"{squared_error(state.intercept, state.slope):.2f}; the record is "
        f"{squared_error(BEST.bias, BEST.weights[0]):.2f}."
    )
    if state.perpendicular:
        _draw_rival(scene, plot)
    return scene


def _draw_rival(scene: Scene, plot: Panel) -> None:
    """The line with the least squared perpendicular distances follows the cloud's long axis."""
    middle = POINTS.mean(axis=0)
    axis = np.linalg.svd(POINTS - middle)[2][0]
    slope = axis[1] / axis[0]
    intercept = middle[1] - slope * middle[0]
    draw_line(plot, intercept, slope, PURPLE, width=2, dashed=True)
    plot.lines(segments(POINTS, middle + np.outer((POINTS - middle) @ axis, axis)), PURPLE)
    scene.legend({"closest line, measured at right angles": Marker(PURPLE, "dashes")})
    scene.caption += (
        f" The dashed line has slope {slope:.2f}, and its vertical squares add up to "
        f"{squared_error(intercept, slope):.2f}."
    )


def residual_squares(perpendicular: bool = False) -> Figure[State]:
    """Drag a line, and try to beat least squares."""
    solve = Button(
        "Solve", lambda state: replace(state, intercept=BEST.bias, slope=BEST.weights[0])
    )
    switch = Switch("perpendicular", "show the closest line at right angles")
    return Figure(State(perpendicular=perpendicular), draw, [switch], [solve])
