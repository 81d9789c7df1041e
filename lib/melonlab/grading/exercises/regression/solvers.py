"""Exercises on the two solvers, and on several classes."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Labels, Matrix, Vector
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.regression.inputs import LOGISTIC_SOLVERS, TINY, classes
from melonlab.regression import LogisticLoss, gradient_steps, sigmoid, with_ones
from melonlab.regression.solvers import newton_step

MOST_STEPS = 500
FLAWED_SIZES: dict[str, Callable[[Vector], float]] = {
    "signed": lambda gradient: gradient.max(),
    "any": lambda gradient: np.abs(gradient).min(),
    "length": lambda gradient: float(np.linalg.norm(gradient)),
}


def _descent(A: Matrix, y: Vector, rate: float, tol: float, flaw: str = "") -> tuple[Vector, int]:
    loss, beta = LogisticLoss(A, y), np.zeros(A.shape[1])
    path = gradient_steps(loss, beta, rate)
    size = FLAWED_SIZES.get(flaw, lambda gradient: np.abs(gradient).max())
    for steps in range(MOST_STEPS):
        if size(loss.gradient(beta)) < tol:
            return (next(path), steps + 1) if flaw == "late" else (beta, steps)
        beta = next(path)
    return (next(path), MOST_STEPS + 1) if flaw == "cap" else (beta, MOST_STEPS)


DESCENT = Exercise(
    "logistic_descent",
    "A, y, rate, tol",
    reference=_descent,
    cases=lambda rng: [
        (*TINY, 1.0, 0.2),
        (*TINY, 1.0, 0.5),
        (*TINY, 0.01, 1e-6),
        (TINY[0], np.array([0.0, 1, 1, 1]), 1.0, 0.77),  # small in every entry, but not in length
        *[(A, y, 2.0, 1e-3) for A, y in classes(rng)],
    ],
    hints=(
        "Each time round, compute the gradient, decide whether to stop, and only then step.",
        "The test is np.abs(gradient).max() < tol. If it holds at the start, no step is taken.",
        "In `for steps in range(500)`, steps is the number taken so far. "
        "After the loop, return beta and 500.",
    ),
    mistakes=(
        Mistake(
            partial(_descent, flaw="signed"),
            "A large negative derivative is not small. Take absolute values in the test.",
        ),
        Mistake(
            partial(_descent, flaw="any"),
            "It stops when one entry of the gradient is small. Wait until all of them are.",
        ),
        Mistake(
            partial(_descent, flaw="length"),
            "That tests the length of the gradient. Test each entry against tol.",
        ),
        Mistake(partial(_descent, flaw="cap"), "That allows 501 steps. Stop after 500."),
        Mistake(
            partial(_descent, flaw="late"),
            "There is one step too many. Test the gradient before you step.",
        ),
        Mistake(
            lambda A, y, rate, tol: _descent(A, y, rate, tol)[0], "Return the number of steps too."
        ),
    ),
    forbids=LOGISTIC_SOLVERS,
)


def _newton(A: Matrix, y: Vector, steps: int, flaw: str = "") -> Vector:
    loss, beta = LogisticLoss(A, y), np.zeros(A.shape[1])
    for _ in range(steps):
        if flaw == "stale":
            beta = beta - np.linalg.solve(loss.hessian(0 * beta), loss.gradient(beta))
        elif flaw == "p":
            beta = beta - np.linalg.solve(A.T * sigmoid(A @ beta) @ A / len(y), loss.gradient(beta))
        elif flaw == "uphill":
            beta = beta - newton_step(loss, beta)
        elif flaw == "diagonal":
            beta = beta - loss.gradient(beta) / loss.hessian(beta).diagonal()
        else:
            beta = beta + newton_step(loss, beta) / (len(y) if flaw == "sum" else 1)
    return beta


NEWTON = Exercise(
    "logistic_newton",
    "A, y, steps",
    reference=_newton,
    cases=lambda rng: [
        (*TINY, 1),
        (*TINY, 2),
        *[(A, y, steps) for (A, y), steps in zip(classes(rng), (2, 3, 8))],
    ],
    hints=(
        "Each step needs the probabilities, the gradient and the Hessian at the current beta.",
        "S is diagonal, so A.T @ S is just A.T * (p * (1 - p)).",
        "With H = (A.T * (p * (1 - p))) @ A / len(y), subtract np.linalg.solve(H, gradient).",
    ),
    mistakes=(
        Mistake(
            partial(_newton, flaw="sum"),
            "The steps are m times too short. The gradient is a mean, so the Hessian must be too.",
        ),
        Mistake(
            partial(_newton, flaw="stale"),
            "The Hessian stays as it was at the start. Compute it afresh at every step.",
        ),
        Mistake(
            partial(_newton, flaw="uphill"),
            "The step goes uphill. Subtract np.linalg.solve(H, gradient) from beta.",
        ),
        Mistake(partial(_newton, flaw="p"), "The diagonal of S holds p * (1 - p), not p."),
        Mistake(
            partial(_newton, flaw="diagonal"),
            "Only the Hessian's diagonal is used. Solve the whole system.",
        ),
    ),
    forbids=LOGISTIC_SOLVERS,
)


def _winners(A: Matrix, betas: Matrix) -> Labels:
    return (A @ betas.T).argmax(axis=1)


def _rival_cases(rng: Generator) -> list[Case]:
    betas = np.array([[-1.0, -1], [-0.5, 0], [-1, 1]])
    return [
        (with_ones(np.array([-3.0, 0, 3])), betas),
        (with_ones(np.array([2.0, 5])), np.array([[0.0, -1], [3, 0], [0, 1]])),
        *[(A[:10], rng.normal(size=(k, A.shape[1]))) for (A, _), k in zip(classes(rng), (3, 4, 5))],
    ]


AGAINST_THE_REST = Exercise(
    "against_the_rest",
    "A, betas",
    reference=_winners,
    cases=_rival_cases,
    hints=(
        "Work out the three probabilities for the middle sample of the first case.",
        "What does the code return when no model says yes? And when two do (section 3.9)?",
        "Drop the threshold, and take the class with the highest probability in each row.",
    ),
    mistakes=(
        Mistake(lambda A, betas: (A @ betas.T > 0).argmax(axis=1), planted=True),
        Mistake(
            lambda A, betas: np.maximum(A @ betas.T, 0).argmax(axis=1),
            "A sample that no model claims still goes to class 0. Give it to the likeliest.",
        ),
        Mistake(
            lambda A, betas: (A @ betas.T).argmax(axis=0),
            "That picks a sample for each class. Pick a class for each sample, along axis 1.",
        ),
    ),
    forbids=(),
)
