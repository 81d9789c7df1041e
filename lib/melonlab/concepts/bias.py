"""What a learner can say about an unseen sample, with a bias and without one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from melonlab.concepts.hypotheses import Hypothesis, Sample, covers

MAX_SAMPLES = 16

Learner = Callable[[dict[Sample, bool], Sample], bool]


class Votes(NamedTuple):
    yes: int
    no: int


def vote(hypotheses: Iterable[Hypothesis], sample: Sample) -> Votes:
    """How many of the hypotheses accept the sample, and how many reject it."""
    ballots = [covers(hypothesis, sample) for hypothesis in hypotheses]
    return Votes(ballots.count(True), ballots.count(False))


def boolean_vote(known: Mapping[Sample, bool], sample: Sample, n_samples: int) -> Votes:
    """The vote of all labellings of `n_samples` possible samples that agree with `known`."""
    if n_samples < len({*known, sample}):
        raise ValueError(f"n_samples is {n_samples}, but more samples than that were given.")
    labellings = 2 ** (n_samples - len(known))
    if sample not in known:
        return Votes(labellings // 2, labellings // 2)
    return Votes(labellings, 0) if known[sample] else Votes(0, labellings)


def unseen_accuracies(
    learner: Learner, seen: Sequence[Sample], unseen: Sequence[Sample]
) -> list[float]:
    """The learner's accuracy on the unseen samples, in each possible world.

    A world is one labelling of all the samples. `learner(known, sample)` gets the labels of the
    seen samples as a dict, and guesses the label of one more.
    """
    samples = [*seen, *unseen]
    if len(unseen) == 0:
        raise ValueError("unseen is empty, so there is nothing to score.")
    if len(set(samples)) < len(samples):
        raise ValueError("A sample appears twice among seen and unseen.")
    if len(samples) > MAX_SAMPLES:
        raise ValueError(
            f"{len(samples)} samples make too many worlds; the limit is {MAX_SAMPLES}."
        )
    accuracies = []
    for labels in product([False, True], repeat=len(samples)):
        world = dict(zip(samples, labels))
        known = {x: world[x] for x in seen}
        accuracies.append(sum(learner(known, x) == world[x] for x in unseen) / len(unseen))
    return accuracies
