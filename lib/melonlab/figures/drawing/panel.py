"""A panel: a rectangle with data coordinates, the marks on it, and the things one can move."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing.axes import Box, Range, Ticks, axes_svg, round_ticks
from melonlab.figures.drawing.style import INK, PAPER, Marker, group, text_svg

__all__ = ["Box", "Panel", "Target"]

FAR = 1e5  # pixels; renderers drop a path that strays much further


@dataclass(frozen=True)
class Target:
    """Something to drag or click. `act` takes a place in data coordinates and gives a new state."""

    panel: "Panel"
    place: Vector
    act: Callable[[Vector], Any]
    draggable: bool


class Panel:
    def __init__(self, box: Box, x: Range, y: Range, title: str = "", equal: bool = False) -> None:
        """With `equal`, one of the ranges is widened so that a circle looks round."""
        low, high = np.array([x, y], dtype=float).T
        size = np.array([box.width, box.height])
        if equal:
            middle, half = (low + high) / 2, size * max((high - low) / size) / 2
            low, high = middle - half, middle + half
        self.box, self.low, self.high = box, low, high
        self._scale = size / (high - low) * (1, -1)
        self._shift = (box.left, box.top + box.height) - low * self._scale
        self._marks: list[str] = []  # clipped to the box
        self._above: list[str] = []  # not clipped
        self.targets: dict[str, Target] = {}
        if title:
            centre = box.left + box.width / 2
            self._above.append(text_svg(centre, box.top - 12, title, extra='font-weight="bold"'))

    def to_pixels(self, xy: ArrayLike) -> Matrix:
        return (np.asarray(xy, dtype=float) * self._scale + self._shift).clip(-FAR, FAR)

    def to_data(self, pixel: ArrayLike) -> Vector:
        """The place in data coordinates, kept inside the panel."""
        place = (np.asarray(pixel, dtype=float) - self._shift) / self._scale
        return place.clip(np.minimum(self.low, self.high), np.maximum(self.low, self.high))

    def axes(
        self, xlabel: str, ylabel: str, xticks: Ticks | None = None, yticks: Ticks | None = None
    ) -> "Panel":
        """Add a frame, ticks and axis titles."""
        placed = []
        for axis, (ticks, pixels) in enumerate(
            [(xticks, self.box.width), (yticks, self.box.height)]
        ):
            if ticks is None:
                ticks = round_ticks((self.low[axis], self.high[axis]), pixels)
            scale, shift = float(self._scale[axis]), float(self._shift[axis])
            placed.append([(value * scale + shift, label) for value, label in ticks])
        self._above.append(axes_svg(self.box, placed[0], placed[1], xlabel, ylabel))
        return self

    def points(self, xy: ArrayLike, marker: Marker) -> None:
        if np.size(xy):
            self._marks.append(marker.svg(self.to_pixels(np.atleast_2d(xy)).tolist()))

    def groups(self, xy: Matrix, labels: ArrayLike, **look: Any) -> None:
        """Points in the colour and shape of their group; `look` overrides fields of the Marker."""
        for label in np.unique(labels):
            self.points(xy[np.equal(labels, label)], replace(group(label), **look))

    def lines(
        self,
        paths: ArrayLike,
        colour: str = INK,
        width: float = 1.5,
        dashed: bool = False,
        opacity: float = 1,
    ) -> None:
        """One line (points, 2), or several of equal length (lines, points, 2)."""
        dash = ' stroke-dasharray="5 4"' if dashed else ""
        self._marks.append(
            f'<path d="{self._path(paths)}" fill="none" stroke="{colour}" stroke-width="{width}" '
            f'stroke-opacity="{opacity}" stroke-linejoin="round"{dash}/>'
        )

    def areas(self, outlines: ArrayLike, colour: str, opacity: float = 0.12) -> None:
        """One filled polygon (corners, 2), or several (polygons, corners, 2)."""
        self._marks.append(
            f'<path d="{self._path(outlines)}" fill="{colour}" fill-opacity="{opacity}"/>'
        )

    def text(
        self,
        xy: ArrayLike,
        text: str,
        size: float = 12,
        anchor: str = "middle",
        colour: str = INK,
        bold: bool = False,
        offset: tuple[float, float] = (0, 0),
    ) -> None:
        x, y = self.to_pixels(xy) + offset
        weight = ' font-weight="bold"' if bold else ""
        self._above.append(text_svg(x, y, text, size, anchor, f'fill="{colour}"{weight}'))

    def handle(
        self, name: str, xy: ArrayLike, marker: Marker, moved: Callable[[Vector], Any]
    ) -> None:
        """A large marker that the pointer and the arrow keys can move."""
        place = np.asarray(xy, dtype=float)
        x, y = self.to_pixels(place).tolist()
        grip = f'<circle class="grip" cx="{x:.1f}" cy="{y:.1f}" r="15" fill="none"/>'
        self._target(name, Target(self, place, moved, True), grip + marker.large().svg([[x, y]]))

    def handles(
        self,
        name: str,
        places: Matrix,
        marker: Callable[[int], Marker],
        moved: Callable[[Matrix], Any],
    ) -> None:
        """A numbered handle for each row. `moved` gets all the places, one of them new."""

        def move(row: int, place: Vector) -> Any:
            changed = places.astype(float)
            changed[row] = place
            return moved(changed)

        for row, place in enumerate(places):
            self.handle(f"{name} {row + 1}", place, marker(row), partial(move, row))

    def tile(
        self,
        name: str,
        xy: tuple[float, float],
        size: tuple[float, float],
        text: str,
        clicked: Callable[[], Any],
        colour: str | None = None,
        faded: bool = False,
        ringed: bool = False,
    ) -> None:
        """A labelled box to click, centred at xy, whose size is in pixels."""
        x, y = (np.multiply(xy, self._scale) + self._shift).tolist()
        shape = Box(x - size[0] / 2, y - size[1] / 2, *size).svg()
        edge = f'stroke="{INK}" stroke-width="2"' if ringed else f'stroke="{colour or "#8886"}"'
        body = f'<rect {shape} rx="3" fill="{PAPER}"/>' if not colour else ""
        body += f'<rect class="grip" {shape} rx="3" fill="{colour or "none"}" fill-opacity=".3" {edge}/>'
        body += text_svg(x, y, text, 10.5, extra='opacity=".5"' if faded else "")
        self._target(name, Target(self, np.array(xy), lambda _: clicked(), False), body)

    def on_click(self, name: str, clicked: Callable[[Vector], Any]) -> None:
        """React to a click on the panel's background."""
        self.targets[name] = Target(self, (self.low + self.high) / 2, clicked, False)
        self._marks.append(f'<rect data-key="{escape(name)}" {self.box.svg()} fill="none"/>')

    def svg(self) -> str:
        view = " ".join(f"{number:.1f}" for number in self.box)
        clipped = f'<svg {self.box.svg()} viewBox="{view}">{"".join(self._marks)}</svg>'
        return clipped + "".join(self._above)

    def _target(self, name: str, target: Target, body: str) -> None:
        self.targets[name] = target
        key = escape(name)
        role = (
            f'data-drag="" role="application" aria-label="{key}: drag, or use the arrow keys"'
            if target.draggable
            else f'role="button" aria-label="{key}"'
        )
        self._above.append(f'<g data-key="{key}" tabindex="0" {role}>{body}</g>')

    def _path(self, paths: ArrayLike) -> str:
        if np.size(paths) == 0:
            return ""
        pixels = self.to_pixels(paths)
        length = pixels.shape[-2]
        template = ("M" + "%.1f %.1f " * length) * (pixels.size // (2 * length))
        return template % tuple(pixels.ravel().tolist())
