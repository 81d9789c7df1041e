"""Exercises on finding the version space and using it."""

from functools import partial, reduce
from itertools import compress, product
from typing import Any

from numpy.random import Generator

from melonlab.concepts import (
    ANY,
    NOTHING,
    candidate_elimination,
    covers,
    find_s,
    generalise,
    hypothesis_space,
    specialise,
    version_space,
    vote,
)
from melonlab.grading.comparing import any_order
from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.concepts import inputs
from melonlab.grading.exercises.concepts.inputs import DOMAINS, EMPTY, LABELS, MELONS


def _version_space_cases(rng: Generator) -> list[Case]:
    drawn = [inputs.domains(rng) for _ in range(3)]
    return [
        (MELONS, LABELS, DOMAINS),
        (MELONS, [True, False, True, False], DOMAINS),
        (MELONS[2:], LABELS[2:], DOMAINS),
        ([("green", "curly")], [False], DOMAINS[:2]),
        *[(*inputs.labelled(rng, values, 3), values) for values in drawn],
    ]


FIND_VERSION_SPACE = Exercise(
    "find_version_space",
    "melons, labels, domains",
    reference=version_space,
    cases=_version_space_cases,
    hints=(
        "You have written both parts already.",
        "One function lists the candidates, and another tests a candidate.",
        "Keep each h of all_hypotheses(domains) for which is_consistent(h, melons, labels).",
    ),
    mistakes=(
        Mistake(
            lambda melons, labels, domains: [
                h
                for h in hypothesis_space(domains)
                if all(covers(h, melon) for melon, ripe in zip(melons, labels) if ripe)
            ],
            "Hypotheses that accept an unripe melon are surviving (section 1.4).",
        ),
        Mistake(
            lambda *case: [h for h in version_space(*case) if NOTHING not in h],
            "When no melon is ripe, the empty concept is consistent too.",
        ),
        Mistake(
            lambda *case: version_space(*case)[:1],
            "That is the first consistent hypothesis. The version space holds all of them.",
        ),
    ),
    forbids=(version_space, candidate_elimination),
    same=any_order,
)


def _from_first_ripe(melons: Any, labels: Any) -> Any:
    ripe = [melon for melon, label in zip(melons, labels) if label]
    return reduce(generalise, ripe, ripe[0])


def _loosen(melons: Any, labels: Any, rule: Any) -> Any:
    """Find-S with `rule(entry, value, melon)` for the new entry at each feature."""
    h = [NOTHING] * len(melons[0])
    for melon in compress(melons, labels):
        h = [b if a == NOTHING else rule(a, b, melon) for a, b in zip(h, melon)]
    return h


FIND_S = Exercise(
    "find_s",
    "melons, labels",
    reference=find_s,
    cases=lambda rng: [
        (MELONS, LABELS),
        (MELONS[::-1], LABELS[::-1]),
        (MELONS[2:], LABELS[2:]),
        ([MELONS[0], MELONS[1], ("dark", "curly", "dull")], [True] * 3),
        ([("green", "curly")], [False]),
        ([("yes", "no"), ("no", "yes")], [True, True]),
        ([("dark", "curly"), ("dark", "slightly curly")], [True, True]),
        *[inputs.labelled(rng, inputs.FEATURES, size) for size in (5, 9, 14)],
    ],
    hints=(
        "Start from the empty concept, and look only at the ripe melons.",
        "The first ripe melon becomes the hypothesis. Each later one loosens it where they differ.",
        'For each feature: replace "∅" by the melon\'s value, keep an equal value, and replace '
        'anything else by "*".',
    ),
    mistakes=(
        Mistake(
            lambda melons, labels: find_s(melons, [True] * len(melons)),
            "The unripe melons are loosening the hypothesis too. Find-S skips them (section 1.5).",
        ),
        Mistake(
            lambda melons, labels: find_s(melons, [True, *labels[1:]]),
            "The search starts from the first melon, even when that one is unripe.",
        ),
        Mistake(
            lambda melons, labels: (ANY,) * len(melons[0]) if any(labels) else EMPTY,
            "∅ differs from every value, so it is turning into *. "
            "It should take the melon's value.",
        ),
        Mistake(
            _from_first_ripe,
            "There may be no ripe melon to start from. Then the answer is the empty concept.",
        ),
        Mistake(
            lambda melons, labels: find_s(melons, labels) if any(labels) else EMPTY,
            "The empty concept needs one ∅ for each feature, and there are not always three.",
        ),
        Mistake(
            partial(_loosen, rule=lambda a, b, _: b if a in (ANY, b) else ANY),
            "A * is turning back into a value. Once a feature is free, it stays free.",
        ),
        Mistake(
            partial(_loosen, rule=lambda a, _, melon: a if a in melon else ANY),
            "A value counts only in its own place: compare feature by feature.",
        ),
    ),
    forbids=(find_s, generalise, version_space),
)


