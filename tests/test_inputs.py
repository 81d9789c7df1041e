"""The quick ways of reading labels and tables agree with NumPy's and scikit-learn's slow ones."""

from collections import deque

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn import tree

from melonlab import trees
from melonlab.arrays import classes_and_labels, renumber

CODES = np.random.default_rng(0).choice([0, 3, 4, 127], size=300)
TABLE = pd.DataFrame({"a": [1, 2, 3, 4], "b": [0.5, 0.1, 0.7, 0.2]})
TREES = [trees.CARTClassifier, trees.C45Classifier]


@pytest.mark.parametrize("limit", [128, 10**12])
def test_renumbering_by_ticks_and_by_sorting(limit):
    keys = CODES.reshape(3, -1)
    distinct, places = renumber(keys, limit)
    assert distinct.tolist() == [0, 3, 4, 127]
    assert_array_equal(distinct[places], keys)


@pytest.mark.parametrize(
    "labels",
    [
        *(CODES.astype(kind) for kind in (np.int8, np.uint64, bool, float, str, object)),
        CODES - 4,
        CODES * 10**16,
        np.where(CODES > 0, np.iinfo(np.intp).max, 0),
        np.array(["2020-01-02", "2019-05-05", "2020-01-02"], dtype="datetime64[ns]"),
        ["好", "坏", "好"],
        pd.Series(["b", "a", "b"], dtype="category"),
    ],
)
def test_labels_of_every_kind(labels):
    found, expected = classes_and_labels(labels, "y"), np.unique(labels, return_inverse=True)
    for ours, theirs in zip(found, expected, strict=True):
        assert_array_equal(ours, theirs, strict=True)


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA])
@pytest.mark.parametrize("kind", [list, deque, pd.Series])
def test_a_missing_label_is_refused(kind, gap):
    with pytest.raises(ValueError, match="missing value"):
        classes_and_labels(kind(["a", gap, "b"]), "y")


def test_lists_as_labels_are_refused():
    with pytest.raises(ValueError, match="one label for each sample"):
        classes_and_labels(pd.Series([[1], [2]]), "y")


@pytest.mark.parametrize("estimator", TREES)
@pytest.mark.parametrize("X", [TABLE, TABLE.to_numpy(), pd.DataFrame(TABLE.to_numpy())])
def test_a_second_fit_notes_the_columns_as_scikit_learn_does(estimator, X):
    ours, theirs = (
        kind().fit(TABLE.assign(c=1), [0, 1, 0, 1]).fit(X, [0, 1, 0, 1])
        for kind in (estimator, tree.DecisionTreeClassifier)
    )
    assert ours.n_features_in_ == 2
    assert_array_equal(*(getattr(model, "feature_names_in_", []) for model in (ours, theirs)))


@pytest.mark.parametrize("estimator", TREES)
def test_other_columns_are_never_taken_in_silence(estimator):
    model = estimator().fit(TABLE, [0, 1, 0, 1])
    for other in TABLE[["b", "a"]], TABLE[["a"]], TABLE.rename(columns={"b": "c"}):
        with pytest.raises(ValueError, match="feature names should match"):
            model.predict(other)
    with pytest.warns(UserWarning, match="does not have valid feature names"):
        model.predict(TABLE.to_numpy())
