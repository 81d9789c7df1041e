"""Exercises on comparing models, and on the tumours."""

from functools import partial
from math import comb

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Labels, Mask, Matrix
from melonlab.evaluation import (
    average_ranks,
    disagreements,
    five_by_two_test,
    mcnemar_from_counts,
    mcnemar_test,
    nearest_neighbour,
)
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.evaluation.inputs import SIZES, arrays, guesses, labels


def _p(truth: Labels, first: Labels, second: Labels) -> float:
    return mcnemar_test(truth, first, second).pvalue


def _uncapped(truth: Labels, first: Labels, second: Labels) -> float:
    b, c = disagreements(truth, first, second)
    return 1 + float(np.prod(1 - 0.5 / np.arange(1, b + 1))) if b == c else _p(truth, first, second)


def _short_tail(truth: Labels, first: Labels, second: Labels) -> float:
    b, c = map(int, disagreements(truth, first, second))
    return 2 * sum(comb(b + c, i) for i in range(min(b, c))) / 2 ** (b + c)


def _pair_cases(rng: Generator) -> list[Case]:
    drawn = [labels(rng, m, k) for m, k in zip(SIZES, (2, 3, 2, 3))]
    return [
        arrays([1, 1, 1, 0, 0, 0], [1, 1, 1, 0, 1, 0], [0, 0, 0, 1, 0, 0]),
        arrays([1, 1], [1, 0], [0, 1]),
        arrays([1, 0], [1, 1], [1, 1]),
        arrays([0, 0, 0, 0], [1, 1, 1, 2], [0, 0, 0, 1]),
        arrays([1] * 64, [1] * 42 + [0] * 22, [0] * 42 + [1] * 22),
        *[(truth, guesses(rng, truth, 0.7), guesses(rng, truth, 0.4)) for truth in drawn],
    ]


MCNEMAR_P = Exercise(
    "mcnemar_p",
    "truth, first, second",
    reference=_p,
    cases=_pair_cases,
    hints=(
        "Count b, where only the first model is right, and c, where only the second is.",
        "With n = b + c tosses of a fair coin, the chance of exactly i heads is comb(n, i) / 2**n.",
        "Add those chances for i from 0 to min(b, c) inclusive, double the sum, and cap it at 1.",
    ),
    mistakes=(
        Mistake(
            lambda *case: _uncapped(*case) / 2,
            "That is one tail. Either model could have won, so double it.",
        ),
        Mistake(_short_tail, "The sum stops one term short. It includes i = min(b, c)."),
        Mistake(_uncapped, "When b = c the two tails overlap. A probability cannot exceed 1."),
        Mistake(
            lambda *case: mcnemar_test(*case, exact=False).pvalue,
            "That is the χ² approximation. Add up the binomial probabilities.",
        ),
        Mistake(
            lambda t, f, s: mcnemar_from_counts(int(np.sum(f != t)), int(np.sum(s != t))).pvalue,
            "Samples that both models get wrong are being counted. Leave them out (section 2.9).",
        ),
        Mistake(
            lambda *case: _p(*case) if sum(disagreements(*case)) < 64 else 1.0,
            "2**n overflows when n is a large NumPy integer. Convert the counts with int().",
        ),
    ),
    forbids=(mcnemar_from_counts, "scipy.stats._binomtest", "statsmodels"),
)


def _t(differences: Matrix) -> float:
    return five_by_two_test(differences).statistic


FIVE_BY_TWO_T = Exercise(
    "five_by_two_t",
    "differences",
    reference=_t,
    cases=lambda rng: [
        arrays([[3.0, 1.0], [2.0, 0.0], [1.0, 3.0], [4.0, 2.0], [0.0, 2.0]]),
        *[(rng.normal(mean, 0.02, (5, 2)),) for mean in (-0.05, 0, 0.01, 0.05)],
    ],
    hints=(
        "Each row gives one estimate of the variance, s², from its two numbers.",
        "s² is the sum, and not the mean, of the two squared distances from the row's own mean.",
        "Divide differences[0, 0] by the square root of the mean of the five s².",
    ),
    mistakes=(
        Mistake(
            lambda d: _t(d) * np.sqrt(2),
            "Each s² is half what it should be. np.var divides by 2 here, unless you pass ddof=1.",
        ),
        Mistake(
            lambda d: _t(d) * d.mean() / d[0, 0],
            "The numerator is the very first difference, not the mean of all ten (section 2.9).",
        ),
        Mistake(
            lambda d: _t(d) * d[0].mean() / d[0, 0],
            "That is the variant with the mean of the first row. Use the first difference alone.",
        ),
        Mistake(lambda d: abs(_t(d)), "Keep the sign, which says who is ahead."),
    ),
    forbids=(five_by_two_test,),
)

