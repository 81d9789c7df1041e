"""Exercises on the sigmoid, the log loss and its gradient."""

from functools import partial

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.regression.inputs import LOGISTIC_SOLVERS, TINY, classes
from melonlab.regression import LogisticLoss, sigmoid

SIGMOID = Exercise(
    "sigmoid",
    "z",
    reference=sigmoid,
    cases=lambda rng: [
        (np.array([0, np.log(4), -np.log(4)]),),
        (np.array([-1000.0, 1000]),),
        *[(rng.normal(0, 3, count),) for count in (1, 8)],
    ],
    hints=(
        "Section 3.7 gives two forms. What does each become when its exponential is infinite?",
        "Infinity over infinity is NaN, but 1 over infinity is 0.",
        "1 / (1 + np.exp(-z)) is right everywhere. "
        "To silence its warning, first np.clip z to the range from -700 to 700.",
    ),
    mistakes=(
        Mistake(
            lambda z: np.exp(z) / (1 + np.exp(z)),
            "exp(1000) overflows, and infinity over infinity is NaN. Use the other form.",
        ),
        Mistake(lambda z: sigmoid(-z), "The sign is reversed: a large z should give nearly 1."),
    ),
    forbids=(sigmoid,),
)


def _shifted(p: float, weight: float, change: float) -> float:
    return float(sigmoid(np.log(p / (1 - p)) + weight * change))


SHIFTED_PROBABILITY = Exercise(
    "shifted_probability",
    "p, weight, change",
    reference=_shifted,
    cases=lambda rng: [
        (0.2, float(np.log(2)), 2.0),
        *[(rng.uniform(0.05, 0.95), rng.normal(), change) for change in (1.0, -3.0, 0.5)],
    ],
    hints=(
        "A weight acts on the log-odds, so go from probability to odds, and back at the end.",
        "The odds are p / (1 - p), and the change multiplies them by exp(weight * change).",
        "Odds o are a probability of o / (1 + o).",
    ),
    mistakes=(
        Mistake(
            lambda p, weight, change: p * np.exp(weight * change),
            "The factor multiplies the odds, not the probability (section 3.7).",
        ),
        Mistake(
            lambda p, weight, change: p / (1 - p) * np.exp(weight * change),
            "Those are the new odds. Turn them back into a probability.",
        ),
        Mistake(
            lambda p, weight, change: sigmoid(p + weight * change),
            "p is a probability. Turn it into log-odds before you add to it.",
        ),
        Mistake(
            lambda p, weight, change: 1 - 1 / (1 + p / (1 - p) * np.exp(weight) * change),
            "Each unit of change multiplies the odds again, so change belongs in the exponent.",
        ),
    ),
    forbids=(),
)


def _loss(A: Matrix, y: Vector, beta: Vector) -> float:
    return LogisticLoss(A, y)(beta)


def _loss_by_probabilities(A: Matrix, y: Vector, beta: Vector, floor: float = 0) -> float:
    p = sigmoid(A @ beta).clip(floor, 1 - floor)
    return float(-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))


def _places(rng: Generator) -> list[Case]:
    drawn = [(A, y, rng.normal(size=A.shape[1])) for A, y in classes(rng)]
    return [(*TINY, np.zeros(2)), *drawn]


LOSS = Exercise(
    "logistic_loss",
    "A, y, beta",
    reference=_loss,
    cases=lambda rng: [*_places(rng), (*TINY, np.array([0.0, 500]))],
    hints=(
        "For a large z, p rounds to exactly 1, and ln(1 - p) is lost. Work from z, not from p.",
        "Section 3.7 simplifies each sample's loss to ln(1 + exp(z)) - y z.",
        "Since 1 is exp(0), ln(1 + exp(z)) is np.logaddexp(0, z).",
    ),
    mistakes=(
        Mistake(
            _loss_by_probabilities,
            "A probability has rounded to 0 or 1. Use the form of the loss that needs only z.",
        ),
        Mistake(
            partial(_loss_by_probabilities, floor=1e-15),
            "Clipping the probabilities caps the cost of a confident mistake. Work from z.",
        ),
        Mistake(
            lambda A, y, beta: np.mean(np.log(1 + np.exp(A @ beta)) - y * (A @ beta)),
            "The formula is right, but exp(z) overflows. Use np.logaddexp.",
        ),
        Mistake(lambda A, y, beta: len(y) * _loss(A, y, beta), "Take the mean, not the sum."),
        Mistake(
            lambda A, y, beta: np.mean(np.logaddexp(1, A @ beta) - y * (A @ beta)),
            "np.logaddexp(1, z) is ln(e + exp(z)). Which power of e is 1?",
        ),
    ),
    forbids=(*LOGISTIC_SOLVERS, "sklearn.metrics"),
)


