"""Exercises on how C4.5 and CART score a split."""

from functools import partial
from itertools import combinations, pairwise
from math import log2
from statistics import fmean, median
from typing import Any

from numpy.random import Generator

from melonlab.grading.comparing import close, is_flat
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.trees.inputs import (
    BY_GAIN,
    READY_MADE,
    Merit,
    Words,
    bits,
    columns,
    gain,
    gain_ratio,
    gini,
    gini_fall,
    left_over,
    winners,
    words,
)

UNEVEN = list("aaab"), list("ynyn")

GAIN_RATIO = Exercise(
    "gain_ratio",
    "column, labels",
    reference=gain_ratio,
    cases=lambda rng: [UNEVEN, (list("aaa"), list("yny")), *columns(rng)],
    hints=(
        "Divide your information_gain by the split information.",
        "The split information is an entropy too, but not that of the labels.",
        "It is entropy(column). Return 0 when that is 0.",
    ),
    mistakes=(
        Mistake(
            lambda column, y: gain(column, y) / (bits(y) or 1),
            "Divide by the entropy of the column, not of the labels (section 4.4).",
        ),
        Mistake(
            lambda column, y: gain(column, y) / bits(column),
            "A column with one value has no split information. Return 0 for it.",
        ),
        Mistake(
            lambda column, y: gain(column, y) / (log2(len(set(column))) or 1),
            "The split information is log₂ V only for V equal branches. Use their shares.",
        ),
    ),
    forbids=READY_MADE,
)


def _choices(gains: Words, sizes: Words, slack: float = 1e-9, centre: Any = fmean) -> list[int]:
    admitted = [j for j, g in enumerate(gains) if g >= centre(gains) - slack]
    return winners({j: gains[j] / sizes[j] for j in admitted})


C45_CHOICE = Exercise(
    "c45_choice",
    "gains, split_informations",
    reference=lambda *case: _choices(*case)[0],
    cases=lambda rng: [
        ([0.5, 0.4, 0.1], [2.0, 1.0, 0.2]),
        ([0.25, 0.75, 0.5], [1.0, 3.0, 1.0]),
        ([0.1, 0.2, 0.9], [1.0, 0.25, 3.0]),
        *[(rng.random(n).tolist(), rng.uniform(1, 3, n).tolist()) for n in (4, 6, 9)],
    ],
    hints=(
        "There are two stages: a shortlist by gain, and then a winner by ratio.",
        "Keep the positions j at which gains[j] >= np.mean(gains).",
        "Use max on that shortlist, with the key gains[j] / split_informations[j].",
    ),
    mistakes=(
        Mistake(
            lambda gains, sizes: _choices(gains, sizes, 9)[0],
            "That is the best ratio of all. First drop the columns of less than average gain.",
        ),
        Mistake(
            lambda gains, sizes: _choices(gains, sizes, -1e-9)[0],
            "A gain exactly equal to the average stays on the shortlist.",
        ),
        Mistake(
            lambda gains, sizes: gains.index(max(gains)),
            "That is the highest gain. Among the shortlist, go by the ratio.",
        ),
        Mistake(
            lambda gains, sizes: _choices(gains, sizes, centre=median)[0],
            "The shortlist goes by the mean of the gains, not by their median.",
        ),
    ),
    forbids=READY_MADE,
    also_right=lambda got, *case: got in _choices(*case),
)


def _cuts(values: Words, y: Words, merit: Merit = gain, order: Any = None) -> list[Any]:
    middles = [(a + b) / 2 for a, b in pairwise(order or sorted(set(values)))]
    return winners({t: merit([value <= t for value in values], y) for t in middles}) or [None]


def _lower_neighbour(values: Words, y: Words) -> Any:
    cut = _cuts(values, y)[0]
    return cut and max(value for value in values if value <= cut)


def _cut_above_zero(values: Words, y: Words) -> Any:
    cut = _cuts(values, y)[0]
    return cut if cut and gain([value <= cut for value in values], y) > 1e-9 else None


