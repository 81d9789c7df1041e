"""Draw m times with replacement, and over a third of the samples are never drawn."""

from dataclasses import dataclass, replace

import numpy as np

from melonlab.evaluation import bootstrap_split
from melonlab.figures.drawing import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    Button,
    Figure,
    Ladder,
    Marker,
    Scene,
    Steps,
    counted,
)
from melonlab.figures.drawing.shapes import curve

LOOKS = {
    "not drawn": Marker(ORANGE, hollow=True),
    "drawn once": Marker(BLUE),
    "drawn more than once": Marker(PURPLE, "square"),
}


@dataclass(frozen=True)
class State:
    m: int = 50
    seed: int = 0


def draw(state: State) -> Steps:
    m = state.m
    drawn, _ = bootstrap_split(m, np.random.default_rng(state.seed))
    first_times = np.sort(np.unique(drawn, return_index=True)[1])
    draws = np.arange(m + 1)
    unseen, expected = m - np.searchsorted(first_times, draws), (1 - 1 / m) ** draws
    side = int(np.ceil(np.sqrt(m)))
    places = curve(np.arange(m) % side, np.arange(m) // side)

    def scene(t: int) -> Scene:
        scene = Scene("The samples that a bootstrap has drawn, and the share that it has not.")
        limits = (-0.7, side - 0.3)
        bag = scene.panel(limits, limits[::-1], (0, 0.45), title=f"{m:,} samples", bare=True)
        times, size = np.bincount(drawn[:t], minlength=m), min(13, 100 / side)
        for count, look in enumerate(LOOKS.values()):
            bag.points(places[times.clip(max=2) == count], replace(look, size=size))
        if t:
            bag.points(places[drawn[t - 1]], Marker(INK, size=size * 1.45, hollow=True))

        plot = scene.panel((0, m), (0, 1), (0.46, 0.99), title="The share not drawn yet")
        plot.axes("draws", "share of the samples")
        plot.lines(curve([0, m], 1 / np.e), GREY, 1)
        plot.text((0, 1 / np.e), "1/e = 36.8%", 11, "start", offset=(6, 11))
        plot.lines(curve(draws, expected), INK, dashed=True)
        plot.lines(curve(draws, unseen / m)[: t + 1], ORANGE, 2.5)
        scene.legend({**LOOKS, "latest": Marker(INK, size=6, hollow=True)})
        scene.legend({"this run": Marker(ORANGE, "line"), "expected": Marker(INK, "dashes")})
        scene.caption = (
            f"Not drawn after {counted(t, 'draw')}: "
            f"{unseen[t]:,} of {m:,}, or {unseen[t] / m:.1%}. "
            f"On average it is {expected[t]:.1%}."
        )
        return scene

    return Steps(m + 1, scene, open_at_end=True)


def bootstrap_draws(m: int = 50) -> Figure[State]:
    """Build a bootstrap sample, draw by draw."""
    again = Button("Draw again", lambda state: replace(state, seed=state.seed + 1))
    return Figure(
        State(m), draw, [Ladder("m", "samples m", [5, 10, 20, 50, 100, 300, 1000])], [again]
    )
