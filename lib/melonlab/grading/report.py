"""The table that `melonlab grade` prints."""

from pathlib import Path

from melonlab.grading.marking import SIGNS
from melonlab.grading.runner import Result
from melonlab.grading.wording import indented


def table(path: Path, result: Result) -> str:
    """A row for each exercise, with the explanation under each wrong one."""
    chapter, marks = result.chapter, result.marks
    width = max(len(mark.name) for mark in marks)
    lines = [f"Chapter {chapter.number}, {chapter.title} ({path})"]
    for number, mark in enumerate(marks, start=1):
        lines.append(
            f"{f'{chapter.number}.{number}':>6}  {mark.name:<{width}}  {mark.score}/1  "
            f"{SIGNS[mark.status]} {mark.summary}"
        )
        if mark.status == "wrong":
            details = "\n".join(indented(mark.details)).splitlines()
            lines += [" " * 8 + line for line in details]
    lines.append(f"{'':8}{'total':<{width}}  {sum(mark.score for mark in marks)}/{len(marks)}")
    lines += [f"  Note: code cell {cell} {text}" for cell, text in result.problems]
    return "\n".join(map(printable, lines))


def printable(line: str) -> str:
    """A learner's text must not be able to steer the terminal."""
    return "".join(c if c.isprintable() else " " for c in line)