def _specialise_cases(rng: Generator) -> list[Case]:
    drawn = [
        (inputs.melon(rng, values), values) for values in [inputs.domains(rng) for _ in range(4)]
    ]
    return [
        (("*", "curly", "*"), MELONS[0], DOMAINS),
        (("*", "*", "*"), MELONS[2], DOMAINS),
        (("*", "*"), ("yes", "no"), [["yes", "no"], ["yes", "no"]]),
        (("dark", "*"), ("dark", "slightly curly"), DOMAINS[:2]),
        *[((ANY, *inputs.loosened(rng, melon[1:])), melon, values) for melon, values in drawn],
    ]


def _replacements(hypothesis: Any, domains: Any, places: Any) -> list[Any]:
    return [(*hypothesis[:i], value, *hypothesis[i + 1 :]) for i in places for value in domains[i]]


SPECIALISE = Exercise(
    "specialise",
    "hypothesis, melon, domains",
    reference=specialise,
    cases=_specialise_cases,
    hints=(
        "The smallest step down the lattice replaces one * by a value.",
        "Of those steps, keep the ones that shut the melon out: "
        "the new value must not be the melon's.",
        'For each place i that holds "*", and each value of domains[i] but melon[i], build '
        "hypothesis[:i] + (value,) + hypothesis[i + 1:].",
    ),
    mistakes=(
        Mistake(
            lambda h, m, domains: _replacements(
                h, domains, [i for i, a in enumerate(h) if a == ANY]
            ),
            "Some of these still accept the melon. Leave out the melon's own value.",
        ),
        Mistake(
            lambda h, m, domains: [
                g for g in _replacements(h, domains, range(len(h))) if not covers(g, m)
            ],
            "Changing a value that is already fixed moves sideways, not down. Replace only a *.",
        ),
        Mistake(
            lambda h, m, domains: [
                g for g in _replacements(h, domains, [h.index(ANY)]) if not covers(g, m)
            ],
            "Only the first * is being replaced. Each * gives hypotheses of its own.",
        ),
        Mistake(
            lambda h, m, domains: [
                g
                for g in specialise(h, m, domains)
                if all(b not in m for a, b in zip(h, g) if a != b)
            ],
            "Two features may share a value. Leave out only the melon's value in the same place.",
        ),
    ),
    forbids=(specialise,),
    same=any_order,
)


def _imbalance(hypotheses: Any, melon: Any) -> int:
    yes, no = vote(hypotheses, melon)
    return abs(yes - no)


def _best_question(hypotheses: Any, melons: Any) -> Any:
    return min(melons, key=lambda melon: _imbalance(hypotheses, melon))


def _splits_as_evenly(got: Any, hypotheses: Any, melons: Any) -> bool:
    best = _imbalance(hypotheses, _best_question(hypotheses, melons))
    return any(got == list(melon) and _imbalance(hypotheses, melon) == best for melon in melons)


def _question_cases(rng: Generator) -> list[Case]:
    stall = [
        ("light", "straight", "crisp"),
        ("green", "curly", "muffled"),
        ("dark", "curly", "muffled"),
    ]
    cases: list[Case] = [(version_space([MELONS[0], MELONS[3]], [True, False]), stall)]
    everything = list(product(*inputs.FEATURES))
    for size in (1, 2, 2, 3):
        melons = [everything[i] for i in rng.permutation(len(everything))[:12]]
        cases.append((version_space(*inputs.labelled(rng, inputs.FEATURES, size)), melons))
    return cases


BEST_QUESTION = Exercise(
    "best_question",
    "hypotheses, melons",
    reference=_best_question,
    cases=_question_cases,
    hints=(
        "Suppose that `yes` of the hypotheses accept a melon. How many survive if it is ripe? "
        "If not?",
        "In the worse case max(yes, len(hypotheses) - yes) survive. You want that to be small.",
        "Write that worse case as a function of the melon, and use min(melons, key=...).",
    ),
    mistakes=(
        Mistake(
            lambda hypotheses, melons: max(melons, key=lambda m: vote(hypotheses, m).yes),
            "That is the melon most likely to be ripe. "
            "If they all agree on it, it teaches nothing.",
        ),
        Mistake(
            lambda hypotheses, melons: max(melons, key=lambda m: _imbalance(hypotheses, m)),
            "That is the most lopsided vote. Look for the most even one.",
        ),
        Mistake(
            lambda hypotheses, melons: melons.index(_best_question(hypotheses, melons)),
            "Return the melon itself, not its position in the list.",
        ),
    ),
    forbids=(),
    also_right=_splits_as_evenly,
)
