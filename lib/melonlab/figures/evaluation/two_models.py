"""Only the cases on which two models disagree can tell which is the better."""

from dataclasses import dataclass
from math import comb

import numpy as np

from melonlab.evaluation import mcnemar_from_counts
from melonlab.figures.drawing import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    RED,
    Figure,
    Ladder,
    Marker,
    Scene,
    Slider,
    counted,
)
from melonlab.figures.drawing.shapes import curve, rectangles

BOTH_WRONG = 10
LOOKS = {
    "only A right": Marker(BLUE, "square"),
    "only B right": Marker(ORANGE, "triangle"),
    "both wrong": Marker(INK, "cross"),
    "both right": Marker(GREY, opacity=0.4),
}


@dataclass(frozen=True)
class State:
    b: int = 14
    c: int = 6
    both_right: int = 70


def draw(state: State) -> Scene:
    b, c, n = state.b, state.c, state.b + state.c
    kinds = np.repeat(range(4), [b, c, BOTH_WRONG, state.both_right])
    m, p = len(kinds), mcnemar_from_counts(b, c).pvalue
    side = max(10, int(np.ceil(np.sqrt(m))))

    scene = Scene(
        "Two models' results on the same cases, and how a fair coin would divide them.", 330
    )
    cases = scene.panel((-1, side), (side, -1), (0, 0.42), title=f"{m:,} test cases", bare=True)
    places = curve(np.arange(m) % side, np.arange(m) // side)
    for kind, look in enumerate(LOOKS.values()):
        cases.points(
            places[kinds == kind], Marker(look.colour, look.shape, 85 / side, opacity=look.opacity)
        )

    wins, chances = np.arange(n + 1), np.array([comb(n, k) / 2**n for k in range(n + 1)])
    top, extreme = 1.2 * chances.max(), np.abs(2 * wins - n) >= abs(b - c)
    plot = scene.panel(
        (-0.8, n + 0.8), (0, top), (0.44, 1), title="If the models were equally good"
    )
    ticks = [(k, str(k)) for k in range(0, n + 1, 1 if n < 12 else 5 if n < 50 else 10)]
    plot.axes("disagreements won by A", "probability", ticks)
    for which, colour, opacity in [(~extreme, GREY, 0.4), (extreme, RED, 1)]:
        plot.areas(rectangles(wins - 0.42, 0, wins + 0.42, chances)[which], colour, opacity)
    plot.lines(curve(b, [0, top]), INK, dashed=True)
    scene.legend(
        {
            **LOOKS,
            "observed": Marker(INK, "dashes"),
            "as lopsided or more": Marker(RED, "square", 5),
        }
    )
    scene.caption = (
        f"Accuracy: A {(state.both_right + b) / m:.3f}, B {(state.both_right + c) / m:.3f}. "
    )
    if n == 0:
        scene.caption += "The models never disagree, so nothing tells them apart: p = 1."
    else:
        size = f"p = {p:.3f}" if p >= 0.001 else "p < 0.001"
        verdict = "significant" if p < 0.05 else "not significant"
        scene.caption += (
            f"A wins {b} of {counted(n, 'disagreement')}. The red bars add up to {size}, "
            f"which is {verdict} at the 5% level."
        )
    return scene


def two_models(b: int = 14, c: int = 6, both_right: int = 70) -> Figure[State]:
    """Set how two models' successes overlap, and see whether chance could explain the gap."""
    controls = [
        Slider("b", "only A right", 0, 40),
        Slider("c", "only B right", 0, 40),
        Ladder("both_right", "both right", [10, 30, 70, 170, 470, 970]),
    ]
    return Figure(State(b, c, both_right), draw, controls)
