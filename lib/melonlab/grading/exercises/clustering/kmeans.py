"""Exercises that add up to K-Means."""

from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Labels, Matrix
from melonlab.clustering import euclidean_distance, manhattan_distance
from melonlab.clustering.kmeans import (
    cluster_means,
    cluster_sums,
    kmeans_steps,
    nearest_centre,
    sample_errors,
    squared_error,
)
from melonlab.grading.comparing import any_order, close, is_index, same_grouping
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.clustering.inputs import (
    CREEPING,
    LINE,
    READY_MADE,
    floats,
    problems,
)


def _whole(labels: Any) -> bool:
    return isinstance(labels, list) and all(type(label) is int for label in labels)


def _all_nearest(got: Any, X: Matrix, centres: Matrix) -> bool:
    distances = euclidean_distance(X, centres)
    return (
        _whole(got)
        and len(got) == len(X)
        and all(
            is_index(j, len(centres)) and close(row[int(j)], row.min())
            for j, row in zip(got, distances)
        )
    )


NEAREST_CENTRE = Exercise(
    "nearest_centre",
    "X, centres",
    reference=nearest_centre,
    cases=lambda rng: [
        (LINE, LINE[:2]),
        (floats([0, 0], [6, 0], [3, 4]), floats([3, 3], [5, 0])),
        (floats([1], [3], [5]), floats([2], [4])),
        *problems(rng),
    ],
    hints=(
        "For one sample x, find its squared distance to each centre, and take the position of "
        "the least.",
        "((centres - x) ** 2).sum(axis=1) has one number for each centre, and .argmin() gives "
        "the position.",
        "Loop over the rows of X. Or, with no loop, X[:, None] - centres has shape (m, k, d): "
        "sum its squares over axis 2, and take argmin over axis 1.",
    ),
    mistakes=(
        Mistake(
            lambda X, centres: nearest_centre(centres, X),
            "That is each centre's nearest sample. Take argmin along the other axis.",
        ),
        Mistake(
            lambda X, centres: euclidean_distance(X, centres).argmax(axis=1),
            "That is the farthest centre: use argmin.",
        ),
        Mistake(
            lambda X, centres: manhattan_distance(X, centres).argmin(axis=1),
            "That is Manhattan distance. Square each difference before you add them up.",
        ),
        Mistake(lambda X, centres: nearest_centre(X, centres) + 1, "Number the centres from 0."),
        Mistake(
            lambda X, centres: nearest_centre(X, centres) + 0.0,
            "These are floats, which cannot serve as indices later. Use np.zeros(m, dtype=int).",
        ),
    ),
    forbids=(nearest_centre, *READY_MADE, "sklearn.metrics.pairwise.pairwise_distances_argmin"),
    same=lambda got, expected: _whole(got) and got == expected,
    also_right=_all_nearest,
)


def _assigned(rng: Generator) -> list[Case]:
    return [
        (LINE, np.array([0, 1, 1, 1]), LINE[:2]),
        (floats([0, 0], [2, 4], [8, 1]), np.array([2, 2, 0]), floats([7, 0], [5, 9], [1, 1])),
        (LINE, np.array([0, 0, 0, 1]), floats([1], [5])),
        *[(X, nearest_centre(X, centres), centres) for X, centres in problems(rng)],
    ]


CLUSTER_MEANS = Exercise(
    "cluster_means",
    "X, labels, centres",
    reference=cluster_means,
    cases=_assigned,
    hints=(
        "X[labels == j] holds the rows of cluster j.",
        "Their mean(axis=0) is a point. But first ask whether there are any such rows.",
        "Start from new = centres.copy(), and overwrite new[j] for each cluster that has rows.",
    ),
    mistakes=(
        Mistake(
            lambda X, labels, centres: [X[labels == j].mean(axis=0) for j in range(len(centres))],
            "The mean of an empty cluster is NaN. Keep its old centre.",
        ),
        Mistake(
            lambda X, labels, centres: [X[labels == j].mean(axis=0) for j in np.unique(labels)],
            "An empty cluster has vanished, which renumbers the others. Keep its old centre.",
        ),
        Mistake(
            lambda X, labels, centres: cluster_means(X, labels, 0 * centres),
            "An empty cluster's centre jumps to the origin. It should stay where it was.",
        ),
        Mistake(
            lambda X, labels, centres: cluster_means(
                X.mean(axis=1, keepdims=True) + 0 * X, labels, centres
            ),
            "All the features are being averaged into one number. Use mean(axis=0).",
        ),
    ),
    forbids=(cluster_means, cluster_sums, *READY_MADE),
)

