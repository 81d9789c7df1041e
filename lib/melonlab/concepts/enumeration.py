"""The version space, by listing hypotheses and striking out those that the examples refute."""

from collections.abc import Iterable
from typing import Any

from melonlab.concepts.examples import read_examples
from melonlab.concepts.hypotheses import Domains, Hypothesis, Sample, conjunctions, covers


def is_consistent(
    hypothesis: Hypothesis, samples: Iterable[Sample], labels: Iterable[bool]
) -> bool:
    """Does it accept every positive example and reject every negative one?"""
    return all(covers(hypothesis, x) == label for x, label in zip(samples, labels, strict=True))


def version_space(X: Any, y: Any, domains: Domains | None = None) -> list[Hypothesis]:
    """The hypotheses consistent with the table X and the booleans y, from general to specific.

    `domains` names values that X does not show. It matters only when no example is positive.

    >>> version_space([("green", "curly"), ("dark", "curly"), ("dark", "straight")], [1, 1, 0])
    [('*', 'curly')]
    """
    samples, labels, values = read_examples(X, y, domains)
    positives = [x for x, label in zip(samples, labels) if label]
    if positives:
        # A value that some positive example lacks cannot be demanded, so don't even list it.
        values = [[column[0]] if len(set(column)) == 1 else [] for column in zip(*positives)]
    return [h for h in conjunctions(values) if is_consistent(h, samples, labels)]
