"""Lay the notebooks out in a learner's folder, and bring them up to date without losing work."""

import json
from pathlib import Path

from melonlab.course import course_root
from melonlab.files import digest, replace_file

START_PAGE = "start.ipynb"
FOLDERS = ("chapters", "exercises", "solutions")
RECORD = ".melonlab.json"  # a digest of each notebook as it was handed out
UPDATES = "updates"


def lay_out(folder: Path, source: Path | None = None) -> list[Path]:
    """Write what is missing or untouched. Return the new versions of what the learner changed."""
    source = source or course_root()
    if folder.resolve() == source.resolve():
        return []
    record = folder / RECORD
    handed_out = json.loads(record.read_bytes()) if record.exists() else {}
    set_aside = []

    def place(name: str, content: bytes) -> bool:
        file = folder / name
        found = digest(file.read_bytes()) if file.exists() else None
        if found == digest(content):
            return True
        if found not in (None, handed_out.get(name)):
            return False
        file.parent.mkdir(parents=True, exist_ok=True)
        replace_file(file, content)
        return True

    for file in [
        source / START_PAGE,
        *(f for sub in FOLDERS for f in source.glob(f"{sub}/*.ipynb")),
    ]:
        name, content = file.relative_to(source).as_posix(), file.read_bytes()
        if not place(name, content) and handed_out.get(name) != digest(content):
            update = f"{UPDATES}/{file.parent.name}-{file.stem}-{digest(content)[:6]}.ipynb"
            place(update, content)
            set_aside.append(folder / update)
        handed_out[name] = digest(content)
    replace_file(record, json.dumps(handed_out, indent=1).encode())
    return set_aside
