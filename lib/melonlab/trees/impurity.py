"""How mixed a set of rows is.

The `total_` functions give the weight of a set times its impurity, so that the totals of a split's
branches can simply be added. Their first axis holds the weight and then each class's count.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from melonlab.arrays import Matrix, as_labels

Total = Callable[[Matrix], Matrix]

TINY = 1e-100  # stands in for a weight of zero, under a division or a logarithm


def x_log_x(x: Matrix) -> Matrix:
    return x * np.log2(np.maximum(x, TINY))


def total_entropy(tally: Matrix) -> Matrix:
    terms = x_log_x(tally)
    return terms[0] - terms[1:].sum(axis=0)


def total_gini(tally: Matrix) -> Matrix:
    squares = np.einsum("k...,k...->...", tally[1:], tally[1:])
    return tally[0] - squares / np.maximum(tally[0], TINY)


def total_error(tally: Matrix) -> Matrix:
    return tally[0] - tally[1:].max(axis=0)


def entropy(labels: ArrayLike) -> float:
    """The entropy of a list of labels, in bits.

    >>> round(entropy(["yes"] * 9 + ["no"] * 5), 4)
    0.9403
    """
    return _per_label(total_entropy, labels)


def gini(labels: ArrayLike) -> float:
    """The chance that two labels, drawn with replacement, differ.

    >>> gini(["a", "a", "a", "b"])
    0.375
    """
    return _per_label(total_gini, labels)


def _per_label(total: Total, labels: ArrayLike) -> float:
    counts = np.bincount(as_labels(labels, "labels"))
    return float(total(np.append(float(counts.sum()), counts)) / counts.sum())
