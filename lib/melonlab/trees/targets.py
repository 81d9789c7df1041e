"""What a tree predicts: classes or numbers. This is all that sets a regression tree apart.

`summarise` gives each node's weight, value and impurity. `tally` adds up the rows' `marks` in
groups, with the weight first, and from any sum of tallies `total` finds those rows' impurity.
"""

from typing import Any, NamedTuple

import numpy as np

from melonlab.arrays import Labels, Matrix, Vector
from melonlab.trees.impurity import TINY, Total, total_entropy
from melonlab.trees.routing import Flow, sum_by
from melonlab.trees.tree import Tree


class Classes(NamedTuple):
    y: Labels
    n_classes: int
    total: Total = total_entropy

    def summarise(self, flow: Flow, n_nodes: int) -> tuple[Vector, Matrix, Vector]:
        tally = self.tally(self.y[flow.rows], flow.weights, flow.nodes, n_nodes)
        weight = np.maximum(tally[0], TINY)
        shares = tally[1:] / weight
        return tally[0], shares.T, (shares.max(axis=0) < 1) * self.total(tally) / weight

    def marks(self, flow: Flow, tree: Tree) -> Labels:
        return self.y[flow.rows]

    def tally(self, marks: Any, weights: Vector, groups: Labels, count: int) -> Matrix:
        places = groups + (1 + marks) * count
        tally = sum_by(places, weights, (1 + self.n_classes) * count).reshape(-1, count)
        np.add.reduce(tally[1:], out=tally[0])
        return tally


class Numbers(NamedTuple):
    y: Vector

    def summarise(self, flow: Flow, n_nodes: int) -> tuple[Vector, Matrix, Vector]:
        rows, nodes, weights = flow
        weight, member = sum_by(nodes, weights, n_nodes), np.zeros(n_nodes)
        # Measured from one of its own members, a constant node has a variance of exactly zero.
        member[nodes] = y = self.y[rows]
        gaps = y - member[nodes]
        shift = sum_by(nodes, weights * gaps, n_nodes) / weight
        variance = sum_by(nodes, weights * (gaps - shift[nodes]) ** 2, n_nodes) / weight
        return weight, (member + shift)[:, None], variance

    def marks(self, flow: Flow, tree: Tree) -> Vector:
        """y is standardised within each node, so that its unit and origin cost no digits."""
        means, variances = tree.value.take(flow.nodes), tree.impurity[flow.nodes]
        return (self.y[flow.rows] - means) / np.sqrt(variances)

    def tally(self, marks: Any, weights: Vector, groups: Labels, count: int) -> Matrix:
        return np.array([sum_by(groups, weights, count), sum_by(groups, weights * marks, count)])

    @staticmethod
    def total(tally: Matrix) -> Matrix:
        """The squared error, less the sum of squares, which no split changes."""
        return -(tally[1] ** 2) / np.maximum(tally[0], TINY)


Target = Classes | Numbers
