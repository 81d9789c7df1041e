"""Do what chapter 6 tells the reader to do, and see what it says that they will see."""

from itertools import pairwise

import numpy as np
import pytest

from melonlab import figures
from melonlab.figures.svm import losses, margins, separator, smo
from melonlab.figures.svm.samples import two_clouds
from melonlab.svm.kernels import KERNELS
from tests.helpers import read

SUPPORT = [0, 10, 11]


def line(figure):
    dual = margins.fit(figure.state)
    return np.append(dual.beta @ figure.state.X, dual.intercept)


def test_the_reader_can_match_the_best_street_and_rescaling_does_not_widen_it():
    figure = figures.svm_separator(best=True)
    assert read(figure, "Your street is #") < read(figure, "widest street is #") == 1.304
    _, _, w, b = separator.petals()
    for handle, height in [("handle 1", 2), ("handle 2", 0)]:
        figure.touch(handle, (-(b + w[1] * height) / w[0], height))
    figure.set("scale", 10)
    assert (read(figure, "Your street is #"), read(figure, r"f\(x\) is #")) == (1.304, 6.52)
    figure.touch("handle 1", (5, 2))
    assert "no street" in figure.scene().caption
    figure.touch("handle 2", (5, 2))
    assert "coincide" in figure.scene().caption


def test_only_the_three_support_vectors_count():
    figure = figures.svm_margins()
    first = line(figure)
    assert margins.fit(figure.state).support.tolist() == SUPPORT
    figure.touch("point 3", (0, 0))
    for row in reversed(range(20)):
        if row not in SUPPORT:
            figure.remove(f"point {row + 1}")
    assert "3 support vectors, out of 3" in figure.scene().caption
    np.testing.assert_allclose(line(figure), first, atol=1e-5)


@pytest.mark.parametrize("row", SUPPORT)
def test_deleting_a_support_vector_widens_the_street(row):
    figure = figures.svm_margins()
    before = read(figure, "# wide")
    figure.remove(f"point {row + 1}")
    assert read(figure, "# wide") > before


def test_a_point_in_the_street_becomes_a_support_vector():
    figure = figures.svm_margins()
    figure.touch("add a point", (5.5, 3.7))
    support = set(margins.fit(figure.state).support)
    assert 20 in support and not support >= set(SUPPORT)


def test_the_street_narrows_until_the_hulls_touch_and_a_finite_c_brings_it_back():
    figure, widths = figures.svm_margins(hulls=True), []
    touching = 5.6 + 1.6 * (5 - 4) / 2.6  # where the height 4 meets the orange hull
    for x in [*np.linspace(4.5, touching - 1e-3, 40), touching + 1e-3, 7, 8]:
        figure.touch("point 1", (x, 4))
        assert ("No hard margin" in figure.scene().caption) == (x > touching)
        if x < touching:
            widths.append(2 / np.linalg.norm(line(figure)[:2]))
    assert all(after < before for before, after in pairwise(widths))
    assert widths[-1] == pytest.approx(1e-3 * 2.6 / np.hypot(2.6, 1.6), rel=1e-3)
    figure.set("C", 1)
    assert read(figure, "# wide") > 1


def test_a_drag_starts_from_the_last_solution():
    figure = figures.svm_margins()
    solution = margins.fit(figure.state).beta
    figure.touch("point 3", (0, 0))
    np.testing.assert_array_equal(figure.state.beta, solution)


def test_an_emptied_figure_says_so_and_can_be_filled_again():
    figure = figures.svm_margins()
    for left in reversed(range(20)):
        figure.remove("point 1")
        assert ("both classes" in figure.scene().caption) == (left <= 10)
    figure.touch("add a point", (2, 2))
    figure.set("adds", "class −1")
    figure.touch("add a point", (5, 6))
    assert read(figure, "# wide") == 5
    for _ in range(margins.MOST):
        figure.touch("add a point", (6, 6))
    assert "full" in figure.scene().caption and len(figure.state.y) == margins.MOST


