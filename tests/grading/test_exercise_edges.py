"""Edges of the exercises that no known mistake pins down."""

from dataclasses import replace

import numpy as np
import pytest

from melonlab.concepts import ANY, NOTHING
from melonlab.course import CHAPTERS
from melonlab.grading.checking import try_answer
from melonlab.grading.exercises.concepts.spaces import AT_LEAST_AS_GENERAL
from melonlab.grading.exercises.evaluation.testing import TUMOUR_VERDICT
from melonlab.grading.exercises.evaluation.thresholds import CHEAPEST_THRESHOLD
from melonlab.grading.exercises.regression.probabilities import MEASURED_GRADIENT
from melonlab.grading.exercises.svm.kernels import KERNEL_FEATURES
from tests.helpers import answers


def test_the_tumours_reach_every_verdict():
    verdicts = {TUMOUR_VERDICT.reference(*case)[3] for case in TUMOUR_VERDICT.draw_cases(0)}
    assert verdicts == {"raw", "standardised", "undecided"}


@pytest.mark.parametrize(("nudge", "status"), [(-1e-9, "right"), (1e-9, "wrong")])
def test_a_threshold_is_judged_by_its_alarms(nudge, status):
    def answer(*case):
        return CHEAPEST_THRESHOLD.reference(*case) + nudge

    assert try_answer(replace(CHEAPEST_THRESHOLD, forbids=()), answer).status == status


@pytest.mark.parametrize("seed", range(4))
def test_generality_needs_every_feature_and_whole_values(seed):
    def first_three(g, h):
        return NOTHING in h or all(a in (ANY, b) for a, b in zip(g[:3], h))

    def substrings(g, h):
        return NOTHING in h or all(a == ANY or a in b for a, b in zip(g, h))

    for answer in (first_three, substrings):
        assert try_answer(AT_LEAST_AS_GENERAL, answer, seed).status == "wrong"


def test_a_measured_zero_is_shown_as_zero():
    mark = try_answer(MEASURED_GRADIENT, lambda A, y, beta, h: np.ones(len(beta)))
    assert "expected [0.0, -0.25]" in mark.details


def test_a_constant_column_is_zeros_even_if_its_mean_is_rounded():
    standardise = answers("solutions", CHAPTERS[4])["standardise"]
    X = np.full((3, 1), 0.1)
    assert X.std() > 0
    assert not standardise(X).any()


def test_a_feature_map_is_judged_alike_in_any_order():
    assert try_answer(KERNEL_FEATURES, lambda X: KERNEL_FEATURES.reference(X)[:, ::-1]).score == 1
    for mistake in KERNEL_FEATURES.mistakes:
        mark = try_answer(KERNEL_FEATURES, lambda X, wrong=mistake.answer: wrong(X)[:, ::-1])
        assert mark.cause == mistake.message
