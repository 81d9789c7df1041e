"""What the SVM figures share: the two classes, and a boundary with the street around it."""

from dataclasses import replace
from typing import Any

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import BLUE, GREY, INK, ORANGE, Marker, Panel, Scene
from melonlab.figures.drawing.axes import Range

LOOKS = {-1: Marker(BLUE, size=4.5), 1: Marker(ORANGE, "triangle", 4.5)}
CLASSES = {"class −1": LOOKS[-1], "class +1": LOOKS[1]}
RING = Marker(INK, size=9, hollow=True)
STREET = {"boundary": Marker(INK, "line"), "f = ±1": Marker(GREY, "dashes")}
FAR = 1e300


def plane(scene: Scene, across: Range = (0, 1), title: str = "") -> Panel:
    panel = scene.panel((0, 10), (0, 7), across, title=title, equal=True)
    return panel.axes("feature 1", "feature 2")


def draw_classes(panel: Panel, X: Matrix, y: Vector, **look: Any) -> None:
    for label, marker in LOOKS.items():
        panel.points(X[y == label], replace(marker, **look))


def linear_values(panel: Panel, w: Vector, b: float) -> Matrix:
    """f on the coarsest lattice, which is exact for a linear function."""
    return panel.lattice(2) @ w + b


def draw_street(panel: Panel, values: Matrix) -> None:
    """The boundary, the street's edges and the two sides, from f on a lattice."""
    panel.region(values, -FAR, -1, BLUE, 0.13)
    panel.region(values, 1, FAR, ORANGE, 0.15)
    for edge in (-1, 1):
        panel.contour(values, edge, GREY, dashed=True)
    panel.contour(values, 0, INK, width=2)


def signed(number: float, digits: int = 2) -> str:
    """With a real minus sign, and never a negative zero."""
    return f"{np.round(number, digits) + 0:.{digits}f}".replace("-", "−")
