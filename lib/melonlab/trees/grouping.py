"""Tally the rows that share a node and a value, since no split can part them."""

import numpy as np

from melonlab.arrays import Labels, Matrix, Vector, renumber
from melonlab.trees.routing import Flow
from melonlab.trees.table import Table
from melonlab.trees.targets import Target
from melonlab.trees.tree import Tree


class Level:
    """Some `nodes` of a tree, and the rows at them. In `flow` they are renumbered 0, 1, 2 …"""

    def __init__(self, table: Table, target: Target, tree: Tree, flow: Flow) -> None:
        self.table, self.target, self.marks = table, target, target.marks(flow, tree)
        self.nodes, places = renumber(flow.nodes, len(tree))
        self.flow, self.weight = Flow(flow.rows, places, flow.weights), tree.weight[self.nodes]
        self.n_outputs = tree.value.shape[1]


class Groups:
    """A level's rows, grouped by column, then by node, then by value from low to high.

    A *run* is the groups of one column at one node: the cells 7, 2, 7, 5 make a run of three.
    `tallies` has a column for each group, and `whole` and `weight` have one for each run. Only
    `weight` counts the rows whose cell is missing.
    """

    def __init__(self, level: Level, columns: Labels) -> None:
        (rows, nodes, weights), coding = level.flow, level.table.coding
        width, n_nodes = int(coding.counts[columns].max()), len(level.nodes)
        # A cell's key is (column × n_nodes + node) × width + code, and sorts it into its place.
        floors = np.arange(0, (len(columns) * n_nodes + 1) * width, width)  # of each run's keys
        keys = coding.codes.take(columns[:, None] * len(level.table.X) + rows)
        keys += nodes * width
        keys += floors[:-1:n_nodes, None]
        self._keys, groups = renumber(keys, int(floors[-1]))
        self._values = coding.values
        self._shifts = coding.firsts[columns].repeat(n_nodes) - floors[:-1]

        edges = self._keys.searchsorted(floors)
        self.starts, self._sizes = edges[:-1], edges[1:] - edges[:-1]
        self.tallies = level.target.tally(level.marks, weights, groups, len(self._keys))
        if level.table.has_gaps:
            lasts = edges[1:] - 1
            self.tallies[:, lasts[np.isnan(self.cells(lasts))]] = 0
        self.whole = self.add_up(self.tallies)
        self.weight = level.weight[None].repeat(len(columns), axis=0).ravel()

    def cells(self, chosen: Labels) -> Vector:
        """The value that the rows share, for one chosen group of each run."""
        return self._values[self._keys[chosen] + self._shifts]

    def add_up(self, amounts: Matrix) -> Matrix:
        """The sum over each run's groups."""
        return np.add.reduceat(amounts, self.starts, axis=-1)

    def running_totals(self) -> Matrix:
        """Each group's tally plus the earlier ones of its run. This uses `tallies` up."""
        self.tallies[:, self.starts[1:]] -= self.whole[:, :-1]  # so that each run starts afresh
        return self.tallies.cumsum(axis=1, out=self.tallies)

    def spread(self, amounts: Matrix) -> Matrix:
        """Repeat each run's amount for each of its groups."""
        return amounts.repeat(self._sizes, axis=-1)
