"""From a table as it comes to features and a target, saying what was left out and why."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from melonlab.arrays import require_choice

FOLDS = 5
MIN_ROWS = 2 * FOLDS
MAX_COLUMNS = 200
MAX_CLASSES = 20
MAX_CATEGORIES = 20
ID_NAME = re.compile(r"(?i:(.*[\W_])?(id|index|row)|no\.?|column 1|编号|序号|学号)|.*[a-z](Id|ID)")

Task = Literal["classes", "numbers"]


class Prepared(NamedTuple):
    X: pd.DataFrame
    y: pd.Series | None
    task: Task | None
    notes: list[str]


def prepare(
    table: pd.DataFrame,
    target: str | None = None,
    columns: Sequence[str] | None = None,
    task: Task | None = None,
    max_rows: int = 20_000,
) -> Prepared:
    """Choose the rows and columns. Nothing is learned here, so nothing leaks into a test fold."""
    columns = [columns] if isinstance(columns, str) else columns
    for name in [*(columns or []), *([] if target is None else [target])]:
        require_choice("A column's name", name, table.columns)
    require_choice("task", task, [None, "classes", "numbers"])
    if columns and target in columns:
        raise ValueError(f"{target!r} is the target, so it cannot also be among the columns.")
    notes: list[str] = []
    table = table.replace([np.inf, -np.inf], np.nan)

    def keep(rows: pd.Series, why: str) -> pd.DataFrame:
        if not rows.all():
            notes.append(f"Rows left out: {(~rows).sum():,}, {why}.")
        return table[rows]

    names = [n for n in columns or table.columns if n != target]
    names = [n for n in names if _is_usable(table[n], notes, chosen=bool(columns))]
    if target is not None:
        table = keep(table[target].notna(), "with no target")
    if len(table) > max_rows:
        notes.append(f"To be quick, this uses a random {max_rows:,} of the {len(table):,} rows.")
        table = table.sample(max_rows, random_state=0)
    if target is not None:
        task = task or _task(table[target], notes)
        if task == "classes":
            sizes = table[target].value_counts()
            if len(sizes) > MAX_CLASSES and (sizes >= FOLDS).sum() not in range(2, MAX_CLASSES + 1):
                raise ValueError(
                    f"{target!r} has {len(sizes):,} different values: "
                    f"too many for classes.{_stray(table[target])}"
                )
            rare = sizes.index[sizes < FOLDS].tolist()
            why = f"in classes too rare for {FOLDS} folds ({', '.join(map(repr, rare[:8]))})"
            table = keep(~table[target].isin(rare), why)
        elif not _is_quantity(table[target]):
            raise ValueError(f"{target!r} does not hold numbers.{_stray(table[target])}")
        if table[target].nunique() < 2:
            raise ValueError(" ".join([f"{target!r} has fewer than two usable values.", *notes]))
    if len(table) < MIN_ROWS or not 0 < len(names) <= MAX_COLUMNS:
        needed = f"It takes at least {MIN_ROWS} rows, and 1 to {MAX_COLUMNS} columns"
        problem = f"{needed}; there are {len(table)} and {len(names)}."
        raise ValueError(" ".join([problem, *notes]))

    X = pd.DataFrame({name: _as_feature(table[name]) for name in names})
    if text := [name for name in names if not _is_quantity(table[name])]:
        notes.append(f"Treated as categories: {', '.join(map(repr, text))}.")
    if gaps := int(table[names].isna().sum().sum()):
        notes.append(
            f"Missing cells: {gaps:,}. A number gets the training rows' median, and a category "
            "'missing'."
        )
    y = None if target is None else table[target].astype(str if task == "classes" else float)
    return Prepared(X, y, task, notes)


def encoder() -> ColumnTransformer:
    """Fill in and standardise the numbers, and give each category a column of 0 and 1."""
    numbers = make_pipeline(
        SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()
    )
    categories = OneHotEncoder(
        handle_unknown="infrequent_if_exist", max_categories=MAX_CATEGORIES, sparse_output=False
    )
    return make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        (categories, make_column_selector(dtype_exclude="number")),
    )


def _is_quantity(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


def _as_feature(column: pd.Series) -> pd.Series:
    return (
        column.astype(float)
        if _is_quantity(column)
        else column.astype(str).mask(column.isna(), "missing")
    )


def _is_usable(column: pd.Series, notes: list[str], chosen: bool) -> bool:
    values = column.dropna()
    distinct = values.nunique()
    if distinct < 2:
        why = "it does not vary"
    elif chosen:
        return True
    elif _is_quantity(column):
        counts_rows = distinct == len(values) >= MIN_ROWS and set(np.diff(np.sort(values))) == {1}
        named_so = ID_NAME.fullmatch(str(column.name)) and (values % 1 == 0).all()
        why = "it looks like an id" if counts_rows or named_so else ""
    else:
        mostly_different = distinct > max(len(values) / 2, MIN_ROWS)
        why = "most of its values differ, as ids, names and dates do" if mostly_different else ""
    if why:
        notes.append(f"Column {column.name!r} is left out: {why}.{_stray(column)}")
    return not why


def _stray(column: pd.Series) -> str:
    """Name the cell that keeps a column of numbers from being one."""
    values = column.dropna().astype(str)
    words = values[pd.to_numeric(values, errors="coerce").isna()]
    if 0 < len(words) < len(values) / 2:
        return f" It would be numbers, but for cells such as {words.iloc[0]!r}."
    return ""


def _task(target: pd.Series, notes: list[str]) -> Task:
    if not _is_quantity(target):
        return "classes"
    if target.nunique() > 10 or (target % 1 != 0).any():
        return "numbers"
    if target.nunique() > 2:
        notes.append(
            "The target's few whole numbers are taken as classes; else pass task='numbers'."
        )
    return "classes"
