"""The one grower, for ID3, C4.5 and CART."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

import numpy as np

from melonlab.arrays import Labels, Vector
from melonlab.trees.choosing import Rule
from melonlab.trees.grouping import Level
from melonlab.trees.routing import Flow, at_root, descend
from melonlab.trees.searching import SLACK
from melonlab.trees.table import Table
from melonlab.trees.targets import Target
from melonlab.trees.tree import LEAF, Questions, Tree


def grow_steps(
    table: Table,
    target: Target,
    rule: Rule,
    min_rows: int = 2,
) -> Iterator[Tree]:
    """The tree as a single leaf, and again after each new level."""
    tree, flow = single_leaf(target, np.arange(len(table.X)))
    yield tree
    while leaves := mixed_leaves(table, target, tree, flow, min_rows):
        columns, thresholds = rule(leaves)
        if columns.max() == LEAF:  # no leaf has a split that the rule accepts
            return
        tree, flow = split_leaves(tree, leaves, columns, thresholds)
        yield tree


def grow(
    table: Table, target: Target, rule: Rule, max_depth: int | None = None, min_rows: int = 2
) -> Tree:
    steps = grow_steps(table, target, rule, min_rows)
    return deque(islice(steps, None if max_depth is None else max_depth + 1), maxlen=1).pop()


def single_leaf(target: Target, rows: Labels) -> tuple[Tree, Flow]:
    flow = at_root(rows)
    root = Tree(np.array([-1]), *target.summarise(flow, 1), np.array([LEAF]), np.array([np.nan]))
    return root, flow


def mixed_leaves(
    table: Table, target: Target, tree: Tree, flow: Flow, min_rows: int
) -> Level | None:
    """The newest leaves that are impure and large enough to split, if there are any."""
    mixed = (tree.impurity > 0) & (tree.weight >= min_rows - SLACK)
    flow = flow.take(mixed[flow.nodes])
    return Level(table, target, tree, flow) if len(flow.rows) else None


def split_leaves(
    tree: Tree, leaves: Level, columns: Labels, thresholds: Vector
) -> tuple[Tree, Flow]:
    """Give children to the leaves that have a column, and send their rows down to them."""
    asks = columns != LEAF
    ways = leaves.table.n_branches[columns] * asks
    parents = leaves.nodes.repeat(ways)
    questions = Questions(columns, thresholds, ways.cumsum() - ways, ways)
    flow = descend(leaves.table.X, leaves.flow.take(asks[leaves.flow.nodes]), questions)

    weight, value, impurity = leaves.target.summarise(flow, len(parents))
    empty = (weight == 0).nonzero()[0]
    if len(empty):  # a branch that no row takes answers as its parent would
        value[empty] = tree.value[parents[empty]]
    grown = Tree(
        np.concatenate([tree.parent, parents]),
        np.concatenate([tree.weight, weight]),
        np.concatenate([tree.value, value]),
        np.concatenate([tree.impurity, impurity]),
        np.concatenate([tree.column, np.full(len(parents), LEAF)]),
        np.concatenate([tree.threshold, np.full(len(parents), np.nan)]),
    )
    grown.column[leaves.nodes], grown.threshold[leaves.nodes] = columns, thresholds
    return grown, Flow(flow.rows, flow.nodes + len(tree), flow.weights)