BEST_THRESHOLD = Exercise(
    "best_threshold",
    "values, labels",
    reference=lambda *case: _cuts(*case)[0],
    cases=lambda rng: [
        ([4.0, 1.0, 8.0, 2.0], list("ynyn")),
        ([1.0, 2.0, 2.0, 2.0, 4.0], list("nnnyy")),
        ([3.0, 3.0], list("ny")),
        ([1.0, 1.0, 2.0, 2.0], list("nyny")),
        # Gain cuts at 6.5, while the gain ratio and the Gini index both cut at 1.5.
        ([1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0], list("ynynnynn")),
        *[
            (rng.integers(1, 30, n).astype(float).tolist(), words(rng, "ny", n))
            for n in (9, 20, 40)
        ],
    ],
    hints=(
        "The candidates lie halfway between neighbours in sorted(set(values)).",
        "A threshold t turns the numbers into a column of True and False: "
        "[v <= t for v in values].",
        "Score that column with information_gain. max(..., default=None) copes with no candidates.",
    ),
    mistakes=(
        Mistake(
            lambda values, y: _cuts(values, y, order=values * (len(set(values)) > 1))[0],
            "Sort the distinct values before you take the midpoints.",
        ),
        Mistake(
            lambda values, y: _cuts(values, y, order=sorted(values))[0],
            "Equal values have no midpoint between them. Use sorted(set(values)).",
        ),
        Mistake(_lower_neighbour, "The split is right, but the threshold should be the midpoint."),
        Mistake(
            _cut_above_zero,
            "Every gain may be 0, and a midpoint is still wanted. Start the best so far below 0.",
        ),
        Mistake(lambda values, y: _cuts(values, y, gini_fall)[0], BY_GAIN),
        Mistake(lambda values, y: _cuts(values, y, gain_ratio)[0], BY_GAIN),
    ),
    forbids=READY_MADE,
    also_right=lambda got, *case: any(close(got, cut) for cut in _cuts(*case)),
)


def _gain_with_gaps(column: Words, labels: Words, discount: bool = True) -> float:
    known = [pair for pair in zip(column, labels) if pair[0] is not None]
    return gain(*zip(*known)) * (len(known) / len(column) if discount else 1) if known else 0.0


GAIN_WITH_GAPS = Exercise(
    "gain_with_gaps",
    "column, labels",
    reference=_gain_with_gaps,
    cases=lambda rng: [
        (["a", "b", None, None], list("ynyy")),
        ([None, None], list("yn")),
        ([True, False, False, None], list("ynny")),
        *[([v if rng.random() < 0.7 else None for v in c], y) for c, y in columns(rng)],
    ],
    hints=(
        "Set aside the rows whose value is None, with their labels.",
        "Take the ordinary gain of the rows that are left, if there are any.",
        "Multiply it by the share of the rows that are left.",
    ),
    mistakes=(
        Mistake(
            partial(_gain_with_gaps, discount=False),
            "Multiply by the share of rows whose value is known (section 4.5).",
        ),
        Mistake(gain, "None is being treated as one more category. Leave those rows out."),
        Mistake(
            lambda column, y: _gain_with_gaps([value or None for value in column], y),
            "False is a value, and not a gap. Test with `is None`.",
        ),
    ),
    forbids=READY_MADE,
)


GINI_INDEX = Exercise(
    "gini_index",
    "column, labels",
    reference=lambda column, y: left_over(column, y, gini),
    cases=lambda rng: [UNEVEN, *columns(rng)],
    hints=(
        "Try it on branches of equal size, and then on very unequal ones.",
        "Should a branch with one row count as much as a branch with a hundred?",
        "Multiply each branch's impurity by its share of the rows, and add them up.",
    ),
    mistakes=(
        Mistake(partial(left_over, measure=gini, weighted=False), planted=True),
        Mistake(
            lambda column, y: left_over(column, y, gini) / len(set(column)),
            "The weights already add up to 1, so take the sum and not the mean.",
        ),
        Mistake(
            lambda column, y: left_over(column, y, gini) * len(y),
            "A branch's weight is its share of the rows, not their number.",
        ),
    ),
    forbids=READY_MADE,
)


