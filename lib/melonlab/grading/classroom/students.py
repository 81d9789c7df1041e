"""Tell from a file's path whose it is."""

import re
import unicodedata
from typing import NamedTuple

from melonlab.grading.classroom.intake import NOTEBOOK

MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_file")
CANVAS = re.compile(r"(?P<name>.+?)(?:_(?:LATE|late))?_(?P<id>\d+)_\d+_.")
# 05_clustering, "05_clustering (1)", 05_clustering-Copy1, Untitled3
COURSE_FILE = re.compile(
    r"(0[1-6]_(learning_concepts|evaluation|regression|trees|clustering|svm)|Untitled)\b|Untitled\d"
)
COURSE_FOLDERS = {"exercises", "solutions", "chapters"}


class Student(NamedTuple):
    name: str
    id: str = ""


def student_of(parts: tuple[str, ...]) -> Student:
    """By the platform's naming; else by the nearest folder for a file that still has the course's
    name; else by the file's own name. The outermost match wins: a student controls the rest.

    >>> student_of(("Li Lei_12_assignsubmission_file_", "hanmeimei_3_4_x.ipynb"))
    Student(name='Li Lei', id='12')
    """
    parts = tuple(unicodedata.normalize("NFC", part) for part in parts)
    for part in parts:
        # A folder or zip such as homework_2027_01_02 is dated, and is no student's.
        dated = not NOTEBOOK.search(part) and not re.search(r"_\d{3,}_\d{3,}_", part)
        if match := MOODLE.match(part) or (not dated and CANVAS.match(part)):
            return Student(match["name"], match["id"])
    folders = [part for part in parts[:-1] if part not in COURSE_FOLDERS]
    if folders and COURSE_FILE.match(parts[-1]):
        return Student(folders[-1].removesuffix(".zip"))
    return Student("/".join([*folders, NOTEBOOK.sub("", parts[-1])]))
