"""The pages for people: feedback for each student, and an overview of the class."""

import re
from collections import Counter, defaultdict
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from melonlab.course import CHAPTERS
from melonlab.files import digest
from melonlab.grading.classroom.folder import OutputFolder
from melonlab.grading.classroom.records import Record, best_files, printable
from melonlab.grading.classroom.students import Student
from melonlab.grading.marking import SIGNS, Mark

TEMPLATES = Environment(
    loader=PackageLoader("melonlab.grading.classroom"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=lambda value: printable(value) if isinstance(value, str) else value,
    trim_blocks=True,
)


def write_pages(records: list[Record], folder: OutputFolder) -> str:
    """Write them all, and return the class page's path."""
    own: dict[Student, list[Record]] = defaultdict(list)
    for record in records:
        own[record.student].append(record)
    links = {}
    for student, theirs in own.items():
        page = folder.write(
            _page_name(student), _render("feedback", student=student, records=theirs, signs=SIGNS)
        )
        links[student] = quote(f"feedback/{page.name}")

    best = [records[i].verdict for i in sorted(best_files(records))]
    chapters = []
    for chapter in CHAPTERS:
        verdicts = [verdict for verdict in best if verdict.chapter == chapter]
        if verdicts:
            marks = zip(*(verdict.marks for verdict in verdicts))
            rows = [_tally(number, column) for number, column in enumerate(marks, start=1)]
            chapters.append((chapter, [verdict.score for verdict in verdicts], sorted(rows)))
    content = _render("class", chapters=chapters, records=records, links=links, seed=folder.seed)
    return str(folder.write("class.html", content))


def _tally(
    number: int, marks: tuple[Mark, ...]
) -> tuple[int, int, str, int, list[tuple[str, int]]]:
    """How many were right, the exercise's number and name, how many were wrong, and why."""
    causes = Counter(mark.cause or "No known mistake." for mark in marks if mark.status == "wrong")
    return (
        sum(mark.score for mark in marks),
        number,
        marks[0].name,
        causes.total(),
        causes.most_common(),
    )


def _page_name(student: Student) -> str:
    """Safe on any file system, and different for any two students."""
    letters = re.sub(r"\W+", "-", printable(student.name)).strip("-")[:50] or "student"
    return f"feedback/{letters}-{digest(ascii(student).encode())[:8]}.html"


def _render(template: str, **values: object) -> bytes:
    return TEMPLATES.get_template(f"{template}.html").render(**values).encode()
