"""Exercises that judge a model on held-out rows of the housing and admissions tables."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from melonlab import datasets
from melonlab.arrays import Matrix
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.regression.inputs import FITTERS
from melonlab.regression import least_squares, with_ones
from melonlab.regression.logistic import fit_logistic


def _split(table: Any, rng: Generator, held_out: int) -> tuple[Any, Any]:
    order = rng.permutation(len(table))
    return table.iloc[order[held_out:]], table.iloc[order[:held_out]]


def _housing_errors(train: Any, test: Any, flaw: str = "") -> list[float]:
    def features(table: Any) -> Matrix:
        return np.column_stack([table["RM"], table["RM"] ** 2, np.log(table["LSTAT"])])

    seen = test if flaw == "fit" else train
    fit = least_squares(features(seen), seen["MEDV"].to_numpy())
    guesses = fit.predict(features(test)), (test if flaw == "mean" else train)["MEDV"].mean()
    return [np.sqrt(np.mean((test["MEDV"] - guess) ** 2)) for guess in guesses]


def _housing_cases(rng: Generator) -> list[Case]:
    table = datasets.load("boston_housing")[["RM", "LSTAT", "MEDV"]]
    return [(table[:6], table[6:12]), *[_split(table, rng, count) for count in (50, 125, 250)]]


HOUSING_ERRORS = Exercise(
    "housing_errors",
    "train, test",
    reference=_housing_errors,
    cases=_housing_cases,
    hints=(
        "Write a small function that builds the three columns, and use it on both tables.",
        "With beta from your least_squares, the predictions are beta[0] + X @ beta[1:].",
        'The baseline predicts train["MEDV"].mean(). An RMSE is np.sqrt(np.mean(residuals ** 2)).',
    ),
    mistakes=(
        Mistake(
            partial(_housing_errors, flaw="fit"), "The model has been fitted to the test rows."
        ),
        Mistake(
            partial(_housing_errors, flaw="mean"),
            "The baseline has seen the test prices. It too must learn from the training rows.",
        ),
        Mistake(
            lambda train, test: np.square(_housing_errors(train, test)),
            "Those are mean squared errors. Take their roots.",
        ),
    ),
    forbids=FITTERS,
)


def _admissions_report(train: Any, test: Any, flaw: str = "") -> dict[str, float]:
    def features(table: Any) -> Matrix:
        ranks = [table["rank"]] if flaw == "rank" else [table["rank"] == k for k in (2, 3, 4)]
        return np.column_stack([table["gre"], table["gpa"], *ranks])

    beta = fit_logistic(features(train), train["admit"].to_numpy() == 1, C=np.inf).beta
    said = with_ones(features(test)) @ beta > (0.5 if flaw == "threshold" else 0)
    truth = test["admit"].to_numpy() == 1
    commoner = (test if flaw == "baseline" else train)["admit"].mean() > 0.5
    return {
        "accuracy": np.mean(said == truth),
        "baseline": np.mean(truth == commoner),
        "precision": truth[said].mean() if said.any() or flaw == "nobody" else 0.0,
        "recall": said[truth].mean(),
    }


def _admissions_cases(rng: Generator) -> list[Case]:
    table = datasets.load("admissions")
    train, test = table[:300], table[300:]
    generous = train[(train["admit"] == 1) | (train.index < 90)]
    return [
        (train, test),
        (train, test[test["rank"] == 4]),  # three ranks are absent, and the model admits nobody
        (generous, test),  # the commoner class differs between the two
        *[_split(table, rng, count) for count in (80, 100)],
    ]


ADMISSIONS_REPORT = Exercise(
    "admissions_report",
    "train, test",
    reference=_admissions_report,
    cases=_admissions_cases,
    hints=(
        "Write one function that builds the design matrix, and use it on both tables.",
        'Make each dummy yourself, as table["rank"] == 2 and so on. '
        "pd.get_dummies leaves out a rank that a table happens to lack.",
        "With said = A_test @ beta > 0 and truth a boolean array, the hits are (said & "
        "truth).sum(). Precision divides them by said.sum(), and recall by truth.sum().",
    ),
    mistakes=(
        Mistake(
            partial(_admissions_report, flaw="rank"),
            "Rank is being used as a number. Give ranks 2, 3 and 4 a column each (section 3.10).",
        ),
        Mistake(
            partial(_admissions_report, flaw="threshold"),
            "The log-odds are being compared with 0.5. A probability of 0.5 is log-odds of 0.",
        ),
        Mistake(
            partial(_admissions_report, flaw="baseline"),
            "The baseline must take the commoner class from the training rows.",
        ),
        Mistake(
            partial(_admissions_report, flaw="nobody"),
            "When the model admits nobody, report a precision of 0.",
        ),
    ),
    forbids=(*FITTERS, fit_logistic, "sklearn.metrics"),
)
