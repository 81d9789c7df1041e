import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from melonlab import trees
from tests.helpers import assert_is_a_good_estimator, peak_megabytes

ALL = [trees.ID3Classifier, trees.C45Classifier, trees.CARTClassifier, trees.CARTRegressor]


@pytest.mark.parametrize("estimator", ALL)
def test_scikit_learns_checks(estimator):
    assert_is_a_good_estimator(estimator())


def problem(seed):
    rng = np.random.default_rng(seed)
    X = (rng.normal(size=(300, 4)) * [1, 3, 50, 1000]).round(1).astype(np.float32).astype(float)
    return X, np.sin(X[:, 0]) + X[:, 1] / 3 + rng.normal(size=300)


@pytest.mark.parametrize("seed", range(10))
def test_regression_and_its_pruning_match_scikit_learn(seed):
    X, y = problem(seed)
    options = {"min_samples_leaf": 1 + seed % 4, "ccp_alpha": 0.005 * (seed % 3)}
    models = trees.CARTRegressor(**options), DecisionTreeRegressor(**options)
    assert_allclose(*(model.fit(X, y).predict(X) for model in models))
    ours, theirs = (model.cost_complexity_pruning_path(X, y) for model in models)
    assert_allclose(ours.ccp_alphas, theirs.ccp_alphas, atol=1e-9)
    assert_allclose(ours.impurities, theirs.impurities, atol=1e-9)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("seed", range(5))
def test_every_split_is_as_good_as_scikit_learns(criterion, seed):
    X, y = problem(seed)
    y = np.digitize(y, [-1, 0.5])
    tree = trees.CARTClassifier(criterion=criterion).fit(X, y).tree_
    rows = {0: np.arange(len(X))}
    for node in np.flatnonzero(~tree.is_leaf):
        here, children = rows[node], list(tree.children(node))
        left = X[here, tree.column[node]] <= tree.threshold[node]
        rows.update(zip(children, (here[left], here[~left])))
        stump = DecisionTreeClassifier(criterion=criterion, max_depth=1).fit(X[here], y[here]).tree_
        ours = tree.impurity[children] @ tree.weight[children]
        assert ours == pytest.approx(stump.impurity[1:] @ stump.n_node_samples[1:], abs=1e-9)
    assert (tree.impurity[tree.is_leaf] == 0).all()


@pytest.mark.parametrize("digits", [0, 4])
def test_a_large_tree_matches_scikit_learn(digits):
    """Its columns are scored in bands, and its lower levels are sorted if the values are many."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(12_000, 5)).round(digits).astype(np.float32).astype(float)
    y = np.sin(X).sum(axis=1) + rng.normal(size=len(X))
    models = (
        kind(max_depth=8, min_samples_leaf=20)
        for kind in (trees.CARTRegressor, DecisionTreeRegressor)
    )
    assert_allclose(*(model.fit(X, y).predict(X) for model in models))


def test_a_very_deep_tree_needs_no_recursion():
    X, y = np.arange(1200.0)[:, None], np.arange(1200) % 2
    model = pickle.loads(pickle.dumps(trees.CARTClassifier().fit(X, y)))
    assert (model.get_depth(), model.score(X, y)) == (1199, 1)
    assert len(trees.as_rules(model).splitlines()) == 2 * 1199


def test_memory_stays_in_proportion():
    X = np.random.default_rng(0).normal(size=(50_000, 10))
    model = trees.CARTClassifier(max_depth=6)
    assert peak_megabytes(lambda: model.fit(X, X[:, 0] > X[:, 1] ** 2)) < 60


def test_the_origin_of_the_targets_costs_no_digits():
    X, y = problem(0)
    near, far = (trees.CARTRegressor(max_depth=4).fit(X, y + c).predict(X) - c for c in (0, 1e9))
    assert_allclose(near, far, atol=1e-5)


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_unseen_and_missing_categories_take_every_branch(dtype):
    X = pd.DataFrame({"a": list("ppppppqq")}, dtype=dtype).assign(
        b=pd.array([1, None] * 4, "Int64"), c=pd.array([True, None] * 4, "boolean")
    )
    model = trees.C45Classifier().fit(X, [0] * 6 + [1] * 2)
    new = X[:3].assign(a=["r", None, "q"])
    assert_allclose(model.predict_proba(new)[:, 1], [0.25, 0.25, 1])


@pytest.mark.parametrize("estimator", ALL)
@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[1], [2, 3]], [0, 1], "ragged"),
        ([[1], [2]], [0], "lengths"),
        (np.empty((0, 2)), [], "0 sample"),
        ([[1], [np.inf]], [0, 1], "inf"),
        ([[1], [2]], [0, np.nan], "NaN"),
    ],
)
def test_bad_input_names_its_cause(estimator, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        estimator().fit(X, y)


@pytest.mark.parametrize(("estimator", "cell"), [(ALL[0], None), (ALL[2], "b")])
def test_what_only_c45_takes_points_to_it(estimator, cell):
    with pytest.raises(ValueError, match="C45Classifier"):
        estimator().fit(pd.DataFrame({"a": ["a", cell]}), [0, 1])
