"""A figure: its state, how inputs change it, and its pictures. It needs no browser."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

import numpy as np
import resvg_py

from melonlab.arrays import require_choice
from melonlab.figures.drawing.controls import Button, Control
from melonlab.figures.drawing.lettering import FONT, FONTS
from melonlab.figures.drawing.scene import WIDTH, Scene
from melonlab.figures.drawing.style import PAPER
from melonlab.saving import OURS, WIDGET

MAX_FRAMES = 80

State = TypeVar("State", bound=Any)
Part = TypeVar("Part")


@dataclass(frozen=True)
class Steps:
    """What a stepper draws: `count` scenes, each made on demand by `scene(i)`."""

    count: int
    scene: Callable[[int], Scene]
    open_at_end: bool = False


class Figure(Generic[State]):
    def __init__(
        self,
        state: State,
        draw: Callable[[State], Scene | Steps],
        controls: Sequence[Control] = (),
        buttons: Sequence[Button] = (),
    ) -> None:
        """`state` is a frozen dataclass, and `draw` is a pure function of it."""
        for control in controls:
            control.require(getattr(state, control.field))
        self.draw, self.controls = draw, controls
        self.buttons = [*buttons, Button("Reset", lambda _: state)]
        self.show(state)

    def show(self, state: State) -> None:
        """Move to a new state. If it cannot be drawn, the figure stays as it was."""
        drawn = self.draw(state)
        steps = drawn if isinstance(drawn, Steps) else Steps(1, lambda _: drawn)
        kept = np.linspace(0, steps.count - 1, min(steps.count, MAX_FRAMES)).round().astype(int)
        opening = len(kept) - 1 if steps.open_at_end else 0
        scenes = {opening: steps.scene(int(kept[opening]))}
        self.state, self.opening, self.frame_count = state, opening, len(kept)
        self.is_stepper = isinstance(drawn, Steps)
        self._steps, self._kept, self._scenes = steps, kept.tolist(), scenes

    def scene(self, frame: int | None = None) -> Scene:
        """One frame, by default the one on which the figure opens."""
        frame = self.opening if frame is None else range(self.frame_count)[frame]
        if frame not in self._scenes:
            self._scenes[frame] = self._steps.scene(self._kept[frame])
        return self._scenes[frame]

    def set(self, field: str, value: Any) -> None:
        """Do what moving the field's control does."""
        control = _named("field", field, {control.field: control for control in self.controls})
        control.require(value)
        defaults = {name: getattr(type(self.state), name) for name in control.clears}
        self.show(replace(self.state, **{field: value}, **defaults))

    def press(self, label: str) -> None:
        button = _named("label", label, {button.label: button for button in self.buttons})
        self.show(button.act(self.state))

    def touch(self, name: str, place: Any = None, frame: int | None = None) -> None:
        """Click the named target, or drag it to a place in data coordinates."""
        target = _named("name", name, self.scene(frame).targets)
        self.show(target.act(target.place if place is None else np.asarray(place, dtype=float)))

    def remove(self, name: str, frame: int | None = None) -> None:
        remove = _named("name", name, self.scene(frame).targets).remove
        if remove is not None:
            self.show(remove())

    def png(self) -> bytes:
        """The still picture. For a stepper it is the last frame, which shows the outcome."""
        return resvg_py.svg_to_bytes(
            self.scene(-1).svg(),
            width=WIDTH * 3 // 2,
            background=PAPER,
            skip_system_fonts=True,
            font_files=[str(FONTS / "DejaVuSans.ttf"), str(FONTS / "DejaVuSans-Bold.ttf")],
            font_family=FONT,
        )

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        from melonlab.figures.drawing.live import LiveFigure  # it imports this module

        still = self.scene(-1)
        words = f"{still.description} {still.caption}"
        data = {
            WIDGET: LiveFigure(self).box._repr_mimebundle_()[WIDGET],
            "image/png": b64encode(self.png()).decode(),
            "text/plain": words,
        }
        return data, {OURS: "figure", "image/png": {"width": WIDTH, "alt": words}}


def _named(kind: str, name: str, parts: dict[str, Part]) -> Part:
    require_choice(kind, name, parts)
    return parts[name]
