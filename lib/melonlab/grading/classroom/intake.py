"""Find the submitted files among folders and zips. A zip is read in memory, never unpacked."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from melonlab.grading.submission import UnreadableError
from melonlab.text import encoding_of

MAX_FILE_MB = 50
MAX_ZIP_MB = 2_000
MAX_ZIP_FILES = 10_000
MAX_INNER_FILES = 100  # in a zip that a student put inside the platform's

NOTEBOOK = re.compile(r"\.ipynb(\.json|\.txt)?$", re.IGNORECASE)
LITTER = re.compile(r"__MACOSX|\.[^.].*|__pycache__|Thumbs\.db|desktop\.ini|.*-checkpoint\.ipynb")
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)
UTF8_NAME = 0x800


class Entry(NamedTuple):
    name: str  # for the sheet: the path, carried on through any zip
    parts: tuple[str, ...]  # the same below the folder or zip that the teacher named
    read: Callable[[], bytes]  # raises UnreadableError


def find_entries(paths: list[Path], out: Path | None = None) -> list[Entry]:
    """Every submitted file, once, in a fixed order. Nothing in the folder `out` is one."""
    files: dict[Path, Entry] = {}
    for path in paths:
        for file in _walk(path, out) if path.is_dir() else [path]:
            parts = file.relative_to(path).parts or (file.name,)
            read = partial(_read_file, file)
            if file != path and file.is_symlink():
                read = partial(_refuse, "it is a link to another file")
            files.setdefault(file.parent.resolve() / file.name, Entry(file.as_posix(), parts, read))
    entries = []
    for file, entry in files.items():
        if _is_zip(entry) and not (file.is_symlink() and Path(entry.name) not in paths):
            inside = entry._replace(parts=() if Path(entry.name) in paths else entry.parts)
            entries += _members(inside, partial(io.FileIO, file), MAX_ZIP_MB, MAX_ZIP_FILES)
        else:
            entries.append(entry)
    return [entry if NOTEBOOK.search(entry.name) else _not_a_notebook(entry) for entry in entries]


def _walk(folder: Path, out: Path | None) -> Iterator[Path]:
    for top, folders, names in os.walk(folder):
        folders[:] = sorted(
            name
            for name in folders
            if not LITTER.fullmatch(name)
            and not (out and Path(top, name).resolve() == out.resolve())
        )
        yield from (Path(top, name) for name in sorted(names) if not LITTER.fullmatch(name))


def _members(
    archive: Entry, opened: Callable[[], IO[bytes]], megabytes: int, most: int
) -> list[Entry]:
    try:
        with opened() as file, zipfile.ZipFile(file) as zipped:
            infos = [info for info in zipped.infolist() if not info.is_dir()]
        if len(infos) > most or sum(info.file_size for info in infos) > megabytes * 1e6:
            raise ValueError(f"it holds over {most:,} files or {megabytes:,} MB")
    except ZIP_FAULTS as error:
        return [archive._replace(read=partial(_refuse, f"this zip cannot be opened: {error}"))]
    entries = []
    for info, name in sorted(zip(infos, _names(infos)), key=lambda pair: pair[1]):
        parts = PurePosixPath(name.replace("\\", "/").lstrip("/")).parts
        if not any(map(LITTER.fullmatch, parts)):
            read = partial(_read_member, opened, info)
            entry = Entry("/".join([archive.name, *parts]), archive.parts + parts, read)
            if _is_zip(entry) and most == MAX_ZIP_FILES:
                entries += _members(entry, partial(_in_memory, read), MAX_FILE_MB, MAX_INNER_FILES)
            else:
                entries.append(entry)
    return entries or [archive._replace(read=partial(_refuse, "this zip is empty"))]


def _names(infos: list[zipfile.ZipInfo]) -> list[str]:
    """Windows and macOS write names in their own encodings, and do not say which."""
    unmarked = [i.filename.encode("cp437") for i in infos if not i.flag_bits & UTF8_NAME]
    encoding = encoding_of(b"\n".join(unmarked)) or "cp437"
    return [
        i.filename
        if i.flag_bits & UTF8_NAME
        else i.filename.encode("cp437").decode(encoding, "replace")
        for i in infos
    ]


def _is_zip(entry: Entry) -> bool:
    return entry.name.lower().endswith(".zip")


def _in_memory(read: Callable[[], bytes]) -> IO[bytes]:
    return io.BytesIO(read())


def _read_file(path: Path) -> bytes:
    if not path.is_file():
        raise UnreadableError("there is no such file")
    try:
        _require_small(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise UnreadableError(f"it cannot be read: {error.strerror}") from None


def _read_member(opened: Callable[[], IO[bytes]], info: zipfile.ZipInfo) -> bytes:
    _require_small(info.file_size)
    # Python unpacks the other methods with no bound on the size.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError("it is packed by an unusual method; zip it the ordinary way")
    try:
        with opened() as file, zipfile.ZipFile(file) as zipped, zipped.open(info) as member:
            return member.read(info.file_size)
    except ZIP_FAULTS as error:
        cause = "it needs a password" if info.flag_bits & 1 else error
        raise UnreadableError(f"it cannot be unpacked: {cause}") from None


def _require_small(size: int) -> None:
    if size > MAX_FILE_MB * 1e6:
        raise UnreadableError(f"it is over {MAX_FILE_MB} MB; clear its outputs and save it")


def _not_a_notebook(entry: Entry) -> Entry:
    if getattr(entry.read, "func", None) is _refuse:
        return entry
    return entry._replace(read=partial(_refuse, "it is not a notebook (.ipynb)"))


def _refuse(reason: str) -> bytes:
    raise UnreadableError(reason)
