"""A panel's frame, ticks and titles."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from matplotlib.ticker import MaxNLocator

from melonlab.figures.drawing.style import GREY, text_svg

Range = tuple[float, float]
Ticks = Sequence[tuple[float, str]]


class Box(NamedTuple):
    """A rectangle of the picture, in pixels."""

    left: float
    top: float
    width: float
    height: float

    def svg(self) -> str:
        return (
            f'x="{self.left:.1f}" y="{self.top:.1f}" '
            f'width="{self.width:.1f}" height="{self.height:.1f}"'
        )


@lru_cache(maxsize=256)
def round_ticks(limits: Range, pixels: float) -> Ticks:
    low, high = sorted(limits)
    locator = MaxNLocator(max(2, int(pixels / 38)), steps=[1, 2, 5, 10])
    values = locator.tick_values(low, high)
    slack = 1e-9 * (high - low)
    return [
        (value, f"{round(value, 10) + 0:,.10g}".replace("-", "−"))
        for value in values
        if low - slack <= value <= high + slack
    ]


def axes_svg(box: Box, xticks: Ticks, yticks: Ticks, xlabel: str, ylabel: str) -> str:
    """The frame with its ticks, whose places are given in pixels."""
    bottom, middle = box.top + box.height, box.top + box.height / 2
    marks = "".join(f"M{x:.1f} {bottom:.1f}v4" for x, _ in xticks)
    marks += "".join(f"M{box.left:.1f} {y:.1f}h-4" for y, _ in yticks)
    side = box.left - 20 - 6.5 * max((len(label) for _, label in yticks), default=0)
    return "".join(
        [
            f'<rect {box.svg()} fill="none" stroke="{GREY}"/><path d="{marks}" stroke="{GREY}"/>',
            *(text_svg(x, bottom + 13, label, 10.5) for x, label in xticks),
            *(text_svg(box.left - 7, y, label, 10.5, "end") for y, label in yticks),
            text_svg(box.left + box.width / 2, bottom + (30 if xticks else 14), xlabel),
            text_svg(side, middle, ylabel, extra=f'transform="rotate(-90 {side} {middle})"'),
        ]
    )
