"""The one drawing layer: a figure is a state, a function from state to scene, and controls."""

from melonlab.figures.drawing.controls import Button, Choice, Ladder, Slider, Switch
from melonlab.figures.drawing.figure import Figure, Steps
from melonlab.figures.drawing.panel import Box, Panel
from melonlab.figures.drawing.scene import Scene
from melonlab.figures.drawing.style import (
    BLUE,
    GREEN,
    GREY,
    GRIP,
    INK,
    MISTAKE,
    ORANGE,
    PAPER,
    PURPLE,
    RED,
    Marker,
    counted,
    group,
)

__all__ = [
    "BLUE", "GREEN", "GREY", "GRIP", "INK", "MISTAKE", "ORANGE", "PAPER", "PURPLE", "RED",
    "Box", "Button", "Choice", "Figure", "Ladder", "Marker", "Panel", "Scene", "Slider", "Steps",
    "Switch", "counted", "group",
]  # fmt: skip