def _gradient(A: Matrix, y: Vector, beta: Vector) -> Vector:
    return LogisticLoss(A, y).gradient(beta)


def _measured(A: Matrix, y: Vector, beta: Vector, h: float, back: float = 1) -> Vector:
    loss, nudges = LogisticLoss(A, y), h * np.eye(len(beta))
    return np.array([loss(beta + n) - loss(beta - back * n) for n in nudges]) / ((1 + back) * h)


MEASURED_GRADIENT = Exercise(
    "measured_gradient",
    "A, y, beta, h",
    reference=lambda *case: _measured(*case).round(12),  # so that 0 is not shown as 5.55e-17
    cases=lambda rng: [(*case, h) for case, h in zip(_places(rng), (1.0, 0.5, 0.1, 1e-5))],
    hints=(
        "Nudge one entry of beta at a time, and leave the others as they were.",
        "The rows of h * np.eye(len(beta)) are the nudges.",
        "For each nudge, take logistic_loss at beta + nudge and at beta - nudge, and divide the "
        "difference by 2 * h.",
    ),
    mistakes=(
        Mistake(partial(_measured, back=0), "That nudges one way only. Nudge both ways."),
        Mistake(
            lambda A, y, beta, h: 2 * _measured(A, y, beta, h),
            "The two places are 2h apart, not h.",
        ),
        Mistake(
            lambda A, y, beta, h: h**2 * _measured(A, y, beta, h),
            "`/ 2 * h` multiplies by h. Write `/ (2 * h)`.",
        ),
        Mistake(
            lambda A, y, beta, h: np.zeros(len(beta)),
            "The two losses are equal. `up = beta` makes no copy: use beta.copy().",
        ),
        Mistake(
            lambda A, y, beta, h: _gradient(A, y, beta),
            "That is the exact gradient. Return the estimate for the h that you are given.",
        ),
    ),
    forbids=LOGISTIC_SOLVERS,
)


def _gradient_cases(rng: Generator) -> list[Case]:
    A, y = TINY
    # With a column in the millions, a nudge is no longer small, and only the formula is right.
    return [*_places(rng), (A * [1, 1e6], y, np.array([0, 1e-6]))]


GRADIENT = Exercise(
    "logistic_gradient",
    "A, y, beta",
    reference=_gradient,
    cases=_gradient_cases,
    hints=(
        "Section 3.7 derives it, and section 3.8 works the first case by hand.",
        "The probabilities are your sigmoid of A @ beta.",
        "Multiply p - y by A.T, and divide by the number of samples.",
    ),
    mistakes=(
        Mistake(
            lambda A, y, beta: -_gradient(A, y, beta),
            "The sign is reversed. The gradient of the loss has p - y, and points uphill.",
        ),
        Mistake(
            lambda A, y, beta: len(y) * _gradient(A, y, beta),
            "The loss is a mean, so divide by the number of samples.",
        ),
        Mistake(
            lambda A, y, beta: A.T @ (A @ beta - y) / len(y),
            "The sigmoid is missing: A @ beta is the log-odds, not the probability.",
        ),
        Mistake(
            partial(_measured, h=1e-5),
            "That is a measurement, which a column in the millions spoils. Use the formula.",
        ),
    ),
    forbids=LOGISTIC_SOLVERS,
)
