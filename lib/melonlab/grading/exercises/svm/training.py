"""The exercise that joins the parts of SMO."""

from functools import partial
from typing import Any

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.grading.exercise import Exercise, Mistake
from melonlab.grading.exercises.svm.inputs import (
    DOTS,
    READY_MADE,
    SIGNS,
    TWINS,
    as_floats,
    dual_of,
    part_way,
)
from melonlab.grading.exercises.svm.smo import take_step, worst_pair
from melonlab.svm.solving import solve

# With alternating labels, these take over 300 steps, however ties between pairs are broken.
ZIGZAG = np.array([0.0, 2.0, 6.0, 8.0])


def _train(K: Matrix, y: Vector, C: float) -> tuple[Vector, float]:
    dual = dual_of(K, y, C)
    solve(dual, 1e-9, 10_000)
    return dual.beta, dual.intercept


def _cut_short(K: Matrix, y: Vector, C: float, steps: int) -> tuple[Vector, float]:
    """On the worst pairs, as a learner chooses them; the library would choose others."""
    beta = np.zeros(len(y))
    for _ in range(steps):
        if pair := worst_pair(K, y, beta, C, 1e-4):
            beta = take_step(K, y, beta, C, *pair)
    return beta, dual_of(K, y, C, beta).intercept


def _is_optimal(got: Any, K: Matrix, y: Vector, C: float) -> bool:
    """The KKT conditions, with ten times the tolerance that the task asks for."""
    if not (isinstance(got, list) and len(got) == 2):
        return False
    beta, b = map(as_floats, got)
    if beta.shape != y.shape or b.shape != ():
        return False
    alpha, margins = y * beta, y * (K @ beta + b)
    return bool(
        abs(beta.sum()) < 1e-6
        and (abs(alpha - C / 2) < C / 2 + 1e-6).all()
        and (margins[alpha < C - 1e-6] > 1 - 1e-3).all()
        and (margins[alpha > 1e-6] < 1 + 1e-3).all()
    )


TRAIN_SVM = Exercise(
    "train_svm",
    "K, y, C",
    reference=_train,
    cases=lambda rng: [
        (DOTS, SIGNS, 1.0),
        (DOTS, SIGNS, 0.125),
        (TWINS, SIGNS, 2.0),
        *[(K, y, C) for K, y, _, C in part_way(rng, 0)],
        (np.outer(ZIGZAG, ZIGZAG), np.array([-1.0, 1.0, -1.0, 1.0]), 32.0),
    ],
    hints=(
        "All zeros is a feasible beta to start from.",
        "Ask for a violating pair. If there is none, stop; otherwise take a step, and ask again.",
        "Keep the result of each step: beta = np.asarray(smo_step(K, y, beta, C, i, j)). Compute "
        "the intercept once, after the loop.",
    ),
    mistakes=(
        Mistake(
            partial(_cut_short, steps=1),
            "That is one step. Go on until there is no violating pair.",
        ),
        Mistake(
            lambda K, y, C: (abs(_train(K, y, C)[0]), _train(K, y, C)[1]),
            "Those are the α. Return β, with its signs.",
        ),
        Mistake(lambda K, y, C: _train(K, y, C)[0], "Return the intercept too: (beta, b)."),
        Mistake(
            partial(_cut_short, steps=100),
            "It stops after a fixed number of steps. Go on until there is no violating pair.",
        ),
    ),
    forbids=READY_MADE,
    also_right=_is_optimal,
)
