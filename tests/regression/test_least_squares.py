"""Least squares and ridge: known results, hard inputs, and scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

from melonlab import datasets
from melonlab.regression import LinearRegression, Ridge, with_ones
from tests.helpers import peak_megabytes


def test_the_four_points():
    X, y = [[1], [3], [5], [6]], [6, 5, 7, 12]
    model = LinearRegression().fit(X, y)
    assert (model.intercept_, model.coef_[0]) == pytest.approx((210 / 59, 62 / 59), rel=1e-14)
    assert ((model.predict(X) - y) ** 2).sum() == pytest.approx(12.71, abs=0.005)


@pytest.mark.parametrize("degree", range(5, 10))
def test_what_the_chapter_says_of_scikit_learns_cut_off(degree):
    X = np.arange(21.0)[:, None] ** np.arange(1, degree + 1)
    y, spread = 1 + X.sum(axis=1), X.std(axis=0)

    def is_right(scale=1, **settings):
        weights = linear_model.LinearRegression(**settings).fit(X / scale, y).coef_ / scale
        return np.abs(weights - 1).max() < 0.01

    assert not is_right()
    assert is_right(spread) == (degree < 9)
    assert is_right(tol=1e-16)


def test_housing():
    boston, california = datasets.load("boston_housing"), datasets.load("california_housing")
    rooms = LinearRegression().fit(boston[["RM"]], boston["MEDV"])
    assert (rooms.intercept_, *rooms.coef_) == pytest.approx((-34.670621, 9.102109), abs=1e-6)
    for table, score in [
        (boston[["RM", "MEDV"]], 0.483525),
        (boston, 0.740643),
        (california, 0.606233),
    ]:
        X, y = table.iloc[:, :-1], table.iloc[:, -1]
        assert LinearRegression().fit(X, y).score(X, y) == pytest.approx(score, abs=1e-6)


@pytest.mark.parametrize("degree", [3, 5, 7, 9])
def test_a_polynomial_gets_as_many_digits_as_a_qr_solve(degree):
    X = np.arange(21.0)[:, None] ** np.arange(1, degree + 1)
    y = 1 + X.sum(axis=1)
    model = LinearRegression().fit(X, y)
    R = np.linalg.qr(with_ones(X), mode="r")
    # A stable method's error is about that of moving y by a rounding error.
    bound = np.finfo(float).eps * np.linalg.norm(y) * np.linalg.norm(np.linalg.inv(R), axis=1)
    assert model.rank_ == degree
    assert (np.abs(np.append(model.intercept_, model.coef_) - 1) < 10 * bound).all()


@pytest.mark.parametrize("seed", range(10))
def test_units_and_origins_do_not_matter(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(50, 6)), rng.normal(size=50)
    units = 10.0 ** rng.integers(-100, 100, 6)
    model = LinearRegression().fit((X + 1e5) * units, y)
    assert_allclose(model.coef_ * units, LinearRegression().fit(X, y).coef_, atol=1e-9)


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("intercept", [True, False])
def test_collinear_and_wide_tables_get_the_shortest_weights(seed, intercept):
    rng = np.random.default_rng(seed)
    m, d, rank = rng.integers(2, 30, 3)
    X = rng.normal(size=(m, rank)) @ rng.normal(size=(rank, d)) * 10 ** rng.uniform(-1, 1, d)
    y = rng.normal(size=m)
    expected = np.linalg.pinv(X - intercept * X.mean(axis=0), 1e-11) @ (y - intercept * y.mean())
    model = LinearRegression(fit_intercept=intercept).fit(X, y)
    assert model.rank_ == min(m - intercept, d, rank)
    assert_allclose(model.coef_, expected, atol=1e-8 * np.abs(expected).max())


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("rows", [30, 5000])
def test_copies_and_constants_among_wildly_different_units(rows, seed):
    a, b, c = np.random.default_rng(seed).normal(size=(3, rows))
    X = np.column_stack([1e9 * a, 1e9 * a, 1e-9 * b, 2e-9 * b, c, c + 273.15, 0 * a + 0.1, 0 * a])
    model = LinearRegression().fit(X, 2 * a + 5 * b + c)
    assert model.rank_ == 3
    assert_allclose(model.coef_, [1e-9, 1e-9, 1e9, 2e9, 0.5, 0.5, 0, 0], rtol=1e-9)


@pytest.mark.parametrize("rows", [2049, 10_000])
def test_a_tall_table_is_solved_in_bands(rows):
    rng = np.random.default_rng(0)
    X, y = rng.normal(5, 1, (rows, 4)), rng.normal(size=rows)
    model = LinearRegression().fit(X, y)
    expected = np.linalg.lstsq(with_ones(X), y)[0]
    assert_allclose(np.append(model.intercept_, model.coef_), expected, atol=1e-12)


def test_one_row_gives_a_constant():
    assert LinearRegression().fit([[1, 2]], [7]).predict([[5, 5]]).tolist() == [7]


@pytest.mark.parametrize("shape", [(60, 5), (8, 8), (6, 40)])
@pytest.mark.parametrize("alpha", [1e-4, 1, 1e6])
@pytest.mark.parametrize("intercept", [True, False])
def test_ridge_agrees_with_scikit_learn(shape, alpha, intercept):
    rng = np.random.default_rng(0)
    X = rng.normal(3, 1, shape) * 10 ** rng.uniform(-2, 2, shape[1])
    X[:, 1] = X[:, 0]
    y = rng.normal(10, 1, len(X))
    ours = Ridge(alpha, fit_intercept=intercept).fit(X, y)
    theirs = linear_model.Ridge(alpha, fit_intercept=intercept, solver="svd").fit(X, y)
    assert_allclose(ours.coef_, theirs.coef_, rtol=1e-6, atol=1e-10)
    assert ours.intercept_ == pytest.approx(theirs.intercept_)


@pytest.mark.parametrize("model", [LinearRegression(), Ridge()], ids=repr)
@pytest.mark.parametrize("shape", [(50_000, 10), (50, 10_000)])
def test_memory_stays_near_the_size_of_the_table(model, shape):
    X = np.random.default_rng(0).normal(size=shape)
    assert peak_megabytes(lambda: model.fit(X, X[:, 0])) < 10 * X.nbytes / 1e6