SQUARED_ERROR = Exercise(
    "squared_error",
    "X, labels, centres",
    reference=squared_error,
    cases=_assigned,
    hints=(
        "Each sample is compared with the centre that its label names.",
        "centres[labels] has a row for each sample: that sample's own centre.",
        "Subtract it from X, square, and sum everything.",
    ),
    mistakes=(
        Mistake(
            lambda *case: np.sqrt(sample_errors(*case)).sum(),
            "The distances must be squared (section 5.3).",
        ),
        Mistake(lambda *case: sample_errors(*case).mean(), "That is the mean. The SSE is the sum."),
        Mistake(
            lambda X, labels, centres: squared_error(X, nearest_centre(X, centres), centres),
            "Use the labels that you are given, even where another centre is nearer.",
        ),
    ),
    forbids=(squared_error, sample_errors),
)


def settled(X: Matrix, centres: Matrix, max_iter: int = 100) -> Matrix:
    """The tasks' K-Means, in which an empty cluster keeps its centre."""
    for _ in range(max_iter):
        old, centres = centres, cluster_means(X, nearest_centre(X, centres), centres)
        if np.array_equal(old, centres):
            break
    return centres


SLOW = floats([0], [1], [2.2], [3.5], [5.1], [7], [9.3], [12])

KMEANS = Exercise(
    "kmeans",
    "X, centres",
    reference=settled,
    cases=lambda rng: [
        (LINE, LINE[:2].copy()),
        (SLOW, SLOW[:2].copy()),
        *problems(rng),
        (CREEPING, CREEPING[:6].copy()),
    ],
    hints=(
        "Print something inside the loop. How many rounds does it run, whatever the data?",
        "Just before the `if`, print `old is centres`.",
        "`old = centres` makes a second name for one array, and `centres[:] = ...` changes that "
        "array. Make a copy; a NumPy slice is not one.",
    ),
    mistakes=(
        Mistake(
            lambda X, centres: settled(X, centres, 1),
            planted=True,
        ),
        Mistake(
            lambda X, centres: settled(X, centres, 2),
            "It now stops after two rounds. `old` must be a new copy in every round.",
        ),
        Mistake(lambda X, centres: centres, "The centres never move. Is the update being kept?"),
        Mistake(
            lambda X, centres: settled(X, centres, 10),
            "It stops while the centres are still moving. Allow 100 rounds.",
        ),
    ),
    forbids=(kmeans_steps, *READY_MADE),
    same=any_order,
)


def _outcomes(X: Matrix, starts: list[Matrix], run: bool = True) -> list[tuple[float, Labels]]:
    """The SSE and labels that each start leads to."""
    ends = [settled(X, start) if run else start for start in starts]
    return [(squared_error(X, nearest_centre(X, end), end), nearest_centre(X, end)) for end in ends]


def _best_of_starts(X: Matrix, starts: list[Matrix]) -> Labels:
    return min(_outcomes(X, starts), key=lambda outcome: outcome[0])[1]


def _start_cases(rng: Generator) -> list[Case]:
    pairs = floats([0], [1], [10], [11], [22], [23])
    good, poor, poorer = floats([-9], [11], [33]), floats([0], [1], [16]), floats([5], [22], [23])
    return [
        (pairs, [poor, good, poorer]),
        *[
            (X, [X[rng.choice(len(X), len(some) + 1, replace=False)] for _ in range(5)])
            for X, some in problems(rng)
        ],
    ]


BEST_OF_STARTS = Exercise(
    "best_of_starts",
    "X, starts",
    reference=_best_of_starts,
    cases=_start_cases,
    hints=(
        "For each start you need the final centres, their labels and their SSE.",
        "Your kmeans, nearest_centre and squared_error give those three.",
        "Keep the lowest SSE so far, starting from np.inf, and the labels that went with it.",
    ),
    mistakes=(
        Mistake(
            lambda X, starts: _outcomes(X, starts)[-1][1],
            "That is the last run, not the best. Is the lowest SSE so far being updated?",
        ),
        Mistake(
            lambda X, starts: _outcomes(X, starts)[0][1], "That is the first run, not the best."
        ),
        Mistake(
            lambda X, starts: _outcomes(X, starts)[
                np.argmin([e for e, _ in _outcomes(X, starts, run=False)])
            ][1],
            "The runs are judged by where they start. Compare the SSE where they end.",
        ),
    ),
    forbids=(kmeans_steps, *READY_MADE),
    same=same_grouping,
)
