"""Find-S and candidate elimination: the edges of the version space, without listing it."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from melonlab.concepts.examples import read_examples
from melonlab.concepts.hypotheses import (
    ANY,
    NOTHING,
    Domains,
    Hypothesis,
    Sample,
    at_least_as_general,
    covers,
    most_general,
)


class Boundaries(NamedTuple):
    """The most specific and the most general survivors. Both are empty when none survives."""

    S: list[Hypothesis]
    G: list[Hypothesis]


def generalise(hypothesis: Hypothesis, sample: Sample) -> Hypothesis:
    """The most specific hypothesis that accepts the sample and all that this one accepts."""
    if NOTHING in hypothesis:
        return tuple(sample)
    return tuple(a if a == b else ANY for a, b in zip(hypothesis, sample, strict=True))


def specialise(
    hypothesis: Hypothesis, sample: Sample, domains: Sequence[Sequence[Hashable]]
) -> list[Hypothesis]:
    """The most general hypotheses that reject the sample and accept no more than this one."""
    if not covers(hypothesis, sample):
        return [hypothesis]
    narrower = [
        (*hypothesis[:i], value, *hypothesis[i + 1 :])
        for i, values in enumerate(domains)
        for value in values
        if hypothesis[i] == ANY and value != sample[i]
    ]
    return narrower or [(NOTHING,) * len(hypothesis)]


def find_s(X: Any, y: Any) -> Hypothesis:
    """The most specific hypothesis that accepts every positive example."""
    samples, labels, domains = read_examples(X, y)
    hypothesis: Hypothesis = (NOTHING,) * len(domains)
    for sample, positive in zip(samples, labels):
        if positive:
            hypothesis = generalise(hypothesis, sample)
    return hypothesis


def candidate_elimination(
    X: Any,
    y: Any,
    domains: Domains | None = None,
) -> Iterator[Boundaries]:
    """The boundaries S and G: at the start, and after each example."""
    samples, labels, values = read_examples(X, y, domains)
    S: list[Hypothesis] = [(NOTHING,) * len(values)]
    G: list[Hypothesis] = [(ANY,) * len(values)]
    yield Boundaries(S, G)
    for sample, positive in zip(samples, labels):
        if positive:
            S = [generalise(s, sample) for s in S]
        else:
            G = most_general(h for g in G for h in specialise(g, sample, values))
        # A boundary member survives only while it has a partner on the other side.
        S = [s for s in S if any(at_least_as_general(g, s) for g in G)]
        G = [g for g in G if any(at_least_as_general(g, s) for s in S)]
        yield Boundaries(S, G)
