"""Exercises on measures of error."""

from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Labels, Matrix, Vector
from melonlab.evaluation import (
    Averages,
    Counts,
    averages,
    bias_variance,
    confusion_matrix,
    fbeta_score,
    mean_squared_error,
)
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.evaluation.inputs import METRICS, SIZES, arrays, guesses, labels

READY_MADE = (METRICS, "melonlab.evaluation.measures", "melonlab.evaluation.counts")

MSE = Exercise(
    "mse",
    "truth, predicted",
    reference=mean_squared_error,
    cases=lambda rng: [
        arrays([1.0, 2.0, 3.0], [2.0, 2.0, 0.0]),
        *[tuple(rng.normal(size=(2, m)).round(2)) for m in SIZES],
    ],
    hints=(
        "Read the name from right to left: error, squared, mean.",
        "predicted - truth is the array of errors.",
        "Square that array with ** 2, and only then call .mean().",
    ),
    mistakes=(
        Mistake(
            lambda t, p: np.mean(p - t) ** 2,
            "The errors cancel before they are squared. Square first, then average.",
        ),
        Mistake(
            lambda t, p: np.sum((p - t) ** 2), "That is the sum. Divide by the number of samples."
        ),
        Mistake(
            lambda t, p: mean_squared_error(t, p) ** 0.5,
            "That is the root of the MSE. Leave the square root out.",
        ),
        Mistake(
            lambda t, p: np.mean(abs(p - t)), "That is the mean absolute error. Square each error."
        ),
    ),
    forbids=READY_MADE,
)


def _table(truth: Any, predicted: Any, classes: list[str]) -> Labels:
    return confusion_matrix(truth, predicted, labels=classes)


def _table_cases(rng: Generator) -> list[Case]:
    names = np.array(["ripe", "green", "rotten", "split"])
    drawn = [labels(rng, m, k) for m, k in zip(SIZES, (2, 3, 3, 4))]
    return [
        (*arrays(["no", "no", "yes", "yes"], ["no", "yes", "yes", "yes"]), ["no", "yes"]),
        (*arrays(["a", "b", "b"], ["b", "b", "b"]), ["b", "c", "a"]),
        *[(names[t], names[guesses(rng, t)], names[: t.max() + 1].tolist()) for t in drawn],
    ]


CONFUSION_TABLE = Exercise(
    "confusion_table",
    "truth, predicted, classes",
    reference=_table,
    cases=_table_cases,
    hints=(
        "Each sample adds 1 to exactly one cell.",
        "Start from a k × k table of zeros, where k = len(classes).",
        "For t, p in zip(truth, predicted), the cell is [classes.index(t), classes.index(p)].",
    ),
    mistakes=(
        Mistake(
            lambda t, p, classes: _table(p, t, classes),
            "The table is transposed. Rows are the truth, and columns the prediction (section "
            "2.6).",
        ),
        Mistake(
            lambda t, p, classes: _table(t, p, sorted(classes)),
            "Keep the order of `classes`, and do not sort it.",
        ),
        Mistake(
            lambda t, p, _: confusion_matrix(t, p),
            "Take the rows and columns from `classes`, even if one of them never occurs.",
        ),
    ),
    forbids=READY_MADE,
)


def _f(truth: Labels, predicted: Labels, beta: float) -> float:
    return fbeta_score(truth, predicted, beta=beta)


def _f_cases(rng: Generator) -> list[Case]:
    drawn = zip([labels(rng, m) for m in SIZES], (0.5, 1.0, 2.0, 3.0))
    return [
        (*arrays([1, 0, 1, 1, 0], [1, 0, 1, 0, 0]), 2.0),
        (*arrays([1, 0, 1], [0, 0, 0]), 1.0),
        (*arrays([0, 0], [0, 0]), 1.0),
        *[(truth, guesses(rng, truth), beta) for truth, beta in drawn],
    ]


F_BETA = Exercise(
    "f_beta",
    "truth, predicted, beta",
    reference=_f,
    cases=_f_cases,
    hints=(
        "Count TP, FP and FN first.",
        "TP is np.sum((truth == 1) & (predicted == 1)). If it is 0, return 0 at once.",
        "Otherwise P = TP / (TP + FP) and R = TP / (TP + FN) both exist. "
        "Put them in the formula of section 2.6.",
    ),
    mistakes=(
        Mistake(
            lambda t, p, beta: _f(p, t, beta),
            "Precision and recall are swapped. A large beta must favour recall.",
        ),
        Mistake(lambda t, p, beta: _f(t, p, beta**0.5), "The weight is beta squared, not beta."),
        Mistake(
            lambda t, p, beta: _f(t, p, beta) or np.nan,
            "With no true positives the formula gives 0/0. Return 0 then.",
        ),
    ),
    forbids=READY_MADE,
)


