import numpy as np
import pytest
import sklearn.svm
from scipy.spatial.distance import cdist
from sklearn.datasets import make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from melonlab import datasets
from melonlab.svm import SVC, NotSeparableError
from melonlab.svm.kernels import KERNELS
from tests.helpers import assert_is_a_good_estimator, peak_megabytes

IRIS = datasets.load("iris")


def samples(seed, classes=2, rows=90, apart=1.0):
    return make_classification(
        rows, 5, n_informative=4, n_redundant=0, n_classes=classes, class_sep=apart,
        n_clusters_per_class=1, flip_y=0, random_state=seed,
    )  # fmt: skip


def assert_agree(X, y, **parameters):
    ours, theirs = (kind(tol=1e-9, **parameters).fit(X, y) for kind in (SVC, sklearn.svm.SVC))
    fresh = np.vstack([X, X[::-1] / 2 + X / 2])
    np.testing.assert_allclose(
        ours.decision_function(fresh), theirs.decision_function(fresh), rtol=0, atol=1e-3
    )
    return ours, theirs


@pytest.mark.parametrize("kernel", KERNELS)
def test_it_is_a_good_estimator(kernel):
    assert_is_a_good_estimator(SVC(kernel=kernel))


def test_the_petals_have_two_support_vectors():
    two = IRIS[:100]
    model = SVC(kernel="linear", C=np.inf).fit(two[["petal_length", "petal_width"]], two["species"])
    assert model.n_support_.tolist() == [1, 1]
    assert 2 / np.linalg.norm(model.coef_) == pytest.approx(1.304, abs=5e-4)


def test_iris_in_five_folds_and_in_a_grid_search():
    X, y = IRIS.drop(columns="species"), IRIS["species"]
    assert cross_val_score(SVC(kernel="linear"), X, y).mean() == pytest.approx(0.98)
    search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), {"svc__gamma": [1e3, 0.1]})
    assert search.fit(X, y).best_params_ == {"svc__gamma": 0.1}


@pytest.mark.parametrize("classes", [2, 3, 5])
@pytest.mark.parametrize(
    "parameters",
    [
        {"kernel": "linear"},
        {"kernel": "poly", "coef0": 1},
        {"kernel": "rbf", "gamma": "auto", "decision_function_shape": "ovo"},
        {"kernel": "sigmoid", "gamma": 0.01, "coef0": -0.5},
    ],
    ids=lambda parameters: parameters["kernel"],
)
def test_the_fitted_attributes_are_scikit_learns(classes, parameters):
    X, y = samples(classes, classes)
    ours, theirs = assert_agree(X, np.array(list("edcba"))[y], **parameters)
    for name in ["classes_", "support_", "n_support_", "support_vectors_", "shape_fit_"]:
        np.testing.assert_array_equal(getattr(ours, name), getattr(theirs, name))
    for name in ["dual_coef_", "intercept_", *["coef_"] * hasattr(theirs, "coef_")]:
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-3)
    assert hasattr(ours, "coef_") == hasattr(theirs, "coef_")
    np.testing.assert_array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_hard_inputs_agree_with_scikit_learn(kernel, seed):
    X, y = samples(seed)
    assert_agree(np.vstack([X, X[:30]]), np.r_[y, y[:20], 1 - y[20:30]], kernel=kernel)
    ours, _ = assert_agree(X, y, kernel=kernel, C=1e-5)
    assert (np.abs(ours.dual_coef_) == 1e-5).all(), "no free support vector"
    assert_agree(X[:71], y[:71], kernel=kernel, C=1e-5)
    assert_agree(*samples(seed, apart=3), kernel=kernel, C=1e10)
    assert_agree(np.ones((7, 2)), [0, 0, 1, 1, 1, 1, 1], kernel=kernel)


def test_the_laplacian_kernel_is_euclidean():
    X, y = samples(0)
    K = np.exp(-0.4 * cdist(X, X))
    theirs = sklearn.svm.SVC(kernel="precomputed", tol=1e-9).fit(K, y).decision_function(K)
    ours = SVC(kernel="laplacian", gamma=0.4, tol=1e-9).fit(X, y).decision_function(X)
    np.testing.assert_allclose(ours, theirs, atol=1e-4)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_neither_a_far_origin_nor_a_tiny_cache_changes_the_result(kernel):
    X, y = samples(0, rows=300)
    model = SVC(kernel=kernel, gamma=0.2, tol=1e-8)
    expected = model.fit(X, y).decision_function(X)
    model.set_params(cache_size=1e-6).fit(X + 1e7, y)
    np.testing.assert_allclose(model.decision_function(X + 1e7), expected, atol=1e-4)


def test_memory_is_bounded_by_the_cache():
    X, y = samples(0, rows=20_000, apart=0.5)
    model = SVC(cache_size=20)
    assert peak_megabytes(lambda: model.fit(X, y).predict(X)) < 40
    assert len(model.support_) * 20_000 * 8 / 1e6 > 40, "an unbounded cache would not pass"


@pytest.mark.parametrize("max_iter", [0, 3])
def test_stopping_early_warns_and_still_predicts(max_iter):
    X, y = samples(0)
    with pytest.warns(ConvergenceWarning, match=f"after {max_iter} steps"):
        model = SVC(max_iter=max_iter).fit(X, y)
    assert (model.fit_status_, model.predict(X).shape) == (1, y.shape)


def test_an_impossible_hard_margin_is_refused():
    with pytest.raises(NotSeparableError, match="finite C"):
        SVC(C=np.inf).fit([[0], [0], [1]], [0, 1, 1])


@pytest.mark.parametrize(
    ("parameters", "X", "y", "cause"),
    [
        ({}, [[0], [np.nan]], [0, 1], "NaN"),
        ({}, np.empty((0, 2)), [], "0 sample"),
        ({}, [[0], [1, 2]], [0, 1], "ragged"),
        ({}, [[0], [1]], [0, 1, 1], "lengths"),
        ({}, [[0], [1]], [1, 1], "one class"),
        ({"C": 0}, [[0], [1]], [0, 1], "C must"),
        ({"kernel": "gauss"}, [[0], [1]], [0, 1], "kernel must"),
        ({"gamma": "big"}, [[0], [1]], [0, 1], "gamma"),
        ({"gamma": np.inf}, [[0], [1]], [0, 1], "gamma"),
        ({"degree": 1.5}, [[0], [1]], [0, 1], "degree"),
        ({"coef0": np.nan}, [[0], [1]], [0, 1], "coef0"),
        ({"kernel": "sigmoid", "C": np.inf}, [[0], [1]], [0, 1], "finite C"),
        ({"kernel": "poly", "gamma": 1}, [[0], [1e100]], [0, 1], "too large"),
    ],
)
def test_bad_input_names_its_cause(parameters, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        SVC(**parameters).fit(X, y)
