"""A tree on two numeric features, as rectangles in the plane."""

import numpy as np

from melonlab.arrays import Labels, Matrix
from melonlab.figures.drawing import INK, Panel, Scene, group
from melonlab.figures.drawing.shapes import rectangles
from melonlab.figures.trees.examples import Example
from melonlab.trees.impurity import total_gini
from melonlab.trees.table import numeric_table
from melonlab.trees.targets import Classes
from melonlab.trees.tree import Tree

CLASSES = ("A", "B")


def in_the_plane(X: Matrix, y: Labels) -> Example:
    return Example(numeric_table(X, ["x₁", "x₂"]), Classes(y, 2, total_gini), CLASSES)


def draw_regions(scene: Scene, panel: Panel, data: Example, tree: Tree, newest: int = -1) -> None:
    """Tint each leaf's rectangle by its vote. The cut of the node `newest` is drawn thick."""
    boxes = np.tile([panel.low, panel.high], (len(tree), 1, 1))  # (nodes, corners, features)
    cuts = {}
    for node in np.flatnonzero(~tree.is_leaf).tolist():
        first, column, threshold = tree.first_child[node], tree.column[node], tree.threshold[node]
        boxes[first : first + 2] = boxes[node]
        boxes[first, 1, column] = boxes[first + 1, 0, column] = threshold
        cuts[node] = np.array([boxes[first + 1, 0], boxes[first, 1]])
    for k in range(len(CLASSES)):
        won = boxes[tree.is_leaf & (tree.value.argmax(axis=1) == k)]
        panel.areas(rectangles(*won.reshape(-1, 4).T), group(k).colour, 0.18)
    panel.lines(np.array(list(cuts.values())), INK, 0.7, opacity=0.5)
    panel.lines(cuts.get(newest, []), INK, 2.5)
    panel.groups(data.table.X, data.target.y, size=2.8)
    scene.legend({f"class {name}": group(k) for k, name in enumerate(CLASSES)})
