"""The estimators as scikit-learn objects: conventions, bad input and big input."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from melonlab import clustering, datasets
from melonlab.clustering import DBSCAN, AgglomerativeClustering, Canopy, GaussianMixture, KMeans
from tests.helpers import assert_is_a_good_estimator, peak_megabytes

ESTIMATORS = [
    KMeans(3),
    clustering.MiniBatchKMeans(3),
    clustering.BisectingKMeans(3),
    clustering.KMedoids(3),
    Canopy(),
    DBSCAN(),
    AgglomerativeClustering(3),
    GaussianMixture(3),
]
each = pytest.mark.parametrize("estimator", ESTIMATORS, ids=lambda e: type(e).__name__)
X, TRUTH = datasets.cloud("blobs")


@each
def test_check_estimator(estimator):
    assert_is_a_good_estimator(estimator)


@each
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (np.where(X > 8, np.nan, X), "NaN"),
        (X * 1e200, "too large"),
        (X[:0], "0 sample"),
        ([[1, 2], [3], [4, 5]], "ragged"),
        (X[:, 0], "2D array"),
        (pd.DataFrame({"a": list("xyz")}), "string to float"),
    ],
)
def test_bad_data_is_refused_with_the_cause(estimator, data, cause):
    with pytest.raises(ValueError, match=cause):
        clone(estimator).fit(data)


@each
@pytest.mark.parametrize("data", [np.full((12, 2), 0.1), np.repeat([[0.1], [0.7]], 6, axis=0)])
def test_fewer_distinct_points_than_clusters(estimator, data):
    labels = clone(estimator).fit_predict(data)
    assert len(labels) == 12
    assert 0 <= labels.min() <= labels.max() < 3


@pytest.mark.parametrize(
    ("estimator", "cause"),
    [
        (KMeans(0), "n_clusters"),
        (KMeans(2.5), "n_clusters"),
        (KMeans(151), "Too few samples"),
        (KMeans(3, init="best"), "init"),
        (KMeans(3, init=X[:2]), "shape"),
        (KMeans(3, tol=-1), "tol"),
        (clustering.MiniBatchKMeans(batch_size=0), "batch_size"),
        (clustering.KMedoids(metric="cosine"), "metric"),
        (Canopy(1, 2), "t1"),
        (DBSCAN(np.nan), "eps"),
        (AgglomerativeClustering(linkage="median"), "linkage"),
        (AgglomerativeClustering(distance_threshold=1), "one of"),
        (GaussianMixture(2, weights_init=[1, 1]), "add up to 1"),
        (GaussianMixture(1, precisions_init=[-np.eye(2)]), "positive definite"),
        (GaussianMixture(150, reg_covar=0), "collapsed"),
    ],
)
def test_bad_settings_are_refused_with_the_cause(estimator, cause):
    with pytest.raises(ValueError, match=cause):
        estimator.fit(X)


def test_in_a_pipeline_and_a_grid_search():
    pipeline = make_pipeline(StandardScaler(), KMeans(random_state=0))
    grid = {"kmeans__n_clusters": [2, 3, 6]}
    search = GridSearchCV(
        pipeline,
        grid,
        scoring="adjusted_rand_score",
        cv=[(np.arange(0, 150, 2), np.arange(1, 150, 2))],
    )
    assert search.fit(X, TRUTH).best_params_ == {"kmeans__n_clusters": 3}


@pytest.mark.parametrize(
    "work",
    [
        DBSCAN(eps=100).fit,
        AgglomerativeClustering().fit,
        AgglomerativeClustering(linkage="single").fit,
        clustering.KMedoids(2, max_iter=1).fit,
        KMeans(1500, init="random", n_init=1, max_iter=2).fit,
        lambda big: clustering.silhouette_score(big, big[:, 0] > 0),
        lambda big: clustering.dunn_score(big, big[:, 0] > 0),
    ],
)
def test_memory_stays_far_below_a_table_of_all_distances(work):
    big = np.random.default_rng(0).normal(size=(4000, 2))
    assert peak_megabytes(lambda: work(big)) < 40  # the table would take 128


def test_long_chains_meet_no_recursion_limit():
    line = np.cumsum(np.linspace(1, 2, 3000))[:, None]
    assert set(DBSCAN(2.5, min_samples=2).fit_predict(line)) == {0}
    assert list(np.bincount(AgglomerativeClustering(linkage="single").fit_predict(line))) == [
        2999,
        1,
    ]


def test_a_table_too_big_for_memory_is_refused():
    with pytest.raises(ValueError, match="at most 12,000 rows"):
        AgglomerativeClustering(linkage="average").fit(np.zeros((50_000, 2)))
