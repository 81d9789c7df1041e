"""Exercises that add up to ID3."""

from collections import Counter
from functools import partial
from math import log
from typing import Any

from numpy.random import Generator

from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.trees.inputs import (
    BY_GAIN,
    NAMES,
    READY_MADE,
    Merit,
    Row,
    Words,
    bits,
    branches,
    columns,
    gain,
    gain_ratio,
    gini_fall,
    left_over,
    rows_of,
    shares,
    table,
    winners,
)

ENTROPY = Exercise(
    "entropy",
    "labels",
    reference=bits,
    cases=lambda rng: [
        (list("yyyn"),),
        (list("yyy"),),
        (list("abcd"),),
        *[c[1:] for c in columns(rng)],
    ],
    hints=(
        "First find each class's share of the labels.",
        "Counter(labels).values() gives the counts, and never a count of zero.",
        "Add up -p * np.log2(p), where p is a count divided by len(labels).",
    ),
    mistakes=(
        Mistake(lambda y: bits(y) * log(2), "That is the natural logarithm. Bits need np.log2."),
        Mistake(lambda y: -bits(y), "The sign is wrong: the logarithm of a share is negative."),
        Mistake(
            lambda y: -sum(log(p, 2) for p in shares(y)),
            "Multiply each class's surprise by its share before adding (section 4.2).",
        ),
    ),
    forbids=READY_MADE,
)

INFORMATION_GAIN = Exercise(
    "information_gain",
    "column, labels",
    reference=gain,
    cases=lambda rng: [(list("aaab"), list("ynyn")), (list("aaa"), list("yny")), *columns(rng)],
    hints=(
        "Each distinct value of the column makes a branch.",
        "A branch's labels are [y for v, y in zip(column, labels) if v == value].",
        "From entropy(labels), subtract len(branch) / len(labels) * entropy(branch) for each "
        "branch.",
    ),
    mistakes=(
        Mistake(
            lambda column, y: bits(y) - left_over(column, y, weighted=False),
            "Each branch counts equally. Weight a branch by its share of the rows (section 4.2).",
        ),
        Mistake(left_over, "That is the entropy that is left. The gain is how far it fell."),
    ),
    forbids=READY_MADE,
)


def _best(rows: list[Row], labels: Words, names: Words, merit: Merit = gain) -> list[str]:
    return winners({name: merit([row[name] for row in rows], labels) for name in names})


def _first_best(rows: list[Row], labels: Words, names: Words, merit: Merit = gain) -> str:
    return _best(rows, labels, names, merit)[0]


def _best_above_zero(rows: list[Row], labels: Words, names: Words) -> str | None:
    name = _first_best(rows, labels, names)
    return name if gain([row[name] for row in rows], labels) > 1e-9 else None


def _tables(rng: Generator) -> list[Case]:
    return [(*table(rng, n), NAMES) for n in (7, 12, 25)]


SOUND_DECIDES = rows_of("aaa", "aba", "bab", "abb"), list("yynn")
XOR = rows_of("aaa", "aab", "aba", "abb"), list("nyyn")
# Gain asks about the root, while the gain ratio and the Gini index both ask about the sound.
CRITERIA_DIFFER = rows_of("cbb", "cac", "acc", "ccc", "abc", "ccb", "abc"), list("nnnnyyn")

BEST_COLUMN = Exercise(
    "best_column",
    "rows, labels, names",
    reference=_first_best,
    cases=lambda rng: [
        (*SOUND_DECIDES, NAMES),
        (*SOUND_DECIDES, NAMES[:2]),
        (*CRITERIA_DIFFER, NAMES),
        (*XOR, NAMES),
        *_tables(rng),
    ],
    hints=(
        "Score each of the names with your information_gain.",
        "The column called name is [row[name] for row in rows].",
        "max(names, key=score) gives the name for which the function score is highest.",
    ),
    mistakes=(
        Mistake(
            lambda rows, y, names: _best(rows, y, names, lambda *split: -gain(*split))[0],
            "That is the lowest gain. The best question has the highest.",
        ),
        Mistake(
            lambda rows, y, names: _best(rows, y, NAMES)[0],
            "Choose only among names: the rows also hold columns that are not on offer.",
        ),
        *[Mistake(partial(_first_best, merit=merit), BY_GAIN) for merit in (gain_ratio, gini_fall)],
        Mistake(
            _best_above_zero, "Every gain may be 0. Start the best so far below that, or use max."
        ),
        Mistake(
            lambda rows, y, names: names.index(_first_best(rows, y, names)),
            "Return the name, not its position.",
        ),
    ),
    forbids=READY_MADE,
    also_right=lambda got, *case: got in _best(*case),
)


