"""Any fitted tree, as a drawing or as rules. A large one is shown a part at a time."""

from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice
from typing import Any

import numpy as np

from melonlab.arrays import Mask
from melonlab.figures.drawing import Button, Choice, Figure, Scene, counted
from melonlab.figures.drawing.scene import WIDTH
from melonlab.figures.trees.diagram import (
    Click,
    claim,
    class_legend,
    draw_tree,
    height_for,
    pixel_panel,
    spans,
)
from melonlab.figures.trees.examples import textbook_example
from melonlab.trees.rules import Named, name_tree

MOST_LEAVES, MOST_LEVELS, MOST_LINES = 11, 5, 40
LINE = 18
ROOM = 0.92 * WIDTH  # what the nodes may claim, which leaves some air between them


@dataclass(frozen=True)
class State:
    named: Named
    view: str = "drawing"
    top: int = 0


def fold(named: Named, top: int) -> Mask:
    """The nodes whose children do not fit in the picture. Higher nodes are opened first."""
    tree, claimed = named.tree, cache(partial(claim, named))
    folded, shown = ~tree.is_leaf, [top]
    for node in shown:
        if folded[node] and tree.depth[node] - tree.depth[top] < MOST_LEVELS:
            folded[node] = False
            wider = [*shown, *tree.children(node)]
            if node == top or spans(tree, wider, lambda n: claimed(n, folded[n]))[top] <= ROOM:
                shown.extend(tree.children(node))
            else:
                folded[node] = True
    return folded & np.isin(np.arange(len(tree)), shown)


def as_drawing(state: State) -> Scene:
    named, tree = state.named, state.named.tree
    folded = fold(named, state.top)
    height = height_for(
        tree.depth[list(tree.walk(state.top, folded))].max() - tree.depth[state.top]
    )
    scene = Scene("A decision tree, with its questions, branches and verdicts.", height)
    clicks: dict[int, Click] = {
        node: (f"open node {node}, {named.condition(node)}", partial(replace, state, top=node))
        for node in np.flatnonzero(folded).tolist()
    }
    draw_tree(pixel_panel(scene, (0, 1), (0, height)), named, state.top, folded, clicks)
    class_legend(scene, named)
    scene.caption = (
        "Under each node are its training rows, with the classes in the order of the legend."
        if named.classes
        else "A leaf shows the mean of its training rows."
    )
    if clicks:
        scene.caption += " Click a shaded node to see what is below it."
    if tree.n_children[state.top] > MOST_LEAVES:
        scene.caption += " So many branches are easier to read as rules."
    return scene


def as_text(state: State) -> Scene:
    lines = list(islice(state.named.lines(state.top), MOST_LINES + 1))
    scene = Scene("A decision tree as if/else rules.", 18 + LINE * min(len(lines), MOST_LINES))
    panel = pixel_panel(scene, (0, 1), (0, scene.height))
    for i, (depth, text) in enumerate(lines[:MOST_LINES]):
        panel.text((6 + min(26 * depth, 200 + 6 * depth), LINE * (i + 0.4)), text, 12, "start")
    scene.caption = "In brackets are the training rows behind each verdict."
    if len(lines) > MOST_LINES:
        scene.caption += f" These are the first {MOST_LINES} lines; trees.as_rules gives them all."
    return scene


def draw(state: State) -> Scene:
    named = state.named
    scene = as_drawing(state) if state.view == "drawing" else as_text(state)
    size = (
        f"{counted(int(named.tree.is_leaf.sum()), 'leaf', 'leaves')}, depth {named.tree.depth[-1]}"
    )
    where = " and ".join(map(named.condition, named.tree.path(state.top)[1:]))
    scene.caption = f"{size}. {f'This is the part where {where}. ' if where else ''}{scene.caption}"
    return scene


def tree(model: Any = None, view: str = "drawing") -> Figure[State]:
    """Show a fitted tree of `melonlab.trees`, or a pipeline that ends in one.

    With no model, it shows ID3's tree of the watermelons.
    """
    if model is None:
        melons = textbook_example("melons")
        named = melons.named(melons.grown())
    else:
        named = name_tree(model)
    up = Button("Up", lambda state: replace(state, top=max(0, int(named.tree.parent[state.top]))))
    buttons = [up] if fold(named, 0).any() else []
    return Figure(
        State(named, view), draw, [Choice("view", "show as", ["drawing", "rules"])], buttons
    )
