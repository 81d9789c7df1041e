"""Read a table as people save it: find the cells, and then the header among them."""

import csv
import io
import re
import zipfile
from collections import Counter
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import clevercsv
import pandas as pd

from melonlab.arrays import require_choice, require_count
from melonlab.datasets.values import MISSING, is_number, typed_columns
from melonlab.text import encoding_of

MAX_MEGABYTES = 20
MAX_UNPACKED_MEGABYTES = 100  # of an xlsx, which is a zip
SEPARATORS = [",", ";", "\t", "|"]
TOTAL = re.compile(r"(grand )?total:?|sum|合计|总计", re.IGNORECASE)

Rows = dict[int, list[Any]]  # by line number, from 1


def read_table(
    path: str | PathLike[str],
    *,
    encoding: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    header: int | Literal["find"] | None = "find",
    sheet: str | None = None,
) -> pd.DataFrame:
    """A CSV, TSV or xlsx file as a DataFrame. The keywords settle what a file leaves ambiguous.

    `header` is the number of the line with the column names, from 1, or None if there is none.
    """
    file = Path(path).expanduser()
    require_choice("decimal", decimal, [None, ".", ","])
    if not file.is_file():
        raise FileNotFoundError(f"There is no file {file}. This notebook's folder is {Path.cwd()}.")
    if file.stat().st_size > MAX_MEGABYTES * 1e6:
        raise ValueError(f"{file.name} is over {MAX_MEGABYTES} MB. Save a sample of its rows.")
    if file.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise ValueError(f"{file.name} is in a format that is not read. Save it as xlsx or CSV.")
    if file.suffix.lower() in (".xlsx", ".xlsm"):
        rows = _sheet_rows(file, sheet)
    else:
        rows, sep = _text_rows(file, encoding, sep)
    rows = {
        line: [
            cell.strip().replace("\xa0", " ") if isinstance(cell, str) else cell for cell in cells
        ]
        for line, cells in rows.items()
    }
    names, body = _lay_out({n: cells for n, cells in rows.items() if _filled(cells)}, header)
    return typed_columns(
        pd.DataFrame(body.values(), body.keys(), names, dtype=object), sep, decimal
    )


def _text_rows(file: Path, encoding: str | None, sep: str | None) -> tuple[Rows, str]:
    content = file.read_bytes()
    encoding = encoding or encoding_of(content)
    if encoding is None:
        raise ValueError(f"{file.name} does not look like text. If it is, pass its encoding=.")
    text = content.decode(encoding).removeprefix("\ufeff").replace("\0", "")
    lines = io.StringIO(text, newline=None).readlines()
    if sep is None:
        sample = "".join(lines[:100])[:30_000]
        dialect = (
            clevercsv.Detector().detect(sample, delimiters=SEPARATORS) if sample.strip() else None
        )
        if dialect is None and sample.strip():
            raise ValueError(f"The separator of {file.name} is unclear. Pass it, as in sep=';'.")
        sep = (dialect and dialect.delimiter) or "\t"
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    rows: Rows = {}
    try:
        for cells in reader:
            rows[reader.line_num] = cells
    except csv.Error as error:
        raise ValueError(
            f"Line {reader.line_num} of {file.name} cannot be read: {error}."
        ) from None
    return rows, sep


def _sheet_rows(file: Path, sheet: str | None) -> Rows:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 1e6:
                raise ValueError(
                    f"{file.name} unpacks to over {MAX_UNPACKED_MEGABYTES} MB. "
                    "Save a sample of its rows."
                )
        sheets = pd.read_excel(
            file, None, header=None, dtype=object, na_filter=False, engine="openpyxl"
        )
    except (zipfile.BadZipFile, KeyError):
        raise ValueError(
            f"{file.name} is damaged, locked by a password, or not an xlsx file."
        ) from None
    used = [name for name, cells in sheets.items() if cells.size]
    if sheet is None and len(used) > 1:
        raise ValueError(f"{file.name} has the sheets {used}. Choose one: sheet={used[0]!r}.")
    sheet = sheet or (used or list(sheets))[0]
    require_choice("sheet", sheet, sheets)
    return dict(enumerate(sheets[sheet].to_numpy().tolist(), start=1))


