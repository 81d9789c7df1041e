"""Measures that compare predictions with the truth, under scikit-learn's names."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from melonlab.arrays import (
    Labels,
    Vector,
    as_numbers,
    require_choice,
    require_number,
    require_same_length,
)
from melonlab.evaluation.counts import Counts, averages, class_counts
from melonlab.evaluation.inputs import positive_class, read_labels

AVERAGES = ("binary", "macro", "micro", "weighted", None)


def mean_squared_error(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    truth, predicted = as_numbers(y_true, "y_true", ndim=1), as_numbers(y_pred, "y_pred", ndim=1)
    require_same_length(y_true=truth, y_pred=predicted)
    return float(np.mean((predicted - truth) ** 2))


def accuracy_score(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    _, (truth, predicted) = read_labels(y_true=y_true, y_pred=y_pred)
    return float(np.mean(truth == predicted))


def confusion_matrix(
    y_true: ArrayLike, y_pred: ArrayLike, *, labels: Sequence[Any] | None = None
) -> Labels:
    """A row for each true class and a column for each predicted one, sorted or as in `labels`.

    >>> confusion_matrix([1, 0, 1, 1, 0], [1, 0, 1, 0, 0]).tolist()
    [[2, 0], [1, 2]]
    """
    classes, (truth, predicted) = read_labels(y_true=y_true, y_pred=y_pred)
    k = len(classes) + 1  # the spare row and column of zeros stand for labels that never occur
    matrix = np.bincount(truth * k + predicted, minlength=k * k).reshape(k, k)
    if labels is None:
        return matrix[:-1, :-1]
    if not set(labels) & set(classes):
        raise ValueError(f"None of labels={labels!r} occurs in the data.")
    places = [classes.index(label) if label in classes else -1 for label in labels]
    return matrix[np.ix_(places, places)]


def _averaged(
    measure: Callable[[Counts], Vector],
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Any,
    average: str | None,
) -> Any:
    require_choice("average", average, AVERAGES)
    classes, (truth, predicted) = read_labels(y_true=y_true, y_pred=y_pred)
    if average == "binary":
        if len(classes) > 2:
            raise ValueError(f"With {len(classes)} classes, set average to one of {AVERAGES[1:]}.")
        positive = positive_class(classes, pos_label)
        return float(measure(class_counts(truth, predicted, 2))[positive])
    counts = class_counts(truth, predicted, len(classes))
    if average is None:
        return measure(counts)
    if average == "micro":
        return float(measure(counts.pooled()))
    weights = counts.tp + counts.fn if average == "weighted" else None
    return float(np.average(measure(counts), weights=weights))


def precision_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Any = 1, average: str | None = "binary"
) -> Any:
    """The share of the predicted positives that are positive; 0 if none was predicted."""
    return _averaged(Counts.precision, y_true, y_pred, pos_label, average)


def recall_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Any = 1, average: str | None = "binary"
) -> Any:
    """The share of the positives that were found; 0 if there are none."""
    return _averaged(Counts.recall, y_true, y_pred, pos_label, average)


def fbeta_score(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    beta: float,
    pos_label: Any = 1,
    average: str | None = "binary",
) -> Any:
    """The harmonic mean of precision and recall, in which recall has beta² times the weight."""
    require_number(beta=beta, allow_zero=True)
    measure = Counts.recall if beta == np.inf else lambda counts: counts.f(beta)
    return _averaged(measure, y_true, y_pred, pos_label, average)


def f1_score(
    y_true: ArrayLike, y_pred: ArrayLike, *, pos_label: Any = 1, average: str | None = "binary"
) -> Any:
    """With average="macro", the mean of the classes' F1. See also `f1_of_macro_means`."""
    return _averaged(Counts.f, y_true, y_pred, pos_label, average)


def f1_of_macro_means(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """Zhou's macro-F1: the harmonic mean of macro-precision and macro-recall."""
    classes, (truth, predicted) = read_labels(y_true=y_true, y_pred=y_pred)
    return averages(class_counts(truth, predicted, len(classes))).f1_of_means
