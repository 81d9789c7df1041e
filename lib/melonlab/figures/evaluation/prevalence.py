"""The same detector on a rarer and rarer class: accuracy stays high, and means ever less."""

from dataclasses import dataclass

import numpy as np

from melonlab.evaluation import Counts, averages
from melonlab.figures.drawing import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    Figure,
    Ladder,
    Marker,
    Scene,
    Slider,
)
from melonlab.figures.drawing.shapes import curve, rectangles

PERCENTS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 50]
PEOPLE = 100_000
LOOKS = {
    "accuracy": Marker(BLUE),
    "precision": Marker(ORANGE, "triangle"),
    "recall": Marker(GREEN, "square"),
    "micro-F1": Marker(BLUE),
    "macro-F1": Marker(PURPLE, "diamond"),
}


@dataclass(frozen=True)
class State:
    percent: float = 2
    recall: float = 0.8
    false_rate: float = 0.05


def measures(percent: float, recall: float, false_rate: float) -> tuple[Counts, list[float]]:
    """The counts for the ill, and the measures in the order of LOOKS."""
    ill = round(PEOPLE * percent / 100)
    tp, fp = round(recall * ill), round(false_rate * (PEOPLE - ill))
    fn, tn = ill - tp, PEOPLE - ill - fp
    counts, both = Counts(tp, fp, fn), averages(Counts(*np.array([[tp, tn], [fp, fn], [fn, fp]])))
    own = float(counts.precision()), float(counts.recall())
    return counts, [(tp + tn) / PEOPLE, *own, both.micro_f1, both.mean_of_f1s]


def draw(state: State) -> Scene:
    counts, values = measures(state.percent, state.recall, state.false_rate)
    _, baseline = measures(state.percent, 0, 0)
    scene = Scene("A detector's measures beside the baseline's, and how they vary with prevalence.")
    bars = scene.panel((-0.6, 4.6), (0, 1.1), (0, 0.55), title=f"When {state.percent:g}% are ill")
    bars.axes("measure", "value", xticks=list(enumerate(LOOKS)))
    for i, (look, value, base) in enumerate(zip(LOOKS.values(), values, baseline)):
        for left, height, colour, opacity in [
            (i - 0.44, value, look.colour, 0.9),
            (i, base, GREY, 0.35),
        ]:
            bars.areas(rectangles(left, 0, left + 0.42, height), colour, opacity)
            bars.text((left + 0.21, height), f"{height:.2f}", 10, offset=(0, -8))

    x = np.log10(PERCENTS)
    plot = scene.panel((-1.1, 1.8), (0, 1.1), (0.55, 1), title="At every prevalence")
    plot.axes(
        "prevalence (log scale)", "value", [(np.log10(p), f"{p:g}%") for p in (0.1, 1, 10, 50)]
    )
    plot.lines(curve(np.log10(state.percent), [0, 1.1]), GREY, 1)
    plot.lines(curve(x, 1 - np.divide(PERCENTS, 100)), INK, dashed=True)
    table = np.array([measures(p, state.recall, state.false_rate)[1] for p in PERCENTS])
    for (name, look), column in zip(LOOKS.items(), table.T):
        if name != "micro-F1":  # it would lie exactly on accuracy
            plot.lines(curve(x, column), look.colour, 2)
            plot.points(curve(x, column), look)
            scene.legend({name: look})
    scene.legend(
        {
            "baseline": Marker(GREY, "square", 5, opacity=0.35),
            "baseline accuracy": Marker(INK, "dashes"),
        }
    )
    scene.caption = (
        f"Among {PEOPLE:,} people it finds {counts.tp:,} of the {counts.tp + counts.fn:,} who are "
        "ill, "
        f"and raises {counts.fp:,} false alarms. Its accuracy is {values[0]:.3f}, against "
        f"{baseline[0]:.3f} for the baseline, which calls everyone healthy."
    )
    if counts.tp + counts.fp == 0:
        scene.caption += " With no alarms, precision is 0/0, shown as 0."
    return scene


def prevalence(percent: float = 2, recall: float = 0.8, false_rate: float = 0.05) -> Figure[State]:
    """Make an illness rarer, and see which measures notice."""
    controls = [
        Ladder("percent", "prevalence (%)", PERCENTS),
        Slider("recall", "recall", 0, 1, 0.05),
        Slider("false_rate", "false positive rate", 0, 0.3, 0.01),
    ]
    return Figure(State(percent, recall, false_rate), draw, controls)
