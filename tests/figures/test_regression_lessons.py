"""Do what chapter 3 tells the reader to do, and see what it says that they will see."""

import re

import numpy as np
import pytest

from melonlab import figures
from melonlab.figures.regression import curved_features, housing_columns
from melonlab.regression import least_squares


def numbers(figure, pattern, **settings):
    """Move the controls, and read the numbers that stand in the caption where # stands."""
    for field, value in settings.items():
        figure.set(field, value)
    caption = figure.scene().caption.replace("−", "-").replace(",", "")
    found = re.search(pattern.replace("#", r"(-?\d+(?:\.\d+)?)"), caption)
    return [float(number) for number in found.groups()]


def test_no_line_beats_least_squares_not_even_the_closest():
    figure = figures.residual_squares()
    for left, right in np.random.default_rng(0).normal((3.6, 12), 0.5, (30, 2)):
        figure.touch("left end", (0, left))
        figure.touch("right end", (8, right))
        assert numbers(figure, "add up to #")[0] >= 12.71
    figure.press("Solve")
    assert numbers(figure, "Slope # intercept #. The squares add up to #") == [1.05, 3.56, 12.71]
    assert numbers(figure, "has slope # .* to #", perpendicular=True) == [1.56, 16.54]


def test_an_outlier_at_the_edge_turns_the_line_and_hides():
    figure, pattern = figures.leverage(), "is # with the outlier and # .* lies # .* lies #"
    for height in (0, 13):
        figure.touch("outlier", (6, height))
        slope, clean, outlier, worst = numbers(figure, pattern)
        assert slope == clean and outlier > 4 * worst
    for corner in [(20, 0), (19, 0.7)]:
        figure.touch("outlier", corner)
        slope, clean, outlier, worst = numbers(figure, pattern)
        assert slope < 0 < clean and outlier <= worst


def test_a_penalty_helps_and_the_right_feature_helps_as_much():
    figure, pattern = figures.curved_features(), "error: # .* and # on fresh"
    seen, fresh = np.transpose([numbers(figure, pattern, alpha=a) for a in curved_features.ALPHAS])
    assert (np.diff(seen) >= 0).all()
    assert curved_features.ALPHAS[fresh.argmin()] == 0.1
    assert 3 * fresh.min() < fresh[0] < fresh[-1]
    assert numbers(figure, pattern, alpha=0, degree=1, base="ln x")[1] <= fresh.min()


def test_units_and_collinearity_move_the_weights_and_not_the_error():
    figure, pattern = figures.weights_and_units(), "averages # and runs from # to #.*melons: #"
    grams, kilograms = numbers(figure, pattern), numbers(figure, pattern, unit="kilograms")
    assert kilograms == pytest.approx([*(1000 * np.array(grams[:3])), grams[3]])
    _, low, high, error = numbers(figure, pattern, unit="standard deviations", correlation=0.999)
    assert low < 0 and high > 10 and error == grams[3]
    _, low, high, _ = numbers(figure, pattern, ridge=True)
    assert 1.5 < low < high < 2.5


def test_real_columns_help_both_halves_and_noise_only_one():
    figure, pattern = figures.housing_columns(), "R² # .* R² #"
    before = numbers(figure, pattern)
    figure.touch("LSTAT")
    figure.touch("PTRATIO")
    assert (np.subtract(numbers(figure, pattern), before) > 0.1).all()
    predicted = housing_columns.predictions(figure.state)
    residuals = housing_columns.districts()[1] - predicted
    assert least_squares(predicted[:, None] ** [1, 2], residuals).weights[1] > 0.01
    training, held_out = numbers(figure, pattern, noise=200)
    assert training > 0.9 and held_out < 0


def test_no_columns_is_the_baseline():
    figure = figures.housing_columns()
    figure.touch("RM")
    assert numbers(figure, "predicts the training mean. Training: R² #") == [0]


def test_equal_steps_in_log_odds_multiply_the_odds():
    figure, pattern, readings = figures.log_odds(), "log-odds # odds # and probability #", []
    for z in range(4):
        figure.touch("melon", (2 + z / 2, 2 + z / 2))
        readings.append(numbers(figure, pattern))
    _, odds, chances = np.transpose(readings)
    assert odds[1:] / odds[:-1] == pytest.approx(np.e, abs=0.001)
    assert np.diff(chances).round(2).tolist() == [0.23, 0.15, 0.07]
    assert numbers(figure, pattern, scale=2)[2] > chances[-1]
    figure.touch("melon", (1, 3))
    assert numbers(figure, pattern) == [0, 1, 0.5]


def test_gradient_descent_needs_scaling_and_newton_does_not():
    figure = figures.descent_paths()
    for rate in figure.controls[0].settings():
        assert numbers(figure, "is # away", rate=rate)[0] > 3
        assert ("overshot" in figure.scene().caption) == (rate >= 1)
    assert numbers(figure, "Step #.*arrived", rate=2, standardise=True) == [10]
    assert numbers(figure, "Step #.*overshot", rate=10) == [40]
    figure.set("method", "Newton's method")
    for standardise in (False, True):
        assert numbers(figure, "Step #.*arrived", standardise=standardise)[0] <= 6
        for corner in [(-7, -4), (-7, 4), (4, -4), (4, 4)]:
            figure.touch("start", corner)
            assert numbers(figure, "Step #.*arrived")[0] <= 12
        figure.touch("start", (2, 1.5))


def test_a_penguin_may_have_no_claim_or_two():
    figure = figures.one_against_rest()
    assert numbers(figure, "no model. The probabilities add up to #")[0] < 0.5
    figure.touch("penguin", (45, 21.8))
    assert numbers(figure, "2 models. The probabilities add up to #")[0] > 1.5
    bills = numbers(figure, "accuracy: #")[0]
    assert numbers(figure, "accuracy: #", pair="flipper length and bill depth")[0] < bills - 10
