"""A panel: a rectangle with data coordinates, the marks on it, and the things one can move."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from typing import Any

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing.axes import Box, Range, Ticks, axes_svg, round_ticks
from melonlab.figures.drawing.style import INK, PAPER, Marker, group, text_svg

__all__ = ["Box", "Panel", "Target"]

Paths = ArrayLike | list[Matrix]

FAR = 1e5  # pixels; renderers drop a path that strays much further


@dataclass(frozen=True)
class Target:
    """Something to drag or click. `act` takes a place in data coordinates and gives a new state."""

    panel: "Panel"
    place: Vector
    act: Callable[[Vector], Any]
    draggable: bool
    remove: Callable[[], Any] | None = None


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
        paths: Paths,
        colour: str = INK,
        width: float = 1.5,
        dashed: bool = False,
        opacity: float = 1,
    ) -> None:
        """One line (points, 2), or several: an array (lines, points, 2) or a list of arrays."""
        dash = ' stroke-dasharray="5 4"' if dashed else ""
        self._marks.append(
            f'<path d="{self._path(paths)}" fill="none" stroke="{colour}" stroke-width="{width}" '
            f'stroke-opacity="{opacity}" stroke-linejoin="round"{dash}/>'
        )

    def areas(self, outlines: Paths, colour: str, opacity: float = 0.12) -> None:
        """One filled polygon (corners, 2), or several (polygons, corners, 2)."""
        self._marks.append(
            f'<path d="{self._path(outlines)}" fill="{colour}" fill-opacity="{opacity}"/>'
        )

    def lattice(self, columns: int = 60) -> Matrix:
        """Evenly spaced places (rows, columns, 2) over the panel, for evaluating a function."""
        rows = max(2, round(columns * self.box.height / self.box.width))
        x, y = (np.linspace(*ends) for ends in zip(self.low, self.high, (columns, rows)))
        return np.stack(np.meshgrid(x, y), axis=-1)

    def contour(self, values: Matrix, level: float, colour: str = INK, **look: Any) -> None:
        """The line on which a function, given on a `lattice`, equals the level."""
        self.lines(self._contours(values).lines(level), colour, **look)

    def region(
        self, values: Matrix, low: float, high: float, colour: str, opacity: float = 0.12
    ) -> None:
        """Tint where a function, given on a `lattice`, lies between low and high."""
        polygons = zip(*self._contours(values).filled(low, high))
        self.areas(
            [ring for points, cuts in polygons for ring in np.split(points, cuts[1:-1])],
            colour,
            opacity,
        )

    def _contours(self, values: Matrix) -> Any:
        x, y = (np.linspace(*ends) for ends in zip(self.low, self.high, values.shape[::-1]))
        return contour_generator(x, y, values, line_type="Separate", fill_type="OuterOffset")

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
        self,
        name: str,
        xy: ArrayLike,
        marker: Marker,
        moved: Callable[[Vector], Any],
        removed: Callable[[], Any] | None = None,
        small: bool = False,
    ) -> None:
        """A marker that the pointer and the arrow keys can move, drawn large unless `small`.

        With `removed`, a double click or the Delete key removes it.
        """
        place = np.asarray(xy, dtype=float)
        x, y = self.to_pixels(place).tolist()
        grip = (
            f'<circle class="grip" cx="{x:.1f}" cy="{y:.1f}" r="{9 if small else 15}" fill="none"/>'
        )
        body = grip + (marker if small else marker.large()).svg([[x, y]])
        self._target(name, Target(self, place, moved, True, removed), body)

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
        tint = f'fill="{colour or "none"}" fill-opacity=".3"'
        body += f'<rect class="grip" {shape} rx="3" {tint} {edge}/>'
        body += text_svg(x, y, text, 10.5, extra='opacity=".65"' if faded else "")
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
        if target.remove:
            role += ' data-remove="" aria-description="Delete removes it"'
        self._above.append(f'<g data-key="{key}" tabindex="0" {role}>{body}</g>')

    def _path(self, paths: Paths) -> str:
        if isinstance(paths, list) and paths and getattr(paths[0], "ndim", 0) == 2:
            return "".join(map(self._path, paths))
        if np.size(paths) == 0:
            return ""
        pixels = self.to_pixels(paths)
        length = pixels.shape[-2]
        template = ("M" + "%.1f %.1f " * length) * (pixels.size // (2 * length))
        return template % tuple(pixels.ravel().tolist())
