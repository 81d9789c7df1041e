"""Points that no line separates, lifted into a third dimension where a plane does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import GREEN, GREY, Choice, Figure, Marker, Scene, Slider
from melonlab.figures.drawing.shapes import rectangles, segments
from melonlab.figures.svm.samples import pattern
from melonlab.figures.svm.street import CLASSES, draw_classes
from melonlab.svm.dual import Dual
from melonlab.svm.gram import Gram
from melonlab.svm.solving import NotSeparableError, solve

HEIGHTS: dict[str, Callable[[Matrix], Matrix]] = {
    "x₁² + x₂²": lambda X: (X**2).sum(axis=-1),
    "x₁ x₂": lambda X: X.prod(axis=-1),
}
FLOOR = rectangles(-1.9, -1.9, 1.9, 1.9)


@dataclass(frozen=True)
class State:
    data: str = "rings"
    height: str = "x₁² + x₂²"
    turn: int = 55
    tilt: int = 10


def lifted(X: Matrix, z: Matrix | float) -> Matrix:
    return np.concatenate([X, np.broadcast_to(z, X.shape[:-1])[..., None]], axis=-1)


@cache
def separating_plane(data: str, height: str) -> tuple[Vector, float] | None:
    X, y = pattern(data, 60, 0.08)
    Z = lifted(X, HEIGHTS[height](X))
    dual = Dual(Gram(Z), y, np.inf)
    try:
        solve(dual)
    except NotSeparableError:
        return None
    return dual.beta @ Z, dual.intercept


def camera(state: State) -> Matrix:
    """The matrix (3, 2) that takes a point in space to its place on the page."""
    turn, tilt = np.radians([state.turn, state.tilt])
    right, away = (
        np.array([np.cos(turn), np.sin(turn), 0]),
        np.array([-np.sin(turn), np.cos(turn), 0]),
    )
    return np.column_stack([right, np.sin(tilt) * away + (0, 0, np.cos(tilt))])


def draw(state: State) -> Scene:
    X, y = pattern(state.data, 60, 0.08)
    rise, view = HEIGHTS[state.height], camera(state)
    scene = Scene("Two classes in the plane, and the same points lifted into space.", 370)
    flat = scene.panel((-2, 2), (-2, 2), (0, 0.44), title="In the plane", equal=True)
    flat.axes("x₁", "x₂")
    # Room for the floor's corners at any turn, so that turning does not change the scale.
    overhang = 2.7 * np.sin(np.radians(state.tilt)) + 0.3
    low, high = min(0, rise(X).min()) * view[2, 1] - overhang, rise(X).max() * view[2, 1] + overhang
    title = f"Lifted to the height x₃ = {state.height}"
    space = scene.panel((-2.8, 2.8), (low, high), (0.46, 1), title=title, equal=True, bare=True)
    places = lifted(X, rise(X)) @ view
    space.areas(lifted(FLOOR, 0) @ view, GREY, 0.1)
    space.lines(lifted(FLOOR, 0) @ view, GREY, 1)
    space.lines(segments(lifted(X, 0) @ view, places), GREY, 0.6, opacity=0.5)
    for name, end in [("x₁", (2.1, 0, 0)), ("x₂", (0, 2.1, 0))]:
        space.lines(segments((0, 0), end @ view), GREY, 1)
        space.text(1.08 * (end @ view), name)

    scene.legend({**CLASSES, "the floor, x₃ = 0": Marker(GREY, "square", 6, opacity=0.3)})
    if found := separating_plane(state.data, state.height):
        w, b = found
        sheet = lifted(FLOOR, -(FLOOR @ w[:2] + b) / w[2]) @ view
        space.areas(sheet, GREEN, 0.2)
        space.lines(sheet, GREEN, 2)
        grid = flat.lattice()
        flat.contour(lifted(grid, rise(grid)) @ w + b, 0, GREEN, width=2)
        scene.legend({"the boundary": Marker(GREEN, "line")})
        scene.caption = (
            "A flat plane separates the lifted points. The curve on the left joins the places "
            "that are lifted exactly onto that plane."
        )
    else:
        scene.caption = (
            "No plane separates the lifted points: this height does not suit these data."
        )
    draw_classes(flat, X, y, size=3.5)
    draw_classes(space, places, y, size=3.5)
    return scene


def svm_lift(data: str = "rings") -> Figure[State]:
    """Give each point a height, and look at the result from any side."""
    controls = [
        Slider("turn", "turn (degrees)", 0, 180, 5),
        Slider("tilt", "tilt (degrees)", 0, 90, 5),
        Choice("data", "data", ["rings", "XOR"]),
        Choice("height", "height", list(HEIGHTS)),
    ]
    return Figure(State(data), draw, controls)
