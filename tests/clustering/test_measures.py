import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy.spatial.distance import cdist, pdist
from sklearn import metrics

from melonlab import clustering

EXTERNAL = ["rand_score", "adjusted_rand_score", "fowlkes_mallows_score"]


@pytest.mark.parametrize("name", EXTERNAL)
def test_external_indices_equal_scikit_learns(name):
    rng = np.random.default_rng(0)
    pairs = [rng.integers(-1, k, (2, n)) for k in (0, 1, 3, 40) for n in (1, 2, 9, 300)]
    pairs += [
        (range(5), range(5)),
        (list("aabbc"), [1.0, 1, 2, 3, 3]),
        rng.integers(2, size=(2, 300_000)),
    ]
    for truth, found in pairs:
        assert getattr(clustering, name)(truth, found) == approx(
            getattr(metrics, name)(truth, found)
        )


@pytest.mark.parametrize("n", [8, 60, 1200])
def test_internal_indices(n):
    rng = np.random.default_rng(n)
    X, labels = (
        rng.integers(9, size=(n, 3)) + 0.0,
        np.append(np.arange(n - 1) % 3, 7),
    )  # one is alone
    names = np.array(list("abcdefgh"))[labels]
    assert_allclose(clustering.silhouette_samples(X, names), metrics.silhouette_samples(X, labels))
    assert clustering.davies_bouldin_score(X, names) == approx(
        metrics.davies_bouldin_score(X, labels)
    )
    D, together = cdist(X, X), labels[:, None] == labels
    assert clustering.dunn_score(X, names) == approx(D[~together].min() / D[together].max())
    groups = [X[labels == j] for j in np.unique(labels)]
    assert clustering.separation(X, names) == approx(pdist([g.mean(axis=0) for g in groups]).mean())
    radii = [cdist(g, [g.mean(axis=0)]).mean() for g in groups]
    assert clustering.compactness(X, names) == approx(np.mean(radii))


def test_indices_of_identical_points():
    X, labels = np.ones((4, 2)), [0, 0, 1, 1]
    for name in ("silhouette_score", "davies_bouldin_score", "dunn_score"):
        assert getattr(clustering, name)(X, labels) == 0
    assert clustering.dunn_score([[0], [0], [1], [1]], labels) == np.inf


def test_similarities_equal_scipys():
    A, B = np.random.default_rng(0).normal(size=(2, 6, 20))
    for p in (0.5, 1, 2, 3.5, np.inf):
        assert_allclose(clustering.minkowski_distance(A, B, p), cdist(A, B, "minkowski", p=p))
    assert_allclose(clustering.cosine_similarity(A, B), 1 - cdist(A, B, "cosine"))
    assert_allclose(clustering.jaccard_similarity(A > 0, B > 0), 1 - cdist(A > 0, B > 0, "jaccard"))
    assert_allclose(clustering.chebyshev_distance(A[0], B), np.abs(A[0] - B).max(axis=1))
    assert clustering.minkowski_distance([0, 0], [3000, 4000], p=500) == approx(4000)
    assert (
        clustering.cosine_similarity([0, 0], [1, 2]) == clustering.jaccard_similarity([0], [0]) == 0
    )


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("euclidean_distance", ([1, 2], [1, 2, 3]), "do not match"),
        ("euclidean_distance", ([1, np.nan], [1, 2]), r"NaN .* at position \[1\]"),
        ("cosine_similarity", ([], []), "empty"),
        ("cosine_similarity", ([[1, 2], [3]],), "ragged"),
        ("simple_matching", (["a"], ["b"]), "numbers only"),
        ("jaccard_similarity", ([0, 2], [0, 1]), "0 or 1"),
        ("minkowski_distance", ([1], [2], 0), "p must be"),
        ("rand_score", ([0, 1], [0]), "do not match"),
        ("rand_score", ([], []), "empty"),
        ("rand_score", ([0, np.nan], [0, 1]), "missing"),
        ("rand_score", (["a", np.nan], [0, 1]), "missing"),
        ("rand_score", (pd.Series(["a", None], dtype="string"), [0, 1]), "missing"),
        ("rand_score", ([[0, 1]], [[0, 1]]), "flat list"),
        ("silhouette_score", ([[1], [2], [3]], [0, 0, 0]), "at least 2 clusters"),
        ("dunn_score", ([[1], [2], [3]], [0, 1]), "do not match"),
        ("davies_bouldin_score", ([[1], [np.inf], [3]], [0, 1, 1]), "too large"),
    ],
)
def test_bad_input_is_refused_with_the_cause(name, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(clustering, name)(*arguments)
