"""Do what chapter 2 tells the reader to do, and see what it says that they will see."""

import re

import numpy as np
import pytest
from numpy.polynomial import Polynomial

from melonlab import figures
from melonlab.figures.evaluation import wave
from melonlab.figures.evaluation.prevalence import PERCENTS, measures
from melonlab.figures.evaluation.sealed_set import BEFORE, BEST, INSIDE


def after(figure, words, **settings):
    """The number that follows these words in the caption, once the controls are set."""
    for field, value in settings.items():
        figure.set(field, value)
    return float(re.search(rf"{words} (\d+(?:\.\d+)?)", figure.scene().caption)[1])


def test_the_fits_are_least_squares_polynomials():
    x, y = wave.training_sets(2, 15, 0.3, seed=0)
    fits, errors = wave.fit_all(x, y)
    for degree in wave.DEGREES:
        model = Polynomial.fit(x[1], y[1], degree)
        assert fits[degree, 1] == pytest.approx(model(wave.GRID), abs=1e-6)
        assert errors[degree, 1] == pytest.approx(np.mean((model(x[1]) - y[1]) ** 2))


def test_training_error_votes_for_the_worst_degree_until_data_are_plentiful():
    figure = figures.complexity()
    training, test = (
        [after(figure, f"{kind} error", degree=d) for d in range(13)]
        for kind in ("training", "test")
    )
    assert training == sorted(training, reverse=True)
    assert (np.argmin(test), np.argmax(test)) == (3, 12)
    assert training[3] < 0.09 < min(test)
    assert after(figure, "test error", size=200) - after(figure, "training error") < 0.02


def test_scores_scatter_least_when_neither_side_is_tiny():
    figure = figures.resplit()
    assert "from 0.60 to 0.87" in figure.scene().caption
    figure.press("Split again")
    assert "51 splits" in figure.scene().caption
    start, half, most = (after(figure, "deviation", held_out=n) for n in (30, 75, 144))
    assert half < start < most


def test_plain_folds_fail_on_a_sorted_table():
    figure = figures.folds_by_class()
    assert after(figure, "accuracy") == 0
    assert all(after(figure, "accuracy", method=m) > 0.94 for m in ("shuffled", "stratified"))
    assert after(figure, "accuracy", method="plain", k=5) == 0.93


def test_the_unseen_share_does_not_shrink():
    figure = figures.bootstrap_draws()
    assert after(figure, ", or", m=1000) == pytest.approx(36.8, abs=2)
    assert after(figure, "it is") == 36.8


def test_choosing_inflates_a_score_and_the_sealed_set_shows_it():
    figure = figures.sealed_set(unsealed=True)
    for method, claimed in [(BEST, 0.70), (BEFORE, 0.88), (INSIDE, 0.56)]:
        assert after(figure, "scores", method=method) == claimed
        assert after(figure, "score is") == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize(("method", "candidates"), [(BEST, 1), (INSIDE, 200)])
def test_without_a_leak_the_score_is_chance_on_average(method, candidates):
    figure, scores = figures.sealed_set(method, candidates), []
    for _ in range(60):
        figure.press("New coins")
        scores.append(after(figure, "scores"))
    assert np.mean(scores) == pytest.approx(0.5, abs=0.03)


def test_accuracy_rises_as_the_illness_gets_rarer_and_loses_to_the_baseline():
    accuracy, precision, _, micro, _ = np.array([measures(p, 0.8, 0.05)[1] for p in PERCENTS]).T
    assert (np.diff(accuracy) < 0).all() and (np.diff(precision) > 0).all()
    assert micro == pytest.approx(accuracy)
    assert [p for p, a in zip(PERCENTS, accuracy) if a < 1 - p / 100] == PERCENTS[:6]
    assert re.search("finds 80 .* 4,995 false", figures.prevalence(0.1).scene().caption)


def test_the_costs_decide_the_threshold():
    figure = figures.moving_threshold()
    cost = after(figure, ", cost")
    assert after(figure, "precision") == 0.71
    figure.touch("threshold", (0.1, 0))
    assert after(figure, "precision") == 0.40
    assert after(figure, ", cost") < cost / 2
    for miss in (10, 1, 0.1):
        assert after(figure, "least at", miss_cost=miss) == pytest.approx(1 / (1 + miss), abs=0.025)
    assert after(figure, "greatest at") > after(figure, "greatest at", beta=4)
    figure.touch("threshold", (1, 0))
    assert "no alarms" in figure.scene().caption


def test_only_disagreements_count():
    figure = figures.two_models()
    assert "A 0.840, B 0.760" in figure.scene().caption
    assert after(figure, "p =") == after(figure, "p =", both_right=970) == 0.115
    assert after(figure, "p =", b=8, c=0) < 0.01
    assert after(figure, "p =", b=28, c=12) < 0.02
    assert after(figure, "p =", b=0, c=0) == 1


def test_flexibility_trades_bias_for_variance_and_data_cure_only_variance():
    figure = figures.fifty_fits()

    def parts(**settings):
        return [after(figure, name, **settings) for name in ("bias²", "variance", "noise")]

    line, cubic, wild = (parts(degree=degree) for degree in (1, 3, 12))
    assert line[0] > 10 * line[1] and wild[1] > 10 * wild[0]
    assert wild[0] <= cubic[0] and sum(wild) > sum(cubic)
    assert sum(wild) == pytest.approx(after(figure, "error of"), abs=0.002)
    assert parts(size=200)[1] < wild[1] / 10
    assert parts(degree=1)[::2] == pytest.approx(line[::2], abs=0.002)
