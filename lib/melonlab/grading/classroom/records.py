"""What is known about each submitted file."""

import json
from dataclasses import asdict, dataclass, field
from typing import Literal, NamedTuple

from melonlab.course import CHAPTERS, Chapter
from melonlab.grading.classroom.students import Student
from melonlab.grading.marking import Mark


@dataclass(frozen=True)
class Verdict:
    """What came of a file's content, whoever sent it."""

    status: Literal["marked", "incomplete", "unreadable", "failed"]
    notes: list[str]
    chapter_number: int | None = None
    marks: list[Mark] = field(default_factory=list)

    @property
    def chapter(self) -> Chapter | None:
        return next((c for c in CHAPTERS if c.number == self.chapter_number), None)

    @property
    def score(self) -> int:
        return sum(mark.score for mark in self.marks)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> "Verdict":
        fields = json.loads(text)
        return cls(**fields | {"marks": [Mark(**mark) for mark in fields["marks"]]})


class Record(NamedTuple):
    file: str
    student: Student
    verdict: Verdict


def best_files(records: list[Record]) -> set[int]:
    """For each student and chapter, the position of the file with the highest score."""
    best: dict[tuple[Student, int | None], int] = {}
    for i, (_, student, verdict) in enumerate(records):
        key = student, verdict.chapter_number
        if verdict.marks and verdict.score >= records[best.get(key, i)].verdict.score:
            best[key] = i
    return set(best.values())


def printable(text: str) -> str:
    """A learner's text must not be able to steer a terminal, or break a file's encoding."""
    return "".join(c if c.isprintable() else " " for c in text)
