"""Score the best split on every column, for all the nodes of a level at once."""

from typing import NamedTuple

import numpy as np

from melonlab.arrays import Labels, Matrix, Vector, row_blocks
from melonlab.trees.impurity import x_log_x
from melonlab.trees.routing import Flow, sum_by
from melonlab.trees.table import Table
from melonlab.trees.targets import Target

TIE = 1e-11  # gains that differ by less are equal, but for rounding
SLACK = 1e-6  # fractions of rows that add up to 2 may fall short of it by rounding
ENOUGH_ROWS = 25  # C4.5 asks no more than this of one side of a threshold


class Scores(NamedTuple):
    """Each array is (columns, nodes)."""

    gain: Matrix
    """The fall in impurity, times the share of rows whose cell is known; -inf if no split."""
    threshold: Matrix
    split_information: Matrix
    """The entropy of the branch sizes, with the missing cells as one more branch."""
    n_thresholds: Matrix
    """How many thresholds there were to choose from; 1 for categories."""


class Level:
    """The rows at some nodes, grouped by node, with those nodes renumbered 0, 1, 2 …"""

    def __init__(self, table: Table, target: Target, flow: Flow) -> None:
        flow = flow.take(flow.nodes.argsort())
        sizes = np.bincount(flow.nodes)
        self.nodes = sizes.nonzero()[0]
        self.sizes = sizes[self.nodes]
        self.starts = self.sizes.cumsum() - self.sizes
        self.rows, self.owner = flow.rows, np.arange(len(self.nodes)).repeat(self.sizes)
        self.table, self.total = table, target.total
        self.tallies = target.tallies(Flow(flow.rows, self.owner, flow.weights), len(self.nodes))
        self.weight = np.add.reduceat(flow.weights, self.starts)

    def spread(self, values: Matrix) -> Matrix:
        """Repeat each node's value for each of its rows."""
        return values.repeat(self.sizes, axis=-1)


def score_splits(level: Level, least: float = 1, share: float = 0) -> Scores:
    """Two branches must have `least` rows each, and at a threshold also `share` of the rows."""
    n_categories = level.table.n_categories
    scores = np.empty((len(Scores._fields), len(n_categories), len(level.nodes)))
    numeric = (n_categories == 0).nonzero()[0]
    # Bands of columns that are small enough to stay in the processor's cache are faster.
    for band in row_blocks(len(numeric), 8 * level.tallies.size):
        scores[:, numeric[band]] = score_thresholds(level, numeric[band], least, share)
    for column in n_categories.nonzero()[0].tolist():
        scores[:, column] = score_categories(level, column, least)
    return Scores(*scores)


def score_categories(level: Level, column: int, least: float) -> tuple[Vector, ...]:
    """A branch for each category. Only the branches that some row takes are tallied."""
    cells, n_nodes = level.table.X[level.rows, column], len(level.nodes)
    known, width = ~np.isnan(cells), level.table.n_categories[column]
    taken, branch = np.unique((level.owner * width + cells)[known], return_inverse=True)
    owner = (taken // width).astype(np.intp)
    parts = np.array([sum_by(branch, tally, len(taken)) for tally in level.tallies[:, known]])
    whole = np.array([sum_by(owner, part, n_nodes) for part in parts])

    fall = level.total(whole) - sum_by(owner, level.total(parts), n_nodes)
    allowed = np.bincount(owner[parts[0] >= least - SLACK], minlength=n_nodes) >= 2
    return (
        np.where(allowed, fall / level.weight, -np.inf),
        np.full(n_nodes, np.nan),
        _split_information(level.weight, whole[0], sum_by(owner, x_log_x(parts[0]), n_nodes)),
        np.ones(n_nodes),
    )


def score_thresholds(
    level: Level, columns: Labels, least: float, share: float
) -> tuple[Matrix, ...]:
    """Sort each node's rows. A running sum then tallies both sides of every threshold."""
    table, starts, n_rows = level.table, level.starts, len(level.rows)
    ranks = table.ranks[columns].take(level.rows, axis=1)
    order = (level.owner * len(table.X) + ranks).argsort(axis=1)
    cells = table.X[level.rows.take(order), columns[:, None]]
    tallies = level.tallies.take(order, axis=1)  # (amounts, columns, rows)
    if (missing := np.isnan(cells)).any():
        tallies *= ~missing
    whole = np.add.reduceat(tallies, starts, axis=2)
    tallies[..., starts[1:]] -= whole[..., :-1]  # so that the sum starts afresh at each node
    left = tallies.cumsum(axis=2)
    right = level.spread(whole) - left

    enough = np.maximum(least, np.minimum(ENOUGH_ROWS, share * whole[0])) - SLACK
    allowed = np.minimum(left[0], right[0]) >= level.spread(enough)
    allowed[:, :-1] &= cells[:, :-1] < cells[:, 1:]
    remaining = np.where(allowed, level.total(left) + level.total(right), np.inf)
    lowest = np.minimum.reduceat(remaining, starts, axis=1)
    tied = remaining <= level.spread(lowest + TIE * level.weight)
    best = np.minimum.reduceat(np.where(tied, np.arange(n_rows), n_rows), starts, axis=1)

    each = np.arange(len(columns))[:, None]
    below, above = cells[each, best], cells[each, np.minimum(best + 1, n_rows - 1)]
    middle, size = (below + above) / 2, left[0, each, best]
    return (
        (level.total(whole) - lowest) / level.weight,
        np.where(middle < above, middle, below),  # no float lies between two neighbouring floats
        _split_information(level.weight, whole[0], x_log_x(size) + x_log_x(whole[0] - size)),
        np.add.reduceat(allowed, starts, axis=1, dtype=float),
    )


def _split_information(weight: Vector, known: Matrix, branch_terms: Matrix) -> Matrix:
    return (x_log_x(weight) - x_log_x(weight - known) - branch_terms) / weight