def _subsets(column: Words, y: Words, sizes: Any = None, merit: Merit = gini_fall) -> list[Any]:
    values = sorted(set(column))
    sides = [side for n in sizes or range(1, len(values)) for side in combinations(values, n)]
    return winners({s: merit([v in s for v in column], y) for s in sides})


BEST_SUBSET = Exercise(
    "best_subset",
    "column, labels",
    reference=lambda *case: _subsets(*case)[0],
    cases=lambda rng: [
        (list("aaabcd"), list("yyynyn")),
        (list("abcd"), list("ynyn")),
        (list("aaaabbc"), list("ynyyyny")),  # Gini sets b apart, and entropy c
        (list("abbbbbccccc"), list("yyyyynynnnn")),
        (list("abbbbbbbbcccccccc"), list("yyyyyyynnnnnnnnyy")),
        (list("abbbbbbbbbbcccccccccc"), list("yyyyyyynnnnyyynnnnnnn")),
        *[(list("abcde") + words(rng, "abcde", n), words(rng, "ny", n + 5)) for n in (15, 30)],
    ],
    hints=(
        "Try every subset of the values, other than the empty one and the whole.",
        "itertools.combinations(values, size) gives the subsets of one size.",
        "Score a subset by gini_index([v in subset for v in column], labels), and take the lowest.",
    ),
    mistakes=(
        Mistake(
            lambda column, y: _subsets(column, y, sizes=[1])[0],
            "It tries only one value against the rest. A side may hold several values.",
        ),
        Mistake(
            lambda column, y: _subsets(
                column, y, merit=lambda sides, y: -left_over(sides, y, gini, False)
            )[0],
            "The two sides count equally. Have you mended gini_index?",
        ),
        Mistake(
            lambda column, y: _subsets(column, y, merit=gain)[0],
            "That goes by entropy. The task asks for the lowest Gini index.",
        ),
    ),
    forbids=READY_MADE,
    also_right=lambda got, *case: is_flat(got) and set(got) in map(set, _subsets(*case)),
)


def _variance(y: Words) -> float:
    mean = fmean(y)
    return fmean([(value - mean) ** 2 for value in y])


def _stumps(x: Words, y: Words, weighted: bool = True) -> list[tuple[float, float, float]]:
    def side(cut: float, left: bool) -> float:
        return fmean([target for value, target in zip(x, y) if (value <= cut) == left])

    cuts = _cuts(x, y, lambda sides, y: -left_over(sides, y, _variance, weighted))
    return [(cut, side(cut, True), side(cut, False)) for cut in cuts]


def _stump_cases(rng: Generator) -> list[Case]:
    return [
        ([1.0, 2.0, 3.0, 4.0], [1.0, 3.0, 8.0, 10.0]),
        ([6.0, 2.0, 3.0, 4.0, 5.0, 1.0, 7.0, 8.0], [1.0, 6.0, 0.0, 5.0, 0.0, 4.0, 2.0, 0.0]),
        *[(rng.permutation(n) // 2 * 1.0, rng.normal(size=n)) for n in (8, 15, 30)],
    ]


REGRESSION_CUT = Exercise(
    "regression_stump",
    "x, y",
    reference=lambda *case: _stumps(*case)[0],
    cases=lambda rng: [(list(x), list(y)) for x, y in _stump_cases(rng)],
    hints=(
        "The candidates are those of best_threshold. Only the score changes.",
        "For one side, the squared error is ((side - side.mean()) ** 2).sum().",
        "Take the threshold with the lowest sum over the two sides, and return it with their "
        "means.",
    ),
    mistakes=(
        Mistake(
            lambda x, y: _stumps(x, y, weighted=False)[0],
            "Adding the two variances ignores the sizes of the sides. Add the squared errors.",
        ),
        Mistake(lambda x, y: _stumps(x, y)[0][0], "Return the two means as well as the threshold."),
    ),
    forbids=READY_MADE,
    also_right=lambda got, *case: any(close(got, list(stump)) for stump in _stumps(*case)),
)
