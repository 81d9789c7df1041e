"""Turn a table's cells into numbers, booleans or text, whichever way the numbers are written."""

import re
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

MISSING = [
    "",
    "NA",
    "N/A",
    "n/a",
    "#N/A",
    "NaN",
    "nan",
    "NULL",
    "null",
    "?",
    "#DIV/0!",
    "#VALUE!",
    "#NUM!",
    "#REF!",
]
BOOLEANS = {"true": True, "false": False}


def _number(point: str, grouping: str) -> re.Pattern[str]:
    whole = rf"(?!0\d)(?:\d+|[1-9]\d{{0,2}}(?:[{grouping} \u202f'’]\d{{3}})+)"  # 007 is a code
    return re.compile(
        rf"[-+−]?(?:{whole}(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?|-?[iI]nf(inity)?"
    )


NUMBER = {".": _number(".", ","), ",": _number(",", ".")}


def is_number(cell: Any) -> bool:
    return any(pattern.fullmatch(str(cell)) for pattern in NUMBER.values())


def typed_columns(cells: pd.DataFrame, sep: str | None, decimal: str | None) -> pd.DataFrame:
    """`cells` is indexed by line number. One decimal mark may settle another column's doubt."""
    cells = cells.mask(cells.isin(MISSING))
    texts = {name: [c for c in pd.unique(cells[name]) if isinstance(c, str)] for name in cells}
    fits = {
        name: [
            mark
            for mark, number in NUMBER.items()
            if all(number.fullmatch(normalize("NFKC", w)) for w in words)
        ]
        for name, words in texts.items()
    }
    evidence = {marks[0] for marks in fits.values() if len(marks) == 1}
    columns = {}
    for name, marks in fits.items():
        column = cells[name]
        if decimal:
            marks = [mark for mark in marks if mark == decimal]
        if not marks:
            columns[name] = _words(column, texts[name])
            continue
        doubtful = [text for text in texts[name] if "." in text or "," in text]
        if len(marks) == 2 and doubtful:
            marks = list(evidence) if len(evidence) == 1 else [_plain_mark(column, doubtful, sep)]
        digits = str.maketrans({"−": "-", **dict.fromkeys(",. \u202f'’"), marks[0]: "."})
        column = column.map(
            {text: normalize("NFKC", text).translate(digits) for text in texts[name]}.get
        ).combine_first(column)
        is_numeric = all(
            isinstance(c, str | int | float) and not isinstance(c, bool) for c in column
        )
        columns[name] = pd.to_numeric(column) if is_numeric else column.infer_objects()
    return pd.DataFrame(columns).reset_index(drop=True)


def _plain_mark(column: pd.Series, doubtful: list[str], sep: str | None) -> str:
    """1.234 is a fraction, except where semicolons hint that the point may group thousands."""
    if sep != ";" and not any("," in text for text in doubtful):
        return "."
    line = column.index[column == doubtful[0]][0]
    raise ValueError(
        f"On line {line}, {doubtful[0]} in the column {column.name!r} could be a fraction or "
        "thousands. Say which mark is the decimal point: decimal=',' or decimal='.'."
    )


def _words(column: pd.Series, texts: list[str]) -> pd.Series:
    if all(text.lower() in BOOLEANS for text in texts):
        return column.map(lambda cell: BOOLEANS.get(str(cell).lower(), np.nan))
    return column.map(str, na_action="ignore")
