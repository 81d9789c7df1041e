"""Exercises on the Titanic's passengers."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab import datasets, trees
from melonlab.grading.exercise import Case, Exercise, Mistake


def _passengers(rng: Generator, n: int) -> Any:
    table = datasets.load("titanic")
    return table.iloc[rng.choice(len(table), n, replace=False)].reset_index(drop=True)


def _from_queenstown() -> Any:
    """These keep their row labels, as any selection from a DataFrame does."""
    table = datasets.load("titanic")
    return table[table["embarked"] == "Q"]


def _age_cases(rng: Generator) -> list[Case]:
    few = _passengers(rng, 4)[["age"]]
    return [
        (few.assign(age=[10, 20, np.nan, 60]), few.assign(age=[np.nan, 5, 7, 9])),
        *[(_passengers(rng, 40), _passengers(rng, n)) for n in (15, 30)],
        (_passengers(rng, 40), _from_queenstown()),
    ]


def _fill_by_label(train: Any, test: Any) -> Any:
    return test["age"].loc[range(len(test))].fillna(train["age"].median())


FILL_AGES = Exercise(
    "fill_ages",
    "train, test",
    reference=lambda train, test: test["age"].fillna(train["age"].median()),
    cases=_age_cases,
    hints=(
        "There are two bugs. Look at the result first: are the gaps filled at all?",
        "fillna returns a new column, and leaves the old one as it was.",
        "Return what fillna gives, and take the median from train.",
    ),
    mistakes=(
        Mistake(lambda train, test: test["age"], planted=True),
        Mistake(
            lambda train, test: test["age"].fillna(test["age"].median()),
            "The gaps are filled now, but from the test rows. Learn the median from train.",
        ),
        Mistake(
            lambda train, test: test["age"].fillna(train["age"].mean()),
            "That is the mean age. The task asks for the median.",
        ),
        Mistake(
            lambda train, test: test["age"].fillna(np.nanmedian([*train["age"], *test["age"]])),
            "The test rows have a say in that median. Learn it from train alone.",
        ),
        Mistake(
            _fill_by_label,
            "ages[i] looks for the row labelled i. For the row at position i, use ages.iloc[i].",
        ),
    ),
    forbids=(),
)


def _accuracy(passengers: Any, depth: int, flaw: str = "") -> float:
    positions, y, scores = np.arange(len(passengers)), passengers["survived"], []
    flawed = {"labels": passengers.index % 5, "blocks": positions * 5 // len(positions)}
    folds = flawed.get(flaw, positions % 5)
    for fold in range(5):
        test, ages = folds == fold, passengers["age"]
        filler = {"leak": ages.median(), "mean": ages[~test].mean()}.get(flaw, ages[~test].median())
        filled = ages.fillna(filler)
        if flaw == "own median":
            filled = filled.where(~test, ages.fillna(ages[test].median()))
        X = passengers[["pclass", "sex", "age", "sibsp"]].assign(
            sex=passengers["sex"] == "female",
            age=filled,
        )
        model = trees.CARTClassifier(max_depth=None if flaw == "no limit" else depth)
        scored = ~test if flaw == "training" else test
        scores.append(model.fit(X[~test], y[~test]).score(X[scored], y[scored]))
    return float(np.mean(scores))


def _accuracy_cases(rng: Generator) -> list[Case]:
    # On most samples, the age that fills the gaps changes no prediction. Here it does.
    by_age = _passengers(rng, 10).assign(
        pclass=3,
        sex="male",
        sibsp=0,
        age=[30, 20, 60, 8, 6, 2, 70, 4, np.nan, np.nan],
        survived=[0, 0, 0, 0, 1, 1, 0, 1, 1, 1],
    )
    drawn = [(_passengers(rng, n), depth) for n, depth in [(60, 1), (203, 3), (400, 6)]]
    return [*drawn, (by_age, 1), (_from_queenstown(), 3)]


TITANIC_ACCURACY = Exercise(
    "titanic_accuracy",
    "passengers, depth",
    reference=_accuracy,
    cases=_accuracy_cases,
    hints=(
        "np.arange(len(passengers)) % 5 == fold marks one fold's test rows; the rest train.",
        "Build the four columns for both parts. fill_ages(train, part) serves for either.",
        "Fit trees.CARTClassifier(max_depth=depth), call score on the test part, and average.",
    ),
    mistakes=(
        Mistake(
            partial(_accuracy, flaw="training"),
            "That is the accuracy on the training rows, which flatters. Score the held-out fold.",
        ),
        Mistake(partial(_accuracy, flaw="no limit"), "Pass depth to the tree, as max_depth."),
        Mistake(
            partial(_accuracy, flaw="leak"),
            "The median comes from all the rows, so the held-out fold leaks into training. "
            "Take it afresh from each training part (section 4.9).",
        ),
        Mistake(
            partial(_accuracy, flaw="own median"),
            "Fill the held-out fold with the median of the training part, not with its own.",
        ),
        Mistake(partial(_accuracy, flaw="mean"), "Fill the ages with the median, not the mean."),
        Mistake(
            partial(_accuracy, flaw="labels"),
            "The folds go by the index, which holds the rows' labels. "
            "Their positions are np.arange(len(passengers)).",
        ),
        Mistake(
            partial(_accuracy, flaw="blocks"),
            "The folds are consecutive blocks. The row at position i belongs in fold i % 5.",
        ),
    ),
    forbids=(),
)
