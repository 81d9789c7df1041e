"""Which split each algorithm picks. A rule gives each node a column, or LEAF, and a threshold."""

from collections.abc import Callable

import numpy as np

from melonlab.arrays import Labels, Matrix, Vector
from melonlab.trees.grouping import Level
from melonlab.trees.impurity import TINY
from melonlab.trees.searching import SLACK, TIE, Scores, score_splits
from melonlab.trees.tree import LEAF

Splits = tuple[Labels, Vector]
Rule = Callable[[Level], Splits]

NEARLY_AVERAGE = 1e-3  # C4.5's allowance, in bits
MANY_VALUES = 0.3  # of the number of rows
SIDE_SHARE = 0.1  # of the rows of an average class


def highest_gain(level: Level, least: float = 1) -> Splits:
    """The rule of ID3 and CART. A gain of zero will do, since the next split may gain more."""
    scores = score_splits(level, least, ratio=False)
    return best_of(scores.gain, scores)


def best_ratio_above_average(level: Level, least: float = 2) -> Splits:
    """The rule of C4.5: the highest gain ratio among the splits of at least average gain."""
    n_categories = level.table.n_categories
    scores = score_splits(level, least, SIDE_SHARE / level.n_outputs)
    # The best of many thresholds gains something by luck, so it pays for the choice.
    gain = scores.gain - np.log2(np.maximum(scores.n_thresholds, 1)) / level.weight
    usable = np.isfinite(gain) & ((n_categories > 0)[:, None] | (gain > SLACK))

    # Columns with very many values would inflate the average, and are left out of it.
    modest = n_categories < MANY_VALUES * len(level.table.X) - SLACK
    counted = usable & modest[:, None] if modest.any() else usable
    average = gain.sum(axis=0, where=counted) / np.maximum(counted.sum(axis=0), 1)
    admitted = usable & counted.any(axis=0) & (gain >= average - NEARLY_AVERAGE)

    ratio = gain / np.maximum(scores.split_information, TINY)
    return best_of(np.where(admitted & (ratio > SLACK), ratio, -np.inf), scores, SLACK)


def best_of(merit: Matrix, scores: Scores, tie: float = TIE) -> Splits:
    """At each node, the earliest of the columns with the highest merit."""
    highest = merit.max(axis=0)
    column = (merit >= highest - tie).argmax(axis=0)
    threshold, found = scores.threshold[column, np.arange(len(column))], highest > -np.inf
    return np.where(found, column, LEAF), np.where(found, threshold, np.nan)