def _filled(cells: list[Any]) -> list[int]:
    return [i for i, cell in enumerate(cells) if cell != ""]


def _lay_out(rows: Rows, header: int | str | None) -> tuple[list[str], Rows]:
    """The column names, and the rows of data cut to the same width."""
    if not rows:
        raise ValueError("The file holds no table: it is empty.")
    if header == "find":
        header = _find_header(rows)
    if header is None:
        headings: list[Any] = [""] * max(map(len, rows.values()))
        body = rows
    else:
        require_count(header=header)
        if header not in rows:
            raise ValueError(f"Line {header} is empty, so it cannot be the header.")
        headings, body = rows[int(header)], {n: c for n, c in rows.items() if n > int(header)}
    body = _without_units_and_total(_without_footnotes(body, len(_filled(headings))))
    if not body:
        raise ValueError("The table has a header, but no rows.")
    for line, cells in body.items():
        if _filled(cells)[-1] >= len(headings) or len(cells) <= max(_filled(headings), default=0):
            raise ValueError(
                f"Line {line} has {len(cells)} cells, but the header on line {header} has "
                f"{len(headings)}. Mend the line, or pass sep= or header= if those were misjudged."
            )
    used = sorted({i for cells in (headings, *body.values()) for i in _filled(cells)})
    names: list[str] = []
    for i in used:
        name = str(headings[i]) or f"column {i + 1}"
        while name in names:
            name += " (again)"
        names.append(name)
    return names, {n: [c[i] if i < len(c) else "" for i in used] for n, c in body.items()}


def _find_header(rows: Rows) -> int:
    """The first line that is about as full as the table; titles above it are sparser."""
    counts = Counter(len(_filled(cells)) for cells in rows.values())
    usual = max(counts, key=lambda count: (count * counts[count], count))
    least = usual if usual <= 2 else max(2, usual - 1)  # pandas leaves the first name empty
    line = next(n for n, cells in rows.items() if len(_filled(cells)) >= least)
    numbers = sum(is_number(cell) for cell in rows[line])
    below = next((cells for n, cells in rows.items() if n > line), [])
    if numbers and numbers >= sum(map(is_number, below)):
        raise ValueError(
            f"Line {line} holds numbers, so it may be data and not column names. Pass header=None "
            f"if the table has no names, or the number of their line, as in header={line}."
        )
    return line


def _without_footnotes(body: Rows, width: int) -> Rows:
    """Drop closing lines of a single piece of text, below an empty line."""
    lines = list(body)
    for i in range(len(lines) - 1, 0, -1):
        cells = body[lines[i]]
        if width < 2 or _filled(cells) != [0] or is_number(cells[0]):
            break
        if lines[i] - lines[i - 1] > 1:
            return {line: body[line] for line in lines[:i]}
    return body


def _without_units_and_total(body: Rows) -> Rows:
    """Drop a first row of words above columns of numbers, and a last row labelled as a total."""
    if len(body) < 3:
        return body
    (first, top), *middle, (last, bottom) = body.items()
    numeric = [
        i for i in range(len(top)) if all(i < len(c) and is_number(c[i]) for _, c in middle[:5])
    ]
    words = [i for i in numeric if top[i] not in MISSING and not re.search(r"^\W*\d", str(top[i]))]
    is_units = len(words) >= 2 and not any(is_number(cell) for cell in top)
    label, *rest = (bottom[i] for i in _filled(bottom))
    is_total = TOTAL.fullmatch(str(label)) and all(map(is_number, rest))
    dropped = {first if is_units else 0, last if is_total else 0}
    return {line: cells for line, cells in body.items() if line not in dropped}
