"""Exercises on least squares and its variations."""

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.regression.inputs import (
    FITTERS,
    FOUR_X,
    FOUR_Y,
    LEAST_SQUARES_SOLVERS,
    numbers,
    pairs,
)
from melonlab.regression import least_squares, with_ones


def beta_of(X: Matrix, y: Vector, alpha: float = 0, intercept: bool = True) -> Vector:
    """The intercept and then the weights. X may be one flat column."""
    fit = least_squares(X.reshape(len(X), -1), y, alpha, intercept)
    return np.append(fit.bias, fit.weights)


def _mixed_divisors(x: Vector, y: Vector) -> tuple[float, float]:
    slope = np.cov(x, y)[0, 1] / x.var()
    return y.mean() - slope * x.mean(), slope


FIT_LINE = Exercise(
    "fit_line",
    "x, y",
    reference=beta_of,
    cases=lambda rng: [(FOUR_X, FOUR_Y), *pairs(rng)],
    hints=(
        "Section 3.1 ends its derivation with a formula for w, and one for b that uses w.",
        "Start from the deviations, dx = x - x.mean() and dy = y - y.mean().",
        "w is (dx * dy).sum() / (dx * dx).sum(), and the line passes through the two means.",
    ),
    mistakes=(
        Mistake(
            lambda x, y: beta_of(x, y)[::-1], "Return the intercept first, and then the slope."
        ),
        Mistake(
            lambda x, y: (y.mean() - (w := x @ y / (x @ x)) * x.mean(), w),
            "Subtract the means from x and y before you multiply them (section 3.1).",
        ),
        Mistake(
            _mixed_divisors,
            "The slope is too large by m / (m - 1). np.cov divides by m - 1, and np.var by m.",
        ),
    ),
    forbids=LEAST_SQUARES_SOLVERS,
)


def _weighted_line(x: Vector, y: Vector, trust: Vector) -> Vector:
    root = np.sqrt(trust)
    return least_squares(with_ones(x) * root[:, None], y * root, intercept=False).weights


def _about_plain_means(x: Vector, y: Vector, trust: Vector) -> tuple[float, float]:
    dx = x - x.mean()
    slope = (trust * dx) @ (y - y.mean()) / ((trust * dx) @ dx)
    return y.mean() - slope * x.mean(), slope


WEIGHTED_LINE = Exercise(
    "weighted_line",
    "x, y, trust",
    reference=_weighted_line,
    cases=lambda rng: [
        (FOUR_X, FOUR_Y, np.array([1.0, 1, 1, 0])),
        *[(x, y, rng.uniform(0.1, 3, len(x))) for x, y in pairs(rng)],
    ],
    hints=(
        "Repeat the derivation of section 3.1. A trust of 2 should act like two copies of a point.",
        "The derivative for b says that the line passes through the weighted means of x and y.",
        "Take deviations from np.average(x, weights=trust) and its twin for y, and put trust "
        "inside both sums of the slope.",
    ),
    mistakes=(
        Mistake(_about_plain_means, "The means must be weighted too."),
        Mistake(
            lambda x, y, trust: _weighted_line(x, y, trust**2),
            "The trust has been squared. It multiplies the squared residual, not the residual.",
        ),
        Mistake(lambda x, y, trust: beta_of(x, y), "This is the ordinary line: trust is unused."),
    ),
    forbids=LEAST_SQUARES_SOLVERS,
)


def _r_squared(y: Vector, predicted: Vector) -> float:
    return float(1 - np.mean((y - predicted) ** 2) / y.var())


R_SQUARED = Exercise(
    "r_squared",
    "y, predicted",
    reference=_r_squared,
    cases=lambda rng: [
        (np.array([1.0, 2, 3]), np.array([1.0, 2, 4])),
        (np.array([1.0, 2, 3]), np.array([11.0, 12, 13])),
        *[(y, y + rng.normal(0.3, 0.5, len(y))) for _, y in pairs(rng)],
    ],
    hints=(
        "Compare two sums of squared errors: the model's, and the baseline's (section 3.5).",
        "The baseline predicts y.mean() for every sample.",
        "Divide ((y - predicted) ** 2).sum() by the baseline's sum, and subtract that from 1.",
    ),
    mistakes=(
        Mistake(
            lambda y, predicted: np.corrcoef(y, predicted)[0, 1] ** 2,
            "That is the squared correlation, which forgives predictions that are all 10 too high.",
        ),
        Mistake(
            lambda y, predicted: _r_squared(predicted, y),
            "The denominator is the spread of the true labels, not of the predictions.",
        ),
        Mistake(
            lambda y, predicted: max(0, _r_squared(y, predicted)),
            "Despite its name, R² can be negative.",
        ),
        Mistake(
            lambda y, predicted: 1 - np.var(y - predicted) / y.var(),
            "np.var subtracts the residuals' mean, which forgives a constant error. Square them.",
        ),
    ),
    forbids=("sklearn.metrics",),
)


def _least_squares_cases(rng: Generator) -> list[Case]:
    t = np.linspace(1, 2, 12)
    twins = np.column_stack([t, t + 5e-8 * np.cos(np.arange(12) * 2)])
    return [(FOUR_X[:, None], FOUR_Y), *numbers(rng), (twins, 1 + twins @ [2, 3])]


