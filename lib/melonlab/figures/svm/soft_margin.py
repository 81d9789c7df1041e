"""The soft margin: three kinds of point, their slack, and what C does to the street."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from melonlab.figures.drawing import GREEN, GREY, INK, RED, Figure, Ladder, Marker, Scene
from melonlab.figures.drawing.shapes import curve, segments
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
from melonlab.svm.margins import hinge_loss
from melonlab.svm.solving import solve

CS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
X, Y = two_clouds(30, 1.35, seed=724)
FREE, BOUND = replace(RING, colour=GREEN), Marker(RED, "square", 9, hollow=True)


@dataclass(frozen=True)
class State:
    C: float = 0.3


@cache
def solution(C: float) -> Dual:
    dual = Dual(Gram(X), Y, C)
    solve(dual, tol=1e-8)
    return dual


def width(C: float) -> float:
    return 2 / np.sqrt(solution(C).squared_norm)


def draw(state: State) -> Scene:
    dual = solution(state.C)
    w, bound = dual.beta @ X, dual.alpha == state.C
    slack = hinge_loss(Y * (X @ w + dual.intercept))
    scene = Scene("A soft margin, with each point marked by its multiplier and its slack.", 370)
    panel = plane(scene, (0, 0.7))
    draw_street(panel, linear_values(panel, w, dual.intercept))
    panel.lines(segments(X, X + np.outer(Y * slack, w) / (w @ w))[bound], RED, 1.5)
    draw_classes(panel, X[dual.alpha == 0], Y[dual.alpha == 0], opacity=0.55)
    draw_classes(panel, X[dual.support], Y[dual.support])
    panel.points(X[dual.free], FREE)
    panel.points(X[bound], BOUND)

    widths = curve(np.log10(CS), [width(C) for C in CS])
    side = scene.panel((-2.3, 2.3), (0, 1.1 * widths[:, 1].max()), (0.7, 1))
    side.axes("C", "width of the street", [(-2, "0.01"), (0, "1"), (2, "100")])
    side.lines(widths, GREY)
    side.points(widths[CS.index(state.C)], Marker(INK, size=5))

    scene.legend(
        {
            **CLASSES,
            "faint: α = 0": Marker(GREY, size=4.5, opacity=0.55),
            "0 < α < C": replace(FREE, size=7),
            "α = C": replace(BOUND, size=7),
            "slack": Marker(RED, "line"),
        }
    )
    scene.caption = (
        f"The street is {width(state.C):.2f} wide, and the total slack is {slack.sum():.2f}. "
        f"Support vectors: {len(dual.free)} free and {bound.sum()} at the bound. "
        f"Misclassified: {(slack > 1).sum()} of {len(X)}."
    )
    return scene


def svm_soft_margin(C: float = 0.3) -> Figure[State]:
    """Set the price of slack."""
    return Figure(State(C), draw, [Ladder("C", "C", CS)])
