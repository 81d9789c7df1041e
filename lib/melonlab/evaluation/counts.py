"""Precision, recall and F from counts of hits and errors, and the ways to average them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from melonlab.arrays import Labels, Vector, as_numbers, ratio


class Counts(NamedTuple):
    """Three numbers, or three arrays with an entry for each class, run or threshold."""

    tp: Any
    fp: Any
    fn: Any

    def precision(self) -> Vector:
        return ratio(self.tp, self.tp + self.fp)

    def recall(self) -> Vector:
        return ratio(self.tp, self.tp + self.fn)

    def f(self, beta: float = 1) -> Vector:
        hits = (1 + beta**2) * self.tp
        return ratio(hits, hits + beta**2 * self.fn + self.fp)

    def pooled(self) -> "Counts":
        return Counts(*map(np.sum, self))


def class_counts(truth: Labels, predicted: Labels, n_classes: int) -> Counts:
    """The counts with each class in turn as the positive one."""
    tp = np.bincount(truth[truth == predicted], minlength=n_classes)
    claimed, present = (np.bincount(labels, minlength=n_classes) for labels in (predicted, truth))
    return Counts(tp, claimed - tp, present - tp)


class Averages(NamedTuple):
    macro_precision: float
    macro_recall: float
    mean_of_f1s: float
    f1_of_means: float
    micro_precision: float
    micro_recall: float
    micro_f1: float


def averages(counts: Counts) -> Averages:
    """Macro averages compute and then average. Micro averages add up and then compute."""
    p, r, pooled = counts.precision().mean(), counts.recall().mean(), counts.pooled()
    macro = p, r, counts.f().mean(), ratio(2 * p * r, p + r)
    return Averages(*map(float, (*macro, pooled.precision(), pooled.recall(), pooled.f())))


def average_over_runs(matrices: ArrayLike) -> Averages:
    """The averages over several binary confusion matrices, each [[TN, FP], [FN, TP]]."""
    try:
        shape = np.shape(matrices)
    except ValueError:
        raise ValueError("matrices is ragged: each must be a 2 × 2 table.") from None
    if shape[1:] != (2, 2):
        raise ValueError(f"matrices must be a list of 2 × 2 tables, but it has shape {shape}.")
    runs = as_numbers(matrices, "matrices", ndim=3)
    if (runs < 0).any():
        raise ValueError("matrices contains a negative count.")
    return averages(Counts(tp=runs[:, 1, 1], fp=runs[:, 0, 1], fn=runs[:, 1, 0]))
