"""A line of the reader's own between two species of iris, against the best one."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from melonlab import datasets
from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import (
    GREEN,
    GREY,
    GRIP,
    INK,
    PURPLE,
    RED,
    Figure,
    Ladder,
    Marker,
    Scene,
    Switch,
    counted,
)
from melonlab.figures.svm.street import LOOKS, RING, STREET, draw_classes, linear_values, signed
from melonlab.svm.dual import Dual
from melonlab.svm.gram import Gram
from melonlab.svm.margins import plane_distances
from melonlab.svm.solving import solve


@dataclass(frozen=True)
class State:
    ends: Matrix
    scale: float = 1
    best: bool = False


@cache
def petals() -> tuple[Matrix, Vector, Vector, float]:
    """Setosa (−1) and versicolor (+1), and the w and b of the widest street."""
    X = datasets.load("iris")[["petal_length", "petal_width"]].to_numpy()[:100]
    y = np.repeat([-1.0, 1.0], 50)
    dual = Dual(Gram(X), y, np.inf)
    solve(dual, tol=1e-8)
    return X, y, dual.beta @ X, dual.intercept


def line_through(ends: Matrix, X: Matrix, y: Vector) -> tuple[Vector, float]:
    """A unit w that points towards the positive class, and b."""
    along = ends[1] - ends[0]
    w = np.array([along[1], -along[0]]) / np.linalg.norm(along)
    if w @ (y @ X) < 0:
        w = -w
    return w, float(-w @ ends[0])


def draw(state: State) -> Scene:
    X, y, best_w, best_b = petals()
    scene = Scene("Iris petals of two species, and a line between them that can be moved.", 360)
    panel = scene.panel((0.3, 5.5), (-0.3, 2.1), equal=True)
    panel.axes("petal length (cm)", "petal width (cm)")
    scene.legend({"setosa": LOOKS[-1], "versicolor": LOOKS[1], "your line": STREET["boundary"]})
    scene.legend({"your street": Marker(PURPLE, "square", 6, opacity=0.3)})
    scene.legend({"f = ±1": Marker(GREY, "dashes"), "nearest": replace(RING, size=7)})
    if np.allclose(*state.ends):
        scene.caption = "The two handles coincide. Pull them apart to make a line."
    else:
        w, b = line_through(state.ends, X, y)
        distances, values = y * plane_distances(X, w, b), linear_values(panel, w, b)
        margin = distances.min()
        if margin > 0:
            panel.region(values, -margin, margin, PURPLE, 0.3)
            panel.points(X[distances.argmin()], RING)
            scene.caption = f"Your street is {2 * margin:.3f} cm wide. "
        else:
            panel.points(X[distances <= 0], replace(RING, colour=RED))
            wrong = counted(int((distances <= 0).sum()), "flower")
            scene.caption = f"Your line gets {wrong} wrong (red rings), so it has no street. "
        panel.contour(values, 0, INK, width=2)
        for edge in (-1, 1):
            panel.contour(state.scale * values, edge, GREY, dashed=True)
        w1, w2, intercept, least = (signed(state.scale * number) for number in (*w, b, margin))
        scene.caption += f"With w = ({w1}, {w2}) and b = {intercept}, the least y f(x) is {least}."
    if state.best:
        for level in (-1, 0, 1):
            values = linear_values(panel, best_w, best_b)
            panel.contour(values, level, GREEN, width=1 if level else 2.5)
        scene.legend({"the best": Marker(GREEN, "line")})
        scene.caption += f" The widest street is {2 / np.linalg.norm(best_w):.3f} cm wide."
    draw_classes(panel, X, y, size=3.5)
    panel.handles("handle", state.ends, lambda _: GRIP, lambda new: replace(state, ends=new))
    return scene


def svm_separator(best: bool = False) -> Figure[State]:
    """Move a line to widen its street, and rescale the (w, b) that describes it."""
    controls = [
        Ladder("scale", "multiply w and b by", [0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 10]),
        Switch("best", "show the best"),
    ]
    return Figure(State(np.array([(2.0, 1.8), (2.4, -0.1)]), best=best), draw, controls)
