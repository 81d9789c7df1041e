"""The table that a learner sees in the terminal."""

from melonlab.grading.classroom.records import Record, printable
from melonlab.grading.marking import SIGNS
from melonlab.grading.wording import indented


def table(record: Record) -> str:
    """A row for each exercise, with the explanation under each wrong one."""
    file, _, verdict = record
    chapter, marks = verdict.chapter, verdict.marks
    if not (chapter and marks):
        return printable(f"{file} was not marked: {verdict.notes[0]}.")
    width = max(len(mark.name) for mark in marks)
    lines = [f"Chapter {chapter.number}, {chapter.title} ({file})"]
    for number, mark in enumerate(marks, start=1):
        lines.append(
            f"{f'{chapter.number}.{number}':>6}  {mark.name:<{width}}  {mark.score}/1  "
            f"{SIGNS[mark.status]} {mark.summary}"
        )
        if mark.status == "wrong":
            lines += [" " * 8 + line for line in "\n".join(indented(mark.details)).splitlines()]
    lines.append(f"{'':8}{'total':<{width}}  {verdict.score}/{len(marks)}")
    lines += [f"  Note: {note}" for note in verdict.notes]
    return "\n".join(map(printable, lines))
