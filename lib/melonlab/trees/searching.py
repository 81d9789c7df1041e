"""Score the best split on every column, for all the nodes of a level at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from melonlab.arrays import CACHE_CELLS, Matrix, Vector, row_blocks
from melonlab.trees.grouping import Groups, Level
from melonlab.trees.impurity import Total, x_log_x

TIE = 1e-11  # gains that differ by less are equal, but for rounding
SLACK = 1e-6  # fractions of rows that add up to 2 may fall short of it by rounding
ENOUGH_ROWS = 25  # C4.5 asks no more than this of one side of a threshold


class Scores(NamedTuple):
    """Each array is (columns, nodes). Only the gain ratio needs the last two."""

    gain: Matrix
    """The fall in impurity, times the share of rows whose cell is known; -inf if no split."""
    threshold: Matrix
    split_information: Matrix
    """The entropy of the branch sizes, with the missing cells as one more branch."""
    n_thresholds: Matrix
    """How many thresholds there were to choose from; 1 for categories."""


def score_splits(level: Level, least: float = 1, share: float = 0, ratio: bool = True) -> Scores:
    """Two branches must have `least` rows each, and at a threshold also `share` of the rows.

    Without `ratio`, the last two scores are left at 0.
    """
    n_categories, total = level.table.n_categories, level.target.total
    scores = np.zeros((len(Scores._fields), len(n_categories), len(level.nodes)))
    for alike in level.table.kinds:
        for band in row_blocks(len(alike), (1 + level.n_outputs) * len(level.marks), CACHE_CELLS):
            columns = alike[band]
            groups = Groups(level, columns)
            if n_categories[columns[0]]:
                found = score_categories(groups, total, least)
            else:
                found = score_thresholds(groups, total, least, share)
            # The scores are computed only as they are asked for.
            for score, runs in zip(scores[: 4 if ratio else 2], found):
                score[columns] = runs.reshape(len(columns), -1)
    return Scores(*scores)


def score_categories(groups: Groups, total: Total, least: float) -> Iterator[Vector]:
    """Each of the Scores in turn, for a split with a branch for each group."""
    sizes, weight = groups.tallies[0], groups.weight
    fall = total(groups.whole) - groups.add_up(total(groups.tallies))
    allowed = groups.add_up(1.0 * (sizes >= least - SLACK)) >= 2
    yield np.where(allowed, fall / weight, -np.inf)  # gain
    yield np.full(len(weight), np.nan)  # threshold
    known_terms = groups.add_up(x_log_x(sizes / groups.spread(weight)))
    yield -known_terms - x_log_x(1 - groups.whole[0] / weight)  # split information
    yield np.ones(len(weight))  # thresholds tried


def score_thresholds(groups: Groups, total: Total, least: float, share: float) -> Iterator[Vector]:
    """Each of the Scores in turn, for the best of the thresholds that follow the groups."""
    whole, weight, starts = groups.whole, groups.weight, groups.starts
    left = groups.running_totals()
    right = groups.spread(whole) - left

    enough: Vector | float = least
    if share:
        enough = groups.spread(np.maximum(least, np.minimum(ENOUGH_ROWS, share * whole[0])))
    allowed = np.minimum(left[0], right[0]) >= enough - SLACK
    remaining = np.where(allowed, total(left) + total(right), np.inf)
    lowest = np.minimum.reduceat(remaining, starts)
    yield (total(whole) - lowest) / weight  # gain

    tied = (remaining <= groups.spread(lowest + TIE * weight)).nonzero()[0]
    best = tied[tied.searchsorted(starts)]
    below, above = groups.cells(best), groups.cells(best + allowed[best])
    middle = (below + above) / 2
    yield np.where(middle < above, middle, below)  # threshold; two floats may have none between

    branches = np.array([left[0][best], right[0][best], weight - whole[0]])
    yield -x_log_x(branches / weight).sum(axis=0)  # split information
    yield groups.add_up(1.0 * allowed)  # thresholds tried
