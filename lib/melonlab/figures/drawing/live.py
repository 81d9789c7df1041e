"""A figure in the notebook: ipywidgets controls above one view that shows the SVG."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from melonlab.figures.drawing.figure import Figure
from melonlab.figures.drawing.scene import WIDTH, Scene

HERE = Path(__file__).parent


class View(anywidget.AnyWidget):
    _esm = (HERE / "view.js").read_text(encoding="utf-8")
    _css = (HERE / "view.css").read_text(encoding="utf-8")
    shown = traitlets.Dict().tag(sync=True)


class LiveFigure:
    """Turns the browser's inputs into changes of a Figure, and sends back what to show."""

    def __init__(self, figure: Figure[Any]) -> None:
        self.figure = figure
        self.version = 0
        self.syncing = False
        self.inputs = {c.field: c.widget(getattr(figure.state, c.field)) for c in figure.controls}
        for field, widget in self.inputs.items():
            widget.observe(partial(self.control_moved, field), "value")
        buttons = []
        for button in figure.buttons:
            buttons.append(ipywidgets.Button(description=button.label, layout={"width": "auto"}))
            buttons[-1].on_click(lambda b: self.update(partial(figure.press, b.description)))
        self.view = View()
        self.view.on_msg(lambda _view, message, _buffers: self.receive(message))
        row = ipywidgets.HBox([*self.inputs.values(), *buttons], layout={"flex_flow": "row wrap"})
        row.add_class("melonlab-controls")
        self.box = ipywidgets.VBox([row, self.view], layout={"max_width": f"{WIDTH + 110}px"})
        self.update(lambda: None)

    def control_moved(self, field: str, change: dict[str, Any]) -> None:
        if not self.syncing:
            self.update(partial(self.figure.set, field, change["new"]))

    def receive(self, message: dict[str, Any]) -> None:
        if message["kind"] == "frames":
            self.send_frames(message["version"])
        else:
            self.update(partial(self.touch, message), reply_to=message["id"])

    def touch(self, message: dict[str, Any]) -> None:
        frame = message["frame"] if message["version"] == self.version else None
        target = self.figure.scene(frame).targets.get(message["key"])
        if target is None:  # another input removed it while this one was on its way
            return
        if message["kind"] == "remove":
            self.figure.remove(message["key"], frame)
            return
        pixel = message.get("at") or target.panel.to_pixels(target.place) + message["by"]
        self.figure.touch(message["key"], target.panel.to_data(pixel), frame)

    def update(self, change: Callable[[], None], reply_to: str | None = None) -> None:
        """Apply a change and send the opening frame. An error shows in the figure."""
        figure, error = self.figure, ""
        try:
            change()
        except Exception as problem:  # in a callback it would reach only the log console
            error = _explain(problem)
        self.version += 1
        self.view.shown = {
            "version": self.version,
            "reply_to": reply_to,
            "error": error,
            "stepper": figure.is_stepper,
            "count": figure.frame_count,
            "opening": figure.opening,
            "frame": _frame(figure.scene()),
        }
        self.syncing = True
        try:
            for field, widget in self.inputs.items():
                widget.value = getattr(figure.state, field)
        finally:
            self.syncing = False

    def send_frames(self, version: int) -> None:
        """The view asks once the reader pauses, so a drag never waits for frames nobody sees."""
        if version != self.version:
            return
        try:
            self.view.send({"version": version, **frames_of(self.figure)})
        except Exception as problem:
            self.view.send({"version": version, "error": _explain(problem)})


def frames_of(figure: Figure[Any]) -> dict[str, Any]:
    frames = [_frame(figure.scene(i)) for i in range(figure.frame_count)]
    return {"frames": frames, "stepper": figure.is_stepper, "opening": figure.opening}


def _frame(scene: Scene) -> dict[str, str]:
    return {"svg": scene.svg(), "caption": scene.caption}


def _explain(problem: Exception) -> str:
    return f"That could not be drawn ({type(problem).__name__}: {problem}). Try another setting."
