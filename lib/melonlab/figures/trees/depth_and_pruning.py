"""Noisy moons: what a limit on depth, and what a price on leaves, do to a tree."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from melonlab import datasets
from melonlab.arrays import Matrix
from melonlab.figures.drawing import (
    GREEN,
    GREY,
    INK,
    Figure,
    Ladder,
    Marker,
    Scene,
    Slider,
    counted,
)
from melonlab.figures.drawing.shapes import curve
from melonlab.figures.trees.examples import Example
from melonlab.figures.trees.regions import draw_regions, in_the_plane
from melonlab.trees.pruning import cost_complexity_prune
from melonlab.trees.tree import Tree

DEEPEST, FLIPPED, SEED = 12, 0.15, 3
DEPTHS = np.arange(1, DEEPEST + 1)
ALPHAS = (0, 0.002, 0.004, 0.006, 0.01, 0.02, 0.05, 0.2)


@dataclass(frozen=True)
class State:
    depth: int = DEEPEST
    alpha: float = 0


@cache
def moons(n: int, seed: int) -> Example:
    X, y = datasets.cloud("moons", n, seed)
    rng = np.random.default_rng([seed, 1])
    return in_the_plane(X + rng.normal(0, 0.45, X.shape), y ^ (rng.random(n) < FLIPPED))


@cache
def full_tree() -> Tree:
    return moons(250, SEED).grown()


@cache
def pruned(alpha: float) -> tuple[list[Tree], Matrix]:
    """For each depth, the pruned tree; and their training and validation accuracies (2, depths)."""
    full = full_tree()
    trees = [cost_complexity_prune(full.cut(full.depth >= depth), alpha) for depth in DEPTHS]
    samples = moons(250, SEED), moons(2000, SEED + 1)
    return trees, np.array([[data.accuracy(tree) for tree in trees] for data in samples])


def draw(state: State) -> Scene:
    trees, accuracies = pruned(state.alpha)
    tree, (training, validation) = trees[state.depth - 1], accuracies[:, state.depth - 1]
    scene = Scene("A tree's regions on noisy moons, beside its accuracy at each depth.", 320)
    left = scene.panel((-0.6, 10.6), (-0.3, 7.3), (0, 0.57), equal=True).axes("x₁", "x₂")
    draw_regions(scene, left, moons(250, SEED), tree)
    right = scene.panel((0.5, DEEPEST + 0.5), (0.45, 1.02), (0.57, 1))
    right.axes("greatest depth allowed", "accuracy")
    right.lines(curve(state.depth, [0, 2]), GREY, 1)
    for values, colour, dashed in zip(accuracies, (INK, GREEN), (True, False)):
        right.lines(curve(DEPTHS, values), colour, 2, dashed)
        right.points((state.depth, values[state.depth - 1]), Marker(colour, size=4.5))
    scene.legend({"training": Marker(INK, "dashes"), "validation": Marker(GREEN, "line")})
    scene.caption = (
        f"{counted(int(tree.is_leaf.sum()), 'leaf', 'leaves')}. Training accuracy {training:.0%}, "
        f"validation accuracy {validation:.0%}."
    )
    if len(tree) == 1:
        scene.caption += " At this price no split pays for itself."
    return scene


def depth_and_pruning(depth: int = DEEPEST, alpha: float = 0) -> Figure[State]:
    """Limit the depth, or charge for each leaf, and compare training with validation."""
    controls = [Slider("depth", "greatest depth", 1, DEEPEST), Ladder("alpha", "price α", ALPHAS)]
    return Figure(State(depth, alpha), draw, controls)
