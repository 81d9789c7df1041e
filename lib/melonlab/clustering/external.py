"""External indices: how well a clustering agrees with a reference, counted over pairs."""

from math import comb, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from melonlab.arrays import Labels, as_labels, require_same_length


class PairCounts(NamedTuple):
    """Pairs in the Same or a Different group: first in the clustering, then in the truth."""

    ss: int
    sd: int
    ds: int
    dd: int


def pair_counts(labels_true: ArrayLike, labels_pred: ArrayLike) -> PairCounts:
    """Count the pairs from the sizes of the groups, without visiting them.

    >>> pair_counts([0, 0, 1, 1], [1, 0, 0, 0])
    PairCounts(ss=1, sd=2, ds=1, dd=2)
    """
    truth, found = as_labels(labels_true, "labels_true"), as_labels(labels_pred, "labels_pred")
    require_same_length(labels_true=truth, labels_pred=found)
    ss = _pairs_together(truth * len(found) + found)
    sd, ds = _pairs_together(found) - ss, _pairs_together(truth) - ss
    return PairCounts(ss, sd, ds, comb(len(truth), 2) - ss - sd - ds)


def _pairs_together(labels: Labels) -> int:
    sizes = np.unique(labels, return_counts=True)[1]
    return int(sizes @ (sizes - 1)) // 2


def pair_jaccard_score(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """Of the pairs that either puts together, the share that both do; 0 if there are none."""
    ss, sd, ds, _ = pair_counts(labels_true, labels_pred)
    return ss / (ss + sd + ds) if ss else 0.0


def fowlkes_mallows_score(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """The geometric mean of the shares of each side's pairs that the other side confirms."""
    ss, sd, ds, _ = pair_counts(labels_true, labels_pred)
    return ss / sqrt((ss + sd) * (ss + ds)) if ss else 0.0


def rand_score(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """The share of the pairs on which the two agree."""
    ss, sd, ds, dd = pair_counts(labels_true, labels_pred)
    return (ss + dd) / (ss + sd + ds + dd) if sd or ds else 1.0


def adjusted_rand_score(labels_true: ArrayLike, labels_pred: ArrayLike) -> float:
    """The Rand index, rescaled so that chance gives 0 on average. It lies in [−0.5, 1]."""
    ss, sd, ds, dd = pair_counts(labels_true, labels_pred)
    if sd == ds == 0:
        return 1.0
    # The chapter's formula times the number of pairs, which keeps the sums in whole numbers.
    pairs, chance = ss + sd + ds + dd, (ss + sd) * (ss + ds)
    return 2 * (ss * pairs - chance) / ((2 * ss + sd + ds) * pairs - 2 * chance)
