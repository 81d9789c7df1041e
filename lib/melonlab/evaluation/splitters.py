"""The splitters, which check their input and can be given to scikit-learn as `cv=`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from math import ceil
from numbers import Integral
from typing import Any, ClassVar

import numpy as np

from melonlab.arrays import Labels, as_labels, refuse_ragged, require_count, require_same_length
from melonlab.evaluation.inputs import require_share
from melonlab.evaluation.splitting import (
    Split,
    bootstrap_split,
    deal_folds,
    fold_splits,
    hold_out,
    plain_hold_outs,
)

Seed = int | np.random.Generator | None


def _count_rows(X: Any) -> int:
    refuse_ragged(X, "X")
    shape = X.shape if hasattr(X, "shape") else np.shape(X)
    if not shape or shape[0] == 0:
        raise ValueError("X is empty, or is not a table with one row for each sample.")
    if shape[0] == 1:
        raise ValueError("X has 1 row, and a split needs at least 2.")
    return shape[0]


class Splitter(ABC):
    stratified: ClassVar[bool] = False

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        """The training rows and test rows of each split."""
        if groups is not None:
            raise ValueError("This splitter cannot keep groups together. Use sklearn's GroupKFold.")
        classes = np.zeros(_count_rows(X), dtype=np.intp)
        if y is not None:
            require_same_length(X=classes, y=y)
        return self._splits(self._classes(y) if self.stratified else classes)

    @staticmethod
    def _classes(y: Any) -> Labels:
        """Numbered in order of appearance, so that renaming the classes changes no split."""
        if y is None:
            raise ValueError("A stratified split needs the labels y.")
        classes, values = as_labels(y, "y"), np.asarray(y)
        if values.dtype.kind == "f" and (values != values.round()).any():
            raise ValueError("y holds fractions, and a stratified split needs classes.")
        first = np.full(classes.max() + 1, len(classes))
        np.minimum.at(first, classes, np.arange(len(classes)))
        return first.argsort().argsort()[classes]

    @abstractmethod
    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int: ...

    @abstractmethod
    def _splits(self, classes: Labels) -> Iterator[Split]: ...


@dataclass
class Counted(Splitter):
    """A splitter that is told how many splits to make."""

    n_splits: int = 10
    _: KW_ONLY
    random_state: Seed = None

    def __post_init__(self) -> None:
        require_count(n_splits=self.n_splits)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits


@dataclass
class ShuffleSplit(Counted):
    """Repeated hold-out. `test_size` is a share of the rows, rounded up, or a number of rows."""

    _: KW_ONLY
    test_size: float = 0.1

    def _splits(self, classes: Labels) -> Iterator[Split]:
        m, size = len(classes), self.test_size
        if not isinstance(size, Integral):
            require_share(test_size=size)
            size = ceil(size * m)
        if not 0 < size < m:
            raise ValueError(f"test_size={self.test_size} leaves one side of {m} rows empty.")
        rng = np.random.default_rng(self.random_state)
        if not self.stratified:
            return plain_hold_outs(m, int(size), self.n_splits, rng)
        return (hold_out(classes, int(size), rng) for _ in range(self.n_splits))


class StratifiedShuffleSplit(ShuffleSplit):
    """Repeated hold-out that keeps each class's share."""

    stratified = True


class Bootstrap(Counted):
    """Train on a bootstrap sample, and test out of bag. A draw that misses no row is redrawn."""

    def _splits(self, classes: Labels) -> Iterator[Split]:
        rng, made = np.random.default_rng(self.random_state), 0
        while made < self.n_splits:
            train, test = bootstrap_split(len(classes), rng)
            if len(test):
                made += 1
                yield train, test


@dataclass
class Folded(Counted):
    """What single and repeated k-fold cross-validation share."""

    n_splits: int = 5

    def __post_init__(self) -> None:
        require_count(2, n_splits=self.n_splits)

    def _one_round(self, classes: Labels, rng: np.random.Generator | None) -> Iterator[Split]:
        if self.n_splits > len(classes):
            raise ValueError(f"{len(classes)} rows cannot fill n_splits={self.n_splits} folds.")
        return fold_splits(deal_folds(classes, self.n_splits, rng))


@dataclass
class KFold(Folded):
    """k-fold cross-validation. Unless shuffled, each fold is a block of consecutive rows."""

    _: KW_ONLY
    shuffle: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.random_state is not None and not self.shuffle:
            raise ValueError("random_state has no effect unless shuffle=True.")

    def _splits(self, classes: Labels) -> Iterator[Split]:
        rng = np.random.default_rng(self.random_state) if self.shuffle else None
        return self._one_round(classes, rng)


class StratifiedKFold(KFold):
    """k-fold cross-validation that keeps each class's share in every fold."""

    stratified = True


@dataclass
class RepeatedKFold(Folded):
    """k-fold cross-validation, `n_repeats` times over, shuffled afresh each time."""

    _: KW_ONLY
    n_repeats: int = 10

    def __post_init__(self) -> None:
        super().__post_init__()
        require_count(n_repeats=self.n_repeats)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits * self.n_repeats

    def _splits(self, classes: Labels) -> Iterator[Split]:
        rng = np.random.default_rng(self.random_state)
        for _ in range(self.n_repeats):
            yield from self._one_round(classes, rng)


class RepeatedStratifiedKFold(RepeatedKFold):
    """Stratified k-fold cross-validation, `n_repeats` times over."""

    stratified = True


@dataclass
class LeaveOneOut(Splitter):
    """Each row is a fold of its own."""

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return _count_rows(X)

    def _splits(self, classes: Labels) -> Iterator[Split]:
        return fold_splits(np.arange(len(classes)))
