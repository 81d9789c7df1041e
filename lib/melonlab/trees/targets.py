"""What a tree predicts: classes or numbers. This is all that sets a regression tree apart.

`summarise` gives each node's weight, value and impurity. `tallies` gives each row a column of
amounts, the first of them its weight, from whose sum `total` finds the impurity of any set of rows.
"""

from typing import NamedTuple

import numpy as np

from melonlab.arrays import Labels, Matrix, Vector
from melonlab.trees.impurity import TINY, Total, total_entropy
from melonlab.trees.routing import Flow, sum_by


class Classes(NamedTuple):
    y: Labels
    n_classes: int
    total: Total = total_entropy

    def summarise(self, flow: Flow, n_nodes: int) -> tuple[Vector, Matrix, Vector]:
        places = (1 + self.y[flow.rows]) * n_nodes + flow.nodes
        tally = sum_by(places, flow.weights, (1 + self.n_classes) * n_nodes).reshape(-1, n_nodes)
        tally[0] = tally.sum(axis=0)
        weight = np.maximum(tally[0], TINY)
        shares = tally[1:] / weight
        return tally[0], shares.T, (shares.max(axis=0) < 1) * self.total(tally) / weight

    def tallies(self, flow: Flow, n_nodes: int) -> Matrix:
        tallies = np.zeros((1 + self.n_classes, len(flow.rows)))
        tallies[0] = tallies[1 + self.y[flow.rows], np.arange(len(flow.rows))] = flow.weights
        return tallies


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

    def tallies(self, flow: Flow, n_nodes: int) -> Matrix:
        """y is standardised within each node, so that its unit and origin cost no digits."""
        _, mean, variance = self.summarise(flow, n_nodes)
        z = (self.y[flow.rows] - mean[flow.nodes, 0]) / np.sqrt(variance)[flow.nodes]
        return np.array([flow.weights, flow.weights * z])

    @staticmethod
    def total(tally: Matrix) -> Matrix:
        """The squared error, less the sum of squares, which no split changes."""
        return -(tally[1] ** 2) / np.maximum(tally[0], TINY)


Target = Classes | Numbers
