"""What an exercise is. One definition serves `check`, `hint` and the grader."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from melonlab.course import CHAPTERS, Chapter
from melonlab.grading.comparing import close

Case = tuple[Any, ...]
Answer = Callable[..., Any]


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that learners really write, and what to tell one whose answer acts like it."""

    answer: Answer
    message: str = ""
    planted: bool = False  # a find-the-bug exercise starts with it, so it needs no message


@dataclass(frozen=True)
class Exercise:
    name: str
    """The name of the learner's function, unique in the course."""
    parameters: str
    """Its parameters, as the task spells them."""
    reference: Answer
    cases: Callable[[np.random.Generator], list[Case]]
    """The inputs. The first is small enough to work by hand, and others are drawn at random."""
    hints: tuple[str, str, str]
    mistakes: tuple[Mistake, ...]
    forbids: tuple[Answer | str, ...]
    """Ready-made answers: functions of ours, and dotted names of other modules or functions."""
    same: Callable[[Any, Any], bool] = close
    """Do two plain values say the same, say up to the numbering of clusters?"""
    also_right: Callable[..., bool] | None = None
    """Given a plain value and then the inputs: is it right, though the reference differs?"""

    def draw_cases(self, seed: int) -> list[Case]:
        return self.cases(np.random.default_rng([seed, *self.name.encode()]))

    @property
    def forbidden_names(self) -> list[str]:
        return [
            f if isinstance(f, str) else f"{f.__module__}.{f.__qualname__}" for f in self.forbids
        ]


def exercises_of(chapter: Chapter) -> tuple[Exercise, ...]:
    return import_module(f"melonlab.grading.exercises.{chapter.topic}").EXERCISES


def all_exercises() -> Iterator[Exercise]:
    for chapter in CHAPTERS:
        yield from exercises_of(chapter)
