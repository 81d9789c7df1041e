"""Exercises with many right answers accept ones that the solutions do not give."""

import numpy as np

from melonlab.evaluation import StratifiedKFold
from melonlab.grading.exercises.evaluation.resampling import STRATIFIED_FOLDS
from melonlab.grading.exercises.evaluation.thresholds import CHEAPEST_THRESHOLD


def test_any_stratified_folds_will_do():
    for y, k in STRATIFIED_FOLDS.draw_cases(0):
        folds = np.empty(len(y))
        for fold, (_, test) in enumerate(
            StratifiedKFold(k, shuffle=True, random_state=0).split(y, y)
        ):
            folds[test] = k - 1 - fold
        assert STRATIFIED_FOLDS.also_right(folds.tolist(), y, k)


def test_any_threshold_that_raises_the_cheapest_alarms_will_do():
    truth, scores = np.array([1, 0, 1, 0]), np.array([0.9, 0.7, 0.6, 0.4])
    tried = [np.inf, 0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, -1]
    accepted = [t for t in tried if CHEAPEST_THRESHOLD.also_right(t, truth, scores, 1)]
    assert accepted == [0.9, 0.8, 0.6, 0.5]
