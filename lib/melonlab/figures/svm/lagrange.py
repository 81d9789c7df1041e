"""Minimise u₁² + u₂² subject to u₁ + 2u₂ ≥ c, by sliding along the constraint."""

from dataclasses import dataclass

import numpy as np

from melonlab.arrays import Vector
from melonlab.figures.drawing import (
    BLUE,
    GREEN,
    GREY,
    INK,
    RED,
    Figure,
    Marker,
    Panel,
    Scene,
    Slider,
)
from melonlab.figures.drawing.shapes import circles, curve
from melonlab.figures.svm.street import FAR, linear_values, signed

NORMAL = np.array([1.0, 2.0])
REACH = (-2, 3)
ARROW_SCALE = 0.35


@dataclass(frozen=True)
class State:
    u1: float = -1
    c: int = 5


def draw_arrow(panel: Panel, start: Vector, vector: Vector, colour: str, width: float) -> None:
    if length := np.linalg.norm(vector):
        tip, back = start + ARROW_SCALE * vector, -0.25 * vector / length
        side = 0.5 * np.array([-back[1], back[0]])
        head = np.array([tip + back + side, tip, tip + back - side])
        panel.lines([np.array([start, tip]), head], colour, width)


def verdict(state: State) -> str:
    best = state.c / 5
    if not np.isclose(state.u1, best):
        way = "right" if state.u1 < best else "left"
        return f"The arrows are not in line, so sliding {way} lowers F."
    multiplier = f"∇F is {signed(2 * best, 1)} times (1, 2)"
    if state.c > 0:
        return f"The arrows line up: {multiplier}. This is the minimum, with λ = {2 * best:.1f}."
    if state.c == 0:
        return "∇F is zero: the free minimum just touches the constraint, and λ = 0."
    return f"The arrows are opposed: {multiplier}, so F falls on stepping into the allowed side."


def draw(state: State) -> Scene:
    point = np.array([state.u1, (state.c - state.u1) / 2])
    height = point @ point
    scene = Scene("Circles of equal F, a straight constraint, and the two gradients.", 370)
    panel = scene.panel((-3.6, 5.2), (-3.2, 6.1), (0, 0.6), equal=True).axes("u₁", "u₂")
    values = linear_values(panel, NORMAL, -state.c)
    panel.region(values, 0, FAR, GREEN, 0.13)
    panel.lines([circles((0, 0), radius) for radius in range(1, 8)], GREY, 0.6, opacity=0.6)
    panel.lines(circles((0, 0), np.sqrt(height)), BLUE, dashed=True)
    panel.contour(values, 0, GREEN, width=2)
    panel.points((0, 0), Marker(INK, "plus"))
    draw_arrow(panel, point, 2 * point, BLUE, 4)
    draw_arrow(panel, point, NORMAL, RED, 2)
    panel.points(point, Marker(INK, size=4.5))

    along = np.linspace(*REACH, 51)
    side = scene.panel(REACH, (0, 20), (0.6, 1)).axes("u₁", "F along the constraint")
    side.lines(curve(along, along**2 + (state.c - along) ** 2 / 4), GREEN, 2)
    side.points((state.u1, height), Marker(INK, size=4.5))

    scene.legend(
        {
            "allowed": Marker(GREEN, "square", 6, opacity=0.3),
            "gradient of F": Marker(BLUE, "line"),
            "the constraint's normal, (1, 2)": Marker(RED, "line"),
            "equal F": Marker(BLUE, "dashes"),
        }
    )
    scene.caption = (
        f"At ({signed(point[0])}, {signed(point[1])}), F = {height:.2f}. {verdict(state)}"
    )
    if state.c < 0:
        scene.caption += " The origin is allowed, so it is the minimum, and λ = 0."
    return scene


def svm_lagrange(u1: float = -1, c: int = 5) -> Figure[State]:
    """Slide a point along a constraint until the gradients line up."""
    controls = [Slider("u1", "slide: u₁", *REACH, 0.1), Slider("c", "constraint: c", -3, 5)]
    return Figure(State(u1, c), draw, controls)
