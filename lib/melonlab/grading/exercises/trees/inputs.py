"""Small tables for the cases of chapter 4, and the sums that its references share."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import log2
from typing import Any

from numpy.random import Generator

from melonlab.grading.exercise import Case

Row = dict[str, str]
Words = Sequence[Any]
Merit = Callable[[Words, Words], float]

READY_MADE = ("melonlab.trees", "sklearn.tree", "scipy.stats", "sklearn.metrics")
NAMES = ["colour", "root", "sound"]
BY_GAIN = "That goes by the gain ratio or the Gini index. The task asks for the information gain."


def words(rng: Generator, letters: str, n: int) -> list[str]:
    return rng.choice(list(letters), n).tolist()


def columns(rng: Generator) -> list[Case]:
    """A column and its labels."""
    shapes = [("ab", "ny", 9), ("abc", "ny", 20), ("abcd", "xyz", 31)]
    return [(words(rng, values, n), words(rng, classes, n)) for values, classes, n in shapes]


def rows_of(*spelt: str) -> list[Row]:
    """A row for each word, with a letter for each column."""
    return [dict(zip(NAMES, word)) for word in spelt]


def table(rng: Generator, n: int) -> tuple[list[Row], list[str]]:
    return rows_of(*("".join(words(rng, "abc", 3)) for _ in range(n))), words(rng, "ny", n)


def shares(labels: Words) -> list[float]:
    return [count / len(labels) for count in Counter(labels).values()]


def bits(labels: Words) -> float:
    return sum(p * log2(1 / p) for p in shares(labels))


def gini(labels: Words) -> float:
    return 1 - sum(p * p for p in shares(labels))


def branches(column: Words, items: Words) -> dict[Any, list[Any]]:
    found: dict[Any, list[Any]] = {}
    for value, item in zip(column, items):
        found.setdefault(value, []).append(item)
    return found


def left_over(
    column: Words, labels: Words, measure: Callable[[Words], float] = bits, weighted: bool = True
) -> float:
    """The mean impurity of the branches."""
    parts = branches(column, labels).values()
    return sum(measure(p) * (len(p) / len(labels) if weighted else 1 / len(parts)) for p in parts)


def gain(column: Words, labels: Words) -> float:
    return bits(labels) - left_over(column, labels)


def gain_ratio(column: Words, labels: Words) -> float:
    return gain(column, labels) / (bits(column) or 1)


def gini_fall(column: Words, labels: Words) -> float:
    return gini(labels) - left_over(column, labels, gini)


def winners(scores: dict[Any, float]) -> list[Any]:
    """The keys that tie for the highest score."""
    return [key for key, score in scores.items() if score >= max(scores.values()) - 1e-9]
