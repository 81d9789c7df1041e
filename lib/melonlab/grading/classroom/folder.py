"""The output folder. It remembers finished work, and never overwrites what someone has edited."""

import json
import secrets
from functools import cache
from itertools import count
from pathlib import Path

from melonlab.course import course_root
from melonlab.files import digest, replace_file
from melonlab.grading.classroom.records import Verdict
from melonlab.grading.sandbox import PACKAGE

STATE = ".melonlab"


@cache
def _course_digest() -> str:
    """Any change to the course may change a mark, so it voids the remembered ones."""
    files = [
        *PACKAGE.rglob("*.py"),
        *course_root().glob("data/*.csv"),
        *course_root().glob("solutions/src/*.md"),
    ]
    return digest(b"".join(file.read_bytes() for file in sorted(files)))


class OutputFolder:
    def __init__(self, path: Path, seed: int | None) -> None:
        """With no seed given, it keeps the folder's last one, or draws one that nobody can know."""
        self.path, self.state = path, path / STATE
        self.state.mkdir(parents=True, exist_ok=True)
        last = self.state / "seed"
        if seed is None:
            seed = json.loads(last.read_bytes()) if last.exists() else 1 + secrets.randbelow(10**9)
        self.seed: int = seed
        replace_file(last, str(seed).encode())

    def key(self, content: bytes) -> str:
        return digest(f"{_course_digest()} {self.seed} ".encode() + content)

    def recall(self, key: str) -> Verdict | None:
        file = self.state / f"{key}.json"
        return Verdict.from_json(file.read_bytes()) if file.exists() else None

    def remember(self, key: str, verdict: Verdict) -> None:
        if not (file := self.state / f"{key}.json").exists():
            replace_file(file, verdict.to_json().encode())

    def write(self, name: str, content: bytes) -> Path:
        """Write a report. If that file is not one that we wrote, use name-2, name-3 and so on."""
        first = self.path / name
        first.parent.mkdir(exist_ok=True)
        numbered = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
        file = next(f for f in numbered if not f.exists() or self._receipt(f.read_bytes()).exists())
        self._receipt(content).touch()
        replace_file(file, content)
        return file

    def _receipt(self, content: bytes) -> Path:
        return self.state / f"{digest(content)[:32]}.written"
