"""The same data and the same learner get a different score from every split."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from melonlab.evaluation import hold_out
from melonlab.evaluation.splitting import Split
from melonlab.figures.drawing import (
    BLUE,
    GREY,
    INK,
    MISTAKE,
    Button,
    Figure,
    Ladder,
    Marker,
    Scene,
    Switch,
    counted,
)
from melonlab.figures.drawing.shapes import curve, rectangles
from melonlab.figures.evaluation.flowers import SPECIES, flowers, is_right, strata

SEPALS = 2


@dataclass(frozen=True)
class State:
    splits: int = 50
    held_out: int = 30
    stratified: bool = True
    extra: int = 0


def nth_split(number: int, held_out: int, stratified: bool) -> Split:
    return hold_out(strata(stratified), held_out, np.random.default_rng(number))


@lru_cache(maxsize=4096)
def hits(number: int, held_out: int, stratified: bool) -> int:
    return int(is_right(nth_split(number, held_out, stratified), SEPALS).sum())


def draw(state: State) -> Scene:
    count, n = state.splits + state.extra, state.held_out
    right = np.array([hits(number, n, state.stratified) for number in range(count)])
    X, y = flowers()
    train, test = split = nth_split(count - 1, n, state.stratified)

    scene = Scene("One split of the iris flowers, and a histogram of the scores of many splits.")
    plot = scene.panel((41, 81), (18, 46), (0, 0.5), title=f"Split number {count}")
    plot.axes("sepal length (mm)", "sepal width (mm)")
    plot.groups(X[train, :SEPALS], y[train], size=2.3, opacity=0.5)
    plot.groups(X[test, :SEPALS], y[test], size=4, opacity=1)
    plot.points(X[test[~is_right(split, SEPALS)], :SEPALS], MISTAKE)

    values, heights = np.unique(right, return_counts=True)
    top, scores = max(5, 1.15 * heights.max()), right / n
    bars = scene.panel((0.25, 1.04), (0, top), (0.5, 1), title="The scores so far")
    bars.axes("test accuracy", "splits")
    bars.areas(rectangles((values - 0.42) / n, 0, (values + 0.42) / n, heights), BLUE, 0.7)
    bars.lines(curve(scores.mean(), [0, top]), INK, dashed=True)
    bars.points((scores[-1], top * 0.95), Marker(INK, "wedge", 5))
    scene.legend({**SPECIES, "faint: training": Marker(GREY, size=2.3), "misclassified": MISTAKE})
    scene.legend({"this split": Marker(INK, "wedge", 5), "mean": Marker(INK, "dashes")})
    scene.caption = f"This split scores {scores[-1]:.2f} on its {counted(n, 'test flower')}. "
    scene.caption += (
        f"{count} splits range from {scores.min():.2f} to {scores.max():.2f}, with mean "
        f"{scores.mean():.2f} and standard deviation {scores.std():.3f}."
        if count > 1
        else "One split cannot show how far another would differ."
    )
    return scene


def resplit(splits: int = 50, held_out: int = 30, stratified: bool = True) -> Figure[State]:
    """Split the iris flowers again and again, and collect the scores."""
    controls = [
        Ladder("splits", "splits", [1, 2, 5, 10, 20, 50, 100, 200], clears=("extra",)),
        Ladder("held_out", "test flowers", [9, 15, 30, 45, 75, 105, 135, 144]),
        Switch("stratified", "stratified"),
    ]
    again = Button("Split again", lambda state: replace(state, extra=state.extra + 1))
    return Figure(State(splits, held_out, stratified), draw, controls, [again])
