"""`check` and `hint`, as a learner meets them."""

import subprocess
import sys
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from melonlab import check, clustering, hint
from melonlab.grading import probe
from melonlab.grading.comparing import any_order, close, same_grouping


@pytest.fixture
def said(capsys):
    def checked(name, answer):
        answer.__name__ = name
        check(answer)
        return capsys.readouterr().out

    return checked


def test_feedback_shows_the_input_both_values_and_the_likely_cause(said):
    assert said("count_hypotheses", lambda sizes: np.prod(np.add(sizes, 1))) == (
        "✗ count_hypotheses: 0 of 5 cases\n"
        "  sizes = [3, 3, 3]\n"
        "  expected 65\n"
        "       got 64\n"
        "  One short: the empty concept is a hypothesis too (section 1.3).\n"
    )


def test_a_mistake_with_a_second_slip_gets_a_guess(said):
    text = said(
        "minkowski", lambda u, v, p: max(u - v) if p == np.inf else sum((u - v) ** p) ** (1 / p)
    )
    assert "A guess at the cause: The differences need absolute values" in text


def test_hypotheses_are_shown_as_tuples(said):
    assert "[('*',), ('green',)" in said("all_hypotheses", lambda domains: [])


def test_printing_in_place_of_returning(said):
    text = said("accuracy", lambda truth, predicted: print(0.75))
    assert "returned None" in text
    assert "printed: 0.75" in text


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        (lambda truth, predicted: 1 / 0, "raised ZeroDivisionError"),
        (lambda truth: 0, "raised TypeError"),
        (lambda truth, predicted: sys.exit(), "raised SystemExit"),
        (lambda truth, predicted: iter(int, 1), "more than 200,000 items"),
    ],
)
def test_an_error_is_reported_without_a_traceback(said, answer, says):
    assert says in said("accuracy", answer)


def test_an_endless_loop_is_stopped(said, monkeypatch):
    def answer(truth, predicted):
        while True:
            with suppress(Exception):
                print("again")

    monkeypatch.setattr(probe, "CPU_SECONDS", 0.2)
    assert "still running" in said("accuracy", answer)


def test_an_unfinished_helper_is_named(said):
    namespace = {"__name__": "learner"}
    exec("def covers(): raise NotImplementedError\ndef uses(*_): return covers()", namespace)
    assert "needs covers, which is not started" in said("is_consistent", namespace["uses"])


def test_either_side_of_a_tie_and_any_container_will_do(said):
    def last_nearest(X, centres):
        distances = clustering.euclidean_distance(X, centres)
        return pd.Series(len(centres) - 1 - distances[:, ::-1].argmin(axis=1))

    def last_medoid(X):
        return len(X) - 1 - clustering.euclidean_distance(X).sum(axis=1)[::-1].argmin()

    assert said("nearest_centre", last_nearest).startswith("✓")
    assert said("medoid", last_medoid).startswith("✓")


def test_an_answer_may_change_its_input(said):
    def in_place(X):
        X -= X.mean(axis=0)
        X /= np.maximum(X.std(axis=0), 1e-12)
        return X

    assert said("standardise", in_place).startswith("✓")


def test_a_ready_made_answer_is_refused_even_when_the_refusal_is_caught(said):
    from sklearn.cluster import KMeans

    def answer(X, centres):
        try:
            return KMeans(len(centres), init=centres).fit(X).cluster_centers_
        except BaseException:
            return centres

    assert "It calls sklearn.cluster" in said("kmeans", answer)


def test_comparisons():
    assert same_grouping([2, 2, 0], [0, 0, 1]) and same_grouping(["a", "a", "b"], [0, 0, 1])
    assert not same_grouping([0, 0, 0], [0, 0, 1]) and not same_grouping([0, 1, 2], [0, 0, 1])
    assert any_order([[2], [1]], [[1], [2]]) and not any_order([1, 1, 2], [1, 2, 2])
    assert close(0.1 + 0.2, 0.3) and not close(0.33, 1 / 3) and not close(10**7 + 1, 10**7)


def test_hints_come_one_at_a_time(capsys):
    def canopies(): ...

    for shown in (1, 2, 3, 3):
        hint(canopies)
        assert capsys.readouterr().out.count("Hint ") == shown


def test_a_misuse_is_explained():
    def cover(): ...

    with pytest.raises(TypeError, match="without calling it"):
        check(0.75)
    with pytest.raises(ValueError, match="Did you mean covers"):
        check(cover)


def test_a_numpy_exercise_loads_no_heavy_library():
    code = (
        "import sys; from melonlab import check\n"
        "def covers(h, m): return True\n"
        "check(covers); print({'sklearn', 'pandas', 'matplotlib', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-X", "utf8", "-c", code]).endswith(b"set()\n")
