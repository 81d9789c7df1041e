"""Exercises on the variants of K-Means."""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Matrix, Vector
from melonlab.clustering import (
    canopy_steps,
    euclidean_distance,
    minibatch_steps,
    minkowski_distance,
    plus_plus_steps,
)
from melonlab.clustering.kmeans import cluster_means, nearest_centre
from melonlab.clustering.minibatch import running_means
from melonlab.grading.comparing import any_order, is_flat
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.clustering.inputs import (
    CREEPING,
    LINE,
    READY_MADE,
    floats,
    points,
    problems,
)


def _chances(X: Matrix, centres: Matrix, power: int = 2) -> Vector:
    weights = euclidean_distance(X, centres).min(axis=1) ** power
    return weights / weights.sum()


SEEDING_CHANCES = Exercise(
    "seeding_chances",
    "X, centres",
    reference=_chances,
    cases=lambda rng: [(LINE, LINE[:1]), *problems(rng)],
    hints=(
        "First find each sample's squared distance to its nearest centre.",
        "That is your nearest_centre with min in place of argmin.",
        "Divide those squared distances by their sum.",
    ),
    mistakes=(
        Mistake(
            partial(_chances, power=1), "The chance goes with the squared distance (section 5.4)."
        ),
        Mistake(
            lambda X, centres: _chances(X, centres[-1:]),
            "Only the newest centre is being used. Take the nearest of them all.",
        ),
        Mistake(
            lambda X, centres: euclidean_distance(X, centres).min(axis=1) ** 2,
            "Probabilities add up to 1: divide by the total.",
        ),
    ),
    forbids=(plus_plus_steps, *READY_MADE),
)


def _canopies(X: Matrix, t1: float, t2: float, listed_only: bool = False) -> list[Any]:
    found, listed = [], np.ones(len(X), dtype=bool)
    for step in canopy_steps(X, t1, t2, range(len(X))):
        found.append(step.members[listed[step.members]] if listed_only else step.members)
        listed = step.candidates
    return found


def _shrunken_canopies(X: Matrix, t1: float, t2: float, loose: float, tight: float) -> list[Any]:
    return _canopies(X, t1 - loose, t2 - tight)


def _same_sets(got: Any, expected: Any) -> bool:
    if not isinstance(got, list) or not all(map(is_flat, got)):
        return False
    return Counter(map(frozenset, got)) == Counter(map(frozenset, expected))


CANOPIES = Exercise(
    "canopies",
    "X, t1, t2",
    reference=_canopies,
    cases=lambda rng: [
        (LINE, 3.5, 1.5),
        (LINE, 2.0, 1.0),
        *[
            (points(rng, n, 2), t1, t2)
            for n, t1, t2 in [(10, 3.0, 2.0), (20, 2.5, 1.5), (25, 4.0, 2.5)]
        ],
    ],
    hints=(
        "Keep an array of booleans that says which rows are still candidates.",
        "Go through the rows in order. "
        "For each that is still a candidate, find its distance to all the rows.",
        "np.flatnonzero(distances <= t1) is the canopy, and candidate[distances <= t2] = False "
        "strikes rows off.",
    ),
    mistakes=(
        Mistake(
            partial(_canopies, listed_only=True),
            "A row that is off the list cannot start a canopy, but can still join one (section "
            "5.4).",
        ),
        Mistake(
            lambda X, t1, t2: _canopies(X, t1, t1),
            "Rows within t1 are being struck off. Only those within t2 should be.",
        ),
        *[
            Mistake(
                partial(_shrunken_canopies, loose=loose, tight=tight),
                "A row at exactly t1 or t2 counts as within it: use <=.",
            )
            for loose, tight in [(1e-9, 1e-9), (1e-9, 0), (0, 1e-9)]
        ],
    ),
    forbids=(canopy_steps,),
    same=_same_sets,
)


def _batch_update(centres: Matrix, counts: Any, batch: Matrix) -> Any:
    return running_means(batch, nearest_centre(batch, centres), centres, counts)


def _dividing_by_zero(centres: Matrix, counts: Any, batch: Matrix) -> Any:
    moved, totals = _batch_update(centres, counts, batch)
    return np.where(totals[:, None] == 0, np.nan, moved), totals


