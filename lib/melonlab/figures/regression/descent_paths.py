"""Gradient descent and Newton's method, on the contours of a logistic loss."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from melonlab import datasets
from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import (
    BLUE,
    GREEN,
    GREY,
    GRIP,
    Choice,
    Figure,
    Ladder,
    Marker,
    Scene,
    Steps,
    Switch,
)
from melonlab.figures.drawing.shapes import curve
from melonlab.figures.regression.marks import draw_contours, draw_line
from melonlab.regression.likelihood import LogisticLoss
from melonlab.regression.linear import with_ones
from melonlab.regression.solvers import gradient_steps, newton_steps

INTERCEPTS, WEIGHTS = (-7, 4), (-4, 4)  # in the panel's proportions, to keep right angles
STEPS, NEAR = 40, 0.01
METHODS = ("gradient descent", "Newton's method")
BOTTOM = Marker(GREEN, "star", 6)


class Landscape(NamedTuple):
    loss: LogisticLoss
    heights: Matrix
    bottom: Vector


@dataclass(frozen=True)
class State:
    method: str = METHODS[0]
    rate: float = 0.5
    standardise: bool = False
    start: tuple[float, float] = (2, 1.5)


@cache
def landscape(standardise: bool) -> Landscape:
    table = datasets.load("admissions")
    gpa = table["gpa"].to_numpy()
    x = (gpa - gpa.mean()) / gpa.std() if standardise else gpa
    loss = LogisticLoss(with_ones(x), table["admit"])
    grid = curve(np.linspace(*INTERCEPTS, 67), np.linspace(*WEIGHTS, 161)[:, None])
    *_, bottom = islice(newton_steps(loss, np.zeros(2)), 10)
    return Landscape(loss, np.apply_along_axis(loss, -1, grid), bottom)


def draw(state: State) -> Steps:
    loss, heights, bottom = landscape(state.standardise)
    start, newton = np.array(state.start, dtype=float), state.method == METHODS[1]
    steps = newton_steps(loss, start) if newton else gradient_steps(loss, start, state.rate)
    visited = [start]
    while len(visited) <= STEPS and np.linalg.norm(visited[-1] - bottom) > NEAR:
        visited.append(next(steps))
    path, losses, least = np.array(visited), [loss(beta) for beta in visited], loss(bottom)

    def scene(i: int) -> Scene:
        scene = Scene("A solver's path over the contours of the loss, beside the loss by step.")
        plane = scene.panel(INTERCEPTS, WEIGHTS, (0, 0.64)).axes(
            "intercept b", "weight w of the grade"
        )
        draw_contours(plane, heights, least + np.array([0.03, 0.2, 0.6, 1.5, 3, 6]))
        plane.points(bottom, BOTTOM)
        record = scene.panel((-1, STEPS + 1), (0, 1.08 * max(losses)), (0.64, 1))
        draw_line(record.axes("step", "loss"), least, 0, GREEN, dashed=True)
        for panel, trail in [(plane, path), (record, curve(np.arange(len(path)), losses))]:
            panel.lines(trail[: i + 1], BLUE)
            panel.points(trail[: i + 1], Marker(BLUE, size=2.3))
        plane.handle("start", start, GRIP, lambda to: replace(state, start=(to[0], to[1])))
        scene.legend({"start": GRIP, "path": Marker(BLUE, "line"), "minimum": BOTTOM})
        scene.legend({"equal loss": Marker(GREY, "line"), "least loss": Marker(GREEN, "dashes")})
        away = np.linalg.norm(path[i] - bottom)
        scene.caption = f"Step {i}: the loss is {losses[i]:.3f}, and the least is {least:.3f}. "
        if away <= NEAR:
            scene.caption += "It has arrived."
        else:
            scene.caption += f"The minimum is {away:.2f} away."
            if (np.diff(losses[: i + 1]) > 1e-9).any():
                scene.caption += " Some steps overshot, and raised the loss."
        if newton:
            scene.caption += " Newton's method uses no learning rate."
        return scene

    return Steps(len(path), scene, open_at_end=True)


def descent_paths(
    method: str = METHODS[0], rate: float = 0.5, standardise: bool = False
) -> Figure[State]:
    """Go down the loss of admission on grades, by "gradient descent" or "Newton's method"."""
    landscape(not standardise)  # now, so that the switch answers at once
    controls = [
        Ladder("rate", "learning rate", (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20)),
        Switch("standardise", "standardise the grade"),
        Choice("method", "method", METHODS),
    ]
    return Figure(State(method, rate, standardise), draw, controls)
