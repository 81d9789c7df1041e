import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import model_selection
from sklearn.datasets import load_iris
from sklearn.svm import SVC

from melonlab import evaluation as ev

X, Y = load_iris(return_X_y=True)
RANDOM = [
    lambda seed: ev.KFold(4, shuffle=True, random_state=seed),
    lambda seed: ev.StratifiedKFold(4, shuffle=True, random_state=seed),
    lambda seed: ev.RepeatedKFold(3, n_repeats=2, random_state=seed),
    lambda seed: ev.RepeatedStratifiedKFold(3, n_repeats=2, random_state=seed),
    lambda seed: ev.ShuffleSplit(3, test_size=0.3, random_state=seed),
    lambda seed: ev.StratifiedShuffleSplit(3, test_size=40, random_state=seed),
    lambda seed: ev.Bootstrap(3, random_state=seed),
]


def listed(splitter, X=X, y=Y):
    return [(train.tolist(), test.tolist()) for train, test in splitter.split(X, y)]


def uneven_labels(seed):
    rng = np.random.default_rng(seed)
    return rng.permutation(
        np.repeat(["b", "c", "a", "d"], [rng.integers(8, 40), *rng.integers(1, 20, 3)])
    )


def test_the_known_results_on_iris():
    svc = SVC(kernel="linear", C=1)
    scores = model_selection.cross_val_score(svc, X, Y, cv=ev.StratifiedKFold(5))
    assert scores.mean() == pytest.approx(0.98)
    assert model_selection.cross_val_score(svc, X, Y, cv=ev.KFold(3)).tolist() == [0, 0, 0]


@pytest.mark.parametrize(("m", "share"), [(10, 0.3487), (100, 0.3660), (1000, 0.3677)])
def test_the_share_that_a_bootstrap_leaves_out(m, share):
    splits = list(ev.Bootstrap(400_000 // m, random_state=0).split(np.arange(m)))
    assert np.mean([len(test) / m for _, test in splits]) == pytest.approx(share, abs=0.0015)
    assert all(len(a) == m and set(b) == set(range(m)) - set(a) for a, b in splits[:20])


def test_a_bootstrap_always_has_something_to_test():
    assert {len(test) for _, test in ev.Bootstrap(50, random_state=0).split([1, 2])} == {1}


@pytest.mark.filterwarnings("ignore:The least populated class")
@pytest.mark.parametrize("seed", range(20))
def test_unshuffled_splits_are_scikit_learns(seed):
    y, k = uneven_labels(seed), 2 + seed % 7
    for name, arguments in [("KFold", [k]), ("StratifiedKFold", [k]), ("LeaveOneOut", [])]:
        ours, theirs = (getattr(module, name)(*arguments) for module in (ev, model_selection))
        assert listed(ours, y, y) == listed(theirs, y, y)
        assert ours.get_n_splits(y) == theirs.get_n_splits(y)


@pytest.mark.parametrize("seed", range(20))
def test_stratified_splits_keep_each_share_to_within_a_row(seed):
    y = uneven_labels(seed)
    for splitter, share in [
        (ev.RepeatedStratifiedKFold(4, n_repeats=2, random_state=seed), 1 / 4),
        (ev.StratifiedShuffleSplit(test_size=7, random_state=seed), 7 / len(y)),
    ]:
        for train, test in splitter.split(y, y):
            assert sorted([*train, *test]) == list(range(len(y)))
            assert abs(len(test) - share * len(y)) < 1
            assert all(abs(sum(y[test] == c) - share * sum(y == c)) < 1 for c in set(y))


@pytest.mark.parametrize(("m", "n_test"), [(2, 1), (30, 29), (2000, 7), (20_000, 7)])
def test_plain_hold_outs_are_sorted_and_of_the_size_asked_for(m, n_test):
    splits = list(ev.ShuffleSplit(13, test_size=n_test, random_state=0).split(np.arange(m)))
    assert [len(test) for _, test in splits] == [n_test] * 13
    for train, test in splits:
        assert np.array_equal(train, np.delete(np.arange(m), test))
        assert (np.diff(test) > 0).all()


@pytest.mark.parametrize("kind", [ev.ShuffleSplit, ev.StratifiedShuffleSplit])
def test_every_row_is_equally_likely_to_be_held_out(kind):
    y = np.repeat([0, 1, 2], [7, 3, 1])
    splits = kind(4000, test_size=3, random_state=0).split(y, y)
    times = np.bincount(np.concatenate([test for _, test in splits]))
    assert times / 4000 == pytest.approx(np.full(11, 3 / 11), abs=0.025)


def test_each_repeat_tests_every_row_once_in_new_folds():
    tests = [test for _, test in listed(ev.RepeatedKFold(3, n_repeats=2, random_state=0))]
    assert sorted(np.ravel(tests[:3])) == sorted(np.ravel(tests[3:])) == list(range(150))
    assert tests[0] not in tests[3:]


@pytest.mark.parametrize("make", RANDOM)
def test_only_none_is_unrepeatable(make):
    splitter = make(0)
    assert listed(splitter) == listed(splitter) == listed(make(0)) != listed(make(1))
    assert listed(make(None)) != listed(make(None))
    assert listed(splitter, sparse.csr_array(X)) == listed(splitter, pd.DataFrame(X), list(Y))


@pytest.mark.parametrize("make", RANDOM)
def test_it_serves_as_cv_in_a_nested_search(make):
    search = model_selection.GridSearchCV(SVC(), {"C": [1e-3, 1]}, cv=make(0))
    scores = model_selection.cross_val_score(search, X, Y, cv=make(1))
    assert len(scores) == make(1).get_n_splits()
    assert scores.mean() > 0.85


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ev.KFold(1), "at least 2"),
        (lambda: ev.KFold(random_state=0), "shuffle=True"),
        (lambda: ev.RepeatedKFold(n_repeats=0), "n_repeats"),
        (lambda: listed(ev.KFold(151)), "cannot fill"),
        (lambda: listed(ev.KFold(), [], []), "empty"),
        (lambda: listed(ev.Bootstrap(), [[1]], [1]), "at least 2"),
        (lambda: listed(ev.KFold(2), [[1], [1, 2]], None), "ragged"),
        (lambda: listed(ev.KFold(), X, Y[1:]), "do not match"),
        (lambda: listed(ev.StratifiedKFold(), X, None), "needs the labels"),
        (lambda: listed(ev.StratifiedKFold(), X, X[:, 0]), "fractions"),
        (lambda: listed(ev.StratifiedKFold(2), [1, 2], [1, np.nan]), "missing"),
        (lambda: listed(ev.ShuffleSplit(test_size=1.5)), "between 0 and 1"),
        (lambda: listed(ev.ShuffleSplit(test_size=150)), "empty"),
        (lambda: ev.KFold().split(X, Y, groups=Y), "GroupKFold"),
    ],
)
def test_bad_input_is_told_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
