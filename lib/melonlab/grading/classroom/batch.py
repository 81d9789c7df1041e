"""Mark many files side by side."""

from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing

from tqdm import tqdm

from melonlab.grading.classroom.folder import OutputFolder
from melonlab.grading.classroom.intake import Entry
from melonlab.grading.classroom.records import Record, Verdict
from melonlab.grading.classroom.students import student_of
from melonlab.grading.execution import Settings
from melonlab.grading.runner import NotRunError, grade
from melonlab.grading.submission import Submission, UnreadableError, read_submission


def mark_all(
    entries: list[Entry], settings: Settings, jobs: int, folder: OutputFolder | None = None
) -> list[Record]:
    """A record for each entry. Whatever timed out beside other work is tried again, alone."""
    verdicts: dict[int, Verdict] = {}
    hidden = None if folder is None else False  # None: only on a terminal
    with tqdm(total=len(entries), unit="file", disable=hidden, leave=False) as bar:
        for workers, last_try in [(jobs, False), (1, True)]:
            waiting = {i: entry for i, entry in enumerate(entries) if i not in verdicts}
            with closing(_side_by_side(waiting, settings, workers, folder)) as finished:
                for i, key, verdict, doubtful in finished:
                    if last_try or not doubtful:
                        verdicts[i] = verdict
                        bar.update()
                        if folder and verdict.marks:
                            folder.remember(key, verdict)
    students = (student_of(entry.parts or (entry.name,)) for entry in entries)
    return [Record(e.name, who, verdicts[i]) for i, (e, who) in enumerate(zip(entries, students))]


def _side_by_side(
    entries: dict[int, Entry], settings: Settings, workers: int, folder: OutputFolder | None
) -> Generator[tuple[int, str, Verdict, bool], None, None]:
    """Each entry's number, key, verdict and doubt as it finishes. Few are in memory at a time."""
    running: dict[Future[tuple[Verdict, bool]], tuple[int, str]] = {}

    def until(left: int) -> Iterator[tuple[int, str, Verdict, bool]]:
        while len(running) > left:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield *running.pop(future), *future.result()

    with ThreadPoolExecutor(workers) as pool:
        try:
            for i, entry in entries.items():
                key, found = _open(entry, folder)
                if isinstance(found, Verdict):
                    yield i, key, found, False
                else:
                    running[pool.submit(_mark, found, settings)] = i, key
                    yield from until(left=workers)
            yield from until(left=0)
        except BaseException:
            settings.stop.set()
            pool.shutdown(cancel_futures=True)
            raise


def _open(entry: Entry, folder: OutputFolder | None) -> tuple[str, Submission | Verdict]:
    """The file's key, and its code; or its verdict, if that is known without running it."""
    try:
        content = entry.read()
        key = folder.key(content) if folder else ""
        return key, (folder and folder.recall(key)) or read_submission(content)
    except UnreadableError as error:
        return "", Verdict("unreadable", [str(error)])


def _mark(submission: Submission, settings: Settings) -> tuple[Verdict, bool]:
    """The verdict, and whether a busy machine could be to blame for it."""
    try:
        result = grade(submission, settings)
    except NotRunError as error:
        return Verdict("failed", [str(error)], submission.chapter.number), True
    notes = [f"code cell {cell} {text}" for cell, text in result.problems[:20]]
    if result.unfinished:
        verdict = Verdict(
            "incomplete", [result.unfinished, *notes], result.chapter.number, result.marks
        )
    else:
        verdict = Verdict("marked", notes, result.chapter.number, result.marks)
    return verdict, result.timed_out
