"""Exercises on the dual: its value, its box, and the intercept of its solution."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.svm.inputs import (
    BEST,
    DOTS,
    READY_MADE,
    SIGNS,
    dual_of,
    part_way,
    problems,
)
from melonlab.svm.dual import Dual, limits
from melonlab.svm.gram import Gram
from melonlab.svm.solving import solve


def _dual_value(K: Matrix, y: Vector, alpha: Vector) -> float:
    return alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2


DUAL_VALUE = Exercise(
    "svm_dual_value",
    "K, y, alpha",
    reference=_dual_value,
    cases=lambda rng: [
        (DOTS, SIGNS, abs(BEST)),
        *[(K, y, abs(beta)) for K, y, beta, _ in part_way(rng, 4)],
    ],
    hints=(
        "Section 6.4 works out the first case by hand. Which terms does the loop add up for it?",
        "The double sum runs over all i and all j: (1, 2) and (2, 1) both, and (1, 1) too.",
        "The loop sees each pair once, which takes care of the ½. But the terms with j = i occur "
        "only once in the full sum, so they still need it.",
    ),
    mistakes=(
        Mistake(
            lambda K, y, alpha: _dual_value(K, y, alpha) - alpha**2 @ K.diagonal() / 2, planted=True
        ),
        Mistake(
            lambda K, y, alpha: _dual_value(K, y, alpha) + alpha**2 @ K.diagonal() / 2,
            "Now the terms with j = i are missing. They belong in the sum, with a factor of ½.",
        ),
        Mistake(
            lambda K, y, alpha: _dual_value(2 * K, y, alpha),
            "If both loops run over all the samples, every term needs the factor of ½.",
        ),
        Mistake(
            lambda K, y, alpha: _dual_value(np.tril(K), y, alpha),
            "With ½ on every term, the inner loop must run over all the samples.",
        ),
    ),
    forbids=READY_MADE,
)

BETA_LIMITS = Exercise(
    "beta_limits",
    "y, C",
    reference=limits,
    cases=lambda rng: [(SIGNS, 2.0), *[(y, rng.uniform(0.1, 5)) for _, y in problems(rng)]],
    hints=(
        "β is y times α, and α lies between 0 and C.",
        "For a negative sample, multiplying by y turns the interval round.",
        "np.where(y > 0, first, second) takes one value for positive samples and one for the rest.",
    ),
    mistakes=(
        Mistake(lambda y, C: (0 * y, C + 0 * y), "Those are the limits of α. β has the sign of y."),
        Mistake(lambda y, C: (0 * y, C * y), "For a negative sample, −C is the lower limit."),
        Mistake(lambda y, C: limits(y, C)[::-1], "Return the lower limits first."),
    ),
    forbids=READY_MADE,
)


def _is_an_intercept(got: Any, K: Matrix, y: Vector, beta: Vector, C: float) -> bool:
    least, most = dual_of(K, y, C, beta).intercept_limits
    return type(got) in (int, float) and bool(least - 1e-5 <= got <= most + 1e-5)


def _mean_residual(chosen: Callable[[Vector, float], Any]) -> Callable[..., float]:
    return lambda K, y, beta, C: (y - K @ beta)[chosen(abs(beta), C)].mean()


def _solved(rng: Generator) -> list[Case]:
    line = np.array([[0.0], [2.0], [1.5], [4.0]])
    lopsided = np.array([[1.0], [2.0], [9.0], [3.0]])
    cases = []
    for X, C in [(np.vstack([line, [[-1]]]), 1.0), (lopsided + 10, 0.01)]:
        y = np.array([-1.0, -1.0, 1.0, 1.0, -1.0])[: len(X)]
        dual = Dual(Gram(X), y, C)
        solve(dual, tol=1e-12)
        cases.append((X @ X.T, y, dual.beta, C))
    # None is free, and the third sample, though no support vector, cuts off most of the interval.
    K, beta = np.outer([0.0, 1.0, 2.0], [0.0, 1.0, 2.0]), np.array([-0.5, 0.5, 0.0])
    cases += [(K, s * SIGNS, s * beta, 0.5) for s in (1, -1)]
    return [*cases, (DOTS, SIGNS, BEST, 1.0), *part_way(rng, None)]


def _from_support_vectors(average: Callable[[Vector], Any]) -> Callable[..., float]:
    """The free support vectors' average residual, or failing those, all the support vectors'."""

    def answer(K: Matrix, y: Vector, beta: Vector, C: float) -> float:
        free = (beta != 0) & (abs(beta) < C)
        return average((y - K @ beta)[free if free.any() else beta != 0])

    return answer


SVM_INTERCEPT = Exercise(
    "svm_intercept",
    "K, y, beta, C",
    reference=lambda K, y, beta, C: dual_of(K, y, C, beta).intercept,
    cases=_solved,
    hints=(
        "A residual is the intercept that would put its sample on the edge of the street. Do all "
        "support vectors lie there?",
        "Only the free ones must, and there may be none. Section 6.7 gives an interval for b "
        "that is right in every case.",
        "Go halfway between the largest residual that can rise and the least that can fall.",
    ),
    mistakes=(
        Mistake(_mean_residual(lambda alpha, C: alpha > 0), planted=True),
        Mistake(
            _mean_residual(lambda alpha, C: (alpha > 0) & (alpha < C)),
            "That is right when there is a free support vector. Here there is none: use the "
            "interval of section 6.7.",
        ),
        *[
            Mistake(
                _from_support_vectors(average),
                "With no free support vector, the samples with β = 0 can limit b too. Use the "
                "interval of section 6.7.",
            )
            for average in (np.mean, np.median)
        ],
    ),
    forbids=READY_MADE,
    also_right=_is_an_intercept,
)
