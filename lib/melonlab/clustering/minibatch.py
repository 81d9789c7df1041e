"""Mini-batch K-Means: move the centres after each small random sample."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from melonlab.arrays import Labels, Matrix
from melonlab.clustering.kmeans import cluster_sums, nearest_centre, squared_error


class Batch(NamedTuple):
    rows: Labels
    error: float  # the batch's mean squared error, before the centres moved
    centres: Matrix


def minibatch_steps(X: Matrix, centres: Matrix, batch_size: int, rng: Generator) -> Iterator[Batch]:
    """Assign a batch and move the centres, for as long as the caller goes on asking."""
    counts = np.zeros(len(centres), dtype=np.intp)
    while True:
        for rows in rng.integers(len(X), size=(8, batch_size)):  # eight at once are cheaper
            batch = X.take(rows, axis=0)
            labels = nearest_centre(batch, centres)
            error = squared_error(batch, labels, centres) / batch_size
            centres, counts = running_means(batch, labels, centres, counts)
            yield Batch(rows, error, centres)


def running_means(
    batch: Matrix, labels: Labels, centres: Matrix, counts: Labels
) -> tuple[Matrix, Labels]:
    """Each centre as the mean of all the samples that it has ever won, and how many that is."""
    won = np.bincount(labels, minlength=len(centres))
    pull = cluster_sums(batch, labels, len(centres)) - won[:, None] * centres
    counts = counts + won
    return centres + pull / np.maximum(counts, 1)[:, None], counts


def until_no_gain(batches: Iterator[Batch], patience: int, weight: float) -> Iterator[Batch]:
    """Stop once a running average of the error has set no record for `patience` batches."""
    average, record, waited = None, np.inf, 0
    for batch in batches:
        yield batch
        average = batch.error if average is None else average + weight * (batch.error - average)
        record, waited = (average, 0) if average < record else (record, waited + 1)
        if waited >= patience:
            return
