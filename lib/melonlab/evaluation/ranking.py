"""Tests on many data sets. `scores` has a row for each data set and a column for each learner."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from melonlab.arrays import Matrix, Vector, as_numbers, require_choice, require_count
from melonlab.evaluation.comparison import Verdict
from melonlab.evaluation.inputs import require_share


def _ranks(scores: ArrayLike) -> Matrix:
    """The highest score in a row has rank 1, and tied scores share the mean of their places."""
    table = as_numbers(scores, "scores", ndim=2)
    ranks = np.empty_like(table)
    for j, own in enumerate(table.T[..., None]):
        ranks[:, j] = (table > own).sum(axis=1) + ((table == own).sum(axis=1) + 1) / 2
    return ranks


def average_ranks(scores: ArrayLike) -> Vector:
    """Each learner's mean rank. Higher scores are better, so negate errors first."""
    return _ranks(scores).mean(axis=0)


def friedman_test(scores: ArrayLike, form: str = "chi2") -> Verdict:
    """Do the learners differ at all? Corrected for ties; form="F" is Iman and Davenport's."""
    require_choice("form", form, ["chi2", "F"])
    ranks = _ranks(scores)
    n, k = ranks.shape
    if min(n, k) < 2:
        raise ValueError(f"scores needs at least 2 data sets and 2 learners, not {n} and {k}.")
    centred = ranks - (k + 1) / 2
    between, total = (centred.sum(axis=0) ** 2).sum() / n, (centred**2).sum()
    if total == 0:
        return Verdict(0.0, 1.0)
    if form == "chi2":
        statistic = float(n * (k - 1) * between / total)
        return Verdict(statistic, float(special.chdtrc(k - 1, statistic)))
    statistic = float((n - 1) * between / (total - between)) if total > between else np.inf
    return Verdict(statistic, float(special.fdtrc(k - 1, (k - 1) * (n - 1), statistic)))


def nemenyi_distance(n_learners: int, n_datasets: int, alpha: float = 0.05) -> float:
    """The critical difference: two mean ranks further apart than this differ significantly."""
    from scipy.stats import studentized_range  # slow to import, and only this function needs it

    require_count(2, n_learners=n_learners, n_datasets=n_datasets)
    require_share(alpha=alpha)
    q = studentized_range.ppf(1 - alpha, n_learners, np.inf) / np.sqrt(2)
    return float(q * np.sqrt(n_learners * (n_learners + 1) / (6 * n_datasets)))
