import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier

from melonlab import evaluation as ev
from tests.helpers import peak_megabytes

NAMES = [np.arange(5), np.array([1, -1, 7, 3, 0]), np.array(["ripe", "green", "烂", "b", "a"])]


def test_the_known_precisions():
    precisions = ev.precision_score([1, 0, 1, 1, 0], [1, 0, 1, 0, 0], average=None)
    assert_allclose(precisions, [2 / 3, 1])


def test_the_known_macro_f1s():
    y, p = (np.repeat(labels, [54, 3, 19, 4]) for labels in ([0, 0, 1, 1], [0, 1, 0, 1]))
    assert ev.confusion_matrix(y, p).tolist() == [[54, 3], [19, 4]]
    assert [ev.accuracy_score(y, p), ev.accuracy_score(y, 0 * p)] == [0.725, 0.7125]
    found = ev.recall_score(y, p), ev.f1_of_macro_means(y, p), ev.f1_score(y, p, average="macro")
    assert_allclose(found, [0.174, 0.604, 0.549], atol=5e-4)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(30))
def test_label_measures_equal_scikit_learns(seed):
    """Small samples, so that classes are often never predicted or never present."""
    rng, names, k = np.random.default_rng(seed), NAMES[seed % 3], 2 + seed % 4
    m = rng.integers(1, 25)
    y, p = names[rng.integers(k, size=m)], names[rng.integers(k - seed // 15, size=m)]
    y = pd.Series(y) if seed % 2 else y.tolist()
    options = [{"average": average} for average in ("macro", "micro", "weighted", None)]
    options += [{"pos_label": label} for label in names[:2].tolist() if k == 2]
    betas = [("fbeta_score", {"beta": beta}) for beta in (0, 0.5, 3, np.inf)]
    for name, extra in [("precision_score", {}), ("recall_score", {}), ("f1_score", {}), *betas]:
        for option in options:
            assert_allclose(*(getattr(lib, name)(y, p, **option, **extra) for lib in (ev, metrics)))
    assert ev.accuracy_score(y, p) == metrics.accuracy_score(y, p)
    for labels in (None, names.tolist()):
        assert_array_equal(*(lib.confusion_matrix(y, p, labels=labels) for lib in (ev, metrics)))


@pytest.mark.parametrize("seed", range(30))
def test_curves_equal_scikit_learns_with_tied_scores(seed):
    rng = np.random.default_rng(seed)
    truth = np.append([0, 1], rng.random(rng.integers(60)) < 0.3)
    scores = rng.normal(truth).round(seed % 4 - 1)
    y, positive = NAMES[seed % 3][truth], NAMES[seed % 3].tolist()[seed % 2]
    theirs = metrics.roc_curve(y, scores, pos_label=positive, drop_intermediate=False)
    assert_allclose(ev.roc_curve(y, scores, pos_label=positive), theirs)
    curves = (lib.precision_recall_curve(y, scores, pos_label=positive) for lib in (ev, metrics))
    assert_allclose(*map(np.concatenate, curves))
    assert_allclose(*(lib.roc_auc_score(y, scores) for lib in (ev, metrics)))
    assert_allclose(
        *(lib.average_precision_score(y, scores, pos_label=positive) for lib in (ev, metrics))
    )
    assert_allclose(*(lib.mean_squared_error(truth, scores) for lib in (ev, metrics)))


def test_averages_over_runs_treat_each_run_as_scikit_learn_treats_a_column():
    y, p = np.random.default_rng(0).integers(2, size=(2, 20, 4))
    found = ev.average_over_runs([ev.confusion_matrix(*run) for run in zip(y.T, p.T)])
    macro, micro = (
        metrics.precision_recall_fscore_support(y, p, average=a)[:3] for a in ("macro", "micro")
    )
    assert_allclose(found, [*macro, 2 / (1 / macro[0] + 1 / macro[1]), *micro])


def test_nearest_neighbour_equals_scikit_learns_in_little_memory():
    rng = np.random.default_rng(0)
    (known, asked), y = rng.normal(size=(2, 4000, 3)), rng.choice(NAMES[2], 4000)
    assert_array_equal(
        ev.nearest_neighbour(known, y, asked), KNeighborsClassifier(1).fit(known, y).predict(asked)
    )
    assert peak_megabytes(lambda: ev.nearest_neighbour(known, y, asked)) < 20


def test_many_classes_need_no_square_table():
    y = np.arange(20_000)
    assert peak_megabytes(lambda: ev.f1_score(y, y[::-1], average="macro")) < 20


def test_the_parts_add_up_to_the_measured_error():
    rng = np.random.default_rng(0)
    fits, targets = rng.normal(1, 2, (300, 40)), rng.normal(4, 0.5, (200, 40))
    *parts, error = ev.bias_variance(fits, targets)
    assert_allclose([sum(parts), error], np.mean((fits[:, None] - targets) ** 2))
    assert_allclose(parts, [9, 4, 0.25], rtol=0.05)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ev.f1_score([], []), "empty"),
        (lambda: ev.f1_score([1, 0], [1]), "do not match"),
        (lambda: ev.f1_score([1, np.nan], [1, 0]), "missing"),
        (lambda: ev.f1_score([[1], [0, 1]], [1, 0]), "ragged"),
        (lambda: ev.f1_score([1, 0], [0.9, 0.2]), "scores, not labels"),
        (lambda: ev.f1_score([1, 0], ["1", "0"]), "different kinds"),
        (lambda: ev.f1_score(["a", "b"], ["a", "a"]), "pos_label"),
        (lambda: ev.f1_score(["a"], ["a"]), "pos_label"),
        (lambda: ev.f1_score([0, 1, 2], [0, 1, 2]), "set average"),
        (lambda: ev.f1_score([0, 1], [0, 1], average="mean"), "must be one of"),
        (lambda: ev.fbeta_score([0, 1], [0, 1], beta=-1), "beta"),
        (lambda: ev.confusion_matrix([0], [1], labels=["a"]), "None of"),
        (lambda: ev.roc_auc_score([1, 1], [0.2, 0.3]), "one class"),
        (lambda: ev.roc_auc_score([0, 1, 2], [1, 2, 3]), "3 classes"),
        (lambda: ev.roc_curve([0, 1], [0.2, np.nan]), "NaN"),
        (lambda: ev.mean_squared_error([1, 2], [1]), "do not match"),
        (lambda: ev.average_over_runs([[1, 2], [3, 4]]), "2 × 2"),
        (lambda: ev.average_over_runs([[[1, 2], [3]]]), "ragged"),
        (lambda: ev.average_over_runs([[[1, 2], [3, -4]]]), "negative"),
        (lambda: ev.bias_variance([[1, 2]], [[1]]), "do not match"),
        (lambda: ev.nearest_neighbour([[1, 2]], [0], [[1]]), "features"),
    ],
)
def test_bad_input_is_told_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
