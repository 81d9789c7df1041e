"""The algorithms on awkward random data: beside scikit-learn, or by their defining property."""

from itertools import combinations, product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn import cluster, metrics, mixture

from melonlab import clustering, datasets
from melonlab.clustering.agglomerative import LINKAGES

seeds = pytest.mark.parametrize("seed", range(8))


def awkward(seed, n=120):
    """Overlapping clouds with unequal scales, far from the origin for odd seeds."""
    rng = np.random.default_rng(seed)
    d = 1 + seed % 5
    X = rng.normal(0, 2, (4, d))[rng.integers(4, size=n)] + rng.standard_t(4, (n, d))
    return X * 10 ** rng.uniform(-1, 1, d) + 1e5 * (seed % 2)


def on_a_grid(seed, n):
    """Full of duplicates and tied distances."""
    return np.random.default_rng(seed).integers(int(n**0.5), size=(n, 2)).astype(float)


@seeds
@pytest.mark.parametrize("options", [{}, {"tol": 0}, {"max_iter": 2}, {"tol": 0.05}])
def test_kmeans_follows_scikit_learn(seed, options):
    X = awkward(seed)
    start = X[:5].copy()
    start[0] += 1e4 * (seed > 3)  # its cluster starts out empty
    ours, theirs = (m.KMeans(5, init=start, **options).fit(X) for m in (clustering, cluster))
    assert_array_equal(ours.labels_, theirs.labels_)
    assert_allclose(ours.cluster_centers_, theirs.cluster_centers_)
    assert (ours.n_iter_, ours.inertia_) == (theirs.n_iter_, approx(theirs.inertia_))
    assert ours.score(X[::2]) == approx(theirs.score(X[::2]), rel=1e-5)


@seeds
def test_no_kmeans_step_raises_the_error_or_changes_its_input(seed):
    X = on_a_grid(seed, 40)
    start = np.repeat(X[:2], 3, axis=0)
    X.flags.writeable = start.flags.writeable = False
    steps = list(clustering.kmeans_steps(X, start))
    assert np.diff([clustering.squared_error(X, s.labels, s.centres) for s in steps]).max() < 1e-9
    assert len(set(steps[-1].labels)) == 6


@pytest.mark.parametrize("k", [1, 2, 5, 255, 256])
@pytest.mark.parametrize("rows", [50, 3000])
def test_a_tie_goes_to_the_first_of_the_nearest_centres(rows, k):
    X, centres = np.split(np.random.default_rng(k).integers(9, size=(rows + k, 2)), [rows])
    expected = clustering.euclidean_distance(X, centres).argmin(axis=1)
    assert (clustering.nearest_centre(X, centres) == expected).all()


def test_plus_plus_draws_by_squared_distance():
    X, rng = np.array([[1.0], [2], [4], [5]]), np.random.default_rng(0)
    draws = np.array(
        [[p.sample for p in clustering.plus_plus_steps(X, 2, rng)] for _ in range(6000)]
    )
    seconds = draws[draws[:, 0] == 0, 1]
    assert_allclose(np.bincount(seconds) / len(seconds), np.array([0, 1, 9, 16]) / 26, atol=0.03)


@pytest.mark.parametrize("name", ["KMeans", "MiniBatchKMeans", "BisectingKMeans"])
def test_random_starts_do_as_well_as_scikit_learns(name):
    X = awkward(2, n=1500)
    ours, theirs = (
        np.mean([getattr(m, name)(6, random_state=seed).fit(X).inertia_ for seed in range(25)])
        for m in (clustering, cluster)
    )
    assert ours < 1.04 * theirs


def test_minibatches_come_from_all_the_rows():
    X, truth = datasets.cloud("five blobs", 5000)  # sorted by group
    model = clustering.MiniBatchKMeans(5, batch_size=100, n_init=3, random_state=0).fit(X)
    assert clustering.adjusted_rand_score(truth, model.labels_) == 1


@pytest.mark.parametrize("strategy", ["biggest_inertia", "largest_cluster"])
def test_bisecting_follows_scikit_learn_where_the_splits_are_clear(strategy):
    X = np.concatenate([np.linspace(0, 1, 30), np.linspace(3, 4, 30), [100, 101, 140, 141]])[
        :, None
    ]
    ours, theirs = (
        m.BisectingKMeans(3, n_init=10, bisecting_strategy=strategy, random_state=0).fit(X)
        for m in (clustering, cluster)
    )
    assert metrics.rand_score(ours.labels_, theirs.labels_) == 1
    assert ours.inertia_ == approx(theirs.inertia_)


@seeds
def test_bisecting_predicts_its_own_labels(seed):
    X = awkward(seed)
    model = clustering.BisectingKMeans(7, random_state=seed).fit(X)
    assert_array_equal(model.predict(X), model.labels_)
    assert model.score(X) == approx(-(model.transform(X).min(axis=1) ** 2).sum())


