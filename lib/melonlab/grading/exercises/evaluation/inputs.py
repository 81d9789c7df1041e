"""Labels, predictions and scores for the cases of chapter 2."""

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Labels
from melonlab.grading.exercise import Case

SIZES = (12, 25, 40, 60)
METRICS = "sklearn.metrics"
SPLITTERS = "sklearn.model_selection"


def arrays(*columns: object) -> Case:
    return tuple(map(np.array, columns))


def labels(rng: Generator, m: int, k: int = 2) -> Labels:
    """Every class occurs, and class 0 is usually the largest."""
    return rng.permutation(np.append(np.arange(k), rng.integers(k, size=(2, m - k)).min(axis=0)))


def guesses(rng: Generator, truth: Labels, care: float = 0.5) -> Labels:
    """Copy a share `care` of the truth, and guess the rest."""
    blind = rng.integers(truth.max() + 1, size=len(truth))
    return np.where(rng.random(len(truth)) < care, truth, blind)


def rankings(rng: Generator) -> list[Case]:
    """Labels and scores: first with no ties, then with some, then with nothing else."""
    drawn = [labels(rng, m) for m in SIZES]
    return [
        arrays([1, 0, 1, 0, 0], [0.9, 0.7, 0.6, 0.4, 0.1]),
        arrays([0, 1, 0, 1, 0], [0.5, 0.5, 0.2, 0.8, 0.5]),
        arrays([1, 0, 0], [0.3, 0.3, 0.3]),
        *[(truth, rng.normal(truth, 1).round(1)) for truth in drawn],
    ]
