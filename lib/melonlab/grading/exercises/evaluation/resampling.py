"""Exercises on splitting data, and on keeping the test rows out of training."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Labels, Matrix
from melonlab.evaluation import deal_folds, nearest_neighbour
from melonlab.grading.comparing import any_order, is_index
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.evaluation.inputs import SIZES, SPLITTERS, arrays, labels

OUT_OF_BAG = Exercise(
    "out_of_bag",
    "drawn",
    reference=lambda drawn: np.setdiff1d(np.arange(len(drawn)), drawn),
    cases=lambda rng: [
        arrays([2, 0, 2, 0, 3]),
        arrays([1, 2, 0]),
        *[(rng.integers(m, size=m),) for m in SIZES],
    ],
    hints=(
        "How many rows does the table have? A bootstrap draws once for each.",
        "The rows are range(len(drawn)), whatever the largest number drawn may be.",
        "Keep each row that is not in set(drawn).",
    ),
    mistakes=(
        Mistake(
            lambda drawn: np.unique(drawn), "Those are the rows that were drawn. Return the others."
        ),
        Mistake(
            lambda drawn: np.setdiff1d(np.arange(drawn.max()), drawn),
            "The last rows can be missed too. There are len(drawn) rows.",
        ),
        Mistake(
            lambda drawn: np.setdiff1d(np.arange(len(drawn)) + 1, drawn),
            "The rows are numbered from 0 to m − 1.",
        ),
        Mistake(
            lambda drawn: np.nonzero(np.bincount(drawn, minlength=len(drawn)) == 0),
            "The rows are wrapped in a tuple, as np.where and nonzero return them. Take its [0].",
        ),
    ),
    forbids=(),
    same=any_order,
)


def _stratified(y: Any, k: int) -> Labels:
    return deal_folds(np.unique(y, return_inverse=True)[1], k)


def _is_stratified(value: Any, y: Any, k: int) -> bool:
    if not (isinstance(value, list) and len(value) == len(y)):
        return False
    if not all(is_index(fold, k) for fold in value):
        return False
    folds = np.array(value, dtype=int)
    parts = [folds, *(folds[y == label] for label in set(y))]
    return all(np.ptp(np.bincount(part, minlength=k)) <= 1 for part in parts)


def _dealt_afresh(y: Any, k: int) -> list[int]:
    return [int(np.sum(y[:i] == y[i])) % k for i in range(len(y))]


STRATIFIED_FOLDS = Exercise(
    "stratified_folds",
    "y, k",
    reference=_stratified,
    cases=lambda rng: [
        (np.array([0, 1, 0, 1, 0, 1, 0, 1]), 2),
        (np.array(["a", "a", "a", "b", "b", "b"]), 2),
        (np.array([7, 7, 7, 7, 3, 9]), 3),
        *[(labels(rng, m, 3), k) for m, k in zip(SIZES, (3, 4, 5, 10))],
    ],
    hints=(
        "Think of dealing cards to k players, after sorting the pack by suit.",
        "np.argsort(y) lines the rows up class after class. "
        "Deal along that line, and do not start again at fold 0 for a new class.",
        "The row at place i of the line goes to fold i % k. "
        "Write that number at the row's original position.",
    ),
    mistakes=(
        Mistake(
            lambda y, k: np.arange(len(y)) % k,
            "The rows are dealt in table order, which ignores their classes.",
        ),
        Mistake(
            _dealt_afresh,
            "Every class starts at fold 0, so the first folds get all the spare rows. "
            "Carry on from where the last class stopped.",
        ),
        Mistake(lambda y, k: _stratified(y, k) + 1, "Number the folds from 0 to k − 1."),
    ),
    forbids=(SPLITTERS, "melonlab.evaluation.splitting", "melonlab.evaluation.splitters"),
    also_right=_is_stratified,
)


def _out_of_fold(X: Matrix, y: Any, folds: Labels) -> Any:
    predicted = y.copy()
    for fold in set(folds):
        test = folds == fold
        predicted[test] = nearest_neighbour(X[~test], y[~test], X[test])
    return predicted


def _counted_folds(X: Matrix, y: Any, folds: Labels) -> Any:
    return np.where(folds < len(set(folds)), _out_of_fold(X, y, folds), y)


def _tables(rng: Generator) -> list[Case]:
    drawn = [labels(rng, m) for m in SIZES[1:] * 2]
    return [(rng.normal(y[:, None] / 2, 1, (len(y), 5)), y, deal_folds(y, 4, rng)) for y in drawn]


def _fold_cases(rng: Generator) -> list[Case]:
    line = [[0.0], [1.0], [3.0], [7.0]]
    return [
        arrays(line, [0, 0, 1, 1], [0, 1, 0, 1]),
        arrays(line, ["ripe", "green", "ripe", "green"], [3, 0, 0, 3]),
        *_tables(rng),
    ]


OUT_OF_FOLD = Exercise(
    "out_of_fold",
    "X, y, folds",
    reference=_out_of_fold,
    cases=_fold_cases,
    hints=(
        "Make an array for the answers with np.empty_like(y), and fill it one fold at a time.",
        "Loop over np.unique(folds). The test rows are folds == fold, and ~ gives the others.",
        "predicted[test] = nearest_neighbour(X[~test], y[~test], X[test]).",
    ),
    mistakes=(
        Mistake(
            lambda X, y, _: y,
            "Every prediction is right, because each row finds itself. "
            "Leave the test fold out of training.",
        ),
        Mistake(
            lambda X, y, folds: _out_of_fold(X, y, folds)[np.argsort(folds, kind="stable")],
            "The predictions are in the order of the folds. Put each at its own row.",
        ),
        Mistake(
            lambda X, y, _: _out_of_fold(X, y, np.arange(len(y))),
            "That is leave-one-out. Hold out a whole fold at a time.",
        ),
        Mistake(
            _counted_folds,
            "Some folds are never held out. Their numbers have gaps: loop over np.unique(folds).",
        ),
    ),
    forbids=(SPLITTERS,),
)


def _farm_score(
    farms: Labels, ripe: Labels, folds: Labels, source: str = "train", flaw: str = ""
) -> float:
    scores, sizes = [], []
    for fold in set(folds):
        test, right = folds == fold, []
        overall = {"no fallback": 0, "leaky fallback": ripe.mean()}.get(flaw, ripe[~test].mean())
        for row in np.flatnonzero(test):
            others = np.arange(len(farms)) != row
            seen = {"train": ~test, "test": test, "all": test | ~test, "others": others}[source]
            known = ripe[seen & (farms == farms[row])]
            rate = known.mean() if len(known) else overall
            right.append((rate > 0.5) == ripe[row])
        scores.append(np.mean(right))
        sizes.append(len(right))
    return float(np.average(scores, weights=sizes if flaw == "pooled" else None))


FARM_SCORE = Exercise(
    "farm_score",
    "farms, ripe, folds",
    reference=_farm_score,
    cases=lambda rng: [
        arrays([1, 2, 3, 4], [1, 0, 1, 0], [0, 0, 1, 1]),
        arrays([1, 1, 2, 3, 3, 4], [1, 1, 0, 1, 1, 0], [0, 0, 0, 1, 1, 1]),
        arrays([1, 1, 2, 2], [1, 1, 0, 0], [0, 1, 0, 1]),
        arrays([1, 2, 3, 4, 5], [1, 1, 1, 0, 0], [0, 0, 0, 1, 1]),
        arrays([1, 1, 1, 2, 3], [1, 1, 1, 0, 0], [0, 0, 1, 1, 1]),
        *[(rng.integers(m // 2, size=m), rng.integers(2, size=m), np.arange(m) % 3) for m in SIZES],
    ],
    hints=(
        "For each line, ask: does it read the label of a row that will be tested?",
        "The table of rates is the model. Which rows is it fitted to?",
        "Build the table inside the loop, from farms[~test] and ripe[~test] alone.",
    ),
    mistakes=(
        Mistake(partial(_farm_score, source="all"), planted=True),
        Mistake(
            partial(_farm_score, flaw="no fallback"),
            "A farm with no training rows is always called unripe, as if its rate were 0 or NaN. "
            "Leave it out of the table, so that it gets the overall rate.",
        ),
        Mistake(
            partial(_farm_score, flaw="leaky fallback"),
            "The overall rate reads the test rows' labels. Take it from the training rows too.",
        ),
        Mistake(
            partial(_farm_score, flaw="pooled"),
            "That is the share of all rows. Keep the mean of the folds' accuracies.",
        ),
        Mistake(
            partial(_farm_score, source="test"),
            "The rates now come from the test rows. They must come from the training rows.",
        ),
        Mistake(
            partial(_farm_score, source="others"),
            "A melon no longer sees its own label, but it still sees others in its test fold.",
        ),
    ),
    forbids=(),
)


def _hits(X: Matrix, y: Labels, folds: Labels) -> list[int]:
    return [np.sum(_out_of_fold(column[:, None], y, folds) == y) for column in X.T]


def _nested(X: Matrix, y: Labels, folds: Labels, flaw: str = "") -> float:
    right, sizes = [], []
    for fold in set(folds):
        train, test = folds != fold, folds == fold
        outer = [
            np.sum(nearest_neighbour(x[train], y[train], x[test]) == y[test])
            for x in X.T[..., None]
        ]
        inner = outer if flaw == "peek" else _hits(X[train], y[train], folds[train])
        if flaw == "reused":
            inner = [np.sum((_out_of_fold(x, y, folds) == y)[train]) for x in X.T[..., None]]
        best = np.flatnonzero(np.equal(inner, max(inner)))
        right.append(outer[best[-1 if flaw == "last" else 0]])
        sizes.append(test.sum())
    return np.divide(right, sizes).mean() if flaw == "by fold" else sum(right) / len(y)


def _nested_cases(rng: Generator) -> list[Case]:
    # Without fold 0 the two features tie, and only the first gets fold 0 right.
    tied = [[0.0, 9.0], [9.0, 0.0], [1.0, 1.0], [8.0, 8.0], [3.0, 3.0], [7.0, 7.0]]
    y, folds = [0, 1, 0, 1, 0, 1], [0, 0, 1, 1, 2, 2]
    return [arrays(tied, y, folds), arrays(np.fliplr(tied), y, folds), *_tables(rng)]


NESTED_ACCURACY = Exercise(
    "nested_accuracy",
    "X, y, folds",
    reference=_nested,
    cases=_nested_cases,
    hints=(
        "The outer loop is that of out_of_fold. Inside it, choose a feature before you predict.",
        "To score feature j, call out_of_fold(X[train][:, [j]], y[train], folds[train]), and "
        "count the matches with y[train].",
        "np.argmax picks the first of the best. "
        "Then run nearest_neighbour on that column, from the training rows to the test rows.",
    ),
    mistakes=(
        Mistake(
            lambda X, y, folds: max(_hits(X, y, folds)) / len(y),
            "One feature is chosen with all the rows, and scored on the same rows. "
            "Choose anew inside each outer fold (section 2.5).",
        ),
        Mistake(
            partial(_nested, flaw="peek"),
            "The feature is chosen by its score on the outer test fold. "
            "Choose with the training rows alone.",
        ),
        Mistake(
            partial(_nested, flaw="reused"),
            "The inner models are trained on the held-out fold too. "
            "Remove its rows before you call out_of_fold.",
        ),
        Mistake(partial(_nested, flaw="last"), "When features tie, take the first."),
        Mistake(
            partial(_nested, flaw="by fold"),
            "That is the mean of the folds' accuracies, and the folds differ in size. "
            "Count the right predictions, and divide by the number of rows.",
        ),
    ),
    forbids=(SPLITTERS,),
)
