"""The exercise that joins the parts of SMO."""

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
from melonlab.grading.exercises.svm.smo import take_step
from melonlab.svm.solving import solve


def _train(K: Matrix, y: Vector, C: float) -> tuple[Vector, float]:
    dual = dual_of(K, y, C)
    solve(dual, 1e-9, 10_000)
    return dual.beta, dual.intercept


def _one_step(K: Matrix, y: Vector, C: float) -> tuple[Vector, float]:
    """On the worst pair, as a learner chooses it; the library would choose another."""
    beta = take_step(K, y, np.zeros(len(y)), C, int(y.argmax()), int(y.argmin()))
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
    ],
    hints=(
        "All zeros is a feasible beta to start from.",
        "Ask for a violating pair. If there is none, stop; otherwise take a step, and ask again.",
        "Keep the result of each step: beta = np.asarray(smo_step(K, y, beta, C, i, j)). Compute "
        "the intercept once, after the loop.",
    ),
    mistakes=(
        Mistake(_one_step, "That is one step. Go on until there is no violating pair."),
        Mistake(
            lambda K, y, C: (abs(_train(K, y, C)[0]), _train(K, y, C)[1]),
            "Those are the α. Return β, with its signs.",
        ),
        Mistake(lambda K, y, C: _train(K, y, C)[0], "Return the intercept too: (beta, b)."),
    ),
    forbids=READY_MADE,
    also_right=_is_optimal,
)
