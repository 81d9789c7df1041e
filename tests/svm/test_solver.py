"""The solver, held against the conditions that define the optimum."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import linprog

from melonlab import svm
from melonlab.svm.kernels import KERNELS, Kernel
from melonlab.svm.newton import settle_free


def problem(seed, m=50, d=3, apart=1.0):
    y = np.resize([1.0, -1.0, -1.0], m)
    return np.random.default_rng(seed).normal(size=(m, d)) + apart * y[:, None] / 2, y


def assert_feasible(dual):
    assert ((dual.low <= dual.beta) & (dual.beta <= dual.high)).all()
    assert abs(dual.beta.sum()) <= 1e-10 * dual.alpha.sum()


@pytest.mark.parametrize("name", KERNELS)
def test_every_step_is_feasible_and_climbs(name):
    (X, y), kernel = problem(0), Kernel(name, 0.5, 2, 1)
    dual, values = svm.Dual(svm.Gram(X, kernel), y, 2), [0]
    for number, _ in enumerate(svm.smo_steps(dual)):
        values.append(dual.value)
        if number % 15 == 14:
            settle_free(dual)
            values.append(dual.value)
        assert_feasible(dual)
        np.testing.assert_allclose(dual.residuals, y - kernel(X, X) @ dual.beta, atol=1e-9)
    assert len(values) > 10
    assert all(after > before - 1e-10 for before, after in pairwise(values))


@pytest.mark.parametrize("C", [1e-6, 0.1, 10, 1e4, 1e7])
@pytest.mark.parametrize("name", ["linear", "poly", "rbf", "laplacian"])
@pytest.mark.parametrize("seed", range(3))
def test_the_gap_closes_and_slackness_holds(seed, name, C):
    (X, y), kernel = problem(seed), Kernel(name, 0.3, 2, 1)
    X[:9] = X[10:19]  # duplicates, some of them with opposite labels
    dual = svm.Dual(svm.Gram(X, kernel), y, C)
    assert svm.solve(dual, tol=1e-7, max_steps=20_000).converged
    assert_feasible(dual)
    K = kernel(X, X)
    margins, squared = y * (K @ dual.beta + dual.intercept), dual.beta @ K @ dual.beta
    primal = squared / 2 + C * svm.hinge_loss(margins).sum()
    assert primal == pytest.approx(dual.alpha.sum() - squared / 2, rel=1e-5)
    assert (margins[dual.alpha < C] > 1 - 1e-5).all()
    assert (margins[dual.alpha > 0] < 1 + 1e-5).all()


def test_the_partner_is_the_one_that_gains_most():
    X, y = problem(1)
    dual = svm.Dual(svm.Gram(X), y, 1)
    steps = svm.smo_steps(dual)
    for _ in range(15):
        r, can_fall = dual.residuals.copy(), np.flatnonzero(dual.beta > dual.low)
        i, j, _ = next(steps)
        gains = {
            k: (r[i] - r[k]) ** 2 / ((X[i] - X[k]) ** 2).sum() for k in can_fall if r[k] < r[i]
        }
        assert j == max(gains, key=gains.get)


def test_a_hard_margin_exists_exactly_when_a_linear_programme_finds_a_separator():
    verdicts = set()
    for seed in range(150):
        X, y = problem(seed, m=25, d=2 + seed % 3, apart=1.8)
        rows = y[:, None] * np.column_stack([X, np.ones(len(X))])
        separable = linprog(
            np.zeros(rows.shape[1]), -rows, -np.ones(25), bounds=(None, None)
        ).success
        verdicts.add(separable)
        dual = svm.Dual(svm.Gram(X), y, np.inf)
        if separable:
            assert svm.solve(dual, 1e-6, max_steps=2000).converged
            assert (y * (X @ (dual.beta @ X) + dual.intercept)).min() == pytest.approx(1, abs=1e-5)
        else:
            with pytest.raises(svm.NotSeparableError):
                svm.solve(dual, max_steps=2000)
    assert verdicts == {True, False}


def test_any_start_reaches_the_same_optimum_and_a_near_one_sooner():
    X, y = problem(2, m=80)
    first = svm.Dual(svm.Gram(X), y, 1)
    svm.solve(first, 1e-6)
    X[first.free[0]] += 0.01
    starts = [None, first.beta, np.random.default_rng(0).normal(0, 5, 80), np.maximum(y, 0)]
    duals = [svm.Dual(svm.Gram(X), y, 1, start) for start in starts]
    for dual in duals:
        assert_feasible(dual)
    cold, warm, *_ = (svm.solve(dual, 1e-6).steps for dual in duals)
    assert warm < cold / 2
    np.testing.assert_allclose([dual.value for dual in duals], duals[0].value)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("linear", 11),
        ("poly", 4.5**2),
        ("rbf", np.exp(-4)),
        ("laplacian", np.exp(-np.sqrt(8) / 2)),
        ("sigmoid", np.tanh(4.5)),
    ],
)
def test_kernels_by_hand(name, value):
    K = svm.kernel_matrix([[1, 2]], [[3, 4]], name, gamma=0.5, degree=2, coef0=-1)
    assert K.item() == pytest.approx(value)
    (X, _), kernel = problem(0), Kernel(name, 0.5, 2, -1)
    np.testing.assert_allclose(kernel.diagonal(X), kernel(X, X).diagonal())


def test_kernel_matrix_names_a_mismatch():
    with pytest.raises(ValueError, match="2 features, but B has 3"):
        svm.kernel_matrix([[1, 2]], [[1, 2, 3]])
