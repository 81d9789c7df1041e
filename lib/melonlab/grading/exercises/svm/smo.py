"""Exercises that add up to SMO."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector
from melonlab.grading.comparing import close
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.svm.inputs import READY_MADE, SIGNS, THREE, as_floats, problems
from melonlab.svm.dual import Dual, limits
from melonlab.svm.gram import Gram
from melonlab.svm.kernels import Kernel
from melonlab.svm.smo import smo_steps, step_length
from melonlab.svm.solving import solve

DOTS, ZERO, BEST = THREE @ THREE.T, np.zeros(3), np.array([-0.25, 0.25, 0])
TWINS = np.array([[1.0, 1.0, 2.0], [1.0, 1.0, 2.0], [2.0, 2.0, 4.0]])  # of the numbers 1, 1 and 2
CAPPED = np.array([-0.25, 1.0, -0.75])
Pair = tuple[int, int] | None


def _dual(K: Matrix, y: Vector, C: float, beta: Vector | None = None) -> Dual:
    """The library's dual, on points whose dot products are K."""
    values, vectors = np.linalg.eigh(K)
    return Dual(Gram(vectors * np.sqrt(values.clip(0))), y, C, beta)


def _part_way(rng: Generator, steps: int | None) -> list[Case]:
    """K, y, beta and C after some steps of SMO, or with None at its end."""
    cases = []
    for (X, y), C in zip(problems(rng), (0.5, 3.0, 1.5)):
        kernel = Kernel("rbf", 0.5)
        dual = Dual(Gram(X, kernel), y, C)
        list(islice(smo_steps(dual, tol=1e-10), steps))
        cases.append((kernel(X, X), y, dual.beta, C))
    return cases


def _dual_value(K: Matrix, y: Vector, alpha: Vector) -> float:
    return alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2


DUAL_VALUE = Exercise(
    "svm_dual_value",
    "K, y, alpha",
    reference=_dual_value,
    cases=lambda rng: [
        (DOTS, SIGNS, abs(BEST)),
        *[(K, y, abs(beta)) for K, y, beta, _ in _part_way(rng, 4)],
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


def _violations(K: Matrix, y: Vector, beta: Vector, C: float, room: float = 0) -> Matrix:
    """rᵢ − rⱼ where i can rise and j can fall, each by more than `room`; elsewhere −∞."""
    (low, high), r = limits(y, C), y - K @ beta
    return np.where(np.outer(beta < high - room, beta > low + room), r[:, None] - r, -np.inf)


def _worst(violations: Matrix, tol: float) -> Pair:
    return divmod(int(violations.argmax()), len(violations)) if violations.max() > tol else None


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
    reference=lambda K, y, beta, C, tol: _worst(_violations(K, y, beta, C), tol),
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
        *[(*case, 0.001) for steps in (2, 5) for case in _part_way(rng, steps)],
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
    ),
    forbids=READY_MADE,
    same=lambda got, expected: got == expected and (got is None or _is_pair(got)),
    also_right=_is_a_worst_pair,
)


def _step(K: Matrix, y: Vector, beta: Vector, C: float, i: int, j: int) -> Vector:
    dual = _dual(K, y, C, beta)
    return _shifted(beta, i, j, step_length(dual, i, j))


def _shifted(beta: Vector, i: int, j: int, t: float) -> Vector:
    rows = np.arange(len(beta))
    return beta + t * (rows == i) - t * (rows == j)


def _unclipped(K: Matrix, y: Vector, beta: Vector, C: float, i: int, j: int) -> Vector:
    r = y - K @ beta
    return _shifted(beta, i, j, (r[i] - r[j]) / max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12))


def _idle_on_twins(K: Matrix, y: Vector, beta: Vector, C: float, i: int, j: int) -> Vector:
    return beta if K[i, i] + K[j, j] == 2 * K[i, j] else _step(K, y, beta, C, i, j)


def _pairs(rng: Generator) -> list[Case]:
    return [
        (DOTS, SIGNS, ZERO, 1.0, 1, 0),
        (DOTS, SIGNS, np.array([-0.125, 0, 0.125]), 1.0, 1, 2),
        (DOTS, SIGNS, np.array([-0.5, 0.0625, 0.4375]), 1.0, 0, 1),
        (DOTS, -SIGNS, np.array([0.125, 0, -0.125]), 1.0, 2, 1),
        (TWINS, SIGNS, ZERO, 2.0, 1, 0),
        *[(*case, *pair) for case in _part_way(rng, 3) if (pair := _worst(_violations(*case), 0))],
    ]


SMO_STEP = Exercise(
    "smo_step",
    "K, y, beta, C, i, j",
    reference=_step,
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
    ),
    forbids=READY_MADE,
)


def _is_an_intercept(got: Any, K: Matrix, y: Vector, beta: Vector, C: float) -> bool:
    least, most = _dual(K, y, C, beta).intercept_limits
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
    return [*cases, (DOTS, SIGNS, BEST, 1.0), *_part_way(rng, None)]


def _from_support_vectors(average: Callable[[Vector], Any]) -> Callable[..., float]:
    """The free support vectors' average residual, or failing those, all the support vectors'."""

    def answer(K: Matrix, y: Vector, beta: Vector, C: float) -> float:
        free = (beta != 0) & (abs(beta) < C)
        return average((y - K @ beta)[free if free.any() else beta != 0])

    return answer


SVM_INTERCEPT = Exercise(
    "svm_intercept",
    "K, y, beta, C",
    reference=lambda K, y, beta, C: _dual(K, y, C, beta).intercept,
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


def _train(K: Matrix, y: Vector, C: float) -> tuple[Vector, float]:
    dual = _dual(K, y, C)
    solve(dual, 1e-9, 10_000)
    return dual.beta, dual.intercept


def _one_step(K: Matrix, y: Vector, C: float) -> tuple[Vector, float]:
    """On the worst pair, as a learner chooses it; the library would choose another."""
    beta = _step(K, y, np.zeros(len(y)), C, int(y.argmax()), int(y.argmin()))
    return beta, _dual(K, y, C, beta).intercept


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
        *[(K, y, C) for K, y, _, C in _part_way(rng, 0)],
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
