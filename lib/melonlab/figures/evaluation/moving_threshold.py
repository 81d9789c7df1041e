"""One set of scores is many classifiers, and the costs decide which is best."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy.special import expit, ndtri

from melonlab.arrays import Matrix, Vector
from melonlab.evaluation import Counts
from melonlab.figures.drawing import (
    BLUE,
    GREEN,
    GRIP,
    INK,
    ORANGE,
    Figure,
    Ladder,
    Marker,
    Panel,
    Scene,
)
from melonlab.figures.drawing.shapes import curve, rectangles

NEGATIVES, POSITIVES = 700, 300
SEPARATION = 1.4
TALLEST = 165
THRESHOLDS = np.arange(101) / 100
EDGES = np.linspace(0, 1, 21)
BEST = Marker(GREEN, "star", 6)
UNIT = [(0, "0"), (0.5, "0.5"), (1, "1")]


@cache
def scores() -> tuple[Vector, Vector]:
    """Each class's scores, rising: the true chance of a positive, given one normal feature."""

    def of_class(n: int, centre: float) -> Vector:
        feature = centre + ndtri((np.arange(n) + 0.5) / n)
        return expit(SEPARATION * feature + np.log(POSITIVES / NEGATIVES))

    return of_class(NEGATIVES, -SEPARATION / 2), of_class(POSITIVES, SEPARATION / 2)


@dataclass(frozen=True)
class State:
    percent: int = 50
    miss_cost: float = 10
    beta: float = 1
    grip_height: float = 100  # the handle slides along its line, to stay under the pointer


def draw_histograms(scene: Scene, state: State) -> None:
    panel = scene.panel((0, 1), (0, TALLEST), (0, 0.62), (0, 0.54), "Drag the threshold")
    panel.axes("score", "earthquakes")
    for values, colour, shift in zip(scores(), (BLUE, ORANGE), (0.003, 0.025)):
        left = EDGES[:-1] + shift
        panel.areas(rectangles(left, 0, left + 0.022, np.histogram(values, EDGES)[0]), colour, 0.9)
    threshold = THRESHOLDS[state.percent]
    panel.areas(rectangles(threshold, 0, 1, TALLEST), ORANGE, 0.08)
    panel.lines(curve(threshold, [0, TALLEST]), INK, 2)
    panel.handle(
        "threshold",
        (threshold, state.grip_height),
        GRIP,
        lambda place: replace(state, percent=round(100 * place[0]), grip_height=place[1]),
    )


def draw_matrix(scene: Scene, tp: int, fp: int, fn: int) -> None:
    panel = scene.panel((0, 2), (2, 0), (0.65, 1), (0, 0.54), "Confusion matrix")
    panel.axes(
        "predicted", "truth", [(0.5, "calm"), (1.5, "alarm")], [(0.5, "calm"), (1.5, "wave")]
    )
    cells = [("TN", NEGATIVES - fp), ("FP", fp), ("FN", fn), ("TP", tp)]
    for (row, column), (name, count) in zip(np.ndindex(2, 2), cells):
        share = count / (NEGATIVES, POSITIVES)[row]
        panel.areas(
            rectangles(column, row, column + 1, row + 1), (BLUE, ORANGE)[row], 0.05 + share / 2
        )
        panel.text((column + 0.5, row + 0.5), f"{name} {count}", 14)


def small_plot(
    scene: Scene, number: int, title: str, points: Matrix, now: int, top: float = 1
) -> Panel:
    across = (number / 4, (number + 1) / 4)
    panel = scene.panel((-0.05, 1.05), (-0.05 * top, 1.05 * top), across, (0.56, 1), title)
    panel.lines(points, BLUE, 2)
    if now < len(points):
        panel.points(points[now], GRIP)
    return panel


def draw(state: State) -> Scene:
    fp, tp = (len(values) - np.searchsorted(values, THRESHOLDS) for values in scores())
    counts, now = Counts(tp, fp, POSITIVES - tp), state.percent
    precision, recall, f = counts.precision(), counts.recall(), counts.f(state.beta)
    cost = (state.miss_cost * counts.fn + fp) / (NEGATIVES + POSITIVES)

    scene = Scene(
        "Two classes' scores and a threshold, with the measures that follow from it.", 430
    )
    draw_histograms(scene, state)
    draw_matrix(scene, int(tp[now]), int(fp[now]), int(counts.fn[now]))
    small_plot(scene, 0, "ROC", curve(fp / NEGATIVES, recall), now).axes(
        "false positive rate", "recall", UNIT, UNIT
    )
    defined = curve(recall, precision)[tp + fp > 0]
    small_plot(scene, 1, "PR", defined, now).axes("recall", "precision", UNIT, UNIT)
    panel = small_plot(scene, 2, f"F, with β = {state.beta:g}", curve(THRESHOLDS, f), now)
    panel.axes("threshold", "F", UNIT, UNIT).points((THRESHOLDS[f.argmax()], f.max()), BEST)
    panel = small_plot(scene, 3, "Cost", curve(THRESHOLDS, cost), now, cost.max())
    panel.axes("threshold", "mean cost", UNIT).points((THRESHOLDS[cost.argmin()], cost.min()), BEST)
    scene.legend(
        {
            "calm (left bars)": Marker(BLUE, "square", 5),
            "wave (right bars)": Marker(ORANGE, "square", 5),
        }
    )
    scene.legend({"your threshold": GRIP, "the best one": BEST})
    said = f"precision {precision[now]:.2f}" if now < len(defined) else "no alarms, so no precision"
    scene.caption = (
        f"Threshold {THRESHOLDS[now]:.2f}: {said}, recall {recall[now]:.2f}, F {f[now]:.2f}, cost "
        f"{cost[now]:.2f}. F is greatest at {THRESHOLDS[f.argmax()]:.2f}. The cost is least at "
        f"{THRESHOLDS[cost.argmin()]:.2f}, where it is {cost.min():.2f}."
    )
    return scene


def moving_threshold(miss_cost: float = 10, beta: float = 1) -> Figure[State]:
    """Drag a threshold across the scores of a tsunami warning."""
    controls = [
        Ladder("miss_cost", "cost of a miss", [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50]),
        Ladder("beta", "β", [0.25, 0.5, 1, 2, 4]),
    ]
    return Figure(State(miss_cost=miss_cost, beta=beta), draw, controls)
