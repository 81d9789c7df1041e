"""The 0/1, hinge and logistic losses, and the line that each one prefers."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import GREEN, INK, PURPLE, Figure, Ladder, Marker, Scene
from melonlab.figures.drawing.shapes import UNIT_CIRCLE, curve
from melonlab.figures.svm.samples import two_clouds
from melonlab.figures.svm.street import CLASSES, LOOKS, draw_classes, linear_values, plane
from melonlab.svm.dual import Dual
from melonlab.svm.gram import Gram
from melonlab.svm.margins import hinge_loss
from melonlab.svm.solving import solve

CROWD, CROWD_LABELS = two_clouds(20, 0.8, seed=3)
Y = np.append(CROWD_LABELS, 1)
LINES = {
    "0/1": Marker(INK, "dashes"),
    "hinge": Marker(GREEN, "line", 3.5),
    "logistic": Marker(PURPLE, "line", 2),
}
Line = tuple[Vector, float]


@dataclass(frozen=True)
class State:
    star: tuple[float, float] = (0.5, 4.5)
    C: float = 1


def fewest_errors(X: Matrix) -> Line:
    """Try every cut in 72 directions. Of those that err least, take the one in the widest gap."""
    heights = UNIT_CIRCLE @ X.T
    order = heights.argsort(axis=1)
    heights = np.take_along_axis(heights, order, axis=1)
    # Moving the cut past a positive point adds an error, and past a negative one mends one.
    errors, gaps = Y[order].cumsum(axis=1)[:, :-1], np.diff(heights)
    angle, cut = np.unravel_index(np.argmax(gaps * (errors == errors.min())), gaps.shape)
    return UNIT_CIRCLE[angle], -heights[angle, cut : cut + 2].mean()


def least_hinge(X: Matrix, C: float) -> Line:
    dual = Dual(Gram(X), Y, C)
    solve(dual, tol=1e-8)
    return dual.beta @ X, dual.intercept


def least_logistic(X: Matrix, C: float) -> Line:
    rows = Y[:, None] * np.column_stack([X, np.ones(len(X))])

    def objective(line: Vector) -> tuple[float, Vector]:
        margins, w = rows @ line, line * (1, 1, 0)
        return w @ w / 2 + C * np.logaddexp(0, -margins).sum(), w - C * expit(-margins) @ rows

    line = minimize(objective, np.zeros(3), jac=True, method="L-BFGS-B", tol=1e-12).x
    return line[:2], line[2]


def losses(margins: Vector) -> dict[str, Vector]:
    return {
        "0/1": (margins <= 0).astype(float),
        "hinge": hinge_loss(margins),
        "logistic": np.logaddexp(0, -margins),
    }


def in_words(loss: float) -> str:
    """Tells a tiny loss from none, which is the difference between logistic and hinge."""
    if loss < 0.001:
        return "under 0.001 but not 0" if loss > 0 else "0"
    return f"{loss:.3f}".removesuffix(".000")


def draw(state: State) -> Scene:
    X = np.vstack([CROWD, state.star])
    fits = {
        "0/1": fewest_errors(X),
        "hinge": least_hinge(X, state.C),
        "logistic": least_logistic(X, state.C),
    }
    scene = Scene("Three losses as curves, and the boundary that each gives on the same points.")
    scores = [float(w @ X[-1] + b) for w, b in (fits["hinge"], fits["logistic"])]
    # The axes grow to keep both stars in view.
    low, high = min(-5, min(scores) - 0.5), max(5, max(scores) + 0.5)
    left = scene.panel((low, high), (-0.2, 1 - low), (0, 0.38)).axes("y f(x)", "loss")
    right, grid = plane(scene, (0.38, 1)), np.linspace(low, high, 401)
    reports = []
    for name in ("hinge", "logistic", "0/1"):
        (w, b), look = fits[name], LINES[name]
        dashed, width = look.shape == "dashes", 1.5 if name == "0/1" else look.size
        left.lines(curve(grid, losses(grid)[name]), look.colour, width, dashed)
        right.contour(linear_values(right, w, b), 0, look.colour, width=width, dashed=dashed)
        margins = (Y * (X @ w + b)).round(6)  # or a star on the edge has a hinge loss of 1e-9
        loss = losses(margins)[name][-1]
        if name != "0/1":
            left.points((margins[-1], loss), Marker(look.colour, "star", 6, outlined=True))
        reports.append(f"{name} loss is {in_words(loss)}")
    draw_classes(right, CROWD, CROWD_LABELS)
    star = replace(LOOKS[1], shape="star")
    right.handle("star", state.star, star, lambda to: replace(state, star=(to[0], to[1])))
    scene.legend({**CLASSES, "the star, of class +1": replace(star, outlined=True), **LINES})
    scene.caption = f"The star's {', its '.join(reports[:2])}, and its {reports[2]}."
    return scene


def svm_losses(C: float = 1) -> Figure[State]:
    """Drag one point about, and see which boundaries follow it."""
    return Figure(State(C=C), draw, [Ladder("C", "C", [0.03, 0.1, 0.3, 1, 3, 10])])
