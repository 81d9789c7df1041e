"""A tree grows one split at a time, beside the regions that it cuts the plane into."""

from dataclasses import dataclass

import numpy as np

from melonlab.figures.drawing import INK, Choice, Figure, Marker, Scene, Slider, Steps, counted
from melonlab.figures.trees.diagram import brief_question, draw_tree, pixel_panel
from melonlab.figures.trees.examples import Example
from melonlab.figures.trees.regions import draw_regions, in_the_plane

PATTERNS = {
    "XOR": lambda u, v: (u > 0) ^ (v > 0),
    "two halves": lambda u, v: u > 0,
    "one corner": lambda u, v: (u > -0.2) & (v > -0.2),
}
SEED, POINTS = 1, 150


@dataclass(frozen=True)
class State:
    pattern: str = "XOR"
    angle: int = 0


def sample(pattern: str, angle: int) -> Example:
    """Points in a disc, labelled with no noise and then turned."""
    radius, turn = np.random.default_rng(SEED).random((2, POINTS))
    points = np.sqrt(radius) * np.exp(2j * np.pi * turn)
    turned = points * np.exp(1j * np.radians(angle))
    labels = PATTERNS[pattern](points.real, points.imag).astype(np.intp)
    return in_the_plane(np.column_stack([turned.real, turned.imag]), labels)


def draw(state: State) -> Steps:
    data = sample(state.pattern, state.angle)
    full = data.grown()
    splits = np.flatnonzero(~full.is_leaf)

    def scene(i: int) -> Scene:
        newest = int(splits[i - 1]) if i else -1
        tree = full.cut(np.arange(len(full)) > newest)
        scene = Scene("A tree's regions in the plane, beside the tree.", 340)
        left = scene.panel((-1.05, 1.05), (-1.05, 1.05), (0, 0.44), equal=True).axes("x₁", "x₂")
        draw_regions(scene, left, data, tree, newest)
        named, route = data.named(tree), dict.fromkeys(tree.children(newest) if i else (), 0.2)
        draw_tree(pixel_panel(scene, (0.43, 1), (0, 340)), named, route=route, brief=True)
        scene.legend({"the newest question": Marker(INK, "line")})
        scene.caption = (
            f"{counted(i + 1, 'leaf', 'leaves')}, depth {tree.depth[-1]}, "
            f"training accuracy {data.accuracy(tree):.0%}."
        )
        if i:
            question = brief_question(named, newest)
            scene.caption += f" The newest question: is {question}? Yes goes left."
        return scene

    return Steps(len(splits) + 1, scene, open_at_end=True)


def growing_tree(pattern: str = "XOR", angle: int = 0) -> Figure[State]:
    """Watch CART cut up a pattern, upright or turned."""
    controls = [
        Choice("pattern", "pattern", list(PATTERNS)),
        Slider("angle", "turn by (°)", 0, 45, 5),
    ]
    return Figure(State(pattern, angle), draw, controls)
