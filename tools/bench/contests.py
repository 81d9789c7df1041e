"""What the library is timed on: every estimator and measure, with its peer and its arguments."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
from sklearn import cluster, linear_model, metrics, mixture, neighbors, tree
from sklearn import svm as libsvm
from sklearn.metrics import pairwise

from melonlab import clustering, evaluation, regression, svm, trees
from melonlab.arrays import Labels, Matrix

Growth = Literal["m", "m log m", "m²"]


def labelled(X: Matrix, y: Labels) -> tuple[Any, ...]:
    return X, y


def with_numbers(X: Matrix, y: Labels) -> tuple[Any, ...]:
    return X, X[:, 0] + y + np.random.default_rng(0).normal(size=len(y))


def with_two_values(X: Matrix, y: Labels) -> tuple[Any, ...]:
    return (np.median(X, axis=0) < X).astype(float), y


def guesses(X: Matrix, y: Labels) -> tuple[Any, ...]:
    return y % 2, np.roll(y, 7) % 2


def groupings(X: Matrix, y: Labels) -> tuple[Any, ...]:
    return y, np.roll(y, 7)


def rankings(X: Matrix, y: Labels) -> tuple[Any, ...]:
    return y % 2, X[:, 0].copy()


def two_tables(X: Matrix, y: Labels) -> tuple[Any, ...]:
    return X, X[:200]


def two_binary_tables(X: Matrix, y: Labels) -> tuple[Any, ...]:
    return two_tables(with_two_values(X, y)[0] > 0, y)


def radius(X: Matrix) -> dict[str, Any]:
    """About half of the samples are core points at this one."""
    return {"eps": np.median(np.sort(clustering.euclidean_distance(X[:100], X))[:, 4])}


def canopy_radii(X: Matrix) -> dict[str, Any]:
    return dict.fromkeys(["t1", "t2"], np.median(clustering.euclidean_distance(X[:200])))


def fixed(**settings: Any) -> Callable[[Matrix], dict[str, Any]]:
    return lambda X: settings


class Contest(NamedTuple):
    ours: Any
    peer: Any = None  # scikit-learn's class or function, if it has one
    arguments: Callable[[Matrix, Labels], tuple[Any, ...]] = labelled
    settings: Callable[[Matrix], dict[str, Any]] = fixed()  # for both sides; the rest are defaults
    growth: Growth = "m"

    @property
    def name(self) -> str:
        return self.ours.__name__

    @property
    def large_rows(self) -> int:
        return 4_000 if self.growth == "m²" else 20_000


def _alike(ours: Any, theirs: Any, names: str, **rest: Any) -> Iterator[Contest]:
    return (Contest(getattr(ours, n), getattr(theirs, n, None), **rest) for n in names.split())


def _nearest_neighbour(X_train: Matrix, y_train: Labels, X_test: Matrix) -> Labels:
    return neighbors.KNeighborsClassifier(1).fit(X_train, y_train).predict(X_test)


def _jaccard(A: Any, B: Any) -> Matrix:
    """scikit-learn takes no DataFrame for this one."""
    return metrics.pairwise_distances(np.asarray(A), np.asarray(B), "jaccard")


def _distances(ours: Any, metric: str, arguments: Any = two_tables, **settings: Any) -> Contest:
    peer = partial(metrics.pairwise_distances, metric=metric)
    return Contest(ours, peer, arguments, fixed(**settings))


_entropy_tree = partial(tree.DecisionTreeClassifier, criterion="entropy")
_five, _ten_deep = fixed(n_clusters=5), fixed(max_depth=10)

# Starts stay random, so that neither side keeps a lucky one.
ESTIMATORS = [
    *_alike(regression, linear_model, "LinearRegression Ridge", arguments=with_numbers),
    *_alike(regression, linear_model, "LogisticRegression"),
    Contest(trees.ID3Classifier, _entropy_tree, with_two_values),
    Contest(
        trees.C45Classifier,
        partial(_entropy_tree, min_samples_leaf=2),
        labelled,
        _ten_deep,
        "m log m",
    ),
    Contest(trees.CARTClassifier, tree.DecisionTreeClassifier, labelled, _ten_deep, "m log m"),
    Contest(trees.CARTRegressor, tree.DecisionTreeRegressor, with_numbers, _ten_deep, "m log m"),
    *_alike(clustering, cluster, "KMeans MiniBatchKMeans BisectingKMeans", settings=_five),
    Contest(clustering.KMedoids, settings=fixed(n_clusters=2, max_iter=1), growth="m²"),
    Contest(clustering.Canopy, settings=canopy_radii),
    *_alike(clustering, cluster, "DBSCAN", settings=radius, growth="m²"),
    *_alike(clustering, cluster, "AgglomerativeClustering", settings=_five, growth="m²"),
    *_alike(clustering, mixture, "GaussianMixture", settings=fixed(n_components=5)),
    *_alike(svm, libsvm, "SVC", growth="m²"),
]
MEASURES = [
    *_alike(
        evaluation, metrics, "accuracy_score confusion_matrix f1_of_macro_means", arguments=guesses
    ),
    *_alike(evaluation, metrics, "precision_score recall_score f1_score", arguments=guesses),
    *_alike(evaluation, metrics, "fbeta_score", arguments=guesses, settings=fixed(beta=2)),
    *_alike(
        evaluation,
        metrics,
        "roc_curve roc_auc_score precision_recall_curve average_precision_score",
        arguments=rankings,
        growth="m log m",
    ),
    *_alike(evaluation, metrics, "mean_squared_error", arguments=rankings),
    Contest(
        evaluation.nearest_neighbour, _nearest_neighbour, lambda X, y: (X, y, X + 0.5), growth="m²"
    ),
    *_alike(trees, None, "entropy gini", arguments=lambda X, y: (y,)),
    *_alike(
        clustering,
        metrics,
        "rand_score adjusted_rand_score fowlkes_mallows_score pair_jaccard_score",
        arguments=groupings,
    ),
    Contest(clustering.pair_counts, metrics.pair_confusion_matrix, groupings),
    *_alike(clustering, metrics, "silhouette_score silhouette_samples dunn_score", growth="m²"),
    *_alike(clustering, metrics, "davies_bouldin_score compactness separation"),
    _distances(clustering.euclidean_distance, "euclidean"),
    _distances(clustering.manhattan_distance, "manhattan"),
    _distances(clustering.chebyshev_distance, "chebyshev"),
    _distances(clustering.minkowski_distance, "minkowski", p=3),
    _distances(clustering.simple_matching, "hamming", two_binary_tables),
    Contest(clustering.jaccard_similarity, _jaccard, two_binary_tables),
    Contest(clustering.cosine_similarity, pairwise.cosine_similarity, two_tables),
    Contest(
        svm.kernel_matrix,
        lambda A, B, kernel, gamma: pairwise.rbf_kernel(A, B, gamma),
        two_tables,
        fixed(kernel="rbf", gamma=0.01),
    ),
]
