"""The reader chooses each question, and ID3 is there to compare with."""

from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from melonlab.arrays import Labels
from melonlab.figures.drawing import GREEN, GREY, Choice, Figure, Panel, Scene, Switch, counted
from melonlab.figures.trees.diagram import (
    Click,
    class_legend,
    draw_tree,
    height_for,
    pixel_panel,
    share_bars,
)
from melonlab.figures.trees.examples import TABLES, Example, textbook_example
from melonlab.trees.grouping import Level
from melonlab.trees.growing import single_leaf, split_leaves
from melonlab.trees.rules import Named
from melonlab.trees.searching import score_splits
from melonlab.trees.tree import LEAF, Tree

Route = tuple[int, ...]  # the branches that lead from the root to a node
MENU_HEIGHT = 124


@dataclass(frozen=True)
class State:
    data: str = "golf"
    compare: bool = False
    asked: tuple[tuple[Route, int], ...] = ()
    selected: Route = ()


def route_to(tree: Tree, node: int) -> Route:
    return tuple(tree.branch(step) for step in tree.path(node)[1:])


def build(data: Example, asked: dict[Route, int]) -> tuple[Tree, dict[Route, Labels]]:
    """The tree that asks the given questions, and the rows at each of its nodes."""
    tree, flow = single_leaf(data.target, np.arange(len(data.table.X)))
    rows: dict[Route, Labels] = {}
    while True:
        leaves = Level(data.table, data.target, tree, flow)
        routes = [route_to(tree, int(node)) for node in leaves.nodes]
        rows |= {route: flow.rows[flow.nodes == node] for route, node in zip(routes, leaves.nodes)}
        columns = np.array([asked.get(route, LEAF) for route in routes])
        if (columns == LEAF).all():
            return tree, rows
        by_category = np.full(len(routes), np.nan)
        tree, flow = split_leaves(tree, leaves, columns, by_category)


def ask(state: State, column: int) -> State:
    """Put a question at the selected node, or take away the one that is there."""
    here = state.selected
    kept = tuple(pair for pair in state.asked if pair[0][: len(here)] != here)
    return replace(state, asked=kept if (here, column) in state.asked else (*kept, (here, column)))


def draw_menu(panel: Panel, state: State, data: Example, rows: Labels) -> None:
    """A tile for each column, over the branches that it would make."""
    gains = score_splits(Level(data.table, data.target, *single_leaf(data.target, rows))).gain[:, 0]
    slot, labels, bars = panel.box.width / len(gains), data.target.y[rows], []
    for j, (column, gain) in enumerate(zip(data.table.columns, gains)):
        x, chosen = slot * (j + 0.5), (state.selected, j) in state.asked
        if not np.isfinite(gain):
            panel.text((x, 12), column.name, 10.5)
            panel.text((x, 32), "all the same here", 10)
            continue
        words, width = f"{column.name}? gain {abs(gain):.3f}", slot - 10
        clicked, colour = partial(ask, state, j), GREEN if chosen else GREY
        panel.tile(f"ask {column.name}", (x, 12), (width, 22), words, clicked, colour)
        cells, left = data.table.X[rows, j], x - width / 2
        for i, value in enumerate(np.unique(cells)):
            counts, y = np.bincount(labels[cells == value], minlength=2), 32.0 + 22 * i
            branch = f"{column.categories[int(value)]} ({counts[0]} : {counts[1]})"
            panel.text((left, y), branch, 10, "start")
            length = width * counts.sum() / len(rows)
            bars.append((left, y + 7, length, counts / counts.sum()))
    if bars:
        share_bars(panel, bars, 7)


def place_of(named: Named, node: int) -> str:
    return " and ".join(map(named.condition, named.tree.path(node)[1:])) or "the root"


def summary(data: Example, tree: Tree) -> str:
    wrong = round(data.errors(tree)[tree.is_leaf].sum())
    return f"{counted(int((~tree.is_leaf).sum()), 'question')} and {counted(wrong, 'error')}"


@cache
def id3_tree(data: str) -> Tree:
    return textbook_example(data).grown()


def draw(state: State) -> Scene:
    data, id3 = textbook_example(state.data), id3_tree(state.data)
    tree, rows = build(data, dict(state.asked))
    named, routes = data.named(tree), [route_to(tree, node) for node in range(len(tree))]
    selected = routes.index(state.selected)
    height = MENU_HEIGHT + 16 + height_for(max(tree.depth[-1], state.compare * id3.depth[-1]))
    yours, theirs = tree.is_leaf.sum(), id3.is_leaf.sum()
    border = np.clip(yours / (yours + theirs), 0.25, 0.5) if state.compare else 1

    scene = Scene("A tree that you build by choosing the question at each node.", height)
    here = rows[state.selected]
    title = f"Choose a question for the ringed node's {len(here)} rows"
    draw_menu(pixel_panel(scene, (0, 1), (0, MENU_HEIGHT), title), state, data, here)
    clicks: dict[int, Click] = {
        node: (f"select {place_of(named, node)}", partial(replace, state, selected=routes[node]))
        for node in np.flatnonzero(tree.impurity > 0).tolist()
    }
    panel = pixel_panel(scene, (0, border), (MENU_HEIGHT, height), "Your tree")
    draw_tree(panel, named, clicks=clicks, ringed=[selected])
    class_legend(scene, named)
    mixed = int((tree.is_leaf & (tree.impurity > 0)).sum())
    advice = "Click a shaded node, and then a question." if mixed else "Every leaf is pure."
    scene.caption = f"Your tree has {summary(data, tree)}. {advice}"
    if state.compare:
        panel = pixel_panel(scene, (border, 1), (MENU_HEIGHT, height), "ID3's tree")
        draw_tree(panel, data.named(id3))
        scene.caption += f" ID3's has {summary(data, id3)}."
    return scene


def build_a_tree(data: str = "golf", compare: bool = False) -> Figure[State]:
    """Click a node, and choose the question that splits it."""
    controls = [
        Choice("data", "data", list(TABLES), clears=("asked", "selected")),
        Switch("compare", "show ID3's tree"),
    ]
    return Figure(State(data, compare), draw, controls)
