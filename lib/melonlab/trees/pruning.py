"""Cut a tree back: by held-out rows, by C4.5's pessimistic estimate, or by cost-complexity."""

from collections.abc import Iterator
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from melonlab.arrays import Vector
from melonlab.trees.impurity import TINY
from melonlab.trees.searching import SLACK, TIE
from melonlab.trees.tree import Tree

# C4.5 prefers the leaf unless the subtree saves more than this many errors.
TRAINING_MARGIN, ESTIMATED_MARGIN = 1e-3, 0.1


def prune_upwards(tree: Tree, as_leaf: Vector, margin: float) -> Tree:
    """From the bottom, cut each subtree that saves no more than `margin` on the cost of a leaf."""
    costs, parents, cut = as_leaf.tolist(), tree.parent.tolist(), tree.is_leaf.tolist()
    below = [0.0] * len(tree)
    for node in reversed(range(len(tree))):
        cut[node] = cut[node] or costs[node] <= below[node] + margin
        if node:
            below[parents[node]] += costs[node] if cut[node] else below[node]
    return tree.cut(np.array(cut))


def post_prune(tree: Tree, errors: Vector) -> Tree:
    """Replace a subtree by a leaf where that makes strictly fewer held-out errors."""
    return prune_upwards(tree, errors, -SLACK)


def pre_prune(tree: Tree, errors: Vector) -> Tree:
    """Keep a split only if, with leaves for children, it makes strictly fewer held-out errors.

    No split depends on those below it, so this is the tree that stopping early would have grown.
    """
    after_split = np.bincount(tree.parent[1:], errors[1:], len(tree))
    return tree.cut(after_split > errors - SLACK)


def pessimistic_errors(rows: ArrayLike, errors: ArrayLike, confidence: float = 0.25) -> Vector:
    """C4.5's upper estimate of the errors of a leaf that gets `errors` of its `rows` wrong.

    >>> pessimistic_errors([6, 16], [0, 1]).round(2).tolist()
    [1.24, 2.48]
    """
    n, z = np.maximum(rows, TINY), NormalDist().inv_cdf(1 - confidence)
    seen = np.asarray(errors, dtype=float)
    rate = np.minimum((np.maximum(seen, 1) + 0.5) / n, 1)
    upper = rate + z * z / (2 * n) + z * np.sqrt(rate * (1 - rate) / n + (z / (2 * n)) ** 2)
    some = np.maximum(n * upper / (1 + z * z / n), 1)
    none = n * (1 - confidence ** (1 / n))
    return none + np.minimum(seen, 1) * (some - none)


def error_based_prune(tree: Tree, confidence: float | None) -> Tree:
    """Drop the splits that mend no training error; then, given a confidence, prune by estimates."""
    errors = _training_errors(tree)
    tree = tree.cut(tree.sum_over_leaves(errors) >= errors - TRAINING_MARGIN)
    if confidence is None:
        return tree
    estimates = pessimistic_errors(tree.weight, _training_errors(tree), confidence)
    return prune_upwards(tree, estimates, ESTIMATED_MARGIN + SLACK)


def _training_errors(tree: Tree) -> Vector:
    return tree.weight * (1 - tree.value.max(axis=1))


def risks(tree: Tree) -> Vector:
    """Each node's impurity times its share of the rows."""
    return tree.impurity * tree.weight / tree.weight[0]


def cost_complexity_prune(tree: Tree, alpha: float) -> Tree:
    """The smallest subtree that minimises its leaves' risk plus alpha for each leaf."""
    return prune_upwards(tree, risks(tree) + alpha, TIE * alpha) if alpha else tree


def weakest_link_steps(tree: Tree) -> Iterator[tuple[float, float]]:
    """Cut the weakest link until only the root is left. Give each cut's alpha and the new risk."""
    risk = risks(tree)
    saving = risk - tree.sum_over_leaves(risk)
    extra_leaves = tree.sum_over_leaves(np.ones(len(tree))) - 1
    strength = np.where(tree.is_leaf, np.inf, saving / np.maximum(extra_leaves, 1))
    closed, alpha, total = tree.is_leaf, 0.0, float(risk[tree.is_leaf].sum())
    yield alpha, total
    while not closed[0]:
        node = int(strength.argmin())
        alpha, total = max(alpha, float(strength[node])), total + float(saving[node])
        yield alpha, total
        strength[list(tree.walk(node, closed))], closed[node] = np.inf, True
        above = tree.path(node)[:-1]
        saving[above] -= saving[node]
        extra_leaves[above] -= extra_leaves[node]
        strength[above] = saving[above] / extra_leaves[above]
