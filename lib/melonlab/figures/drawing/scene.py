"""A scene: panels side by side, a legend and a caption. One scene is one SVG picture."""

from html import escape

from melonlab.figures.drawing.axes import Box, Range
from melonlab.figures.drawing.lettering import FONT, text_width, wrap
from melonlab.figures.drawing.panel import Panel, Target
from melonlab.figures.drawing.style import INK, Marker, text_svg

WIDTH = 760
LINE = 19
CAPTION_SIZE = 13


class Scene:
    def __init__(self, description: str, height: float = 350) -> None:
        """`description` is the alt text, and `height` is that of the panels with their axes."""
        self.description = description
        self.height = height
        self.caption = ""
        self.panels: list[Panel] = []
        self._legend: list[tuple[str, Marker]] = []

    def panel(
        self,
        x: Range,
        y: Range,
        across: Range = (0, 1),
        down: Range = (0, 1),
        title: str = "",
        equal: bool = False,
        bare: bool = False,
    ) -> Panel:
        """Add a panel over a share of the width and height. A bare one keeps no room for axes."""
        left, right, bottom = (4, 4, 4) if bare else (58, 14, 42)
        top = 26 if title else 10
        box = Box(
            WIDTH * across[0] + left,
            self.height * down[0] + top,
            WIDTH * (across[1] - across[0]) - left - right,
            self.height * (down[1] - down[0]) - top - bottom,
        )
        self.panels.append(Panel(box, x, y, title, equal))
        return self.panels[-1]

    def legend(self, entries: dict[str, Marker]) -> None:
        """Add entries. A marker of the shape "line" or "dashes" stands for a line."""
        self._legend += entries.items()

    @property
    def targets(self) -> dict[str, Target]:
        return {name: target for panel in self.panels for name, target in panel.targets.items()}

    def svg(self) -> str:
        legend, top = self._legend_svg()
        lines = wrap(self.caption, WIDTH - 32, CAPTION_SIZE)
        caption = "".join(
            text_svg(8, top + LINE * (i + 0.7), line, CAPTION_SIZE, "start")
            for i, line in enumerate(lines)
        )
        height = top + LINE * max(2, len(lines)) + 8
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height:g}" '
            f'role="group" aria-label="{escape(self.description)}" color="#1c1c1c" fill="{INK}" '
            f'font-family="{FONT}, Helvetica, Arial, sans-serif">'
            f"{''.join(panel.svg() for panel in self.panels)}{legend}{caption}</svg>"
        )

    def _legend_svg(self) -> tuple[str, float]:
        """The legend, wrapped into rows, and the height at which it ends."""
        parts, x, y = [], 8.0, self.height + 10
        for label, marker in self._legend:
            width = 43 + text_width(label, 11.5)
            if x + width - 12 > WIDTH:
                x, y = 8, y + LINE
            if marker.shape in ("line", "dashes"):
                dash = ' stroke-dasharray="5 3"' if marker.shape == "dashes" else ""
                parts.append(
                    f'<path d="M{x:.1f} {y}h20" stroke="{marker.colour}" stroke-width="2"{dash}/>'
                )
            else:
                parts.append(marker.svg([[x + 10, y]]))
            parts.append(text_svg(x + 25, y, label, 11.5, "start"))
            x += width
        return "".join(parts), y + 12 if parts else self.height
