"""Divide row numbers between training and testing.

`classes` numbers each row's class from 0. To split without stratifying, put every row in class 0.
"""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Labels, Mask

Split = tuple[Labels, Labels]  # the training rows, and the test rows


def split_by(is_test: Mask) -> Split:
    return (~is_test).nonzero()[0], is_test.nonzero()[0]


def line_up(classes: Labels, rng: Generator | None) -> Labels:
    """The rows, class after class. Within a class they are shuffled, if there is a generator."""
    rows = np.arange(len(classes)) if rng is None else rng.permutation(len(classes))
    if not classes.any():
        return rows
    # NumPy sorts 8-bit and 16-bit integers in linear time.
    keys = classes.astype(np.min_scalar_type(classes.max()))
    return rows[np.argsort(keys[rows], kind="stable")]


def hold_out(classes: Labels, n_test: int, rng: Generator) -> Split:
    """Test on evenly spaced places in the line, so each class gives its share to within a row."""
    m = len(classes)
    is_test = np.zeros(m, dtype=bool)
    is_test[line_up(classes, rng)[(np.arange(n_test) * m + rng.integers(m)) // n_test]] = True
    return split_by(is_test)


def plain_hold_outs(m: int, n_test: int, n_splits: int, rng: Generator) -> Iterator[Split]:
    """In each split every row draws a ticket, and the n_test lowest tickets are held out."""
    at_once = max(1, 10_000 // m)  # on a small table, NumPy's cost for each call dominates
    for made in range(0, n_splits, at_once):
        tickets = rng.random((min(at_once, n_splits - made), m))
        cut_off = np.partition(tickets, n_test)[:, n_test, None]
        yield from map(split_by, tickets < cut_off)


def deal_folds(classes: Labels, k: int, rng: Generator | None = None) -> Labels:
    """Each row's fold. The folds' sizes differ by at most 1, within each class and in all.

    >>> deal_folds(np.array([0, 0, 0, 0, 1, 1]), 2).tolist()
    [0, 0, 1, 1, 0, 1]
    """
    if rng is None and not classes.any():
        shortest, spare = divmod(len(classes), k)
        return np.repeat(np.arange(k), shortest + (np.arange(k) < spare))
    line = line_up(classes, rng)
    dealt = np.arange(len(line)) % k
    folds = np.empty_like(line)
    # Sorting within each class makes its folds unbroken runs, as scikit-learn's are.
    folds[line] = np.sort(classes[line] * k + dealt) % k
    return folds


def fold_splits(folds: Labels) -> Iterator[Split]:
    """Test on each fold in turn, and train on the others."""
    for fold in range(folds.max() + 1):
        yield split_by(folds == fold)


def bootstrap_split(m: int, rng: Generator) -> Split:
    """Train on m rows drawn with replacement, in the order drawn, and test on the rest."""
    drawn = rng.integers(m, size=m)
    return drawn, np.flatnonzero(np.bincount(drawn, minlength=m) == 0)
