"""Several classes from two: a machine for each pair of classes, and a vote."""

from itertools import combinations

import numpy as np

from melonlab.arrays import Matrix


def class_pairs(k: int) -> list[tuple[int, int]]:
    return list(combinations(range(k), 2))


def sides(k: int) -> Matrix:
    """(pairs, k): +1 for the first class of each pair, −1 for the second, and otherwise 0."""
    first, second = np.transpose(class_pairs(k))
    return np.eye(k)[first] - np.eye(k)[second]


def count_votes(scores: Matrix, k: int) -> Matrix:
    """Votes (m, k) from scores (m, pairs). A positive score is a vote for the pair's first class.

    >>> count_votes(np.array([[2.0, -1.0, -3.0]]), 3).tolist()
    [[1.0, 0.0, 2.0]]
    """
    wins = (scores > 0).astype(float)
    return wins @ (sides(k) > 0) + (1 - wins) @ (sides(k) < 0)


def class_scores(scores: Matrix, k: int) -> Matrix:
    """The votes, plus a confidence too small to outweigh one, as scikit-learn reports them."""
    confidence = scores @ sides(k)
    return count_votes(scores, k) + confidence / (3 * (np.abs(confidence) + 1))
