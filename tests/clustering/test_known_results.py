"""Values from Zhou's book and from the chapter's worked examples."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

from melonlab import clustering, datasets

MELONS = datasets.load("watermelon_4_0")[["density", "sugar"]].to_numpy()
IRIS = datasets.load("iris").drop(columns="species").to_numpy()


def melons(*ids):
    return MELONS[np.subtract(ids, 1)]


def ids(rows):
    return set((np.arange(30)[rows] + 1).tolist())


def test_similarities():
    u, v = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0, 1, 0, 0, 1]
    assert (clustering.simple_matching(u, v), clustering.jaccard_similarity(u, v)) == (0.7, 0)
    u, v = [3, 2, 0, 5, 0, 0, 0, 2, 0, 0], [1, 0, 0, 0, 0, 0, 0, 1, 0, 2]
    assert clustering.cosine_similarity(u, v) == approx(0.314970, abs=1e-6)


def test_kmeans_by_hand():
    X = np.array([[1.0], [2], [4], [5]])
    updates = [s.centres.ravel() for s in clustering.kmeans_steps(X, X[:2]) if s.kind == "update"]
    assert_allclose(updates, [[1, 11 / 3], [1.5, 4.5]])


def test_kmeans_on_iris():
    model = clustering.KMeans(3, init=IRIS[:3]).fit(IRIS)
    assert (model.n_iter_, list(np.bincount(model.labels_))) == (12, [39, 61, 50])
    assert model.inertia_ == approx(78.86, abs=0.005)


def test_indices_on_iris():
    two, three = (clustering.KMeans(k, n_init=20, random_state=0).fit_predict(IRIS) for k in (2, 3))
    assert clustering.silhouette_score(IRIS, two) == approx(0.681, abs=5e-4)
    assert clustering.silhouette_score(IRIS, three) == approx(0.553, abs=5e-4)
    assert clustering.davies_bouldin_score(IRIS, three) == approx(0.662, abs=5e-4)
    assert clustering.davies_bouldin_score(IRIS, three, "pairwise") == approx(0.935, abs=5e-4)


def test_kmeans_on_the_melons():
    _, first, *_ = clustering.kmeans_steps(MELONS, melons(6, 12, 24))
    assert_allclose(first.centres, [(0.493, 0.207), (0.394, 0.066), (0.602, 0.396)], atol=6e-4)
    for start, rounds, error in [((6, 12, 24), 5, 0.412567), ((6, 12, 27), 2, 0.699167)]:
        model = clustering.KMeans(3, init=melons(*start)).fit(MELONS)
        assert (model.n_iter_, model.inertia_) == (rounds, approx(error, abs=1e-6))
    best = clustering.KMeans(3, n_init=500, random_state=0).fit(MELONS)
    assert best.inertia_ == approx(0.409663, abs=1e-6)


def test_dbscan_on_the_melons():
    model = clustering.DBSCAN(0.11, min_samples=5).fit(MELONS)
    core = model.core_sample_indices_
    assert ids(core) == {3, 5, 6, 8, 9, 13, 14, 18, 19, 24, 25, 28, 29}
    assert (ids(model.labels_ == -1), model.labels_.max()) == ({11, 15}, 3)
    near = clustering.euclidean_distance(MELONS, MELONS[core]) <= 0.11
    assert ids([len(set(model.labels_[core][row])) == 2 for row in near]) == {4, 7, 23}


def test_complete_linkage_on_the_melons():
    labels = clustering.AgglomerativeClustering(7, linkage="complete").fit_predict(MELONS)
    assert sorted((ids(labels == j) for j in range(7)), key=min) == [
        {1, 26, 29},
        {2, 3, 4, 21, 22},
        {5, 7},
        {6, 8, 10, 15, 18, 19, 20},
        {9, 13, 14, 16, 17},
        {11, 12},
        {23, 24, 25, 27, 28, 30},
    ]


def test_one_round_of_em_on_the_melons():
    start = clustering.Mixture(np.full(3, 1 / 3), melons(6, 22, 27), np.array([np.eye(2) / 10] * 3))
    e, m = clustering.em_steps(MELONS, start, max_iter=1)
    assert_allclose(e.responsibilities[0], [0.219, 0.404, 0.377], atol=5e-4)
    assert_allclose(m.mixture.weights, [0.361, 0.323, 0.316], atol=5e-4)
    assert_allclose(m.mixture.means, [(0.491, 0.251), (0.571, 0.281), (0.534, 0.295)], atol=5e-4)


@pytest.mark.parametrize(
    ("index", "found", "value"),
    [
        ("pair_counts", [1, 0, 0, 0], (1, 2, 1, 2)),
        ("pair_jaccard_score", [1, 0, 0, 0], 0.25),
        ("fowlkes_mallows_score", [1, 0, 0, 0], 0.4082),
        ("rand_score", [1, 0, 0, 0], 0.5),
        ("adjusted_rand_score", [1, 0, 0, 0], 0),
        ("adjusted_rand_score", [0, 1, 0, 1], -0.5),
    ],
)
def test_external_indices(index, found, value):
    assert getattr(clustering, index)([0, 0, 1, 1], found) == approx(value, abs=5e-5)
