"""Three measures of impurity, against the class shares."""

from dataclasses import dataclass

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import GREEN, GREY, INK, PURPLE, Figure, Marker, Scene, Slider, group
from melonlab.figures.drawing.shapes import curve, rectangles
from melonlab.trees.impurity import total_entropy, total_error, total_gini

GRID = np.linspace(0, 1, 121)
MEASURES = {
    "entropy (bits)": (total_entropy, Marker(PURPLE, "circle", 5)),
    "Gini impurity": (total_gini, Marker(GREEN, "square", 5)),
    "error rate": (total_error, Marker(INK, "triangle", 5)),
}


@dataclass(frozen=True)
class State:
    share: float = 0.65
    classes: int = 2


def tally(first: Vector, classes: int) -> Matrix:
    """A weight of 1, of which the other classes share equally what the first leaves."""
    return np.array([np.ones_like(first), first, *[(1 - first) / (classes - 1)] * (classes - 1)])


def draw(state: State) -> Scene:
    now, k = tally(np.array([float(state.share)]), state.classes), state.classes
    scene = Scene("Class shares, beside their entropy, Gini impurity and error rate.", 310)
    left = scene.panel((-0.6, k - 0.4), (0, 1), (0, 0.3))
    left.axes("class", "share", xticks=list(enumerate("ABCD"[:k])))
    for j, share in enumerate(now[1:, 0]):
        left.areas(rectangles(j - 0.35, 0, j + 0.35, share), group(j).colour, 0.9)

    right = scene.panel((-0.02, 1.02), (-0.03, 1.08 * np.log2(k)), (0.3, 1))
    right.axes("share of class A", "impurity")
    right.lines(curve(state.share, [0, 3]), GREY, 1, dashed=True)
    values = []
    for name, (total, look) in MEASURES.items():
        values.append(abs(total(now)[0]))
        right.lines(curve(GRID, total(tally(GRID, k))), look.colour, 2)
        right.points((state.share, values[-1]), look)
        scene.legend({name: look})
    scene.caption = "Entropy {:.3f} bits, Gini impurity {:.3f}, error rate {:.3f}.".format(*values)
    if now[1:].max() == 1:
        scene.caption += " With one class left, the set is pure."
    return scene


def impurity_curves(share: float = 0.65, classes: int = 2) -> Figure[State]:
    """Change the mix of classes, and read off how impure it is."""
    controls = [Slider("share", "share of class A", 0, 1, 0.01), Slider("classes", "classes", 2, 4)]
    return Figure(State(share, classes), draw, controls)
