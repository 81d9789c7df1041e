"""`melonlab grade`."""

import sys
from collections import Counter
from pathlib import Path

from melonlab.grading.classroom.batch import mark_all
from melonlab.grading.classroom.folder import OutputFolder
from melonlab.grading.classroom.intake import NOTEBOOK, Entry, find_entries
from melonlab.grading.classroom.pages import write_pages
from melonlab.grading.classroom.sheets import grades_csv, junit_xml
from melonlab.grading.classroom.table import table
from melonlab.grading.execution import Settings
from melonlab.grading.sandbox import NoSandboxError, require_sandbox


def grade(paths: list[Path], out: Path | None, seed: int | None, jobs: int, sandboxed: bool) -> int:
    for path in paths:
        if not path.exists():
            sys.exit(f"There is no file or folder {path}.")
        if out and path.resolve().is_relative_to(out.resolve()):
            sys.exit(f"--out needs a folder of its own, but {path} is in {out}.")
    try:
        if sandboxed:
            require_sandbox()
        entries = find_entries(paths, out)
        if out is None:  # a learner's folder may hold other things
            entries = [e for e in entries if NOTEBOOK.search(e.name) or Path(e.name) in paths]
        if not entries:
            sys.exit(f"There is nothing to mark in {', '.join(map(str, paths))}.")
        if out is None:
            return _print_tables(entries, Settings(seed or Settings.seed, sandboxed), jobs)
        folder = OutputFolder(out, seed)
        return _write_reports(entries, Settings(folder.seed, sandboxed), jobs, folder)
    except (NoSandboxError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        print("Stopped. Run the same command to carry on.", file=sys.stderr)
        return 130


def _print_tables(entries: list[Entry], settings: Settings, jobs: int) -> int:
    records = mark_all(entries, settings, jobs)
    print(*map(table, records), sep="\n\n")
    marks = [mark for record in records for mark in record.verdict.marks]
    print(f"\nTotal: {sum(mark.score for mark in marks)}/{len(marks)}")
    return int(not all(record.verdict.marks for record in records))


def _write_reports(
    entries: list[Entry], settings: Settings, jobs: int, folder: OutputFolder
) -> int:
    records = mark_all(entries, settings, jobs, folder)
    sheet = folder.write("grades.csv", grades_csv(records))
    folder.write("junit.xml", junit_xml(records))
    overview = write_pages(records, folder)
    statuses = Counter(record.verdict.status for record in records)
    print(
        ", ".join(f"{count} {status}" for status, count in statuses.items()),
        f"(seed {settings.seed})",
    )
    if sheet.name != "grades.csv":
        print("grades.csv has been edited, so it was left as it is.")
    print(f"Marks: {sheet}\nOverview and feedback: {overview}")
    return int("failed" in statuses)
