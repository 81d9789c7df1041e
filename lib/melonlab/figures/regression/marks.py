"""What the regression figures share: straight lines, contour maps and signed numbers."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import GREY, Panel
from melonlab.figures.drawing.shapes import curve


def signed(value: float, form: str = ".2f") -> str:
    """With a real minus sign, and never −0."""
    return format(value, f"z{form}").replace("-", "−")


def draw_line(
    panel: Panel, intercept: float, slope: float, colour: str = GREY, **look: Any
) -> None:
    x = np.array([panel.low[0], panel.high[0]])
    panel.lines(curve(x, intercept + slope * x), colour, **look)


def draw_level(panel: Panel, beta: Vector, level: float, colour: str, **look: Any) -> None:
    """The line on which beta[0] + beta[1:] · x equals the level."""
    panel.contour(beta[0] + panel.lattice(2) @ beta[1:], level, colour, **look)


def draw_contours(panel: Panel, heights: Matrix, levels: Iterable[float]) -> None:
    for level in levels:
        panel.contour(heights, level, GREY, width=1, opacity=0.7)