def _parts(rows: list[Row], labels: Words, name: str) -> dict[str, tuple[Any, ...]]:
    parts = branches([row[name] for row in rows], list(zip(rows, labels)))
    return {value: tuple(zip(*pairs)) for value, pairs in parts.items()}


def _useful(rows: list[Row], labels: Words, names: Words) -> list[str]:
    mixed = len(set(labels)) > 1
    return [name for name in names if mixed and len({row[name] for row in rows}) > 1]


def id3(rows: list[Row], labels: Words, names: Words, flaw: str = "", merit: Merit = gain) -> Any:
    vote = labels[0] if flaw == "first" else Counter(labels).most_common(1)[0][0]
    useful = names if flaw == "constant" and len(set(labels)) > 1 else _useful(rows, labels, names)
    if not useful:
        return vote
    name = _best(rows, labels, useful, merit)[0]
    if flaw == "timid" and gain([row[name] for row in rows], labels) < 1e-9:
        return vote
    rest = [] if flaw == "stump" else [other for other in names if other != name]
    below = {
        v: id3(part, y, rest, flaw, merit) for v, (part, y) in _parts(rows, labels, name).items()
    }
    return {"ask": name, "vote": vote, "branches": below}


def _is_id3(tree: Any, rows: list[Row], labels: Words, names: Words) -> bool:
    """Could ID3 have grown it, with ties broken in any way?"""
    votes, useful = winners(dict(Counter(labels))), _useful(rows, labels, names)
    if not useful:
        return tree in votes
    if not isinstance(tree, dict) or tree.get("ask") not in _best(rows, labels, useful):
        return False
    parts, below = _parts(rows, labels, tree["ask"]), tree.get("branches")
    return (
        tree.get("vote") in votes
        and isinstance(below, dict)
        and below.keys() == parts.keys()
        and all(_is_id3(below[value], part, y, names) for value, (part, y) in parts.items())
    )


ID3 = Exercise(
    "id3",
    "rows, labels, names",
    reference=id3,
    cases=lambda rng: [
        (*SOUND_DECIDES, NAMES),
        (rows_of("a", "b"), list("yy"), NAMES[:1]),
        (rows_of("aa", "aa", "aa"), list("nyy"), NAMES[:2]),
        (*XOR, NAMES),
        (*SOUND_DECIDES, NAMES[:1]),
        (*CRITERIA_DIFFER, NAMES),
        *_tables(rng),
    ],
    hints=(
        "Find the commonest label, and the names whose values differ among these rows.",
        "Return that label if the labels are all alike or no such name is left. Otherwise ask "
        "best_column.",
        "For each value of the chosen column, call id3 on the rows and labels that have it, and "
        "put the result in the branches.",
    ),
    mistakes=(
        Mistake(partial(id3, flaw="first"), "A vote is the commonest label, not the first one."),
        Mistake(
            partial(id3, flaw="timid"),
            "It stops at a gain of zero. Go on: the next question may gain (section 4.7).",
        ),
        Mistake(partial(id3, flaw="stump"), "It asks only once. Call id3 again for each branch."),
        *[Mistake(partial(id3, merit=merit), BY_GAIN) for merit in (gain_ratio, gini_fall)],
        Mistake(
            partial(id3, flaw="constant"),
            "It asks about a column that has only one value among the node's rows. Leave it out.",
        ),
    ),
    forbids=READY_MADE,
    also_right=_is_id3,
)


def classify(tree: Any, row: Row, flaw: str = "") -> Any:
    root = tree
    while isinstance(tree, dict):
        if row[tree["ask"]] not in tree["branches"] and flaw != "strict":
            return (root if flaw == "root" else tree)["vote"]
        tree = tree["branches"][row[tree["ask"]]]
    return tree


def node(name: str, vote: str, **below: Any) -> dict[str, Any]:
    return {"ask": name, "vote": vote, "branches": below}


TWO_LEVELS = node("colour", "n", a="n", b=node("root", "y", a="y", b="n"))

CLASSIFY = Exercise(
    "follow_tree",
    "tree, row",
    reference=classify,
    cases=lambda rng: [
        *[(TWO_LEVELS, row) for row in rows_of("ba", "bb", "bc", "ca")],
        ("y", {"colour": "a"}),
        *[(id3(*case), case[0][0]) for case in _tables(rng)],
    ],
    hints=(
        "isinstance(tree, dict) tells a question from a leaf.",
        'The row\'s answer is row[tree["ask"]]. Move to that branch, and repeat.',
        'tree["branches"].get(answer, tree["vote"]) deals with a value that has no branch.',
    ),
    mistakes=(
        Mistake(
            partial(classify, flaw="strict"),
            "A value with no branch makes it fail. Return that node's vote.",
        ),
        Mistake(
            partial(classify, flaw="root"),
            "Use the vote of the node where the row got stuck, not that of the root.",
        ),
    ),
    forbids=(),
)
