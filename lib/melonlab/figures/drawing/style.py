"""Colours, marker shapes and type, shared by every figure."""

from dataclasses import dataclass, replace
from functools import cache
from html import escape

import numpy as np

# view.css swaps these two for the notebook theme's own.
INK = "currentColor"
PAPER = "#fff"

# The first six are from Okabe and Ito's colour-blind-safe palette.
BLUE, ORANGE, GREEN, PURPLE = "#0072b2", "#e69f00", "#009e73", "#cc79a7"
RED, SKY, GREY = "#d55e00", "#56b4e9", "#8a8a8a"
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, RED, SKY, "#999933", "#a0714f")
SHAPES = ("circle", "triangle", "square", "diamond", "wedge", "plus", "star")

_PLUS = [(1, 3), (1, 1), (3, 1), (3, -1), (1, -1), (1, -3)]
_CORNERS = {
    "triangle": [(0, -1.3), (1.2, 0.9), (-1.2, 0.9)],
    "wedge": [(0, 1.3), (1.2, -0.9), (-1.2, -0.9)],
    "square": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "diamond": [(0, -1.3), (1.1, 0), (0, 1.3), (-1.1, 0)],
    "plus": [(0.42 * s * x, 0.42 * s * y) for s in (1, -1) for x, y in _PLUS],
    "cross": [(0.3 * s * (x - y), 0.3 * s * (x + y)) for s in (1, -1) for x, y in _PLUS],
    "star": [
        (r * np.sin(i * np.pi / 5), -r * np.cos(i * np.pi / 5))
        for i, r in enumerate([1.5, 0.65] * 5)
    ],
}


@dataclass(frozen=True)
class Marker:
    colour: str = INK
    shape: str = "circle"
    size: float = 3.5
    hollow: bool = False
    outlined: bool = False
    opacity: float = 1

    def large(self) -> "Marker":
        """The look of a centre, or of anything that can be dragged."""
        return replace(self, size=8, outlined=True)

    def svg(self, pixels: list[list[float]]) -> str:
        """One path for all the points."""
        outline = _outline(self.shape, self.size)
        path = "".join([f"M{x:.1f} {y:.1f}{outline}" for x, y in pixels])
        if self.hollow:
            paint = f'fill="none" stroke="{self.colour}" stroke-width="1.4"'
        else:
            edge = f' stroke="{INK}" stroke-width="1.8"' if self.outlined else ""
            paint = f'fill="{self.colour}"{edge}'
        return f'<path d="{path}" {paint} fill-opacity="{self.opacity}"/>'


NOISE = Marker(GREY, "cross", 3.2)
GRIP = Marker(PAPER, "diamond", 4.5, outlined=True)  # a handle that is not itself a sample
MISTAKE = Marker(RED, size=8, hollow=True)  # rings a misclassified sample


def group(number: int) -> Marker:
    """The colour and shape of class or cluster `number`; a negative number is noise."""
    if number < 0:
        return NOISE
    return Marker(COLOURS[number % len(COLOURS)], SHAPES[number % len(SHAPES)], opacity=0.85)


@cache
def _outline(shape: str, size: float) -> str:
    if shape == "circle":
        arc = f"a{size:g} {size:g} 0 1 0"
        return f"m{-size:g} 0{arc} {2 * size:g} 0{arc} {-2 * size:g} 0z"
    moves = np.diff(size * np.array(_CORNERS[shape]), axis=0, prepend=0)
    return "m" + " ".join(f"{dx:.1f} {dy:.1f}" for dx, dy in moves) + "z"


def text_svg(
    x: float, y: float, text: str, size: float = 12, anchor: str = "middle", extra: str = ""
) -> str:
    """A line of text, centred on the height y."""
    return (
        f'<text x="{x:.1f}" y="{y + 0.35 * size:.1f}" font-size="{size}" '
        f'text-anchor="{anchor}" {extra}>{escape(text)}</text>'
    )


def counted(number: int, one: str, many: str | None = None) -> str:
    """A number with its noun, for a caption.

    >>> counted(1, "canopy", "canopies"), counted(3, "point")
    ('1 canopy', '3 points')
    """
    return f"{number:,} {one if number == 1 else many or one + 's'}"