def _by_normal_equations(X: Matrix, y: Vector, alpha: float = 0) -> Vector:
    A = with_ones(X)
    return np.linalg.solve(A.T @ A + alpha * np.eye(A.shape[1]), A.T @ y).astype(float)


LEAST_SQUARES = Exercise(
    "least_squares",
    "X, y",
    reference=beta_of,
    cases=_least_squares_cases,
    hints=(
        "If only the case with two nearly equal columns fails, you have lost digits by forming "
        "A.T @ A. See section 3.2.",
        "The design matrix is np.column_stack([np.ones(len(X)), X]).",
        "With Q, R = np.linalg.qr(A), the system to solve has the matrix R and the right-hand "
        "side Q.T @ y.",
    ),
    mistakes=(
        Mistake(
            lambda X, y: np.linalg.inv((A := with_ones(X)).T @ A) @ A.T @ y,
            "The textbook's inverse loses too many digits here. Use QR (section 3.2).",
        ),
        Mistake(
            _by_normal_equations,
            "The normal equations lose too many digits on nearly equal columns. "
            "Use QR (section 3.2).",
        ),
        Mistake(
            lambda X, y: beta_of(X, y, intercept=False)[1:],
            "There is no intercept. Put a column of ones in front of X.",
        ),
        Mistake(
            lambda X, y: np.roll(beta_of(X, y), -1),
            "The intercept comes first, so the column of ones must be the first.",
        ),
    ),
    forbids=LEAST_SQUARES_SOLVERS,
)

RIDGE = Exercise(
    "ridge_fit",
    "X, y, alpha",
    reference=beta_of,
    cases=lambda rng: [
        (np.array([[-1.0], [1]]), np.array([99.0, 101]), 2.0),
        *[(X, y, alpha) for (X, y), alpha in zip(numbers(rng), (0.5, 10.0, 100.0))],
    ],
    hints=(
        "In the first case the labels are 99 and 101. What does the model predict between them?",
        "Which of the unknowns should the penalty leave alone (section 3.3)?",
        "The first diagonal entry of the penalty matrix belongs to the intercept.",
    ),
    mistakes=(
        Mistake(_by_normal_equations, planted=True),
        Mistake(
            lambda X, y, alpha: beta_of(X, y), "Now nothing is penalised. The weights should be."
        ),
        Mistake(
            lambda X, y, alpha: np.append(y.mean(), beta_of(X, y, alpha)[1:]),
            "The weights are right. The intercept is y's mean only if the columns have mean 0.",
        ),
        Mistake(
            lambda X, y, alpha: np.append(y.mean(), _by_normal_equations(X, y, alpha)[1:]),
            "Replacing the intercept afterwards is too late: its penalty has changed the weights.",
        ),
        Mistake(
            lambda X, y, alpha: ((beta := beta_of(X, y, alpha))[0], beta[1:]),
            "The numbers are right. Return them in one flat array, as np.append(b, w) does.",
        ),
        Mistake(
            lambda X, y, alpha: beta_of(X, y, alpha)[1:],
            "The weights are right. Put the intercept in front of them.",
        ),
    ),
    forbids=FITTERS,
)


def _doubling_time(days: Vector, mass: Vector) -> float:
    return float(1 / beta_of(days, np.log2(mass))[1])


def _growth_cases(rng: Generator) -> list[Case]:
    days = [np.sort(rng.uniform(0, 30, count)) for count in (6, 10, 20)]
    grown = [(t, 5 * np.exp(rng.uniform(0.1, 0.3) * t + rng.normal(0, 0.2, len(t)))) for t in days]
    return [(np.array([0.0, 3, 6]), np.array([10.0, 20, 40])), *grown]


DOUBLING_TIME = Exercise(
    "doubling_time",
    "days, mass",
    reference=_doubling_time,
    cases=_growth_cases,
    hints=(
        "Growth by factors is a straight line after taking a logarithm (section 3.6).",
        "Use your fit_line on days and np.log(mass). Each day then multiplies the mass by exp(w).",
        "Solve exp(w * T) = 2 for T.",
    ),
    mistakes=(
        Mistake(
            lambda days, mass: _doubling_time(days, mass) / np.log(2),
            "That is the time to grow by a factor of e, not of 2.",
        ),
        Mistake(
            lambda days, mass: 2 / np.exp(beta_of(days, np.log(mass))[1]),
            "The daily factors multiply, so T days give exp(w * T), not T * exp(w).",
        ),
        Mistake(
            lambda days, mass: (np.log(2) - (beta := beta_of(days, np.log(mass)))[0]) / beta[1],
            "That is the day on which the mass is 2. Doubling does not depend on the intercept.",
        ),
        Mistake(
            lambda days, mass: np.log(2) / beta_of(days, mass)[1],
            "The line must be fitted to the logarithm of the mass.",
        ),
        Mistake(
            lambda days, mass: _doubling_time(days[[0, -1]], mass[[0, -1]]),
            "Only the first and last weighings count. Fit all of them.",
        ),
    ),
    forbids=(),
)
