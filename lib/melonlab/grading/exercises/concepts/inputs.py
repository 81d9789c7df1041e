"""Random melons, hypotheses and labelled tables for the cases of chapter 1."""

from itertools import product

from numpy.random import Generator

from melonlab.concepts import ANY, NOTHING, covers
from melonlab.concepts.hypotheses import Hypothesis, Sample

FEATURES = [
    ["green", "dark", "light"],
    ["curly", "slightly curly", "straight"],
    ["muffled", "dull", "crisp"],
    ["hard", "soft"],
]
DOMAINS = FEATURES[:3]
EMPTY = (NOTHING,) * 3
MELONS = [
    ("green", "curly", "muffled"),
    ("dark", "curly", "muffled"),
    ("green", "straight", "crisp"),
    ("dark", "slightly curly", "dull"),
]
LABELS = [True, True, False, False]


def domains(rng: Generator) -> list[list[str]]:
    return [values[: rng.integers(2, 4)] for values in FEATURES[: rng.integers(2, 5)]]


def melon(rng: Generator, values: list[list[str]] = FEATURES) -> Sample:
    return tuple(choices[rng.integers(len(choices))] for choices in values)


def loosened(rng: Generator, sample: Sample) -> Hypothesis:
    """A hypothesis that accepts the sample."""
    return tuple(ANY if rng.random() < 0.5 else value for value in sample)


def labelled(rng: Generator, values: list[list[str]], size: int) -> tuple[list[Sample], list[bool]]:
    """Different melons, labelled by a conjunction that accepts one of them."""
    everything: list[Sample] = list(product(*values))
    melons = [everything[i] for i in rng.permutation(len(everything))[:size]]
    truth = loosened(rng, melons[-1])
    return melons, [covers(truth, sample) for sample in melons]
