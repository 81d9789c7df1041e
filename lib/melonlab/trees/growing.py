"""The one grower, for ID3, C4.5 and CART."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

import numpy as np

from melonlab.arrays import Labels, Vector
from melonlab.trees.choosing import Rule
from melonlab.trees.routing import Flow, at_root, descend
from melonlab.trees.searching import SLACK, Level
from melonlab.trees.table import Table
from melonlab.trees.targets import Target
from melonlab.trees.tree import LEAF, Tree


def grow_steps(table: Table, target: Target, rule: Rule, min_rows: int = 2) -> Iterator[Tree]:
    """The tree as a single leaf, and again after each new level."""
    tree, flow = single_leaf(table, target)
    while True:
        yield tree
        mixed = (tree.impurity > 0) & (tree.weight >= min_rows - SLACK)
        flow = flow.take(mixed[flow.nodes])
        if len(flow.rows) == 0:
            return
        level = Level(table, target, flow)
        columns, thresholds = rule(level)
        if (columns == LEAF).all():
            return
        tree, flow = split_leaves(tree, level.nodes, columns, thresholds, table, target, flow)


def grow(
    table: Table, target: Target, rule: Rule, max_depth: int | None = None, min_rows: int = 2
) -> Tree:
    steps = grow_steps(table, target, rule, min_rows)
    return deque(islice(steps, None if max_depth is None else max_depth + 1), maxlen=1).pop()


def single_leaf(table: Table, target: Target) -> tuple[Tree, Flow]:
    flow = at_root(np.arange(len(table.X)))
    root = Tree(np.array([-1]), *target.summarise(flow, 1), np.array([LEAF]), np.array([np.nan]))
    return root, flow


def split_leaves(
    tree: Tree,
    leaves: Labels,
    columns: Labels,
    thresholds: Vector,
    table: Table,
    target: Target,
    flow: Flow,
) -> tuple[Tree, Flow]:
    """Give children to leaves of the lowest level, and send their rows down to them."""
    ways = np.where(np.isnan(thresholds), table.n_categories[columns], 2) * (columns != LEAF)
    parents, old = leaves.repeat(ways), len(tree)
    parent = np.concatenate([tree.parent, parents])
    column = np.concatenate([tree.column, np.full(len(parents), LEAF)])
    threshold = np.concatenate([tree.threshold, np.full(len(parents), np.nan)])
    column[leaves], threshold[leaves] = columns, thresholds

    n_children = np.bincount(parent[1:], minlength=len(parent))
    flow = descend(table.X, flow.take(column[flow.nodes] != LEAF), column, threshold, n_children)
    weight, value, impurity = target.summarise(flow._replace(nodes=flow.nodes - old), len(parents))
    # A branch that no row takes answers as its parent would.
    value = np.where(weight[:, None] > 0, value, tree.value[parents])
    grown = Tree(
        parent,
        np.concatenate([tree.weight, weight]),
        np.concatenate([tree.value, value]),
        np.concatenate([tree.impurity, impurity]),
        column,
        threshold,
    )
    return grown, flow
