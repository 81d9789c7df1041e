"""Exercises on kernels."""

from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector
from melonlab.grading.comparing import close
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.svm.inputs import READY_MADE, THREE, as_floats, problems
from melonlab.svm.kernels import Kernel

ROOT_2 = np.sqrt(2)


def _features(X: Matrix, linear: float = ROOT_2, mixed: float = ROOT_2) -> Matrix:
    first, second = np.triu_indices(X.shape[1], 1)
    return np.column_stack([np.ones(len(X)), linear * X, X**2, mixed * X[:, first] * X[:, second]])


def _same_dot_products(got: Any, expected: Any) -> bool:
    """So that a map, right or wrong, is recognised whatever the order of its features."""
    mine, theirs = as_floats(got), as_floats(expected)
    fits = mine.ndim == 2 and len(mine) == len(theirs)
    return close(got, expected) or (fits and np.allclose(mine @ mine.T, theirs @ theirs.T))


KERNEL_FEATURES = Exercise(
    "kernel_features",
    "X",
    reference=_features,
    cases=lambda rng: [(np.array([[1.0, 2.0], [3.0, 1.0]]),), *[(X,) for X, _ in problems(rng)]],
    hints=(
        "Expand (x₁z₁ + x₂z₂ + 1)² on paper, and write each term as (something in x) times (the "
        "same thing in z).",
        "There are four kinds of term: the constant, each feature, each square, and each product "
        "of two different features.",
        "A term that occurs twice in the expansion needs a factor of √2 on each side. Loop over "
        "the pairs of columns p < q for the products.",
    ),
    mistakes=(
        Mistake(
            lambda X: _features(X, 1, 1),
            "These are the right terms, but those that occur twice in the expansion need a factor.",
        ),
        Mistake(
            lambda X: _features(X, 2, 2),
            "The factor is applied to both x and z, so 2 becomes 4. Use its square root.",
        ),
        Mistake(
            lambda X: _features(X)[:, 1:], "The kernel's constant term needs a column of ones."
        ),
        Mistake(
            lambda X: _features(X)[:, : 1 + 2 * X.shape[1]],
            "The square also holds the product of each two different features.",
        ),
        Mistake(
            lambda X: _features(X, mixed=1),
            "A product of two different features occurs twice, and needs a factor.",
        ),
        Mistake(
            lambda X: _features(X, linear=1),
            "Each feature by itself occurs twice in the expansion, and needs a factor.",
        ),
        Mistake(
            lambda X: _features(X, linear=2),
            "The factor is applied to both x and z, so 2 becomes 4. Use its square root.",
        ),
    ),
    forbids=READY_MADE,
    same=_same_dot_products,
)


def _gaussian(A: Matrix, B: Matrix, gamma: float) -> Matrix:
    return Kernel("rbf", gamma)(A, B)


GAUSSIAN_KERNEL = Exercise(
    "gaussian_kernel",
    "A, B, gamma",
    reference=_gaussian,
    cases=lambda rng: [
        (THREE[:2], THREE, 0.25),
        *[(X[:3], X[2:], rng.uniform(0.1, 0.6)) for X, _ in problems(rng)],
    ],
    hints=(
        "First make the table of squared distances, with a row for each row of A.",
        "A[:, None] - B has shape (a, b, d), and holds every difference.",
        "Square it, sum over axis 2, multiply by -gamma, and take np.exp.",
    ),
    mistakes=(
        Mistake(
            lambda A, B, gamma: Kernel("laplacian", gamma)(A, B),
            "That is the Laplacian kernel. The Gaussian uses the squared distance.",
        ),
        Mistake(
            lambda A, B, gamma: _gaussian(A, B, 1 / (2 * gamma**2)),
            "gamma is not the width σ. It multiplies the squared distance.",
        ),
        Mistake(
            lambda A, B, gamma: _gaussian(B, A, gamma),
            "The table is transposed: it needs a row for each row of A.",
        ),
        Mistake(lambda A, B, gamma: _gaussian(A, B, -gamma), "The exponent needs a minus sign."),
    ),
    forbids=READY_MADE,
)


def _scores(new: Matrix, X: Matrix, beta: Vector, b: float, gamma: float) -> Vector:
    return _gaussian(new, X, gamma) @ beta + b


def _machines(rng: Generator) -> list[Case]:
    return [
        (THREE[:2], THREE, np.array([-1.0, 1.0, 0.0]), 0.5, 0.25),
        *[
            (rng.normal(size=(4, X.shape[1])), X, y * rng.random(len(y)), rng.normal(), 0.4)
            for X, y in problems(rng)
        ],
    ]


KERNEL_SCORES = Exercise(
    "kernel_scores",
    "new, X, beta, b, gamma",
    reference=_scores,
    cases=_machines,
    hints=(
        "There is no w. Section 6.8 writes f as a sum over the training samples.",
        "Your gaussian_kernel(new, X, gamma) has a row for each new sample.",
        "Multiply that matrix by beta with @, and add b.",
    ),
    mistakes=(
        Mistake(
            lambda new, X, beta, b, gamma: _scores(new, X, beta, 0, gamma), "Add the intercept."
        ),
        Mistake(lambda *case: np.sign(_scores(*case)), "Return f itself, not its sign."),
        Mistake(
            lambda new, X, beta, b, gamma: new @ (beta @ X) + b,
            "That is the linear kernel. With the Gaussian, w cannot be formed from X.",
        ),
    ),
    forbids=READY_MADE,
)
