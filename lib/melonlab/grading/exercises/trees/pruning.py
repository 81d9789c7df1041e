"""An exercise on pruning."""

from functools import partial
from typing import Any

from numpy.random import Generator

from melonlab.grading.exercise import Case, Exercise, Mistake
from melonlab.grading.exercises.trees.id3 import TWO_LEVELS, classify, id3, node
from melonlab.grading.exercises.trees.inputs import NAMES, Row, Words, rows_of, table


def _prune(tree: Any, rows: list[Row], labels: Words, flaw: str = "") -> Any:
    if not isinstance(tree, dict):
        return tree
    below = {}
    for value, child in tree["branches"].items():
        kept = [i for i, row in enumerate(rows) if row[tree["ask"]] == value or flaw == "all rows"]
        below[value] = _prune(child, [rows[i] for i in kept], [labels[i] for i in kept], flaw)
    pruned = {**tree, "branches": below}
    judged = tree if flaw == "top first" else pruned
    right = sum(classify(judged, row) == label for row, label in zip(rows, labels))
    return tree["vote"] if labels.count(tree["vote"]) + (flaw == "ties") > right else pruned


def _cases(rng: Generator) -> list[Case]:
    return [
        (TWO_LEVELS, rows_of("aa", "ba", "bb"), list("nyy")),
        (TWO_LEVELS, rows_of("aa"), list("n")),
        (TWO_LEVELS, rows_of("ab", "ab", "bb"), list("nny")),
        (
            node("colour", "y", a="n", b=node("root", "y", a="y", b="n")),
            rows_of("aa", "bb", "bb"),
            list("nyy"),
        ),
        *[(id3(*table(rng, n), NAMES), *table(rng, n)) for n in (10, 20, 30)],
    ]


PRUNE_TREE = Exercise(
    "prune_tree",
    "tree, rows, labels",
    reference=_prune,
    cases=_cases,
    hints=(
        "A leaf comes back as it is. Otherwise, prune the branches first.",
        "Each branch is pruned with just the validation rows and labels that go down it.",
        "Count the rows that follow_tree gets right with the new branches, and compare that with "
        'labels.count(tree["vote"]).',
    ),
    mistakes=(
        Mistake(
            partial(_prune, flaw="ties"), "It cuts on a tie. Cut only if the leaf does better."
        ),
        Mistake(
            partial(_prune, flaw="all rows"),
            "Each branch should be judged only by the rows that go down it.",
        ),
        Mistake(
            partial(_prune, flaw="top first"),
            "A node is judged before its branches are pruned. Work from the bottom (section 4.8).",
        ),
    ),
    forbids=(),
)
