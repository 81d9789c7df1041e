"""A dendrogram with a cut to drag, beside the clusters that the cut leaves."""

from dataclasses import dataclass, replace

import numpy as np

from melonlab.clustering.agglomerative import LINKAGES, Tree, cut_tree, merge_tree
from melonlab.figures.clustering.plane import MELONS, plane
from melonlab.figures.drawing import (
    GREY,
    GRIP,
    INK,
    Choice,
    Figure,
    Marker,
    Scene,
    counted,
    group,
)
from melonlab.figures.drawing.shapes import curve


@dataclass(frozen=True)
class State:
    data: str = MELONS
    linkage: str = "complete"
    cut: float = 0.335  # as a share of the highest merge


def leaf_order(tree: Tree) -> list[int]:
    """The samples from left to right, such that no branches cross."""
    leaves = [[sample] for sample in range(len(tree.heights) + 1)]
    for a, b in tree.children:
        leaves.append(leaves[a] + leaves[b])
    return leaves[-1]


def draw(state: State) -> Scene:
    data = plane(state.data, 80)
    n, tree = len(data.X), merge_tree(data.X, state.linkage)
    top = tree.heights[-1]
    cut = state.cut * top
    k = 1 + int((tree.heights > cut).sum())
    labels, order = cut_tree(tree, k), leaf_order(tree)

    scene = Scene("Clustered points, beside their dendrogram with a cut that can be dragged.", 350)
    left = data.panel(scene, (0, 0.42))
    left.groups(data.X, labels, size=4.5)
    right = scene.panel((-1, n * 1.06), (0, 1.08 * top), (0.42, 1))
    right.axes("samples", "gap at which two clusters merge", xticks=[])
    across, heights, owners = list(np.argsort(order)), [0.0] * n + list(tree.heights), list(labels)
    brackets: dict[str, list[list[tuple[float, float]]]] = {}
    for (a, b), height in zip(tree.children, tree.heights):
        across.append((across[a] + across[b]) / 2)
        owners.append(owners[a])
        brackets.setdefault(GREY if height > cut else group(owners[a]).colour, []).append(
            [
                (across[a], heights[a]),
                (across[a], height),
                (across[b], height),
                (across[b], heights[b]),
            ]
        )
    for colour, lines in brackets.items():
        right.lines(lines, colour)
    right.groups(curve(across[:n], 0.012 * top), labels, size=min(3.5, 150 / n))
    right.lines(curve([-1, n * 1.06], cut), INK, dashed=True)
    right.handle("cut", (n * 1.02, cut), GRIP, lambda to: replace(state, cut=to[1] / top))
    scene.legend(
        {"the cut": Marker(INK, "dashes"), "merges above it are undone": Marker(GREY, "line")}
    )
    scene.caption = (
        f"With {state.linkage} linkage, a cut at {cut:.3g} leaves {counted(k, 'cluster')}. "
        f"The largest has {np.bincount(labels).max()} of the {n} samples."
    )
    return scene


def dendrogram(data: str = MELONS, linkage: str = "complete") -> Figure[State]:
    """Choose a linkage, and drag the cut up and down its tree."""
    controls = [
        Choice("linkage", "linkage", LINKAGES),
        Choice("data", "data", [MELONS, "five blobs", "moons", "stripes", "noise"]),
    ]
    return Figure(State(data, linkage), draw, controls)
