"""Agglomerative clustering: merge the two closest clusters until one is left."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from melonlab.arrays import Labels, Matrix, Vector, require_choice, row_blocks
from melonlab.clustering.linkages import TableGaps, WardGaps

LINKAGES = ("ward", "complete", "average", "single")

Merge = tuple[float, int, int]  # the gap, and a sample from each of the two clusters


class Tree(NamedTuple):
    """Nodes 0 … n − 1 are the samples. Merge i joins children[i] at heights[i], as node n + i."""

    children: Labels
    heights: Vector


def merge_tree(X: Matrix, linkage: str = "ward") -> Tree:
    """All the merges, from the lowest to the highest."""
    require_choice("linkage", linkage, LINKAGES)
    if linkage == "single":
        merges = shortest_links(X)
    else:
        merges = mutual_merges(WardGaps(X) if linkage == "ward" else TableGaps(X, linkage))
    ordered = sorted(merges, key=itemgetter(0))
    parents = list(range(2 * len(X) - 1))
    children: list[int] = []
    for node, (_, a, b) in enumerate(ordered, start=len(X)):
        children += _adopt(parents, a, node), _adopt(parents, b, node)
    pairs = np.sort(np.array(children, dtype=np.intp).reshape(-1, 2))
    heights = np.array([gap for gap, _, _ in ordered])
    return Tree(pairs, np.sqrt(heights) if linkage == "ward" else heights)


def _adopt(parents: list[int], top: int, node: int) -> int:
    """Climb from a sample to the top of its cluster, and make that a child of the new node."""
    while (above := parents[top]) != top:
        parents[top] = node  # a short cut for the next climb
        top = above
    parents[top] = node
    return top


def mutual_merges(gaps: WardGaps | TableGaps) -> Iterator[Merge]:
    """Merge, in rounds, every two clusters that are each other's nearest.

    With these linkages, a merged cluster is never nearer to a third than both its parts were.
    So such a pair is bound to merge sooner or later, and the tree is the textbook one.
    """
    n = len(gaps.sizes)
    alive = stale = np.arange(n)
    nearest, gap = np.zeros(n, dtype=np.intp), np.zeros(n)
    while len(alive) > 1:
        for rows in row_blocks(len(stale), n):
            some = stale[rows]
            nearest[some], gap[some] = _nearest(gaps, some, alive)
        partners = nearest[alive]
        a = alive[(nearest[partners] == alive) & (alive < partners)]
        if len(a) == 0:  # ties can make the choices run in a circle
            a = alive[[gap[alive].argmin()]]
        b = nearest[a]
        yield from zip(gap[a].tolist(), a.tolist(), b.tolist())
        gaps.merge(a, b)
        changed = np.zeros(n, dtype=bool)
        changed[b] = True
        alive = alive[~changed[alive]]
        changed[a] = True
        stale = alive[changed[nearest[alive]]]


def _nearest(gaps: WardGaps | TableGaps, some: Labels, alive: Labels) -> tuple[Labels, Vector]:
    table, rows = gaps.between(some, alive), np.arange(len(some))
    table[rows, alive.searchsorted(some)] = np.inf
    choice = table.argmin(axis=1)
    least = table[rows, choice]
    if np.count_nonzero(tied := table == least[:, None]) > len(some):
        # If all the tied clusters chose the first, only one pair would merge in each round.
        # XOR ranks a pair alike from both ends, so that they pair off.
        choice = np.where(tied, some[:, None] ^ alive, np.inf).argmin(axis=1)
    return alive[choice], least


def shortest_links(X: Matrix) -> Iterator[Merge]:
    """The merges of single linkage, by Prim's method: always link the nearest outsider."""
    gap = np.full(len(X), np.inf)
    source, outside = np.zeros(len(X), dtype=np.intp), np.ones(len(X), dtype=bool)
    newest = 0
    for _ in range(len(X) - 1):
        outside[newest], gap[newest] = False, np.inf
        distances = cdist(X[newest : newest + 1], X)[0]
        closer = outside & (distances < gap)
        gap[closer], source[closer] = distances[closer], newest
        newest = int(gap.argmin())
        yield float(gap[newest]), int(source[newest]), newest


def cut_tree(tree: Tree, k: int) -> Labels:
    """The clusters that are left when the last k − 1 merges are undone."""
    n = len(tree.heights) + 1
    if not 1 <= k <= n:
        raise ValueError(f"A tree of {n} samples can be cut into 1 to {n} clusters, not {k}.")
    tops = np.arange(2 * n - k)
    tops[tree.children[: n - k]] = tops[n:, None]
    for _ in range(n.bit_length()):  # each pass doubles how far up a node points
        tops = tops[tops]
    numbers: dict[int, int] = {}
    return np.array([numbers.setdefault(top, len(numbers)) for top in tops[:n].tolist()], np.intp)
