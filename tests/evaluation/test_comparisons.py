"""The comparison tests against SciPy, and against their promise of 5% false alarms."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from melonlab import evaluation as ev


def alarm_rate(verdicts):
    return np.mean([verdict.pvalue < 0.05 for verdict in verdicts])


@pytest.mark.parametrize("alternative", ["greater", "less"])
@pytest.mark.parametrize(("errors", "m"), [(0, 1), (0, 30), (30, 30), (15, 100), (100_500, 10**6)])
def test_binomial_equals_scipy(errors, m, alternative):
    theirs = stats.binomtest(errors, m, 0.1, alternative=alternative)
    assert_allclose(
        ev.binomial_test(errors, m, 0.1, alternative), (theirs.statistic, theirs.pvalue)
    )


@pytest.mark.parametrize(("b", "c"), [(1, 0), (0, 9), (5, 5), (5, 6), (14, 6), (5000, 5300)])
def test_mcnemar_equals_scipy(b, c):
    assert_allclose(ev.mcnemar_from_counts(b, c).pvalue, stats.binomtest(b, b + c).pvalue)
    # Yates's χ² for this mirrored table is McNemar's, once for each row.
    statistic = stats.chi2_contingency([[b, c], [c, b]]).statistic / 2
    assert_allclose(
        ev.mcnemar_from_counts(b, c, exact=False), (statistic, stats.chi2.sf(statistic, 1))
    )


def test_mcnemar_ignores_two_different_wrong_answers():
    assert ev.disagreements(list("aaaaa"), list("aaabb"), list("abbac")) == (2, 1)


def test_no_difference_at_all_is_no_evidence():
    same = [0, 1], [1, 1], [1, 1]
    assert ev.mcnemar_test(*same) == ev.mcnemar_test(*same, exact=False) == (0, 1)
    assert ev.five_by_two_test(np.zeros((5, 2))) == ev.friedman_test(np.ones((4, 3))) == (0, 1)


@pytest.mark.parametrize("seed", range(5))
def test_five_by_two_equals_the_formula_on_scipys_t(seed):
    d = np.random.default_rng(seed).normal(0.01, 0.02, (5, 2))
    t = d[0, 0] / np.sqrt(np.sum((d[:, 0] - d[:, 1]) ** 2) / 10)
    assert_allclose(ev.five_by_two_test(d), (t, 2 * stats.t.sf(abs(t), 5)))


@pytest.mark.parametrize("seed", range(10))
def test_friedman_equals_scipy_with_ties(seed):
    scores = np.random.default_rng(seed).integers(4, size=(5 + seed, 3 + seed % 4))
    assert_allclose(ev.friedman_test(scores), stats.friedmanchisquare(*scores.T))
    assert_allclose(ev.average_ranks(scores), stats.rankdata(-scores, axis=1).mean(axis=0))
    (n, k), chi2 = scores.shape, stats.friedmanchisquare(*scores.T).statistic
    f = (n - 1) * chi2 / (n * (k - 1) - chi2)
    assert_allclose(ev.friedman_test(scores, "F"), (f, stats.f.sf(f, k - 1, (k - 1) * (n - 1))))


def test_unanimous_ranks_make_f_infinite():
    assert ev.friedman_test([[1, 2, 3]] * 4, "F") == (np.inf, 0)


def test_nemenyi_for_two_learners_is_a_normal_test():
    assert_allclose(ev.nemenyi_distance(2, 9), stats.norm.ppf(0.975) / 3)


def test_binomial_and_mcnemar_keep_their_promise_and_can_detect():
    rng = np.random.default_rng(0)
    for rate, low, high in [(0.2, 0.025, 0.055), (0.3, 0.85, 1)]:
        errors = rng.binomial(400, rate, 2000)
        assert low < alarm_rate(ev.binomial_test(e, 400, 0.2) for e in errors) <= high
        wrong = rng.random((2000, 2, 400)) < [[0.2], [rate]]
        assert low < alarm_rate(ev.mcnemar_test(np.zeros(400, bool), *w) for w in wrong) <= high


def nearest_mean(X_train, y_train, X_test):
    means = [X_train[y_train == label].mean(axis=0) for label in (0, 1)]
    return ev.nearest_neighbour(means, [0, 1], X_test)


def equal_learners(method):
    """The differences (600, 5, 2) between a method's scores on two equally useful features."""
    rng, y, scores = np.random.default_rng(0), np.arange(200) % 2, []
    for features in rng.normal(y[:, None], 1, (600, 2, 200, 1)):
        for a, b in ev.RepeatedStratifiedKFold(2, n_repeats=5, random_state=rng).split(y, y):
            scores.append([np.mean(method(x[a], y[a], x[b]) == y[b]) for x in features])
    return np.diff(scores).reshape(-1, 5, 2)


def test_five_by_two_keeps_its_promise_when_the_folds_are_uncorrelated():
    for tables in (
        np.random.default_rng(0).normal(size=(4000, 5, 2)),
        equal_learners(nearest_mean),
    ):
        assert 0.015 < alarm_rate(map(ev.five_by_two_test, tables)) < 0.055


def test_five_by_two_is_too_bold_for_nearest_neighbour_whose_folds_are_correlated():
    tables = equal_learners(ev.nearest_neighbour)
    assert np.corrcoef(tables.reshape(-1, 2).T)[0, 1] == pytest.approx(0.5, abs=0.1)
    assert 0.08 < alarm_rate(map(ev.five_by_two_test, tables)) < 0.16


def test_friedman_and_nemenyi_keep_their_promise():
    tables = np.random.default_rng(0).random((12_000, 20, 4))
    for form in ("chi2", "F"):
        assert 0.035 < alarm_rate(ev.friedman_test(table, form) for table in tables) < 0.065
    gaps = np.array([np.ptp(ev.average_ranks(table)) for table in tables])
    assert 0.03 < np.mean(gaps > ev.nemenyi_distance(4, 20)) < 0.065


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ev.binomial_test(5, 4, 0.1), "cannot be 5 errors"),
        (lambda: ev.binomial_test(1, 4, 10), "between 0 and 1"),
        (lambda: ev.mcnemar_from_counts(-1, 2), "whole number"),
        (lambda: ev.mcnemar_test([1, 0], [1, 0], [1]), "do not match"),
        (lambda: ev.five_by_two_test(np.ones((2, 5))), "shape"),
        (lambda: ev.five_by_two_test(np.ones((5, 2))), "spread"),
        (lambda: ev.friedman_test([[1, 2, 3]]), "at least 2"),
        (lambda: ev.friedman_test([[1, 2], [3, np.nan]]), "NaN"),
        (lambda: ev.nemenyi_distance(3, 5, alpha=5), "between 0 and 1"),
    ],
)
def test_bad_input_is_told_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
