"""The score of each column of a table, as one would work it out by hand at the root."""

from typing import Any

import numpy as np
import pandas as pd

from melonlab.arrays import as_labels, require_same_length
from melonlab.trees.grouping import Level
from melonlab.trees.growing import single_leaf
from melonlab.trees.impurity import TINY, total_gini
from melonlab.trees.reading import encode_table
from melonlab.trees.searching import score_splits
from melonlab.trees.targets import Classes


def score_columns(X: Any, y: Any) -> pd.DataFrame:
    """A row for each column of X. A numeric column is cut at its best threshold by gain.

    The Gini index is the labels' Gini impurity less the most that the column takes off it.

    >>> score_columns([["a"], ["a"], ["a"], ["b"]], [1, 0, 1, 0])["gain"].round(3).tolist()
    [0.311]
    """
    table, labels = encode_table(X), as_labels(y, "y")
    require_same_length(X=table.X, y=labels)
    by_entropy = Classes(labels, int(labels.max()) + 1)
    by_gini = by_entropy._replace(total=total_gini)
    root, flow = single_leaf(by_gini, np.arange(len(labels)))
    scores, gini = (
        score_splits(Level(table, target, root, flow)) for target in (by_entropy, by_gini)
    )
    splits = np.isfinite(scores.gain[:, 0])
    gain = np.maximum(scores.gain[:, 0], 0)
    information = np.where(splits, scores.split_information[:, 0], 0)
    found = {
        "gain": gain,
        "split information": information,
        "gain ratio": gain / np.maximum(information, TINY),
        "Gini index": root.impurity - np.maximum(gini.gain[:, 0], 0),
        "threshold": np.where(splits, scores.threshold[:, 0], np.nan),
    }
    return pd.DataFrame(found, index=[column.name for column in table.columns])
