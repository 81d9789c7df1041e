"""Exercises on single hypotheses and the space that they form."""

from itertools import product
from math import prod
from typing import Any

from numpy.random import Generator

from melonlab.concepts import (
    ANY,
    NOTHING,
    at_least_as_general,
    count_hypotheses,
    covers,
    hypothesis_space,
    is_consistent,
)
from melonlab.concepts.hypotheses import conjunctions
from melonlab.grading.comparing import any_order
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.concepts import inputs
from melonlab.grading.exercises.concepts.inputs import DOMAINS, EMPTY, LABELS, MELONS

COUNT_HYPOTHESES = Exercise(
    "count_hypotheses",
    "sizes",
    reference=count_hypotheses,
    cases=lambda rng: [
        ([3, 3, 3],),
        ([2],),
        *[(rng.integers(2, 7, d).tolist(),) for d in (2, 4, 6)],
    ],
    hints=(
        "How many different things can a hypothesis say about one feature with n values?",
        "It can demand one of the n values or write *, and it chooses for each feature separately.",
        "Multiply the numbers n + 1 together, then add one hypothesis that is not among those.",
    ),
    mistakes=(
        Mistake(
            lambda sizes: count_hypotheses(sizes) - 1,
            "One short: the empty concept is a hypothesis too (section 1.3).",
        ),
        Mistake(lambda sizes: prod(sizes) + 1, "Each feature has one more choice: the wildcard *."),
        Mistake(prod, "That counts the melons. A hypothesis may also write * for a feature."),
        Mistake(
            lambda sizes: prod(n + 2 for n in sizes),
            "Every hypothesis with a ∅ in it accepts nothing, so together they count as one.",
        ),
    ),
    forbids=(count_hypotheses,),
)


def _covers_cases(rng: Generator) -> list[Case]:
    melon = ("green", "curly", "dull")
    fixed = [("*", "curly", "*"), ("*", "curly", "muffled"), ("dark", "*", "*"), melon, EMPTY]
    drawn = [inputs.melon(rng) for _ in range(2)]
    return [
        *[(hypothesis, melon) for hypothesis in fixed],
        (("yes", "*"), ("no", "yes")),
        (("*", "curly"), ("dark", "curly")),
        (("*", "curly"), ("dark", "slightly curly")),
        (("green", "*", "*", "hard"), (*melon, "soft")),
        *[(inputs.loosened(rng, m), m) for m in drawn],
        *[(inputs.loosened(rng, m), inputs.melon(rng)) for m in drawn],
    ]


COVERS = Exercise(
    "covers",
    "hypothesis, melon",
    reference=covers,
    cases=_covers_cases,
    hints=(
        "Compare the hypothesis with the melon, one feature at a time.",
        'A feature passes if the hypothesis has "*" there, or has the melon\'s own value.',
        "Use all(...) over zip(hypothesis, melon). No melon has the value ∅, so the empty concept "
        "needs no code of its own.",
    ),
    mistakes=(
        Mistake(
            lambda h, m: h == m,
            "* is being read as a value that the melon must have. "
            "It means any value (section 1.3).",
        ),
        Mistake(
            lambda h, m: any(a in (ANY, b) for a, b in zip(h, m)),
            "One passing feature is enough for your function. A conjunction needs all of them.",
        ),
        Mistake(
            lambda h, m: h[0] in (ANY, m[0]),
            "Only the first feature is looked at. Is there a `return True` inside the loop?",
        ),
        Mistake(
            lambda h, m: all(a == ANY or a in m for a in h),
            "A value counts only in its own place: compare feature by feature.",
        ),
        Mistake(
            lambda h, m: all(h[i] in (ANY, m[i]) for i in range(3)),
            "There are not always three features.",
        ),
        Mistake(
            lambda h, m: all(a == ANY or a in b for a, b in zip(h, m)),
            "On text, `in` finds 'curly' inside 'slightly curly'. Compare with ==.",
        ),
    ),
    forbids=(covers,),
)


def _count_accepted(hypothesis: Any, domains: Any) -> int:
    return sum(covers(hypothesis, melon) for melon in product(*domains))


def _count_accepted_cases(rng: Generator) -> list[Case]:
    drawn = [inputs.domains(rng) for _ in range(3)]
    return [
        *[(h, DOMAINS) for h in [("*", "curly", "*"), MELONS[0], EMPTY]],
        (("*",) * 4, inputs.FEATURES),
        ((NOTHING,) * 2, DOMAINS[:2]),
        *[(inputs.loosened(rng, inputs.melon(rng, values)), values) for values in drawn],
    ]


COUNT_ACCEPTED = Exercise(
    "count_accepted",
    "hypothesis, domains",
    reference=_count_accepted,
    cases=_count_accepted_cases,
    hints=(
        'Work out ("*", "curly", "*") by hand, then print `allowed` for each feature.',
        'No colour is called "*". How many colours does the code allow, and how many should it?',
        'Keep a value if it is the wanted one, or if `wanted` is "*".',
    ),
    mistakes=(
        Mistake(
            lambda h, domains: prod(values.count(a) for a, values in zip(h, domains)),
            planted=True,
        ),
        Mistake(
            lambda h, domains: prod(len(v) if a == ANY else 1 for a, v in zip(h, domains)),
            "The wildcard is mended, but now the empty concept accepts a melon.",
        ),
        Mistake(
            lambda h, domains: int(NOTHING not in h),
            "* is counted as one value. It stands for every value of its feature (section 1.3).",
        ),
    ),
    forbids=(),
)


