"""What the worked solutions promise beyond the cases that mark them."""

import numpy as np

from melonlab.course import CHAPTERS
from melonlab.grading.checking import try_answer
from melonlab.grading.exercises.svm.kernels import KERNEL_FEATURES
from tests.grading.test_exercises import answers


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