def test_the_arrows_line_up_at_the_minimum_and_oppose_when_the_constraint_is_idle():
    assert "line up" in (caption := figures.svm_lagrange(u1=1).scene().caption)
    assert "F = 5.00" in caption and "λ = 2.0" in caption
    assert "sliding left" in figures.svm_lagrange(u1=1.1).scene().caption
    assert "opposed" in (caption := figures.svm_lagrange(u1=-0.4, c=-2).scene().caption)
    assert "λ = 0" in caption


def test_a_larger_c_narrows_the_street_and_saves_slack_but_not_always_mistakes():
    figure, rows = figures.svm_soft_margin(), []
    for C in figure.controls[0].settings():
        figure.set("C", C)
        patterns = ["# wide", "slack is #", "# at the bound", "Misclassified: #"]
        rows.append([read(figure, pattern) for pattern in patterns])
    changes = np.diff(rows, axis=0)
    assert (changes[:, :3] <= 0).all() and (changes[:, :3].sum(axis=0) < 0).all()
    assert changes[:, 3].min() < 0 < changes[:, 3].max()


def test_which_boundaries_follow_the_star():
    def moves(fit, *places):
        first, second = (np.append(*fit(np.vstack([losses.CROWD, place]))) for place in places)
        return np.abs(first - second).max()

    fits = [
        losses.fewest_errors,
        lambda X: losses.least_hinge(X, 1),
        lambda X: losses.least_logistic(X, 1),
    ]
    counting, hinge, logistic = (moves(fit, losses.State.star, (0, 0)) for fit in fits)
    assert counting == 0 and min(hinge, logistic) > 0.5
    _, hinge, logistic = (moves(fit, (7, 5), (9, 6)) for fit in fits)
    assert hinge < 1e-6 and 1e-3 < logistic < 0.1


def test_deep_in_its_class_the_star_has_no_hinge_loss_but_some_logistic_loss():
    figure = figures.svm_losses()
    figure.touch("star", (9, 6))
    assert "hinge loss is 0, its logistic loss is under 0.001 but not 0" in figure.scene().caption


def test_the_multipliers_are_the_weights_of_the_shortest_bridge():
    state = figures.svm_margins().state
    dual = margins.fit(state)
    weights = 2 * dual.alpha / dual.alpha.sum()
    bridge = (weights * state.y) @ state.X
    np.testing.assert_allclose(dual.alpha, 2 * weights / (bridge @ bridge), atol=1e-5)
    assert dual.value == pytest.approx(2 / (bridge @ bridge))


def test_the_dual_climbs_and_the_primal_jumps_until_they_meet():
    figure = figures.svm_smo()
    moments = smo.history(*two_clouds(16, 1.2, figure.state.seed), figure.state.C)
    primal, dual = np.array([(moment.primal, moment.dual) for moment in moments]).T
    assert (np.diff(dual) > 0).all() and (np.diff(primal) > 0).any() and (primal >= dual).all()
    assert "edge of the box" in figure.scene(1).caption
    assert "converged" in figure.scene(-1).caption and read(figure, "gap #") < 0.002
    assert len({row for moment in moments for row in moment.step[:2]}) < 8


def test_each_height_suits_one_pattern():
    for data, suits in [("rings", "x₁² + x₂²"), ("XOR", "x₁ x₂")]:
        figure = figures.svm_lift(data)
        for height in figure.controls[-1].settings():
            figure.set("height", height)
            assert ("A flat plane separates" in figure.scene().caption) == (height == suits)


def accuracies(**settings):
    figure = figures.svm_kernels()
    for field, value in settings.items():
        figure.set(field, value)
    return read(figure, "#% on the training"), read(figure, "#% on 400")


def test_a_large_gamma_memorises_even_random_labels():
    training, test = accuracies(gamma=100)
    assert training == 100 and test < accuracies()[1] - 10
    training, test = accuracies(gamma=100, shuffled=True)
    assert training == 100 and 45 <= test <= 55
    assert accuracies(gamma=0.01)[1] < accuracies()[1] - 5


def test_which_kernels_suit_which_data():
    for data in ("rings", "XOR"):
        assert accuracies(data=data, kernel="linear")[1] < 70
        assert all(accuracies(data=data, kernel=k)[1] > 95 for k in ("poly", "rbf", "laplacian"))
    linear, *others = (accuracies(data="two clouds", kernel=k)[1] for k in KERNELS)
    assert linear >= max(others)
