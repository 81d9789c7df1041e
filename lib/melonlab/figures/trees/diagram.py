"""Draw a tree: a box for each node, over a bar of its class shares."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

import numpy as np

from melonlab.arrays import Mask, Vector
from melonlab.figures.drawing import GREY, INK, Marker, Panel, Scene, group
from melonlab.figures.drawing.axes import Range
from melonlab.figures.drawing.lettering import BOLD, shorten, text_width, wrap
from melonlab.figures.drawing.scene import WIDTH
from melonlab.figures.drawing.shapes import rectangles
from melonlab.trees.rules import Named, in_rows
from melonlab.trees.tree import Tree

LEVEL = 78  # pixels from one level to the next
NARROWEST, WIDEST = 40, 440  # the pixels that a node may claim for its words
WORDS, SMALL = 10.5, 10  # sizes of type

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
    x: float
    y: float
    room: float


def claim(named: Named, node: int, folded: bool) -> float:
    """The width that a node needs for its own words, with a gap to its neighbours."""
    words = text_width(_words(named, node, folded), WORDS) * BOLD + 10
    answer = wrap(named.answer(node, 4), 0, SMALL) if node else []
    lines = [text_width(line, SMALL) + 4 for line in [*answer, _counts(named, node)]]
    return min(WIDEST, max(NARROWEST, words, *lines))


def spans(tree: Tree, nodes: list[int], own: Callable[[int], float]) -> dict[int, float]:
    """The width of each node's subtree: its own, or that of its children side by side."""
    below: dict[int, float] = defaultdict(float)
    for node in reversed(nodes):
        below[node] = max(below[node], own(node))
        below[int(tree.parent[node])] += below[node]
    return below


def lay_out(tree: Tree, nodes: list[int], span: dict[int, float], panel: Panel) -> dict[int, Spot]:
    """Children share their parent's room, so a node's words cannot run into a neighbour's."""
    top, width = nodes[0], panel.box.width
    step = min(LEVEL, (panel.box.height - 48) / max(1, int(np.ptp(tree.depth[nodes]))))
    spots = {top: Spot(width / 2, 11, width)}
    for node in nodes:
        x, y, room = spots[node]
        children = [child for child in tree.children(node) if child in span]
        left, total = x - room / 2, sum(span[child] for child in children)
        for child in children:
            share = room * span[child] / total
            spots[child] = Spot(left + share / 2, y + step, share)
            left += share
    return spots


def draw_tree(
    panel: Panel,
    named: Named,
    top: int = 0,
    folded: Mask | None = None,
    clicks: Mapping[int, Click] | None = None,
    ringed: Collection[int] = (),
    route: Mapping[int, float] | None = None,
    brief: bool = False,
) -> None:
    """Draw on a `pixel_panel`. `route` thickens the way to each node, by a share from 0 to 1.

    A brief tree shows only its questions and bars. So does one with too many leaves for words.
    """
    tree = named.tree
    shut = np.zeros(len(tree), dtype=bool) if folded is None else folded
    nodes = list(tree.walk(top, shut))
    brief = brief or (tree.is_leaf | shut)[nodes].sum() * NARROWEST > panel.box.width

    def own(node: int) -> float:
        if brief:
            return 3 if tree.n_children[node] else 1
        return claim(named, node, shut[node])

    spots = lay_out(tree, nodes, spans(tree, nodes, own), panel)
    edges, boxes, bars = {}, [], []
    for node, (x, y, room) in spots.items():
        is_leaf = tree.n_children[node] == 0
        if brief:
            words = "" if is_leaf else shorten(brief_question(named, node), room - 2, SMALL)
            width, above = min(room * 0.85, 26), -10 if is_leaf else 5
        else:
            size = WORDS * (BOLD if is_leaf else 1)
            words = shorten(_words(named, node, shut[node]), room - 9, size)
            width = min(room - 4, max(54, text_width(words, size) + 14))
            answer = _two_lines(named.answer(node, 4), room - 3) if node != top else []
            above = 11 + 13 * len(answer)
            for i, line in enumerate(reversed(answer)):
                panel.text((x, y - 17 - 12 * i), line, SMALL)
            counts = _counts(named, node, room)
            panel.text((x, y + (24 if named.classes else 19)), counts, SMALL)
        if node != top:
            from_x, from_y, _ = spots[int(tree.parent[node])]
            start = from_y + (17 if brief else 32)
            bend = (start + y - 5) / 2 if brief else start + 6
            edges[node] = [(from_x, start), (from_x, bend), (x, bend), (x, max(bend, y - above))]
        if named.classes and tree.weight[node] > 0:
            bars.append((x - width / 2, y + 10, width, tree.value[node]))
        elif brief:
            boxes.append((x - width / 2, y + 10, x + width / 2, y + 17))
        if clicks and node in clicks:
            name, clicked = clicks[node]
            tile = (max(width, text_width(words, WORDS) + 4), 18)
            panel.tile(name, (x, y), tile, words, clicked, GREY, ringed=node in ringed)
        elif not brief:
            boxes.append((x - width / 2, y - 9, x + width / 2, y + 9))
            panel.text((x, y), words, WORDS, bold=is_leaf)
        elif words:
            panel.text((x, y + 2), words, SMALL)

    panel.lines(list(edges.values()), GREY, 1)
    for node, share in (route or {}).items():
        panel.lines(edges.get(node, []), INK, 1.5 + 3.5 * share)
    if boxes:
        panel.lines(rectangles(*np.array(boxes).T), GREY, 1)
    if bars:
        share_bars(panel, bars, 7)


def _words(named: Named, node: int, folded: bool) -> str:
    if folded:
        return "more…"
    return f"{named.question(node)}?" if named.tree.n_children[node] else named.verdict(node)


def brief_question(named: Named, node: int) -> str:
    """For a number, it is the test that leads to the left."""
    question, threshold = named.question(node), named.tree.threshold[node]
    if np.isnan(threshold):
        return f"{question}?"
    return f"{question} ≤ " + f"{round(threshold, 2) + 0:g}".replace("-", "−")


def _counts(named: Named, node: int, room: float = WIDEST / 4) -> str:
    weight = named.tree.weight[node]
    if named.classes and weight > 0:
        counts = " : ".join(map(in_rows, weight * named.tree.value[node]))
        if text_width(counts, SMALL) <= room - 3:
            return counts
    return shorten(f"{in_rows(weight)} row{'' if weight == 1 else 's'}", room, SMALL)


def _two_lines(words: str, room: float) -> list[str]:
    first, *rest = wrap(words, room, SMALL)
    return [shorten(line, room, SMALL) for line in (first, " ".join(rest)) if line]
