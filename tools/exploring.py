"""Drive a figure through what a reader can do to it, for the tests and the benchmark."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from melonlab import figures
from melonlab.figures.drawing import Figure

Move = Callable[[], None]


def all_figures() -> dict[str, Callable[[], Figure[Any]]]:
    return {name: getattr(figures, name) for name in dir(figures)}


def control_moves(figure: Figure[Any]) -> Iterator[Move]:
    """Each control through its range, one at a time, with the others as they start."""
    start = figure.state
    for control in figure.controls:
        figure.show(start)
        settings = control.settings()
        for i in np.unique(np.linspace(0, len(settings) - 1, 12).round().astype(int)):
            yield partial(figure.set, control.field, settings[i])


def corner_moves(figure: Figure[Any]) -> Iterator[Move]:
    """Every combination of the controls' ends."""
    ends = [(control.settings()[0], control.settings()[-1]) for control in figure.controls]
    for values in product(*ends):
        for control, value in zip(figure.controls, values):
            if getattr(figure.state, control.field) != value:
                yield partial(figure.set, control.field, value)


def pile_up_moves(figure: Figure[Any]) -> Iterator[Move]:
    """All the handles onto one spot: each corner of their panel in turn, then its middle."""
    for share in [*product((0, 1), repeat=2), (0.5, 0.5)]:
        for name in list(figure.scene().targets):
            target = figure.scene().targets.get(name)
            if target is not None and target.draggable:
                low, high = target.panel.low, target.panel.high
                yield partial(figure.touch, name, low + share * (high - low))


def random_moves(figure: Figure[Any], count: int, seed: int = 0) -> Iterator[Move]:
    """Controls, buttons, clicks and drags, in any order and on any frame."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        frame = int(rng.integers(figure.frame_count))
        targets = list(figure.scene(frame).targets.items())
        luck = rng.random()
        if targets and luck < 0.6:
            name, target = targets[rng.integers(len(targets))]
            place = target.panel.low + rng.random(2) * (target.panel.high - target.panel.low)
            if target.remove and luck < 0.2:
                yield partial(figure.remove, name, frame)
            else:
                yield partial(figure.touch, name, place, frame)
        elif figure.controls and luck < 0.92:
            control = figure.controls[int(rng.integers(len(figure.controls)))]
            settings = control.settings()
            yield partial(figure.set, control.field, settings[int(rng.integers(len(settings)))])
        else:
            yield partial(figure.press, figure.buttons[rng.integers(len(figure.buttons))].label)