@seeds
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_no_swap_improves_on_pam(seed, metric):
    X, k = awkward(seed, n=25), 1 + seed % 4
    model = clustering.KMedoids(k, metric=metric).fit(X)
    D, medoids = getattr(clustering, f"{metric}_distance")(X), list(model.medoid_indices_)
    swapped = ([*medoids[:j], i, *medoids[j + 1 :]] for i, j in product(range(25), range(k)))
    assert min(D[:, chosen].min(axis=1).sum() for chosen in swapped) == approx(model.inertia_)
    assert_array_equal(model.predict(X), D[:, medoids].argmin(axis=1))


@seeds
def test_t2_sets_the_canopies_and_t1_their_members(seed):
    X = on_a_grid(seed, 100)
    tight, loose = (clustering.Canopy(t1, 2, random_state=seed).fit(X) for t1 in (2, 5))
    assert_array_equal(tight.center_indices_, loose.center_indices_)
    D = cdist(loose.cluster_centers_, X)
    assert (
        D.min(axis=0).max()
        <= 2
        < min(D[i, loose.center_indices_[j]] for i, j in combinations(range(len(D)), 2))
    )
    assert [list(rows) for rows in loose.canopies_] == [list(np.flatnonzero(d <= 5)) for d in D]


@seeds
@pytest.mark.parametrize("n", [150, 1500])  # by the table, and by the tree
def test_dbscan_equals_scikit_learn(seed, n):
    X = awkward(seed, n)
    eps = 1.01 * np.median(np.sort(cdist(X[:50], X))[:, 4])
    for data, radius in [(X, eps), (on_a_grid(seed, n), 1.0)]:
        ours, theirs = (
            m.DBSCAN(radius, min_samples=1 + seed).fit(data) for m in (clustering, cluster)
        )
        assert_array_equal(ours.labels_, theirs.labels_)
        assert_array_equal(ours.core_sample_indices_, theirs.core_sample_indices_)


@seeds
@pytest.mark.parametrize("linkage", LINKAGES)
def test_agglomerative_equals_scikit_learn(seed, linkage):
    X = awkward(seed, n=900 if seed == 2 else 80)
    theirs = cluster.AgglomerativeClustering(5, linkage=linkage, compute_distances=True).fit(X)
    ours = clustering.AgglomerativeClustering(5, linkage=linkage).fit(X)
    assert_allclose(ours.distances_, theirs.distances_, rtol=1e-6, atol=1e-9)
    assert_array_equal(ours.children_, np.sort(theirs.children_))
    assert metrics.rand_score(ours.labels_, theirs.labels_) == 1
    cut = clustering.AgglomerativeClustering(
        None, linkage=linkage, distance_threshold=ours.distances_[-4]
    )
    assert_array_equal(cut.fit_predict(X), ours.labels_)


@seeds
@pytest.mark.parametrize("linkage", LINKAGES)
def test_with_ties_every_merge_is_still_of_a_closest_pair(seed, linkage):
    X = on_a_grid(seed, 20)

    def gap(a, b):
        if linkage == "ward":
            weight = 2 * len(a) * len(b) / (len(a) + len(b))
            return np.sqrt(weight) * np.linalg.norm(X[a].mean(axis=0) - X[b].mean(axis=0))
        return {"single": np.min, "complete": np.max, "average": np.mean}[linkage](
            cdist(X[a], X[b])
        )

    clusters = {i: [i] for i in range(20)}
    for node, ((a, b), height) in enumerate(zip(*clustering.merge_tree(X, linkage)), start=20):
        least = min(gap(*pair) for pair in combinations(clusters.values(), 2))
        assert (height, gap(clusters[a], clusters[b])) == approx((least, least))
        clusters[node] = clusters.pop(a) + clusters.pop(b)


@seeds
def test_em_follows_scikit_learn_and_never_lowers_the_likelihood(seed):
    X = awkward(seed, n=200)
    weights, covariances = np.full(3, 1 / 3), np.array([np.diag(X.var(axis=0))] * 3)
    start = {
        "weights_init": weights,
        "means_init": X[:3],
        "precisions_init": np.linalg.inv(covariances),
    }
    ours, theirs = (m.GaussianMixture(3, **start).fit(X) for m in (clustering, mixture))
    assert (ours.n_iter_, ours.converged_) == (theirs.n_iter_, theirs.converged_)
    assert_allclose(ours.covariances_, theirs.covariances_, rtol=1e-4, atol=1e-6)
    far = np.vstack([X, X[:1] + 1e4])
    assert_allclose(ours.predict_proba(far), theirs.predict_proba(far), atol=1e-5)
    assert ours.bic(X) == approx(theirs.bic(X))
    steps = clustering.em_steps(X, clustering.Mixture(weights, X[:3], covariances))
    assert np.diff([step.log_likelihood for step in steps]).min() > -1e-9
