"""Read a table of labelled samples into plain tuples."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import numpy as np

from melonlab.arrays import is_missing, refuse_ragged, require_same_length
from melonlab.concepts.hypotheses import Domains, Sample, read_domains


class Examples(NamedTuple):
    samples: list[Sample]
    labels: list[bool]
    domains: list[list[Hashable]]


def read_examples(X: Any, y: Any, domains: Domains | None = None) -> Examples:
    """Check a DataFrame or list of rows, and its booleans. Domains default to the values seen."""
    refuse_ragged(X, "X")
    table, labels = np.asarray(X, dtype=object), list(y)
    require_same_length(X=np.atleast_1d(table), y=labels)
    for label in labels:
        if is_missing(label) or label not in (True, False):
            raise ValueError(
                f"y must hold True or False, not {label!r}. For a column of text, "
                'compare it: table["ripe"] == "yes".'
            )
    if table.size == 0:
        if domains is None or labels:
            raise ValueError("X is empty. To start from no examples at all, pass the domains.")
        return Examples([], [], read_domains(domains))
    if table.ndim != 2:
        raise ValueError(f"X must have one row for each sample, but it has shape {table.shape}.")
    names: list[Any] = list(getattr(X, "columns", range(table.shape[1])))
    values = read_domains(
        dict(zip(names, table.T.tolist())) if len(set(names)) == len(names) else table.T.tolist()
    )
    if domains is not None:
        values = _declared(domains, names, values, by_name=hasattr(X, "columns"))
    return Examples(list(map(tuple, table.tolist())), list(map(bool, labels)), values)


def _declared(
    domains: Domains, names: list[str], seen: list[list[Hashable]], by_name: bool
) -> list[list[Hashable]]:
    """The caller's domains, in the order of the table's columns."""
    if by_name and isinstance(domains, Mapping):
        if set(domains) != set(names):
            raise ValueError(f"X has the columns {names}, but the domains name {list(domains)}.")
        domains = {name: domains[name] for name in names}
    declared = read_domains(domains)
    require_same_length(**{"a row of X": seen, "domains": declared})
    for name, used, allowed in zip(names, seen, declared):
        if strangers := [value for value in used if value not in allowed]:
            raise ValueError(f"Feature {name!r} has the value {strangers[0]!r}, not in its domain.")
    return declared
