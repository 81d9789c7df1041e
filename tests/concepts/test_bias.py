from itertools import product

import numpy as np
import pytest

from melonlab import concepts

SAMPLES = list(product([0, 1], repeat=3))


def test_the_boolean_vote_is_what_listing_the_functions_gives():
    known = {SAMPLES[0]: True, SAMPLES[3]: False}
    functions = [dict(zip(SAMPLES, labels)) for labels in product([False, True], repeat=8)]
    fitting = [f for f in functions if known.items() <= f.items()]
    for sample in SAMPLES:
        yes = sum(f[sample] for f in fitting)
        assert concepts.boolean_vote(known, sample, 8) == (yes, len(fitting) - yes)


@pytest.mark.parametrize("seen", [0, 3, 7])
def test_no_free_lunch(seen):
    def learner(known, x):
        return (sum(known.values()) + sum(x)) % 3 == 0

    accuracies = concepts.unseen_accuracies(learner, SAMPLES[:seen], SAMPLES[seen:])
    assert (len(accuracies), min(accuracies), max(accuracies)) == (256, 0, 1)
    assert np.mean(accuracies) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("seen", "unseen", "cause"),
    [(SAMPLES, [], "empty"), (SAMPLES, SAMPLES[:1], "twice"), ([], list(range(30)), "limit")],
)
def test_bad_worlds_are_refused(seen, unseen, cause):
    with pytest.raises(ValueError, match=cause):
        concepts.unseen_accuracies(lambda known, x: True, seen, unseen)
