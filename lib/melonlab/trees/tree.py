"""The one tree structure: flat arrays with an entry for each node, so nothing needs recursion."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from melonlab.arrays import Labels, Mask, Matrix, Vector

LEAF = -1


class Questions(NamedTuple):
    """For each of some nodes: what it asks, and which nodes its branches lead to."""

    column: Labels
    threshold: Vector
    first_child: Labels
    n_children: Labels


@dataclass(frozen=True, eq=False)
class Tree:
    """Node 0 is the root. Nodes are numbered level by level, so siblings are neighbours."""

    parent: Labels
    weight: Vector
    """How many training rows reached the node; a row with a missing cell may count in part."""
    value: Matrix
    """(nodes, classes) class shares, or (nodes, 1) means."""
    impurity: Vector
    column: Labels
    """The column that the node asks about, or LEAF."""
    threshold: Vector
    """Branch 0 is `≤ threshold` and branch 1 is `>`. NaN means a branch for each category."""

    def __len__(self) -> int:
        return len(self.parent)

    @property
    def is_leaf(self) -> Mask:
        return self.column == LEAF

    @cached_property
    def n_children(self) -> Labels:
        return np.bincount(self.parent[1:], minlength=len(self))

    @cached_property
    def first_child(self) -> Labels:
        return 1 + self.n_children.cumsum() - self.n_children

    @property
    def questions(self) -> Questions:
        return Questions(self.column, self.threshold, self.first_child, self.n_children)

    @cached_property
    def depth(self) -> Labels:
        depths = [0]
        for parent in self.parent[1:].tolist():
            depths.append(depths[parent] + 1)
        return np.array(depths)

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.n_children[node])

    def branch(self, node: int) -> int:
        """Which of its parent's branches leads to the node."""
        return int(node - self.first_child[self.parent[node]])

    def path(self, node: int) -> list[int]:
        """The nodes from the root down to this one."""
        nodes = [node]
        while nodes[-1] != 0:
            nodes.append(int(self.parent[nodes[-1]]))
        return nodes[::-1]

    def walk(self, top: int = 0, stop: Mask | None = None) -> Iterator[int]:
        """A subtree's nodes in reading order, going no further down than those in `stop`."""
        waiting = [top]
        while waiting:
            node = waiting.pop()
            yield node
            if stop is None or not stop[node]:
                waiting.extend(reversed(self.children(node)))

    def sum_over_leaves(self, amounts: Vector) -> Vector:
        """For each node, the sum of the amounts at the leaves of its subtree."""
        sums, parents = np.where(self.is_leaf, amounts, 0.0).tolist(), self.parent.tolist()
        for node in range(len(self) - 1, 0, -1):
            sums[parents[node]] += sums[node]
        return np.array(sums)

    def cut(self, at: Mask) -> "Tree":
        """The tree in which the marked nodes are leaves and all below them is gone."""
        if not (at & ~self.is_leaf).any():
            return self
        alive, closed = [True], at.tolist()
        for parent in self.parent[1:].tolist():
            alive.append(alive[parent] and not closed[parent])
        kept = np.flatnonzero(alive)
        renumbered = np.append(np.cumsum(alive) - 1, -1)  # the root's parent stays -1
        return Tree(
            renumbered[self.parent[kept]],
            self.weight[kept],
            self.value[kept],
            self.impurity[kept],
            np.where(at, LEAF, self.column)[kept],
            np.where(at, np.nan, self.threshold)[kept],
        )
