"""The estimators as scikit-learn objects."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from melonlab import datasets
from melonlab.regression import LinearRegression, LogisticRegression, Ridge
from tests.helpers import assert_is_a_good_estimator

MODELS = [LinearRegression(), Ridge(), LogisticRegression(), LogisticRegression(solver="gradient")]
each = pytest.mark.parametrize("model", MODELS, ids=repr)
X, Y = datasets.cloud("moons")


@each
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_check_estimator(model):
    assert_is_a_good_estimator(model)


@each
@pytest.mark.parametrize(
    ("table", "y", "cause"),
    [
        ([[1], [np.nan]], [0, 1], "NaN"),
        ([[1], [2]], [0, np.nan], "NaN"),
        (np.empty((0, 2)), [], "0 sample"),
        ([[1], [2, 3]], [0, 1], "ragged"),
        (X, Y[1:], "lengths do not match"),
    ],
)
def test_bad_tables_and_targets_are_named(model, table, y, cause):
    with pytest.raises(ValueError, match=cause):
        clone(model).fit(table, y)


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (LinearRegression, "fit_intercept", "no"),
        (Ridge, "alpha", -1),
        (Ridge, "alpha", np.inf),
        (LogisticRegression, "C", 0),
        (LogisticRegression, "solver", "lbfgs"),
        (LogisticRegression, "max_iter", 0),
        (LogisticRegression, "tol", np.nan),
    ],
)
def test_a_bad_setting_is_named(kind, name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        kind(**{name: value}).fit(X, Y)


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="only one class"):
        LogisticRegression().fit(X, 0 * Y)


def test_a_grid_search_over_a_pipeline_rejects_a_crushing_penalty():
    pipeline = make_pipeline(StandardScaler(), LogisticRegression())
    grid = {"logisticregression__C": [1e-6, 1]}
    search = GridSearchCV(pipeline, grid, scoring="neg_log_loss").fit(X, Y)
    assert search.best_params_ == {"logisticregression__C": 1}
