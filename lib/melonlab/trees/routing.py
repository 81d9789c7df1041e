"""Send rows down a tree. Growing, pruning and predicting all do it in the same way."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from melonlab.arrays import Labels, Mask, Matrix, Vector, row_blocks
from melonlab.trees.impurity import TINY
from melonlab.trees.tree import Tree


class Flow(NamedTuple):
    """Row `rows[i]` is at node `nodes[i]`, with the fraction `weights[i]` of itself."""

    rows: Labels
    nodes: Labels
    weights: Vector

    def take(self, which: Mask | Labels) -> "Flow":
        places = which.nonzero()[0] if which.dtype == bool else which
        return Flow(self.rows[places], self.nodes[places], self.weights[places])


def at_root(rows: Labels) -> Flow:
    return Flow(rows, np.zeros(len(rows), dtype=np.intp), np.ones(len(rows)))


def descend(
    X: Matrix,
    flow: Flow,
    column: Labels,
    threshold: Vector,
    n_children: Labels,
    sizes: Vector | None = None,
) -> Flow:
    """Move each row down one level. The three arrays in the middle describe every node.

    A row whose cell is missing takes every branch, in proportion to the nodes' `sizes`. While a
    tree grows, those are the weights of the rows whose cell is known.
    """
    first_child = 1 + n_children.cumsum() - n_children
    cells, limits = X[flow.rows, column[flow.nodes]], threshold[flow.nodes]
    missing = np.isnan(cells)
    branch = cells > limits
    if (by_category := np.isnan(limits)).any():
        branch = np.where(by_category & ~missing, cells, branch).astype(np.intp)
    moved = Flow(flow.rows, first_child[flow.nodes] + branch, flow.weights)
    if not missing.any():
        return moved

    known, lost = moved.take(~missing), flow.take(missing)
    if sizes is None:
        sizes = sum_by(known.nodes, known.weights, 1 + int(n_children.sum()))
    ways = n_children[lost.nodes]
    source = np.arange(len(ways)).repeat(ways)
    copies = lost.take(source)
    children = first_child[copies.nodes] + np.arange(len(source)) - (ways.cumsum() - ways)[source]
    shares = sizes[children] / np.maximum(np.bincount(source, sizes[children]), TINY)[source]
    spread = Flow(copies.rows, children, copies.weights * shares).take(shares > 0)
    return Flow._make(map(np.concatenate, zip(known, spread)))


def sum_by(groups: Labels, amounts: Vector, count: int) -> Vector:
    return np.bincount(groups, amounts, count).astype(float, copy=False)


def visits(tree: Tree, X: Matrix) -> Iterator[Flow]:
    """Every arrival of a row of X at a node, a level at a time."""
    # A row with missing cells may reach every leaf, so such rows go down in small bands.
    gappy = np.isnan(X @ np.ones(X.shape[1]))
    rows, asks = np.flatnonzero(gappy), ~tree.is_leaf
    bands = [rows[band] for band in row_blocks(len(rows), len(tree))]
    for band in [np.flatnonzero(~gappy), *bands]:
        flow = at_root(band)
        while len(flow.rows):
            yield flow
            if not (onward := asks[flow.nodes]).all():
                flow = flow.take(onward)
            flow = descend(X, flow, tree.column, tree.threshold, tree.n_children, tree.weight)


def predict_values(tree: Tree, X: Matrix) -> Matrix:
    """For each row, the value of its leaf, or the weighted mean of its leaves' values."""
    values, is_leaf = np.zeros((tree.value.shape[1], len(X))), tree.is_leaf
    for flow in visits(tree, X):
        rows, leaves, weights = flow.take(is_leaf[flow.nodes])
        for total, value in zip(values, tree.value.T) if len(rows) else ():
            np.add.at(total, rows, weights * value[leaves])  # far faster on flat arrays
    return values.T


def errors_as_leaf(tree: Tree, X: Matrix, y: Labels) -> Vector:
    """For each node: how many of the rows that reach it would it get wrong, were it a leaf?"""
    errors, vote = np.zeros(len(tree)), tree.value.argmax(axis=1)
    for rows, nodes, weights in visits(tree, X):
        np.add.at(errors, nodes, weights * (vote[nodes] != y[rows]))
    return errors