MEAN_RANKS = Exercise(
    "mean_ranks",
    "scores",
    reference=average_ranks,
    cases=lambda rng: [
        arrays([[0.7, 0.9, 0.8], [0.6, 0.8, 0.5]]),
        arrays([[0.9, 0.9, 0.5], [0.7, 0.7, 0.7]]),
        *[(rng.integers(5, 10, (n, k)) / 10,) for n, k in [(4, 3), (6, 4), (10, 5)]],
    ],
    hints=(
        "You need not sort. A score's rank follows from how many in its row are higher.",
        "If h scores are higher and e are equal, itself included, they share places h + 1 to h + "
        "e.",
        "The mean of those places is h + (e + 1) / 2. Then average each column.",
    ),
    mistakes=(
        Mistake(
            lambda scores: average_ranks(-scores),
            "The ranks run backwards. The highest score has rank 1.",
        ),
        Mistake(lambda scores: average_ranks(scores) - 1, "Ranks start from 1."),
        Mistake(
            lambda scores: (-scores).argsort(kind="stable").argsort().mean(axis=0) + 1,
            "Tied scores are getting different ranks. They share the mean of their places.",
        ),
        Mistake(
            lambda scores: (scores[:, None] > scores[..., None]).sum(axis=2).mean(axis=0) + 1,
            "Tied scores all get the best of their places. They should get the mean.",
        ),
    ),
    forbids=(
        "melonlab.evaluation.ranking",
        "scipy.stats._stats_py.rankdata",
        "pandas.core.generic.NDFrame.rank",
    ),
)


def _verdict(X: Matrix, y: Labels, test: Mask, flaw: str = "") -> tuple[int, int, float, str]:
    source = X if flaw == "leak" else X[~test]
    Z = (X - source.mean(axis=0)) / source.std(axis=None if flaw == "one scale" else 0)
    if flaw == "apart":
        Z[test] = (X[test] - X[test].mean(axis=0)) / X[test].std(axis=0)
    guessed = [nearest_neighbour(table[~test], y[~test], table[test]) for table in (X, Z)]
    raw, scaled = (int(np.sum(predicted != y[test])) for predicted in guessed)
    p = _p(y[test], *guessed)
    leader = "raw" if raw < scaled and flaw != "partisan" else "standardised"
    if flaw == "spelling":
        leader = leader.replace("ised", "ized")
    return raw, scaled, p, leader if p < 0.05 or flaw == "hasty" else "undecided"


def _tumour_cases(rng: Generator) -> list[Case]:
    from sklearn.datasets import load_breast_cancer  # slow to import, and only this needs it

    X, y = load_breast_cancer(return_X_y=True)
    rows = np.arange(len(y))
    # The last trains on only 29 rows, and there the raw features win.
    fixed = [rows % 3 == 0, rows % 2 == 0, rows % 2 == 1, rows < 200, rows % 20 != 0]
    return [(X, y, test) for test in [*fixed, *(rng.random((2, len(y))) < 0.4)]]


TUMOUR_VERDICT = Exercise(
    "tumour_verdict",
    "X, y, test",
    reference=_verdict,
    cases=_tumour_cases,
    hints=(
        "Call nearest_neighbour twice, from the rows ~test to the rows test, and give both sets "
        "of predictions to mcnemar_p.",
        "Take the mean and standard deviation (axis=0) of X[~test], and use them on all of X.",
        'If p >= 0.05 the verdict is "undecided", whoever made fewer errors.',
    ),
    mistakes=(
        Mistake(
            partial(_verdict, flaw="leak"),
            "The test rows helped to set the scale. "
            "Use the training rows' mean and standard deviation (section 2.5).",
        ),
        Mistake(
            partial(_verdict, flaw="apart"),
            "The test rows are scaled by their own statistics. "
            "Use those of the training rows for both.",
        ),
        Mistake(
            partial(_verdict, flaw="hasty"),
            'Fewer errors is not enough. Unless p < 0.05, the verdict is "undecided".',
        ),
        Mistake(
            partial(_verdict, flaw="partisan"),
            "A small p says that the two differ, but not which is better. Compare their errors.",
        ),
        Mistake(
            partial(_verdict, flaw="one scale"),
            "One scale for the whole table changes no neighbour. Scale each column: axis=0.",
        ),
        Mistake(partial(_verdict, flaw="spelling"), 'Spell it "standardised", with an s.'),
    ),
    forbids=(),
)
