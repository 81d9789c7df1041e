"""Tests on one data set: is an error rate too high, and do two models differ?"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from melonlab.arrays import as_numbers, require_choice, require_count
from melonlab.evaluation.inputs import read_labels, require_share


class Verdict(NamedTuple):
    statistic: float
    pvalue: float


def _at_least(count: int, trials: int, chance: float) -> float:
    """The upper tail of the binomial distribution."""
    return float(special.betainc(count, trials - count + 1, chance)) if count else 1.0


def binomial_test(errors: int, m: int, error_rate: float, alternative: str = "greater") -> Verdict:
    """Do `errors` in m test samples show that the true rate is "greater", or "less", than this?"""
    require_count(0, errors=errors)
    require_count(m=m)
    require_share(error_rate=error_rate)
    require_choice("alternative", alternative, ["greater", "less"])
    if errors > m:
        raise ValueError(f"There cannot be {errors} errors in {m} samples.")
    if alternative == "less":
        return Verdict(errors / m, _at_least(m - errors, m, 1 - error_rate))
    return Verdict(errors / m, _at_least(errors, m, error_rate))


def disagreements(y_true: ArrayLike, first: ArrayLike, second: ArrayLike) -> tuple[int, int]:
    """How many samples only the first model gets right, and how many only the second."""
    _, (truth, one, other) = read_labels(y_true=y_true, first=first, second=second)
    lead = (one == truth).astype(int) - (other == truth)
    return int((lead > 0).sum()), int((lead < 0).sum())


def mcnemar_from_counts(b: int, c: int, *, exact: bool = True) -> Verdict:
    """McNemar's two-sided test. The statistic is min(b, c), or if not exact, a corrected χ².

    >>> round(mcnemar_from_counts(7, 1).pvalue, 4)
    0.0703
    """
    require_count(0, b=b, c=c)
    if exact:
        return Verdict(float(min(b, c)), min(1.0, 2 * _at_least(max(b, c), b + c, 0.5)))
    statistic = max(max(b, c) - min(b, c) - 1, 0) ** 2 / max(b + c, 1)
    return Verdict(statistic, float(special.chdtrc(1, statistic)))


def mcnemar_test(
    y_true: ArrayLike, first: ArrayLike, second: ArrayLike, *, exact: bool = True
) -> Verdict:
    """Do two models' predictions for the same test samples differ in their error rate?"""
    return mcnemar_from_counts(*disagreements(y_true, first, second), exact=exact)


def five_by_two_test(differences: ArrayLike) -> Verdict:
    """Dietterich's two-sided t test, on two learners' differences in score (5 repeats, 2 folds)."""
    table = as_numbers(differences, "differences", ndim=2)
    if table.shape != (5, 2):
        raise ValueError(f"differences must have shape (5, 2), not {table.shape}.")
    first, spread = table[0, 0], np.sqrt(table.var(axis=1, ddof=1).mean())
    if first == 0:
        return Verdict(0.0, 1.0)
    if spread <= 1e-12 * abs(first):
        raise ValueError("The two folds agree in every repeat, so the spread cannot be estimated.")
    t = float(first / spread)
    return Verdict(t, float(2 * special.stdtr(5, -abs(t))))
