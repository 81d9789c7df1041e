"""Conjunctive hypotheses, and their order from general to specific.

A hypothesis is a tuple with one entry for each feature: the value that it demands, or ANY.
The empty concept has NOTHING in every place.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import product
from math import prod

from melonlab.arrays import is_missing, require_same_length

ANY = "*"
NOTHING = "∅"
MAX_HYPOTHESES = 2_000_000

Sample = tuple[Hashable, ...]
Hypothesis = tuple[Hashable, ...]
Domains = Mapping[str, Sequence[Hashable]] | Sequence[Sequence[Hashable]]


def covers(hypothesis: Hypothesis, sample: Sample) -> bool:
    """Does the hypothesis accept the sample?

    >>> covers(("*", "curly", "*"), ("green", "curly", "dull"))
    True
    """
    if len(hypothesis) != len(sample):
        require_same_length(hypothesis=hypothesis, sample=sample)
    return all(wanted in (ANY, value) for wanted, value in zip(hypothesis, sample))


def at_least_as_general(g: Hypothesis, h: Hypothesis) -> bool:
    """Does g accept every sample that h accepts?"""
    return covers(g, h) or NOTHING in h


def most_general(hypotheses: Iterable[Hypothesis]) -> list[Hypothesis]:
    """Those that no other one is more general than, each once."""
    distinct = list(dict.fromkeys(hypotheses))
    return [h for h in distinct if not any(g != h and at_least_as_general(g, h) for g in distinct)]


def count_hypotheses(sizes: Iterable[int]) -> int:
    """The size of the hypothesis space, given how many values each feature has."""
    return prod(int(size) + 1 for size in sizes) + 1


def hypothesis_space(domains: Domains) -> list[Hypothesis]:
    """Every conjunction, from general to specific, and last the empty concept.

    `domains` holds the values of each feature, as a list of lists or a dict of lists.

    >>> hypothesis_space({"colour": ["green", "dark"]})
    [('*',), ('green',), ('dark',), ('∅',)]
    """
    return conjunctions(read_domains(domains))


def conjunctions(values: Sequence[Sequence[Hashable]]) -> list[Hypothesis]:
    size = count_hypotheses(map(len, values))
    if size > MAX_HYPOTHESES:
        raise ValueError(
            f"That is {size:,} hypotheses, and the limit for listing them is {MAX_HYPOTHESES:,}. "
            "Use fewer features, or find_s or candidate_elimination, which list none."
        )
    found = product(*[(ANY, *choices) for choices in values])
    return [*sorted(found, key=lambda h: -h.count(ANY)), (NOTHING,) * len(values)]


def read_domains(domains: Domains) -> list[list[Hashable]]:
    """The distinct values of each feature, checked."""
    named = dict(domains.items() if isinstance(domains, Mapping) else enumerate(domains))
    if not named:
        raise ValueError("There are no features: the domains are empty.")
    for name, values in named.items():
        if isinstance(values, str) or not isinstance(values, Iterable) or len(values) == 0:
            raise ValueError(f"Feature {name!r} needs a non-empty list of values, not {values!r}.")
        if any(map(is_missing, values)):
            raise ValueError(f"Feature {name!r} has a missing value (NaN or None).")
        if any(value in (ANY, NOTHING) for value in values):
            raise ValueError(f"Feature {name!r} has {ANY!r} or {NOTHING!r} among its values.")
    return [list(dict.fromkeys(values)) for values in named.values()]
