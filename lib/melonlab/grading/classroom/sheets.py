"""The marks for other programs: a CSV for spreadsheets, and JUnit XML."""

import csv
import io
from xml.etree.ElementTree import Element, SubElement, tostring

from melonlab.grading.classroom.records import Record, Verdict, best_files, printable

COLUMNS = [
    "file",
    "student",
    "student_id",
    "chapter",
    "status",
    "score",
    "max_score",
    "best",
    "notes",
]


def grades_csv(records: list[Record]) -> bytes:
    by_chapter = {r.verdict.chapter_number or 0: r.verdict for r in records if r.verdict.marks}
    exercises = [column for _, verdict in sorted(by_chapter.items()) for column in _scores(verdict)]
    text, best = io.StringIO(), best_files(records)
    writer = csv.DictWriter(text, COLUMNS + exercises)
    writer.writeheader()
    for i, (file, student, verdict) in enumerate(records):
        scores = [verdict.score, len(verdict.marks), "yes" if i in best else "no"]
        cells = [
            _as_text(file),
            _as_text(student.name),
            student.id,
            verdict.chapter_number,
            verdict.status,
        ]
        cells += [*(scores if verdict.marks else [""] * 3), _as_text("; ".join(verdict.notes))]
        writer.writerow(dict(zip(COLUMNS, cells)) | _scores(verdict))
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def _scores(verdict: Verdict) -> dict[str, int]:
    numbered = enumerate(verdict.marks, start=1)
    return {f"{verdict.chapter_number}.{n} {mark.name}": mark.score for n, mark in numbered}


def _as_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula; some split cells at a semicolon."""
    pieces = printable(text).split(";")
    return ";".join(
        f"'{p}" if p.lstrip(' "').startswith(("=", "+", "-", "@")) else p for p in pieces
    )


def junit_xml(records: list[Record]) -> bytes:
    """A suite for each file and a case for each exercise."""
    suites = Element("testsuites")
    for file, student, verdict in records:
        suite = SubElement(suites, "testsuite", name=printable(file))
        owner = printable(student.name)
        for mark in verdict.marks:
            case = SubElement(suite, "testcase", classname=owner, name=mark.name)
            if not mark.score:
                failure = SubElement(case, "failure", message=printable(mark.summary))
                failure.text = "\n".join(map(printable, mark.details))
        if not verdict.marks:
            case = SubElement(suite, "testcase", classname=owner, name=verdict.status)
            SubElement(case, "error", message=printable(verdict.notes[0]))
        for attribute, tag in [
            ("tests", "testcase"),
            ("failures", "*/failure"),
            ("errors", "*/error"),
        ]:
            suite.set(attribute, str(len(suite.findall(tag))))
    return tostring(suites, encoding="utf-8", xml_declaration=True)
