"""Logistic regression: published values, derivatives, separation, and scikit-learn."""

from itertools import islice

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn import linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import log_loss
from sklearn.multiclass import OneVsRestClassifier

from melonlab import datasets, regression
from melonlab.regression import LogisticLoss, LogisticRegression, sigmoid, with_ones
from tests.helpers import peak_megabytes

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")
each_solver = pytest.mark.parametrize("solver", ["newton", "gradient"])


def problem(seed, m=120, d=4):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, d))
    return X, (rng.random(m) < sigmoid(X @ rng.normal(size=d) - 1)).astype(int)


def peer(**settings):
    return linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-12, **settings)


@pytest.mark.parametrize("settings", [{}, {"solver": "gradient", "tol": 1e-9, "max_iter": 2000}])
def test_uclas_published_fit(settings):
    X = pd.get_dummies(datasets.load("admissions"), columns=["rank"], drop_first=True)
    y = X.pop("admit")
    model = LogisticRegression(C=np.inf, **settings).fit(X, y)
    published = [-3.989979, 0.002264, 0.804038, -0.675443, -1.340204, -1.551464]
    assert_allclose(np.append(model.intercept_, model.coef_), published, atol=5e-7, rtol=0)
    assert 800 * log_loss(y, model.predict_proba(X)) == pytest.approx(458.5175, abs=5e-5)
    assert y.sum() == 127


def test_the_derivatives_match_finite_differences():
    X, y = problem(0)
    loss, beta = LogisticLoss(with_ones(X), y, np.arange(5.0)), np.linspace(-1, 1, 5)
    assert_allclose(loss.gradient(beta), approx_fprime(beta, loss), atol=1e-6)
    assert_allclose(loss.hessian(beta), approx_fprime(beta, loss.gradient), atol=1e-6)


@pytest.mark.parametrize("seed", range(5))
def test_neither_solver_climbs_even_from_a_bad_start(seed):
    X, y = problem(seed)
    loss, start = LogisticLoss(with_ones(X), y), np.full(5, 8.0)
    ends = []
    for path in (
        regression.newton_steps(loss, start),
        regression.gradient_steps(loss, start, loss.safe_rate()),
    ):
        heights = [loss(beta) for beta in [start, *islice(path, 400)]]
        assert np.diff(heights).max() < 1e-12
        ends.append(heights[-1])
    assert ends[0] == pytest.approx(ends[1])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("C", [1e-3, 1, np.inf])
@pytest.mark.parametrize("intercept", [True, False])
def test_it_agrees_with_scikit_learn_on_unscaled_columns(seed, C, intercept):
    X, y = problem(seed)
    X = (X + 3) * [1e-2, 1, 30, 1e3]
    ours = LogisticRegression(C=C, fit_intercept=intercept).fit(X, y)
    theirs = peer(C=min(C, 1e30), fit_intercept=intercept).fit(X, y)
    assert_allclose(ours.coef_, theirs.coef_, rtol=1e-5)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-7)


@each_solver
def test_huge_tiny_constant_and_copied_columns_change_no_probability(solver):
    X, y = problem(1)
    model = LogisticRegression(C=np.inf, solver=solver, tol=1e-9, max_iter=5000)
    expected = model.fit(X, y).predict_proba(X)
    odd = np.column_stack([(X + 1e4) * [1e-100, 1, 1e9, 1e100], X[:, 0], np.full(len(X), 0.1)])
    assert_allclose(model.fit(odd, y).predict_proba(odd), expected, atol=1e-6)
    assert_allclose(model.predict_proba(odd * 1e20).sum(axis=1), 1)


def test_several_classes_are_fitted_one_against_the_rest():
    penguins = datasets.load("penguins").dropna()
    X, y = penguins[["bill_length_mm", "bill_depth_mm"]], penguins["species"]
    ours, theirs = LogisticRegression().fit(X, y), OneVsRestClassifier(peer()).fit(X, y)
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-7)
    assert ours.predict(X).tolist() == theirs.predict(X).tolist()


@each_solver
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("kind", ["complete", "one pure category"])
def test_separable_data_stop_it_with_the_reason(solver, seed, kind):
    X, y = problem(seed)
    if kind == "complete":
        y = X[:, 0] > X[:, 1]
    else:
        X[:, 0] = y * (np.arange(len(y)) < 40)
    with pytest.warns(ConvergenceWarning, match="linearly separable.*finite C"):
        model = LogisticRegression(C=np.inf, solver=solver).fit(X, y)
    assert np.isfinite(model.coef_).all()
    if solver == "newton":
        assert model.n_iter_[0] < 40
        assert kind != "complete" or model.score(X, y) == 1


def test_a_penalty_or_one_overlap_gives_a_minimum():
    X = np.arange(20.0)[:, None]
    assert LogisticRegression(C=1e12).fit(X, X[:, 0] > 9).score(X, X[:, 0] > 9) == 1
    overlapping = [0] * 9 + [1, 0] + [1] * 9
    model = LogisticRegression(C=np.inf).fit(X, overlapping)
    assert_allclose(model.coef_, peer(C=1e30).fit(X, overlapping).coef_, rtol=1e-6)


@each_solver
def test_running_out_of_steps_is_reported(solver):
    with pytest.warns(ConvergenceWarning, match="at step 2. Raise max_iter"):
        LogisticRegression(solver=solver, max_iter=2).fit(*problem(0))


@pytest.mark.parametrize(
    ("solver", "shape"), [("newton", (50_000, 10)), ("gradient", (50, 10_000))]
)
def test_memory_stays_near_the_size_of_the_table(solver, shape):
    X, y = problem(0, *shape)
    model = LogisticRegression(solver=solver, tol=1e-2)
    assert peak_megabytes(lambda: model.fit(X, y)) < 6 * X.nbytes / 1e6


def test_newton_steps_survive_copied_columns_in_large_units():
    x = np.arange(1.0, 5) * 1e6
    loss = LogisticLoss(np.column_stack([np.ones(4), x, x]), [0, 1, 0, 1], penalty=1e-4)
    beta = next(regression.newton_steps(loss, np.zeros(3)))
    # Rounding decides how the copies share their weight, but not what it adds up to.
    single = LogisticLoss(with_ones(x), [0, 1, 0, 1], penalty=1e-4)
    assert_allclose(
        [beta[0], beta[1] + beta[2]], next(regression.newton_steps(single, np.zeros(2)))
    )
