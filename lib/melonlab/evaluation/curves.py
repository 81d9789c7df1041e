"""Measures of a ranking: what happens as the threshold falls through the scores."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from melonlab.arrays import Mask, Vector, as_numbers, require_same_length
from melonlab.evaluation.counts import Counts
from melonlab.evaluation.inputs import positive_class, read_labels


def threshold_counts(positive: Mask, scores: Vector) -> tuple[Vector, Counts]:
    """Infinity and then each distinct score, falling, with the counts for `score >= threshold`."""
    order = np.argsort(-scores)
    falling = scores[order]
    last_of_tie = np.flatnonzero(np.append(falling[1:] != falling[:-1], True))
    tp = np.append(0, np.cumsum(positive[order])[last_of_tie])
    fp = np.append(0, last_of_tie + 1) - tp
    return np.append(np.inf, falling[last_of_tie]), Counts(tp, fp, tp[-1] - tp)


def _sweep(y_true: ArrayLike, y_score: ArrayLike, pos_label: Any) -> tuple[Vector, Counts]:
    classes, (truth,) = read_labels(y_true=y_true)
    scores = as_numbers(y_score, "y_score", ndim=1)
    require_same_length(y_true=truth, y_score=scores)
    if len(classes) == 1:
        raise ValueError("y_true has only one class, so there is nothing to rank it against.")
    positive = positive_class(classes, classes[-1] if pos_label is None else pos_label)
    return threshold_counts(truth == positive, scores)


def roc_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None
) -> tuple[Vector, Vector, Vector]:
    """False positive rates, true positive rates and thresholds, from (0, 0) to (1, 1)."""
    thresholds, counts = _sweep(y_true, y_score, pos_label)
    return counts.fp / counts.fp[-1], counts.recall(), thresholds


def roc_auc_score(y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None) -> float:
    """The area under the ROC curve. By default, the class that sorts last is the positive one.

    >>> roc_auc_score([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    0.75
    """
    fpr, tpr, _ = roc_curve(y_true, y_score, pos_label=pos_label)
    return float(np.trapezoid(tpr, fpr))


def precision_recall_curve(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None
) -> tuple[Vector, Vector, Vector]:
    """Precisions and recalls for rising thresholds, and a last point (1, 0) with no threshold."""
    thresholds, counts = _sweep(y_true, y_score, pos_label)
    return np.append(counts.precision()[:0:-1], 1), counts.recall()[::-1], thresholds[:0:-1]


def average_precision_score(
    y_true: ArrayLike, y_score: ArrayLike, *, pos_label: Any = None
) -> float:
    """The mean over the positives of the precision at the threshold that first admits each."""
    _, counts = _sweep(y_true, y_score, pos_label)
    return float(np.diff(counts.recall()) @ counts.precision()[1:])
