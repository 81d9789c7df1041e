"""Exercises on scores, and the thresholds that turn them into decisions."""

from operator import eq
from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Labels, Matrix, Vector
from melonlab.evaluation import roc_auc_score, roc_curve, threshold_counts
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.evaluation.inputs import METRICS, arrays, rankings

READY_MADE = (METRICS, "melonlab.evaluation.curves")


def _roc_points(truth: Labels, scores: Vector) -> Matrix:
    return np.column_stack(roc_curve(truth, scores)[:2])


def _point_for_each_sample(truth: Labels, scores: Vector) -> Matrix:
    ties = np.unique(scores, return_counts=True)[1][::-1]
    return np.repeat(_roc_points(truth, scores), [1, *ties], axis=0)


ROC_POINTS = Exercise(
    "roc_points",
    "truth, scores",
    reference=_roc_points,
    cases=rankings,
    hints=(
        "Loop over thresholds, and not over samples. Then tied samples move together.",
        "np.unique(scores)[::-1] lists the distinct scores, falling. "
        "Start the list of points with (0, 0).",
        "With alarm = scores >= threshold, the point is (alarm[truth == 0].mean(), alarm[truth "
        "== 1].mean()).",
    ),
    mistakes=(
        Mistake(
            lambda t, s: _roc_points(t, s)[:, ::-1],
            "Each point is (false positive rate, true positive rate), in that order.",
        ),
        Mistake(
            lambda t, s: _roc_points(t, s)[1:],
            "The curve starts at (0, 0), where nothing is called positive.",
        ),
        Mistake(
            lambda t, s: _roc_points(t, s)[:-1],
            "The point (1, 1) is missing. A score equal to the threshold counts as positive.",
        ),
        Mistake(
            lambda t, s: np.vstack([(0, 0), _roc_points(t, s)[:-1]]),
            "(0, 0) comes twice, and (1, 1) never. Compare with >=, not >.",
        ),
        Mistake(
            lambda t, s: _roc_points(t, s)[::-1],
            "The points are in reverse. Start from the highest threshold.",
        ),
        Mistake(
            lambda t, s: _roc_points(t, -np.argsort(-s, kind="stable").argsort().astype(float)),
            "No threshold can separate equal scores. "
            "Tied samples make one step together (section 2.8).",
        ),
        Mistake(
            _point_for_each_sample,
            "Tied scores are repeating a point. Use each distinct score once.",
        ),
    ),
    forbids=READY_MADE,
)

AUC_BY_PAIRS = Exercise(
    "auc_by_pairs",
    "truth, scores",
    reference=roc_auc_score,
    cases=lambda rng: [*rankings(rng), arrays([0, 1, 0, 1], [0.9, 0.7, 0.6, 0.4])],
    hints=(
        "Separate the scores of the positives from those of the negatives.",
        "Compare each positive with each negative: 1 if it is higher, a half if they are equal.",
        "Divide the total by the number of pairs, len(positives) * len(negatives).",
    ),
    mistakes=(
        Mistake(
            lambda t, s: np.mean(s[t == 1, None] > s[t == 0]),
            "A tied pair is getting nothing. It counts a half.",
        ),
        Mistake(
            lambda t, s: np.mean(s[t == 1, None] >= s[t == 0]),
            "A tied pair is counting in full. It counts a half.",
        ),
        Mistake(
            lambda t, s: 1 - roc_auc_score(t, s),
            "That is the share of pairs in the wrong order. The positive should score higher.",
        ),
        Mistake(
            lambda t, s: 0.5 + abs(roc_auc_score(t, s) - 0.5),
            "A ranking can be worse than guessing. Leave an AUC below 0.5 as it is.",
        ),
    ),
    forbids=READY_MADE,
)


def _costs(truth: Labels, scores: Vector, miss_cost: float) -> tuple[Vector, Vector]:
    thresholds, counts = threshold_counts(truth == 1, scores)
    return thresholds, miss_cost * counts.fn + counts.fp


def _cheapest(truth: Labels, scores: Vector, miss_cost: float, start: int = 0) -> float:
    thresholds, costs = _costs(truth, scores, miss_cost)
    return thresholds[start + costs[start:].argmin()]


def _is_as_cheap(value: Any, truth: Labels, scores: Vector, miss_cost: float) -> bool:
    """Any number will do that raises the alarms of a cheapest threshold."""
    if type(value) not in (int, float) or value != value:
        return False
    thresholds, costs = _costs(truth, scores, miss_cost)
    alike = sum(threshold >= value for threshold in thresholds.tolist()) - 1
    return bool(np.isclose(costs[alike], costs.min()))


def _on_grid(truth: Labels, scores: Vector, miss_cost: float, low: float, high: float) -> float:
    def cost(threshold: float) -> float:
        wrong = (scores >= threshold) != truth
        return wrong @ np.where(truth, miss_cost, 1)

    return min([*np.linspace(low, high, 101), np.inf], key=cost)


def _cost_cases(rng: Generator) -> list[Case]:
    first, *others = rankings(rng)
    return [
        (*first, 5.0),
        (*arrays([0, 1, 0], [0.9, 0.5, 0.2]), 0.5),
        (*arrays([1, 0, 0, 1, 0], [0.9, 0.8, 0.7, 0.4, 0.1]), 4.0),
        (*arrays([0, 0, 1, 1], [-3.0, 2.3141, 2.3142, 7.0]), 2.0),  # no grid falls in the gap
        *[(*ranking, cost) for ranking, cost in zip(others, (3.0, 3.0, 0.5, 2.0, 10.0, 4.0))],
    ]


CHEAPEST_THRESHOLD = Exercise(
    "cheapest_threshold",
    "truth, scores, miss_cost",
    reference=_cheapest,
    cases=_cost_cases,
    hints=(
        "The cost changes only when the threshold passes a score, so there are few to try.",
        "Try each distinct score, and also np.inf, which raises no alarm at all.",
        "Write cost(threshold) as miss_cost * FN + FP, and use min(candidates, key=cost).",
    ),
    mistakes=(
        Mistake(
            lambda t, s, cost: _cheapest(t, s, 1 / cost),
            "The costs are swapped. miss_cost is the price of a false negative.",
        ),
        Mistake(
            lambda t, s, cost: _cheapest(t, s, cost, start=1),
            "Sometimes it is cheapest never to raise the alarm. Try np.inf too.",
        ),
        Mistake(
            lambda t, s, cost: 1 / (1 + cost),
            "That formula needs scores that are true probabilities. Count the errors.",
        ),
        Mistake(
            lambda t, s, cost: _on_grid(t, s, cost, 0, 1),
            "The scores need not lie between 0 and 1. Try the scores themselves as thresholds.",
        ),
        Mistake(
            lambda t, s, cost: _on_grid(t, s, cost, s.min(), s.max()),
            "A grid can step over the gap between two close scores. Try the scores themselves.",
        ),
        Mistake(
            lambda t, s, cost: _costs(t, s, cost)[1].min(),
            "That is the least cost. Return the threshold that has it.",
        ),
    ),
    forbids=READY_MADE,
    same=eq,  # a hair above a score is another classifier
    also_right=_is_as_cheap,
)
