"""Exercises on one step of SMO: which pair moves, and how far."""

from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector
from melonlab.grading.comparing import close
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.svm.inputs import (
    BEST,
    DOTS,
    READY_MADE,
    SIGNS,
    TWINS,
    ZERO,
    dual_of,
    part_way,
)
from melonlab.svm.dual import limits
from melonlab.svm.smo import step_length

CAPPED = np.array([-0.25, 1.0, -0.75])
Pair = tuple[int, int] | None


def _violations(K: Matrix, y: Vector, beta: Vector, C: float, room: float = 0) -> Matrix:
    """rᵢ − rⱼ where i can rise and j can fall, each by more than `room`; elsewhere −∞."""
    (low, high), r = limits(y, C), y - K @ beta
    return np.where(np.outer(beta < high - room, beta > low + room), r[:, None] - r, -np.inf)


def _worst(violations: Matrix, tol: float) -> Pair:
    return divmod(int(violations.argmax()), len(violations)) if violations.max() > tol else None


def worst_pair(K: Matrix, y: Vector, beta: Vector, C: float, tol: float) -> Pair:
    return _worst(_violations(K, y, beta, C), tol)


def _is_pair(got: Any, m: float = np.inf) -> bool:
    """Two integers: floats could not serve as indices in a later exercise."""
    return (
        isinstance(got, list) and len(got) == 2 and all(type(k) is int and 0 <= k < m for k in got)
    )


def _is_a_worst_pair(got: Any, K: Matrix, y: Vector, beta: Vector, C: float, tol: float) -> bool:
    violations = _violations(K, y, beta, C)
    worst = violations.max()
    return bool(_is_pair(got, len(y)) and worst > tol and close(violations[*got], worst))


def _pair_within_selections(K: Matrix, y: Vector, beta: Vector, C: float, tol: float) -> Pair:
    (low, high), r = limits(y, C), y - K @ beta
    i, j = r[beta < high].argmax(), r[beta > low].argmin()
    return (int(i), int(j)) if r[i] - r[j] > tol else None


VIOLATING_PAIR = Exercise(
    "violating_pair",
    "K, y, beta, C, tol",
    reference=worst_pair,
    cases=lambda rng: [
        (DOTS, SIGNS, np.array([-0.125, 0, 0.125]), 1.0, 0.001),
        (DOTS, SIGNS, ZERO, 1.0, 0.001),
        (DOTS, SIGNS, BEST, 1.0, 0.001),
        (DOTS, SIGNS, BEST / 2, 0.125, 0.001),
        (DOTS, SIGNS, BEST * 0.99, 1.0, 0.1),
        (DOTS, SIGNS, BEST * 2, 1.0, 0.001),
        (DOTS, SIGNS, ZERO, 1.0, 2.0),  # the violation equals tol
        # The largest residual cannot rise; then, mirrored, the least cannot fall.
        *[(DOTS, s * np.sign(CAPPED), s * CAPPED, 1.0, 0.001) for s in (1, -1)],
        *[(*case, 0.001) for steps in (2, 5) for case in part_way(rng, steps)],
    ],
    hints=(
        "The residuals are y - K @ beta. A sample can rise if beta < high, and fall if beta > low.",
        "argmax of r[can_rise] counts within the selection, and is not a row number. Keep the "
        "array whole, and hide the other samples instead.",
        "np.where(beta < high, r, -np.inf).argmax() is i. Find j likewise, and compare r[i] - r[j] "
        "with tol.",
    ),
    mistakes=(
        Mistake(
            lambda K, y, beta, C, tol: _worst(_violations(K, y, beta, C, room=-1e-9), tol),
            "A sample at its upper limit cannot rise, and one at its lower limit cannot fall.",
        ),
        Mistake(
            lambda K, y, beta, C, tol: _worst(_violations(K, y, beta, C), 0),
            "Return None when the largest violation is no more than tol.",
        ),
        Mistake(
            lambda K, y, beta, C, tol: _worst(_violations(K, y, beta, C), tol - 1e-9),
            "A violation of exactly tol is small enough: return None for it too.",
        ),
        Mistake(
            _pair_within_selections,
            "argmax of a selection counts within the selection, and is not a row number.",
        ),
        Mistake(
            lambda K, y, beta, C, tol: _worst(_violations(K, y, beta, C).T, tol),
            "The sample that can rise comes first.",
        ),
        Mistake(
            lambda K, y, beta, C, tol: _worst(_violations(K * y, y, beta, C), tol),
            "β already holds the label's sign. The residuals are y - K @ beta.",
        ),
    ),
    forbids=READY_MADE,
    same=lambda got, expected: got == expected and (got is None or _is_pair(got)),
    also_right=_is_a_worst_pair,
)


def take_step(K: Matrix, y: Vector, beta: Vector, C: float, i: int, j: int) -> Vector:
    dual = dual_of(K, y, C, beta)
    return _shifted(beta, i, j, step_length(dual, i, j))


def _shifted(beta: Vector, i: int, j: int, t: float) -> Vector:
    rows = np.arange(len(beta))
    return beta + t * (rows == i) - t * (rows == j)


def _unclipped(K: Matrix, y: Vector, beta: Vector, C: float, i: int, j: int) -> Vector:
    r = y - K @ beta
    return _shifted(beta, i, j, (r[i] - r[j]) / max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12))


def _clipped_once(K: Matrix, y: Vector, beta: Vector, C: float, i: int, j: int) -> Vector:
    t = min(_unclipped(K, y, beta, C, i, j)[i], limits(y, C)[1][i]) - beta[i]
    return _shifted(beta, i, j, t)


def _idle_on_twins(K: Matrix, y: Vector, beta: Vector, C: float, i: int, j: int) -> Vector:
    return beta if K[i, i] + K[j, j] == 2 * K[i, j] else take_step(K, y, beta, C, i, j)


def _pairs(rng: Generator) -> list[Case]:
    return [
        (DOTS, SIGNS, ZERO, 1.0, 1, 0),
        (DOTS, SIGNS, np.array([-0.125, 0, 0.125]), 1.0, 1, 2),
        (DOTS, SIGNS, np.array([-0.5, 0.0625, 0.4375]), 1.0, 0, 1),
        (DOTS, -SIGNS, np.array([0.125, 0, -0.125]), 1.0, 2, 1),
        (TWINS, SIGNS, ZERO, 2.0, 1, 0),
        *[(*case, *pair) for case in part_way(rng, 3) if (pair := _worst(_violations(*case), 0))],
    ]


SMO_STEP = Exercise(
    "smo_step",
    "K, y, beta, C, i, j",
    reference=take_step,
    cases=_pairs,
    hints=(
        "Find one number, t. Then beta[i] gains t, and beta[j] loses t.",
        "t is the least of three: the top of the parabola, the room above beta[i], and the room "
        "below beta[j].",
        "Start with t as the lesser room. Only if eta > 0, lower it to (r[i] - r[j]) / eta when "
        "that is less.",
    ),
    mistakes=(
        Mistake(_unclipped, "The step leaves the box. Clip t by the room that each sample has."),
        Mistake(
            lambda K, y, beta, C, i, j: _unclipped(K, y, beta, C, i, j).clip(*limits(y, C)),
            "Clipping each multiplier by itself breaks their sum. Clip t, and move both by it.",
        ),
        Mistake(_idle_on_twins, "When η is 0, the dual still rises. Go to the edge of the box."),
        Mistake(_clipped_once, "beta[j] falls out of the box. Clip t by the room below it too."),
    ),
    forbids=READY_MADE,
)
