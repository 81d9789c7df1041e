"""Exercises on a given hyperplane."""

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.svm.inputs import READY_MADE, SIGNS, THREE, problems
from melonlab.svm.margins import geometric_margin, hinge_loss, plane_distances, primal_value

W = np.array([3.0, 4.0])


def _lines(rng: Generator, apart: float = 0.5) -> list[Case]:
    return [
        (X, y, rng.uniform(0.3, 1, X.shape[1]), rng.uniform(-1, 1)) for X, y in problems(rng, apart)
    ]


PLANE_DISTANCES = Exercise(
    "plane_distances",
    "X, w, b",
    reference=plane_distances,
    cases=lambda rng: [(THREE, W, -11.0), *[(X, w, b) for X, _, w, b in _lines(rng)]],
    hints=(
        "Section 6.1 turns f(x) into a distance with one division.",
        "X @ w holds the dot product of w with every row.",
        "Add b, and divide by the length of w, which is np.sqrt(w @ w).",
    ),
    mistakes=(
        Mistake(lambda X, w, b: X @ w + b, "That is f(x). Divide it by the length of w."),
        Mistake(lambda X, w, b: (X @ w + b) / (w @ w), "Divide by ‖w‖, not by its square."),
        Mistake(lambda X, w, b: abs(plane_distances(X, w, b)), "Keep the sign: it tells the side."),
        Mistake(
            lambda X, w, b: (X @ w + b) / np.sqrt(w @ w + b * b), "b is no part of the length of w."
        ),
    ),
    forbids=READY_MADE,
)


def _off_centre(X: Matrix, y: Vector, w: Vector, b: float) -> float:
    room = y * plane_distances(X, w, b)
    return room[y > 0].min() + room[y < 0].min() if room.min() > 0 else 0.0


MARGIN_WIDTH = Exercise(
    "margin_width",
    "X, y, w, b",
    reference=lambda *case: max(0.0, 2 * geometric_margin(*case)),
    cases=lambda rng: [
        (THREE, SIGNS, W, -11.0),
        (THREE, SIGNS, W, -22.0),
        (THREE, -SIGNS, W, -11.0),
        *_lines(rng, apart=4),
    ],
    hints=(
        "The street widens equally on both sides of the boundary, until it touches a sample.",
        "y times the signed distance is positive for a sample on its own side.",
        "Double the least of those products, and return 0 if that is negative.",
    ),
    mistakes=(
        Mistake(
            lambda *case: max(0.0, geometric_margin(*case)), "That is only half of the street."
        ),
        Mistake(
            lambda X, y, w, b: 2 * abs(plane_distances(X, w, b)).min(),
            "An absolute value hides a sample on the wrong side. Multiply by y instead.",
        ),
        Mistake(
            lambda *case: 2 * geometric_margin(*case),
            "With a sample on the wrong side there is no street: return 0.",
        ),
        Mistake(
            lambda X, y, w, b: 2 / np.linalg.norm(w),
            "2 / ‖w‖ holds only when the least functional margin is 1. This w has any scale.",
        ),
        Mistake(
            _off_centre,
            "That street does not have the hyperplane down its middle. "
            "The nearest sample of either class sets both edges.",
        ),
    ),
    forbids=READY_MADE,
)


def _priced(rng: Generator) -> list[Case]:
    return [
        (THREE, SIGNS, np.array([0.5, 0.0]), -1.0, 2.0),
        (THREE, SIGNS, np.array([0.5, 0.5]), -2.0, 3.0),
        *[(*line, rng.uniform(2, 5)) for line in _lines(rng)],
    ]


HINGE_OBJECTIVE = Exercise(
    "hinge_objective",
    "X, y, w, b, C",
    reference=primal_value,
    cases=_priced,
    hints=(
        "There are two terms: one for the length of w, and one for the samples' slack.",
        "The functional margins are y * (X @ w + b).",
        "np.maximum(0, 1 - margins) is each sample's slack. Sum it, and multiply by C.",
    ),
    mistakes=(
        Mistake(
            lambda X, y, w, b, C: primal_value(X, y, w, b, C / len(y)),
            "Add the slacks up. Do not average them.",
        ),
        Mistake(
            lambda X, y, w, b, C: w @ w / 2 + C * (1 - y * (X @ w + b)).sum(),
            "A sample clear of the street has a slack of 0, and earns no refund.",
        ),
        Mistake(
            lambda X, y, w, b, C: C * w @ w / 2 + hinge_loss(y * (X @ w + b)).sum(),
            "C is the price of slack. It does not multiply ‖w‖².",
        ),
        Mistake(
            lambda X, y, w, b, C: primal_value(X, y, w, b, C) + w @ w / 2,
            "The first term is half of ‖w‖².",
        ),
        Mistake(
            lambda X, y, w, b, C: primal_value(X, y, w, b, C) + (np.sqrt(w @ w) - w @ w) / 2,
            "The first term needs the square of the length of w.",
        ),
    ),
    forbids=READY_MADE,
)


def _gradient(
    X: Matrix, y: Vector, w: Vector, b: float, C: float, below: float = 1
) -> tuple[Vector, float]:
    pulls = C * y * (y * (X @ w + b) < below)
    return w - pulls @ X, 0 - pulls.sum()  # a bare minus sign would show zero as -0.0


def _gradient_of_the_slack(
    X: Matrix, y: Vector, w: Vector, b: float, C: float
) -> tuple[Vector, float]:
    in_w, in_b = _gradient(X, y, w, b, C)
    return in_w - w, in_b


def _overwriting_w(X: Matrix, y: Vector, w: Vector, b: float, C: float) -> tuple[Vector, float]:
    in_b = 0.0
    for x, label in zip(X, y):
        if label * (x @ w + b) < 1:
            w, in_b = w - C * label * x, in_b - C * label
    return w, in_b


HINGE_GRADIENT = Exercise(
    "hinge_gradient",
    "X, y, w, b, C",
    reference=_gradient,
    cases=_priced,
    hints=(
        "The gradient of ½‖w‖² is w. Then take the samples one at a time.",
        "Where y f(x) < 1, a sample's loss is 1 − y (w·x + b). Elsewhere it is flat.",
        "So each such sample adds −C y x to the gradient in w, and −C y to that in b.",
    ),
    mistakes=(
        Mistake(
            lambda X, y, w, b, C: _gradient(X, y, w, b, C, below=0),
            "Samples in the street have a loss too, not only the misclassified ones.",
        ),
        Mistake(
            lambda X, y, w, b, C: _gradient(X, y, w, b, C, below=1 + 1e-9),
            "A sample exactly on the edge should add nothing: test with <, not <=.",
        ),
        Mistake(
            lambda X, y, w, b, C: _gradient(X, y, w, b, -C),
            "The loss falls as y f(x) rises, so the samples' terms have a minus sign.",
        ),
        Mistake(
            lambda X, y, w, b, C: _gradient(X, y, w, b, 1), "Multiply the samples' terms by C."
        ),
        Mistake(_gradient_of_the_slack, "The term ½‖w‖² has a gradient too."),
        Mistake(
            _overwriting_w,
            "Your gradient is w itself under a second name, so changing it changes w. "
            "Start from w.copy().",
        ),
    ),
    forbids=READY_MADE,
)
