"""Draw a tree: a box for each node, over a bar of its class shares."""

import textwrap
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

import numpy as np

from melonlab.arrays import Mask, Vector
from melonlab.figures.drawing import GREY, INK, Marker, Panel, Scene, group
from melonlab.figures.drawing.axes import Range
from melonlab.figures.drawing.scene import WIDTH
from melonlab.figures.drawing.shapes import rectangles
from melonlab.trees.rules import Named, in_rows
from melonlab.trees.tree import Tree

LEVEL = 88  # pixels from one level to the next
LETTER = 6.1
NARROWEST = 44  # a leaf with fewer pixels than this has no room for words

Click = tuple[str, Callable[[], Any]]  # a name for screen readers, and the next state


def height_for(depth: int) -> float:
    return 62 + LEVEL * depth


def pixel_panel(scene: Scene, across: Range, down: Range, title: str = "") -> Panel:
    """A bare panel whose coordinates are pixels from its top left corner."""
    width, height = WIDTH * (across[1] - across[0]) - 8, down[1] - down[0] - (30 if title else 14)
    shares = (down[0] / scene.height, down[1] / scene.height)
    return scene.panel((0, width), (height, 0), across, shares, title, bare=True)


def class_legend(scene: Scene, named: Named) -> None:
    looks = [Marker(group(k).colour, "square", 5) for k in range(len(named.classes))]
    scene.legend(dict(zip(named.classes, looks)))


def share_bars(panel: Panel, bars: list[tuple[float, float, float, Vector]], height: float) -> None:
    """Each bar is a left edge, a top edge, a width and the class shares that fill it."""
    left, top, width, shares = map(np.array, zip(*bars))
    ends = left[:, None] + width[:, None] * shares.cumsum(axis=1)
    for k, (share, end) in enumerate(zip(shares.T, ends.T)):
        panel.areas(rectangles(end - width * share, top, end, top + height), group(k).colour, 0.9)


class Spot(NamedTuple):
    across: float  # in leaves from the left edge
    leaves: int


def lay_out(tree: Tree, top: int, folded: Mask | None) -> dict[int, Spot]:
    """Each node is centred over its own leaves, so its words cannot run into a neighbour's."""
    nodes = list(tree.walk(top, folded))
    leaves: dict[int, int] = defaultdict(int)
    for node in reversed(nodes):
        leaves[node] = leaves[node] or 1
        leaves[int(tree.parent[node])] += leaves[node]
    spots, passed = {}, 0
    for node in nodes:
        spots[node] = Spot(passed + leaves[node] / 2, leaves[node])
        passed += bool(tree.n_children[node] == 0 or (folded is not None and folded[node]))
    return spots


def draw_tree(
    panel: Panel,
    named: Named,
    top: int = 0,
    folded: Mask | None = None,
    clicks: Mapping[int, Click] | None = None,
    ringed: Collection[int] = (),
    route: Mapping[int, float] | None = None,
) -> None:
    """Draw on a `pixel_panel`. `route` thickens the way to each node, by a share from 0 to 1."""
    tree, spots = named.tree, lay_out(named.tree, top, folded)
    levels = {node: int(tree.depth[node] - tree.depth[top]) for node in spots}
    slot, deepest = panel.box.width / spots[top].leaves, max(levels.values())
    step = min(LEVEL, (panel.box.height - 48) / deepest) if deepest else LEVEL
    wordy = slot >= NARROWEST and step >= 70
    places = {node: (slot * spots[node].across, 11 + step * levels[node]) for node in spots}
    edges, boxes, bars = {}, [], []
    for node, (x, y) in places.items():
        room = slot * spots[node].leaves - 5
        is_leaf = tree.n_children[node] == 0
        words = _fit(named.verdict(node) if is_leaf else f"{named.question(node)}?", room - 4)
        width = min(room, max(54, LETTER * len(words) + 14) if wordy else 26)
        answer = _wrap(named.answer(node, 4), room) if wordy and node != top else []
        if node != top:
            from_x, from_y = places[int(tree.parent[node])]
            start = from_y + (32 if wordy else 7)
            bend = start + (7 if wordy else (step - 7) / 2)
            end = max(bend, y - 11 - 13 * len(answer)) if wordy else y
            edges[node] = [(from_x, start), (from_x, bend), (x, bend), (x, end)]
        if named.classes and tree.weight[node] > 0:
            bars.append((x - width / 2, y + 10 * wordy, width, tree.value[node]))
        if clicks and node in clicks:
            name, clicked = clicks[node]
            size, label = ((width, 18), words) if wordy else ((width, 9), "")
            panel.tile(
                name, (x, y - 5 * (not wordy)), size, label, clicked, GREY, ringed=node in ringed
            )
        elif wordy or not named.classes:
            boxes.append((x - width / 2, y - 9 * wordy, x + width / 2, y + 9))
            if wordy:
                panel.text((x, y), words, 10.5, bold=is_leaf and len(words) * 7.4 < width)
        if wordy:
            for i, line in enumerate(reversed(answer)):
                panel.text((x, y - 17 - 12 * i), line, 10)
            panel.text((x, y + (24 if named.classes else 19)), _counts(named, node, room), 9.5)

    panel.lines(list(edges.values()), GREY, 1)
    for node, share in (route or {}).items():
        panel.lines(edges.get(node, []), INK, 1.5 + 3.5 * share)
    if boxes:
        panel.lines(rectangles(*np.array(boxes).T), GREY, 1)
    if bars:
        share_bars(panel, bars, 7)


def _counts(named: Named, node: int, room: float) -> str:
    weight = named.tree.weight[node]
    if named.classes and weight > 0:
        counts = " : ".join(map(in_rows, weight * named.tree.value[node]))
        if len(counts) * 5.2 <= room:
            return counts
    return _fit(f"{in_rows(weight)} row{'' if weight == 1 else 's'}", room * 1.15)


def _fit(words: str, room: float) -> str:
    letters = max(2, int(room / LETTER))
    return words if len(words) <= letters else words[: letters - 1] + "…"


def _wrap(words: str, room: float) -> list[str]:
    """At most two lines."""
    letters = max(2, int(room / 5.6))
    if len(words) <= letters:
        return [words]
    first, *rest = textwrap.wrap(words, letters) or [""]
    return [first, _fit(" ".join(rest), room * 1.09)]
