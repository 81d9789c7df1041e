"""Exercises on more than two classes."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from melonlab import datasets, svm
from melonlab.arrays import Labels, Matrix
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.svm.inputs import READY_MADE
from melonlab.svm.voting import count_votes, sides


def _winners(scores: Matrix, k: int) -> Labels:
    return count_votes(scores, k).argmax(axis=1)


def _is_integers(got: Any, expected: Any) -> bool:
    """Floats could not serve as indices in the next exercise."""
    return got == expected and all(type(winner) is int for winner in got)


def _all_most_voted(got: Any, scores: Matrix, k: int) -> bool:
    if not isinstance(got, list) or len(got) != len(scores):
        return False
    return all(
        type(winner) is int and winner in np.flatnonzero(votes == votes.max())
        for winner, votes in zip(got, count_votes(scores, k))
    )


PAIRWISE_VOTE = Exercise(
    "pairwise_vote",
    "scores, k",
    reference=_winners,
    cases=lambda rng: [
        (np.array([[2.0, -1.0, -3.0], [0.1, 0.1, 9.0]]), 3),
        (np.array([[1.0], [-1.0], [0.0]]), 2),
        (np.array([[1.0, -1.0, 1.0]]), 3),
        *[(rng.normal(size=(8, k * (k - 1) // 2)), k) for k in (3, 4, 5)],
    ],
    hints=(
        "Keep a table of votes, with a row for each sample and a column for each class.",
        "enumerate(combinations(range(k), 2)) gives each column's number with its two classes.",
        "votes[:, first] += scores[:, column] > 0, and the opposite for the second class. Finish "
        "with argmax(axis=1).",
    ),
    mistakes=(
        Mistake(
            lambda scores, k: (scores @ sides(k)).argmax(axis=1),
            "That adds up the scores. Each machine has one vote, however sure it is.",
        ),
        Mistake(
            lambda scores, k: _winners(-scores, k),
            "A positive score is a vote for the first class.",
        ),
        Mistake(
            lambda scores, k: _winners(scores + (scores == 0), k),
            "A score of exactly 0 is a vote for the second class.",
        ),
        Mistake(
            lambda scores, k: _winners(scores, k) + 0.0,
            "These are floats, which cannot serve as indices later. Return integers.",
        ),
    ),
    forbids=READY_MADE,
    same=_is_integers,
    also_right=_all_most_voted,
)


def _measures(flowers: pd.DataFrame, like: pd.DataFrame | None) -> Matrix:
    """Standardised by the means and deviations of `like`, if it is given."""
    X = flowers.select_dtypes("number").to_numpy()
    if like is None:
        return X
    known = _measures(like, None)
    return (X - known.mean(axis=0)) / known.std(axis=0)


def _machine(train: pd.DataFrame, like: pd.DataFrame | None, C: float, gamma: float) -> Any:
    model = svm.SVC(C=C, gamma=gamma, tol=1e-6, decision_function_shape="ovo")
    return model.fit(_measures(train, like), train["species"].to_numpy(dtype=str))


def _splits(rng: Generator) -> list[Case]:
    iris, cases = datasets.load("iris"), []
    splits = [(iris.index[::25], iris.index[[1, 51, 102]], 1.0, 0.5)]
    splits += [(iris.index[::5], iris.index[101::2], 1.0, 2.0)]
    # With only six flowers, a deviation that divides by m − 1 changes these two verdicts.
    splits += [(iris.index[12::25], iris.index[[67, 82]], 1.0, 2.0)]
    for C, gamma in [(0.5, 1.0), (5.0, 0.2)]:
        order = rng.permuted(np.arange(150).reshape(3, 50), axis=1)
        splits.append((rng.permutation(order[:, :10].ravel()), order[:, 10:25].ravel(), C, gamma))
    for known, unknown, C, gamma in splits:
        train, test = iris.loc[known], iris.loc[unknown].drop(columns="species")
        scores = _machine(train, train, C, gamma).decision_function(_measures(test, train))
        # Leave out the flowers that a right answer might place either way.
        clear = (abs(scores).min(axis=1) > 0.02) & (count_votes(scores, 3).max(axis=1) == 2)
        cases.append((train, test[clear], C, gamma))
    return cases


def _least_voted(train: pd.DataFrame, test: pd.DataFrame, C: float, gamma: float) -> Any:
    machine = _machine(train, train, C, gamma)
    return machine.classes_[_winners(-machine.decision_function(_measures(test, train)), 3)]


def _with_sample_deviation(train: pd.DataFrame, test: pd.DataFrame, C: float, gamma: float) -> Any:
    """Larger deviations shrink every squared distance, as a smaller gamma would."""
    return _machine(train, train, C, gamma * (1 - 1 / len(train))).predict(_measures(test, train))


def _class_numbers(train: pd.DataFrame, test: pd.DataFrame, C: float, gamma: float) -> Labels:
    return _winners(_machine(train, train, C, gamma).decision_function(_measures(test, train)), 3)


SVM_SPECIES = Exercise(
    "svm_species",
    "train, test, C, gamma",
    reference=lambda train, test, *knobs: _machine(train, train, *knobs).predict(
        _measures(test, train)
    ),
    cases=_splits,
    hints=(
        "Standardise both tables first. Then, for each pair of species, pick out their training "
        "rows, and label the first species +1 and the second −1.",
        "For a pair, gaussian_kernel of those rows with themselves goes into train_svm, and its "
        "result into kernel_scores, with all the test rows as `new`.",
        "np.column_stack puts the three lists of scores side by side for pairwise_vote. Use its "
        "result to index names = np.unique(train['species']).",
    ),
    mistakes=(
        Mistake(
            lambda train, test, *knobs: _machine(train, None, *knobs).predict(
                _measures(test, None)
            ),
            "Standardise the features first.",
        ),
        Mistake(
            lambda train, test, *knobs: _machine(train, train, *knobs).predict(
                _measures(test, test)
            ),
            "Standardise the test flowers with the training flowers' means and deviations.",
        ),
        Mistake(
            _least_voted,
            "Each vote goes to the loser. Label the first species of a pair +1, and the second −1.",
        ),
        Mistake(
            _with_sample_deviation,
            "A DataFrame's std divides by m − 1. The task asks for m: call to_numpy() first.",
        ),
        Mistake(_class_numbers, "Return the species' names, not their numbers."),
    ),
    forbids=("melonlab.svm", "sklearn.svm"),
)
