"""What a concept question is."""

from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple

from melonlab.course import Chapter


class Option(NamedTuple):
    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    name: str
    text: str
    options: tuple[Option, ...]


def questions_of(chapter: Chapter) -> tuple[Question, ...]:
    return import_module(f"melonlab.grading.questions.{chapter.topic}").QUESTIONS