def _averages(matrix: Labels) -> Averages:
    tp = matrix.diagonal()
    return averages(Counts(tp, matrix.sum(axis=0) - tp, matrix.sum(axis=1) - tp))


def _macro_f1s(matrix: Labels) -> tuple[float, float]:
    found = _averages(matrix)
    return found.mean_of_f1s, found.f1_of_means


def _unguarded_f1s(matrix: Labels) -> Vector:
    """Each class's F1, or NaN if it has no true positive."""
    tp = matrix.diagonal()
    return np.where(tp, 2 * tp / (matrix.sum(axis=0) + matrix.sum(axis=1)), np.nan)


MACRO_F1S = Exercise(
    "macro_f1s",
    "matrix",
    reference=_macro_f1s,
    cases=lambda rng: [
        arrays([[8, 0], [6, 2]]),
        arrays([[5, 1, 0], [2, 4, 0], [1, 2, 0]]),
        arrays([[3, 1], [2, 0]]),
        *[(rng.integers(9, size=(k, k)) + np.diag(rng.integers(1, 30, k)),) for k in (2, 3, 5)],
    ],
    hints=(
        "Find each class's precision and recall first: two arrays of k numbers.",
        "The diagonal holds each class's TP. "
        "Its column adds up to TP + FP, and its row to TP + FN.",
        "A class's F1 is 2 TP / (row sum + column sum). "
        "For precision, dividing by np.maximum(column sums, 1) turns 0/0 into 0.",
    ),
    mistakes=(
        Mistake(
            lambda matrix: _macro_f1s(matrix)[::-1],
            "The two are the wrong way round. The mean of the classes' F1 comes first.",
        ),
        Mistake(
            lambda matrix: [_averages(matrix).micro_f1] * 2,
            "That is micro-F1. Compute each class's measures before you average.",
        ),
        Mistake(
            lambda matrix: _macro_f1s(matrix) if matrix.sum(axis=0).all() else [np.nan] * 2,
            "A class that is never predicted gives 0/0. Count its precision and its F1 as 0.",
        ),
        Mistake(
            lambda matrix: (_unguarded_f1s(matrix).mean(), _macro_f1s(matrix)[1]),
            "When a class's precision and recall are both 0, its F1 is 0/0. Count that as 0 too.",
        ),
        Mistake(
            lambda matrix: (np.nanmean(_unguarded_f1s(matrix)), _macro_f1s(matrix)[1]),
            "A class with no true positive is left out of the mean. Its F1 counts, as 0.",
        ),
    ),
    forbids=READY_MADE,
)


def _parts(predictions: Matrix, truth: Vector) -> tuple[float, float]:
    return bias_variance(predictions, [truth])[:2]


BIAS_AND_VARIANCE = Exercise(
    "bias_and_variance",
    "predictions, truth",
    reference=_parts,
    cases=lambda rng: [
        arrays([[1.0, 4.0], [3.0, 8.0]], [4.0, 4.0]),
        *[(rng.normal(size=(m, 5)).round(2), rng.normal(size=5).round(2)) for m in (3, 6, 10)],
    ],
    hints=(
        "Work the first case by hand. The mean fit is (2, 6), which is wrong at both points. "
        "Why does the code find no bias?",
        "There are two faults. In the bias, errors of opposite sign cancel. "
        "And what should the variance measure the distance from?",
        "Square mean_fit - truth before averaging over the points, and measure each fit's "
        "distance from mean_fit.",
    ),
    mistakes=(
        Mistake(lambda p, t: (np.mean(p - t) ** 2, p.var()), planted=True),
        Mistake(
            lambda p, t: (_parts(p, t)[0], p.var()),
            "The bias is mended. The variance still compares predictions at different points.",
        ),
        Mistake(
            lambda p, t: (np.mean(p - t) ** 2, _parts(p, t)[1]),
            "The variance is mended. In the bias, errors at different points still cancel.",
        ),
        Mistake(
            lambda p, t: (np.mean((p - t) ** 2), _parts(p, t)[1]),
            "Bias belongs to the mean fit. Average the fits before you square (section 2.10).",
        ),
        Mistake(
            lambda p, t: (_parts(p, t)[0], p.var(axis=0, ddof=1).mean()),
            "Divide the variance by the number of fits, or the parts will not add up.",
        ),
    ),
    forbids=(bias_variance,),
)
