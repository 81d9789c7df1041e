"""Send rows down a tree. Growing, pruning and predicting all do it in the same way."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from melonlab.arrays import Labels, Mask, Matrix, Vector, row_blocks
from melonlab.trees.impurity import TINY
from melonlab.trees.tree import Questions, Tree


class Flow(NamedTuple):
    """Row `rows[i]` is at node `nodes[i]`, with the fraction `weights[i]` of itself."""

    rows: Labels
    nodes: Labels
    weights: Vector

    def take(self, which: Mask) -> "Flow":
        places = which.nonzero()[0]
        if len(places) == len(which):
            return self
        return Flow(self.rows[places], self.nodes[places], self.weights[places])


def at_root(rows: Labels) -> Flow:
    return Flow(rows, np.zeros(len(rows), dtype=np.intp), np.ones(len(rows)))


def descend(X: Matrix, flow: Flow, questions: Questions, sizes: Vector | None = None) -> Flow:
    """Move each row down one level.

    A row whose cell is missing takes every branch, in proportion to the nodes' `sizes`. While a
    tree grows, those are the weights of the rows whose cell is known.
    """
    column, threshold, first_child, n_children = questions
    cells, limits = X[flow.rows, column[flow.nodes]], threshold[flow.nodes]
    missing, by_category, branch = np.isnan(cells), np.isnan(limits), cells > limits
    if np.count_nonzero(by_category):
        branch = np.where(by_category & ~missing, cells, branch).astype(np.intp)
    moved = Flow(flow.rows, first_child[flow.nodes] + branch, flow.weights)
    if not np.count_nonzero(missing):
        return moved

    known, lost = moved.take(~missing), flow.take(missing)
    if sizes is None:
        sizes = sum_by(known.nodes, known.weights, int(n_children.sum()))
    ways = n_children[lost.nodes]
    source = np.arange(len(ways)).repeat(ways)
    copies = Flow._make(part[source] for part in lost)
    children = first_child[copies.nodes] + np.arange(len(source)) - (ways.cumsum() - ways)[source]
    shares = sizes[children] / np.maximum(np.bincount(source, sizes[children]), TINY)[source]
    spread = Flow(copies.rows, children, copies.weights * shares).take(shares > 0)
    return Flow._make(map(np.concatenate, zip(known, spread)))


def sum_by(groups: Labels, amounts: Vector, count: int) -> Vector:
    """Add up the amounts in each of `count` groups. `groups` may hold several rows of groupings."""
    if groups.ndim == 2:
        groups, amounts = groups.ravel(), amounts[None].repeat(len(groups), axis=0).ravel()
    return np.bincount(groups, amounts, count).astype(float, copy=False)


def visits(tree: Tree, X: Matrix) -> Iterator[Flow]:
    """Every arrival of a row of X at a node, a level at a time."""
    # A row with missing cells may reach every leaf, so such rows go down in small bands.
    gappy = np.isnan(X @ np.ones(X.shape[1]))
    rows, asks, questions = gappy.nonzero()[0], ~tree.is_leaf, tree.questions
    bands = [rows[band] for band in row_blocks(len(rows), len(tree))]
    for band in [(~gappy).nonzero()[0], *bands]:
        flow = at_root(band)
        yield flow
        while len((flow := flow.take(asks[flow.nodes])).rows):
            flow = descend(X, flow, questions, tree.weight)
            yield flow


def predict_values(tree: Tree, X: Matrix) -> Matrix:
    """For each row, the value of its leaf, or the weighted mean of its leaves' values."""
    values, is_leaf = np.zeros((len(X), tree.value.shape[1])), tree.is_leaf
    cells = np.arange(values.shape[1])[:, None]
    for flow in visits(tree, X):
        if np.count_nonzero(ended := is_leaf[flow.nodes]):
            rows, leaves, weights = flow.take(ended)
            places, amounts = rows * len(cells) + cells, tree.value.take(leaves, 0).T * weights
            np.add.at(values.ravel(), places.ravel(), amounts.ravel())  # far faster on flat arrays
    return values


def errors_as_leaf(tree: Tree, X: Matrix, y: Labels) -> Vector:
    """For each node: how many of the rows that reach it would it get wrong, were it a leaf?"""
    errors, vote = np.zeros(len(tree)), tree.value.argmax(axis=1)
    for rows, nodes, weights in visits(tree, X):
        np.add.at(errors, nodes, weights * (vote[nodes] != y[rows]))
    return errors