def _consistency_cases(rng: Generator) -> list[Case]:
    fixed = [("*", "curly", "*"), ("*", "*", "*"), MELONS[0], ("dark", "*", "*"), EMPTY]
    tables = [inputs.labelled(rng, DOMAINS, 4) for _ in range(4)]
    return [
        *[(hypothesis, MELONS, LABELS) for hypothesis in fixed],
        (EMPTY, MELONS[2:], LABELS[2:]),
        *[(inputs.loosened(rng, melons[-1]), melons, labels) for melons, labels in tables],
    ]


IS_CONSISTENT = Exercise(
    "is_consistent",
    "hypothesis, melons, labels",
    reference=is_consistent,
    cases=_consistency_cases,
    hints=(
        "A hypothesis can be wrong in two ways. What are they?",
        "It may reject a ripe melon, or accept an unripe one. Either way, covers(...) differs from "
        "the label.",
        "Ask whether covers(hypothesis, melon) == label for all the pairs in zip(melons, labels).",
    ),
    mistakes=(
        Mistake(
            lambda h, melons, labels: all(covers(h, m) for m, y in zip(melons, labels) if y),
            "Only the ripe melons are checked. It must also reject the unripe ones (section 1.4).",
        ),
        Mistake(
            lambda h, melons, labels: (
                not any(covers(h, m) for m, y in zip(melons, labels) if not y)
            ),
            "Only the unripe melons are checked. It must also accept the ripe ones (section 1.4).",
        ),
        Mistake(
            lambda h, melons, labels: covers(h, melons[0]) == labels[0],
            "Only the first melon is checked. Is there a `return True` inside the loop?",
        ),
    ),
    forbids=(is_consistent,),
)

ALL_HYPOTHESES = Exercise(
    "all_hypotheses",
    "domains",
    reference=hypothesis_space,
    cases=lambda rng: [
        ([["green", "dark"]],),
        (DOMAINS,),
        *[(inputs.domains(rng),) for _ in range(3)],
    ],
    hints=(
        "First make the list of choices for each feature.",
        "itertools.product(*lists) gives every way to take one item from each of the lists.",
        'Take the product of ["*"] + values over the features, make it a list, and append '
        '("∅",) * len(domains).',
    ),
    mistakes=(
        Mistake(
            lambda domains: hypothesis_space(domains)[:-1],
            "The empty concept is missing (section 1.3).",
        ),
        Mistake(
            lambda domains: [h for h in hypothesis_space(domains) if ANY not in h],
            "The wildcard * is missing from each feature's choices.",
        ),
        Mistake(
            lambda domains: list(product(*[[ANY, NOTHING, *values] for values in domains])),
            "Hypotheses with some ∅ in them all mean the same. "
            "List just the one with ∅ everywhere.",
        ),
        Mistake(
            lambda domains: [*hypothesis_space(domains)[:-1], EMPTY],
            "The empty concept needs one ∅ for each feature, and there are not always three.",
        ),
        Mistake(
            lambda domains: [*hypothesis_space(domains)[:-1], NOTHING * len(domains)],
            "A tuple of one item needs a comma: ('∅',) and not ('∅').",
        ),
    ),
    forbids=(hypothesis_space, conjunctions),
    same=any_order,
)


def _generality_cases(rng: Generator) -> list[Case]:
    curly, both = ("*", "curly", "*"), ("*", "curly", "muffled")
    drawn = [inputs.melon(rng) for _ in range(4)]
    return [
        (curly, both),
        (both, curly),
        (curly, curly),
        (("dark", "*", "*"), both),
        (both, EMPTY),
        (EMPTY, both),
        (EMPTY, EMPTY),
        (("green", "*"), (NOTHING,) * 2),
        (("yes", "*"), ("no", "yes")),
        (("*", "curly"), ("*", "slightly curly")),
        ((*curly, "hard"), (*both, "soft")),
        *[(inputs.loosened(rng, melon), inputs.loosened(rng, melon)) for melon in drawn],
    ]


AT_LEAST_AS_GENERAL = Exercise(
    "at_least_as_general",
    "g, h",
    reference=at_least_as_general,
    cases=_generality_cases,
    hints=(
        "You need not list any melons. Compare g with h feature by feature.",
        "Wherever g demands a value, h must demand the same. "
        "And think about an h that accepts nothing.",
        'Return True if "∅" is in h. '
        'Otherwise each entry of g must be "*" or equal to the entry of h.',
    ),
    mistakes=(
        Mistake(
            covers,
            "The empty concept accepts nothing, so every hypothesis is at least as general as it.",
        ),
        Mistake(lambda g, h: at_least_as_general(h, g), "g and h have swapped roles."),
        Mistake(
            lambda g, h: NOTHING in h or (NOTHING not in g and g.count(ANY) >= h.count(ANY)),
            "More wildcards is not enough: (dark, *, *) rejects green melons that "
            "(*, curly, muffled) accepts.",
        ),
        Mistake(
            lambda g, h: g != h and at_least_as_general(g, h),
            "A hypothesis is at least as general as itself.",
        ),
        Mistake(
            lambda g, h: NOTHING not in g and at_least_as_general(g, h),
            "The empty concept is at least as general as itself. Test h for ∅ before you test g.",
        ),
        Mistake(
            lambda g, h: h == EMPTY or covers(g, h),
            "The empty concept has one ∅ for each feature, and there are not always three.",
        ),
        Mistake(
            lambda g, h: NOTHING in h or all(a == ANY or a in h for a in g),
            "A value counts only in its own place: compare feature by feature.",
        ),
    ),
    forbids=(at_least_as_general,),
)
