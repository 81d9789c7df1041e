"""Controls. Each sets one field of a figure's state, except a button, which makes a new state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Integral, Real
from typing import Any

import ipywidgets

from melonlab.arrays import require_choice
from melonlab.figures.drawing.lettering import text_width

TRACK = 186  # pixels for a slider and its readout, whatever the length of its label


@dataclass(frozen=True)
class Control(ABC):
    field: str
    label: str
    _: KW_ONLY
    clears: tuple[str, ...] = ()  # fields that go back to their defaults, such as dragged points

    @abstractmethod
    def settings(self) -> Sequence[Any]:
        """The values that the reader can choose."""

    @abstractmethod
    def widget(self, value: Any) -> ipywidgets.ValueWidget: ...

    def require(self, value: Any) -> None:
        require_choice(self.field, value, self.settings())

    def _look(self, width: str) -> dict[str, Any]:
        return {
            "description": self.label,
            "style": {"description_width": "initial"},
            "layout": {"width": width, "margin": "2px 14px 2px 2px"},
        }

    def _slider_look(self) -> dict[str, Any]:
        return self._look(f"{text_width(self.label, 13) + TRACK:.0f}px")


@dataclass(frozen=True)
class Slider(Control):
    low: float
    high: float
    step: float = 1

    def settings(self) -> Sequence[Any]:
        count = round((self.high - self.low) / self.step)
        return [round(self.low + i * self.step, 10) for i in range(count + 1)]

    def require(self, value: Any) -> None:
        whole = isinstance(self.step, int)
        if not isinstance(value, Integral if whole else Real) or not (
            self.low <= float(value) <= self.high
        ):
            kind = "a whole number" if whole else "a number"
            raise ValueError(
                f"{self.field} must be {kind} from {self.low} to {self.high}, not {value!r}."
            )

    def widget(self, value: Any) -> ipywidgets.ValueWidget:
        kind = ipywidgets.IntSlider if isinstance(self.step, int) else ipywidgets.FloatSlider
        return kind(value, min=self.low, max=self.high, step=self.step, **self._slider_look())


@dataclass(frozen=True)
class Choice(Control):
    options: Sequence[Any]

    def settings(self) -> Sequence[Any]:
        return self.options

    def widget(self, value: Any) -> ipywidgets.ValueWidget:
        return ipywidgets.Dropdown(options=self.options, value=value, **self._look("max-content"))


@dataclass(frozen=True)
class Ladder(Choice):
    """A slider over unevenly spaced values."""

    def widget(self, value: Any) -> ipywidgets.ValueWidget:
        options = [(f"{option:g}".replace("inf", "∞"), option) for option in self.options]
        return ipywidgets.SelectionSlider(options=options, value=value, **self._slider_look())


@dataclass(frozen=True)
class Switch(Control):
    def settings(self) -> Sequence[Any]:
        return (False, True)

    def widget(self, value: Any) -> ipywidgets.ValueWidget:
        return ipywidgets.Checkbox(bool(value), indent=False, **self._look("max-content"))


@dataclass(frozen=True)
class Button:
    label: str
    act: Callable[[Any], Any]
