"""The checks that the measures and tests share."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from melonlab.arrays import Labels, classes_and_labels, require_same_length


def require_share(**shares: Any) -> None:
    for name, value in shares.items():
        if not isinstance(value, Real) or not 0 < float(value) < 1:
            raise ValueError(f"{name} must lie strictly between 0 and 1, not {value!r}.")


def read_labels(**columns: ArrayLike) -> tuple[list[Any], list[Labels]]:
    """The sorted classes that occur in any of the columns, and each column as numbers into them."""
    own = {name: _own_classes(column, name) for name, column in columns.items()}
    require_same_length(**{name: numbers for name, (_, numbers) in own.items()})
    try:
        classes = sorted({label for found, _ in own.values() for label in found})
    except TypeError:
        raise ValueError(
            f"{' and '.join(columns)} hold labels of different kinds, such as 1 and 'a'."
        ) from None
    place = {label: number for number, label in enumerate(classes)}
    return classes, [
        numbers if found == classes else np.array([place[label] for label in found])[numbers]
        for found, numbers in own.values()
    ]


def _own_classes(column: ArrayLike, name: str) -> tuple[list[Any], Labels]:
    classes, numbers = classes_and_labels(column, name)
    found = classes.tolist()
    if any(isinstance(label, float) and not label.is_integer() for label in found):
        raise ValueError(f"{name} holds scores, not labels. Apply a threshold to them first.")
    return found, numbers


def positive_class(classes: list[Any], pos_label: Any) -> int:
    """The positive class's number. If it never occurs, that is the first number not in use."""
    if len(classes) > 2:
        raise ValueError(f"There are {len(classes)} classes, and a binary measure allows only 2.")
    if pos_label in classes:
        return classes.index(pos_label)
    if len(classes) == 2 or isinstance(pos_label, str) != isinstance(classes[0], str):
        raise ValueError(f"pos_label={pos_label!r} is not one of the labels {classes}.")
    return len(classes)
