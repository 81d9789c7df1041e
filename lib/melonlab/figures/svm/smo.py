"""SMO, a step at a time: the pair, its box and line, and the primal and dual values."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import (
    GREEN,
    GREY,
    PURPLE,
    RED,
    Button,
    Figure,
    Ladder,
    Marker,
    Scene,
    Steps,
)
from melonlab.figures.drawing.shapes import curve, rectangles
from melonlab.figures.svm.samples import two_clouds
from melonlab.figures.svm.street import (
    CLASSES,
    RING,
    draw_classes,
    draw_street,
    linear_values,
    plane,
)
from melonlab.svm.dual import Dual
from melonlab.svm.gram import Gram
from melonlab.svm.margins import primal_value
from melonlab.svm.smo import Step, smo_steps

MOST_STEPS = 79


@dataclass(frozen=True)
class State:
    C: float = 1
    seed: int = 101


class Moment(NamedTuple):
    step: Step
    beta: Vector
    intercept: float
    primal: float
    dual: float


def history(X: Matrix, y: Vector, C: float) -> list[Moment]:
    dual, moments = Dual(Gram(X), y, C), []
    for step in islice(smo_steps(dual), MOST_STEPS):
        primal = primal_value(X, y, dual.beta @ X, dual.intercept, C)
        moments.append(Moment(step, dual.beta.copy(), dual.intercept, primal, dual.value))
    return moments


def draw_box(scene: Scene, now: Moment, y: Vector, C: float) -> bool:
    """Draw the pair's move in the plane of their two α. Did the box stop it?"""
    pair = [now.step.i, now.step.j]
    after, direction = np.abs(now.beta[pair]), y[pair] * (1, -1)
    before, span = after - now.step.t * direction, (-0.15 * C, 1.15 * C)
    panel = scene.panel(span, span, (0.62, 1), (0, 0.52), equal=True)
    ticks = [(0, "0"), (C, "C")]
    panel.axes("α of i", "α of j", ticks, ticks)
    panel.areas(rectangles(0, 0, C, C), GREY, 0.2)
    panel.lines(after + np.outer([-3 * C, 3 * C], direction), GREY, 1, dashed=True)
    panel.lines(np.array([before, after]), RED, 3)
    panel.points(before, Marker(RED, size=4.5, hollow=True))
    panel.points(after, Marker(RED, size=4.5))
    return bool(np.isin(after, (0, C)).any())


def draw_values(scene: Scene, moments: list[Moment], shown: int) -> None:
    count, values = len(moments), np.array([(m.primal, m.dual) for m in moments])
    panel = scene.panel((0.5, count + 0.5), (0, 1.1 * values.max()), (0.62, 1), (0.52, 1))
    panel.axes("step", "value", [(n, str(n)) for n in range(1, count + 1, 1 + count // 6)])
    for column, look in zip(values.T, (Marker(PURPLE, "square", 3.5), Marker(GREEN, size=3.5))):
        points = curve(np.arange(1, shown + 1), column[:shown])
        panel.lines(points, look.colour)
        panel.points(points, look)


def draw(state: State) -> Steps:
    X, y = two_clouds(16, 1.2, state.seed)
    moments = history(X, y, state.C)

    def scene(n: int) -> Scene:
        now = moments[n]
        scene = Scene("SMO's boundary, the pair that it moves, and the two objectives.", 390)
        panel = plane(scene, (0, 0.62))
        draw_street(panel, linear_values(panel, now.beta @ X, now.intercept))
        draw_classes(panel, X, y)
        panel.points(X[now.beta != 0], RING)
        for name, row, aside in [("i", now.step.i, 16), ("j", now.step.j, -16)]:
            panel.points(X[row], replace(RING, colour=RED, size=12))
            panel.text(X[row], name, 14, bold=True, offset=(aside, -14))
        ending = "the edge of the box" if draw_box(scene, now, y, state.C) else "the parabola's top"
        draw_values(scene, moments, n + 1)
        scene.caption = (
            f"Step {n + 1} moves the pair by {now.step.t:.2g}, to {ending}. Primal "
            f"{now.primal:.3f}, dual {now.dual:.3f}, gap {abs(now.primal - now.dual):.3f}."
        )
        if n + 1 == MOST_STEPS:
            scene.caption += " The figure stops here; SMO would zigzag on for a while."
        elif n + 1 == len(moments):
            scene.caption += " No pair violates the KKT conditions: SMO has converged."
        scene.legend(
            {
                **CLASSES,
                "α > 0": replace(RING, size=7),
                "the pair's move": Marker(RED, "line"),
                "primal": Marker(PURPLE, "square"),
                "dual": Marker(GREEN),
            }
        )
        return scene

    return Steps(len(moments), scene)


def svm_smo(C: float = 1) -> Figure[State]:
    """Step through SMO on 16 points."""
    again = Button("New points", lambda state: replace(state, seed=state.seed + 1))
    return Figure(State(C), draw, [Ladder("C", "C", [0.03, 0.1, 0.3, 1, 3, 10])], [again])