def _counting_batches(centres: Matrix, counts: Any, batch: Matrix) -> Any:
    moved, totals = _batch_update(centres, counts, batch)
    return moved, counts + (totals > counts)


def _batch_cases(rng: Generator) -> list[Case]:
    return [
        (floats([0], [10]), np.array([2, 1]), floats([1], [3], [8])),
        (floats([0], [10], [50]), np.array([0, 4, 0]), floats([2], [4])),
        *[(centres, rng.integers(1, 20, len(centres)), X[:8]) for X, centres in problems(rng)],
    ]


BATCH_UPDATE = Exercise(
    "batch_update",
    "centres, counts, batch",
    reference=_batch_update,
    cases=_batch_cases,
    hints=(
        "Assign the whole batch first, with the centres as they are.",
        "A centre that is the mean of n samples stands for a sum of n times itself.",
        "For each centre j that won some rows, the new centre is (counts[j] * centres[j] + "
        "rows.sum(axis=0)) / (counts[j] + len(rows)).",
    ),
    mistakes=(
        Mistake(
            lambda centres, counts, batch: (
                cluster_means(batch, nearest_centre(batch, centres), centres),
                _batch_update(centres, counts, batch)[1],
            ),
            "Each centre jumps to the mean of this batch, and forgets its earlier samples "
            "(section 5.5).",
        ),
        Mistake(
            lambda centres, counts, batch: (_batch_update(centres, counts, batch)[0], counts),
            "The centres are right, but the counts have not grown.",
        ),
        Mistake(
            lambda *case: _batch_update(*case)[0],
            "Return the new counts as well as the new centres.",
        ),
        Mistake(
            _dividing_by_zero,
            "A centre that has never won a sample gives 0 / 0. Leave it where it is.",
        ),
        Mistake(_counting_batches, "A count grows by the number of rows won, not by 1."),
    ),
    forbids=(running_means, minibatch_steps, *READY_MADE),
)


def _k_medians(
    X: Matrix, centres: Matrix, p: int = 1, middle: Any = np.median, rounds: int = 100
) -> Matrix:
    for _ in range(rounds):
        labels, old = minkowski_distance(X, centres, p).argmin(axis=1), centres
        centres = np.array(
            [
                middle(X[labels == j], axis=0) if j in labels else centre
                for j, centre in enumerate(old)
            ]
        )
        if np.array_equal(old, centres):
            break
    return centres


def _median_cases(rng: Generator) -> list[Case]:
    stray = floats([1], [2], [3.5], [10], [11], [40])
    # The origin is nearer to (3, 3) as the crow flies, and nearer to (5, 0) along the streets.
    corner = floats([0, 0], [3, 3], [3, 3], [4, 4], [5, 0], [6, 0], [6, -1])
    return [
        (stray, stray[:2].copy()),
        (corner, corner[[1, 4]]),
        (stray, floats([2], [100], [11])),
        *problems(rng),
        (CREEPING, CREEPING[:6].copy()),
    ]


K_MEDIANS = Exercise(
    "k_medians",
    "X, centres",
    reference=_k_medians,
    cases=_median_cases,
    hints=(
        "It is the loop of kmeans, with each of its two steps changed.",
        "Assign by the sum of the absolute differences, and update by np.median(rows, axis=0).",
        "np.abs(X[:, None] - centres).sum(axis=2).argmin(axis=1) gives the labels. "
        "Copy the old centres before you update them.",
    ),
    mistakes=(
        Mistake(
            partial(_k_medians, p=2),
            "The samples are still assigned by Euclidean distance. "
            "Both steps must lower the same total.",
        ),
        Mistake(
            partial(_k_medians, middle=np.mean), "The update still takes the mean, not the median."
        ),
        Mistake(
            partial(_k_medians, rounds=1),
            "It stops after one round. Repeat until no centre moves, and beware the bug of "
            "exercise 5.9.",
        ),
        Mistake(
            partial(_k_medians, rounds=10),
            "It stops while the centres are still moving. Allow 100 rounds.",
        ),
    ),
    forbids=(),
    same=any_order,
)
