"""Choose among coin flips by their score, and the score lies. A sealed set tells the truth."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from melonlab.arrays import Labels, Mask
from melonlab.evaluation import deal_folds, fold_splits
from melonlab.figures.drawing import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    Button,
    Choice,
    Figure,
    Ladder,
    Marker,
    Scene,
    Switch,
    counted,
)
from melonlab.figures.drawing.shapes import curve, rectangles

OPEN, SEALED, KEPT = 50, 1000, 15
CANDIDATES = [1, 5, 20, 50, 200, 1000]
BEST, BEFORE, INSIDE = METHODS = [
    "pick the best model",
    "select features before the folds",
    "select features inside the folds",
]


@lru_cache(maxsize=4)
def coins(seed: int) -> tuple[Mask, Mask]:
    """Coin flips (samples, candidates), and labels that have nothing to do with them."""
    flips = np.random.default_rng(seed).integers(
        2, size=(OPEN + SEALED, CANDIDATES[-1]), dtype=bool
    )
    return flips, np.arange(OPEN + SEALED) % 2 == 1


def best_columns(agrees: Mask, count: int) -> Labels:
    return np.argsort(-agrees.sum(axis=0), kind="stable")[:count]


def vote_score(agrees: Mask) -> float:
    """The accuracy of a majority vote among an odd number of columns."""
    return float(np.mean(agrees.mean(axis=1) > 0.5))


@dataclass(frozen=True)
class State:
    method: str = BEST
    candidates: int = 200
    unsealed: bool = False
    seed: int = 0


def draw(state: State) -> Scene:
    flips, labels = coins(state.seed)
    agrees, sealed = np.split(flips[:, : state.candidates] == labels[:, None], [OPEN])
    count = 1 if state.method == BEST else min(KEPT, state.candidates)
    chosen = best_columns(agrees, count)
    fold_scores = [
        vote_score(
            agrees[test][
                :, best_columns(agrees[train], count) if state.method == INSIDE else chosen
            ]
        )
        for train, test in fold_splits(deal_folds(labels[:OPEN].astype(np.intp), 5))
    ]
    claimed, true = float(np.mean(fold_scores)), vote_score(sealed[:, chosen])

    scene = Scene("The scores of many coin flips, and the chosen ones' score on a sealed set.", 320)
    right, x = agrees.sum(axis=0), np.arange(OPEN + 1) / OPEN
    everyone, kept = (np.bincount(some, minlength=OPEN + 1) for some in (right, right[chosen]))
    plot = scene.panel(
        (0.15, 0.85), (0, max(5, 1.1 * everyone.max())), (0, 0.6), title="Every candidate"
    )
    plot.axes(f"agreement with the {OPEN} open labels", "candidates")
    plot.areas(rectangles(x - 0.008, kept, x + 0.008, everyone), GREY, 0.5)
    plot.areas(rectangles(x - 0.008, 0, x + 0.008, kept), BLUE, 1)
    plot.points(curve(x, everyone + plot.high[1] / 30)[kept > 0], Marker(BLUE, "wedge", 4))

    bars = scene.panel((-0.6, 1.6), (0, 1.1), (0.6, 1), title="The final model")
    bars.axes("data", "accuracy", xticks=[(0, "open"), (1, "sealed")])
    for i, (value, colour) in enumerate([(claimed, BLUE), (true, ORANGE)][: 1 + state.unsealed]):
        bars.areas(rectangles(i - 0.3, 0, i + 0.3, value), colour, 0.85)
        bars.text((i, max(value, 0.5)), f"{value:.2f}", offset=(0, -10))
    bars.lines(curve([-1, 2], 0.5), INK, dashed=True)
    scene.legend(
        {
            "chosen": Marker(BLUE, "wedge", 4),
            "passed over": Marker(GREY, "square", 5),
            "chance": Marker(INK, "dashes"),
        }
    )
    scene.caption = (
        f"The best of {counted(state.candidates, 'model')} scores {claimed:.2f} on the open "
        "samples."
        if state.method == BEST
        else f"Keeping {count} of {counted(state.candidates, 'feature')}, "
        f"cross-validation scores {claimed:.2f}."
    )
    if state.unsealed:
        scene.caption += f" On {SEALED:,} sealed samples the score is {true:.2f}."
    else:
        bars.text((1, 0.25), "?", 30, colour=GREY)
        scene.caption += f" Another {SEALED:,} samples are still sealed."
    return scene


def sealed_set(method: str = BEST, candidates: int = 200, unsealed: bool = False) -> Figure[State]:
    """Pick the best of many coin flips, as a model or as features, and then open a sealed set."""
    controls = [
        Choice("method", "method", METHODS),
        Ladder("candidates", "candidates", CANDIDATES),
        Switch("unsealed", "open the sealed set"),
    ]
    again = Button("New coins", lambda state: replace(state, seed=state.seed + 1))
    return Figure(State(method, candidates, unsealed), draw, controls, [again])
