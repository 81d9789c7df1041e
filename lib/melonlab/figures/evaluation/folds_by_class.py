"""Folds cut from a sorted table can each hold a class that training never saw."""

from dataclasses import dataclass

import numpy as np

from melonlab.evaluation import deal_folds, fold_splits
from melonlab.figures.drawing import GREY, Choice, Figure, Marker, Scene, Slider, group
from melonlab.figures.drawing.shapes import rectangles
from melonlab.figures.evaluation.flowers import SPECIES, flowers, is_right, strata


@dataclass(frozen=True)
class State:
    method: str = "plain"
    k: int = 3


def draw(state: State) -> Scene:
    _, y = flowers()
    rng = np.random.default_rng(0) if state.method == "shuffled" else None
    folds = deal_folds(strata(state.method == "stratified"), state.k, rng)
    splits = list(fold_splits(folds))
    scores = np.array([is_right(split, 4).mean() for split in splits])
    rounds, limits = np.arange(state.k), (state.k - 0.5, -0.5)

    scene = Scene("The test rows of each round, coloured by species, and each round's score.", 310)
    rows = scene.panel((-1, 150), limits, (0, 0.62), title="The rows that each round tests")
    rows.axes("row of the table", "round", yticks=[(j, str(j + 1)) for j in range(state.k)])
    rows.areas(rectangles(-0.5, rounds - 0.35, 149.5, rounds + 0.35), GREY, 0.15)
    for species in range(3):
        own = np.flatnonzero(y == species)
        strips = rectangles(own - 0.5, folds[own] - 0.35, own + 0.5, folds[own] + 0.35)
        rows.areas(strips, group(species).colour, 1)

    table = scene.panel((-0.6, 2.6), limits, (0.55, 0.8), title="Its species")
    bars = scene.panel((0, 1.45), limits, (0.73, 1), title="Its score")
    bars.axes("accuracy", "", [(0, "0"), (0.5, "0.5"), (1, "1")], [])
    bars.areas(rectangles(0, rounds - 0.25, scores, rounds + 0.25), GREY, 0.7)
    for j, (_, test) in enumerate(splits):
        bars.text((scores[j], j), f"{scores[j]:.2f}", 11, "start", offset=(5, 0))
        for species, count in enumerate(np.bincount(y[test], minlength=3)):
            table.points((species - 0.3, j), group(species))
            table.text((species - 0.1, j), str(count), 11, "start")
    scene.legend({**SPECIES, "grey: training rows": Marker(GREY, "square", 5, opacity=0.25)})
    scene.caption = f"{state.k} {state.method} folds: mean accuracy {scores.mean():.2f}."
    if any(len(set(y[train])) < 3 for train, _ in splits):
        scene.caption += " Each round tests a species that is missing from its training rows."
    return scene


def folds_by_class(method: str = "plain", k: int = 3) -> Figure[State]:
    """Cut the iris table into plain, shuffled or stratified folds."""
    controls = [
        Choice("method", "folds", ["plain", "shuffled", "stratified"]),
        Slider("k", "k", 2, 10),
    ]
    return Figure(State(method, k), draw, controls)
