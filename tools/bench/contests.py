"""What the library is timed on: every estimator and measure, with its peer and its data."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from sklearn import cluster, linear_model, metrics, mixture, svm, tree
from sklearn.datasets import make_blobs

from melonlab import clustering, datasets
from melonlab.arrays import Labels, Matrix

Call = Callable[[], Any]
Data = tuple[Matrix, Labels]
QUADRATIC = {
    "AgglomerativeClustering",
    "DBSCAN",
    "KMedoids",
    "SVC",
    "silhouette_score",
    "dunn_score",
}


class Contest(NamedTuple):
    topic: str
    name: str
    peer: Any = None  # scikit-learn's class or function, if it has one

    @property
    def ours(self) -> Any:
        return getattr(import_module(f"melonlab.{self.topic}"), self.name)

    @property
    def is_estimator(self) -> bool:
        return self.name[0].isupper()

    def small(self) -> Iterator[Data]:
        for seed, shape in enumerate(["five blobs", "moons", "stripes", "unequal densities"]):
            yield datasets.cloud(shape, 200, seed)
        yield make_blobs(200, 10, centers=2, cluster_std=8, random_state=0)

    def large(self, times: int = 1) -> Iterator[Data]:
        rows = times * (4_000 if self.name in QUADRATIC else 20_000)
        for seed, (centres, spread) in enumerate([(5, 1.0), (5, 4.0), (2, 10.0)]):
            yield make_blobs(rows, 10, centers=centres, cluster_std=spread, random_state=seed)

    def calls(self, kind: Any, X: Matrix, y: Labels) -> dict[str, Call]:
        """The calls to time, for our class or function or for the peer."""
        if not self.is_estimator:
            return {"measure": partial(kind, *self._arguments(X, y))}
        target: Any = y
        if self.name in ("LinearRegression", "Ridge", "CARTRegressor"):
            target = X[:, 0] + y + np.random.default_rng(0).normal(size=len(y))
        if self.name == "ID3Classifier":
            X = (np.median(X, axis=0) < X).astype(float)
        model = kind(**self._settings(X))
        calls: dict[str, Call] = {"fit": partial(model.fit, X, target)}
        if hasattr(model, "predict"):
            calls["predict"] = partial(model.predict, X)
        return calls

    def _settings(self, X: Matrix) -> dict[str, Any]:
        """Defaults elsewhere. Starts stay random, so that neither side keeps a lucky one."""
        if self.name == "DBSCAN":  # a radius at which about half of the samples are core points
            return {"eps": np.median(np.sort(clustering.euclidean_distance(X[:100], X))[:, 4])}
        if self.name == "Canopy":
            return dict.fromkeys(["t1", "t2"], np.median(clustering.euclidean_distance(X[:200])))
        if self.name == "KMedoids":  # it has no peer, and one swap shows how it scales
            return {"n_clusters": 2, "max_iter": 1}
        if self.name.startswith("CART"):
            return {"max_depth": 10}
        if self.topic == "clustering":
            return {"n_components" if self.name == "GaussianMixture" else "n_clusters": 5}
        return {}

    def _arguments(self, X: Matrix, y: Labels) -> tuple[Any, Any]:
        if self.name in ("silhouette_score", "davies_bouldin_score", "dunn_score"):
            return X, y
        if self.topic == "clustering":
            return np.roll(y, 7), y
        scored = self.name in ("roc_auc_score", "mean_squared_error")
        return y % 2, X[:, 0] if scored else np.roll(y, 7) % 2


def _named(topic: str, module: Any, names: str) -> list[Contest]:
    return [Contest(topic, name, getattr(module, name, None)) for name in names.split()]


CONTESTS = [
    *_named("regression", linear_model, "LinearRegression Ridge LogisticRegression"),
    *_named("trees", tree, "ID3Classifier C45Classifier"),
    Contest("trees", "CARTClassifier", tree.DecisionTreeClassifier),
    Contest("trees", "CARTRegressor", tree.DecisionTreeRegressor),
    *_named("clustering", cluster, "KMeans MiniBatchKMeans BisectingKMeans KMedoids Canopy"),
    *_named("clustering", cluster, "DBSCAN AgglomerativeClustering"),
    *_named("clustering", mixture, "GaussianMixture"),
    *_named("svm", svm, "SVC"),
    *_named("evaluation", metrics, "accuracy_score confusion_matrix precision_score recall_score"),
    *_named("evaluation", metrics, "f1_score roc_auc_score mean_squared_error"),
    *_named("clustering", metrics, "rand_score adjusted_rand_score fowlkes_mallows_score"),
    *_named("clustering", metrics, "silhouette_score davies_bouldin_score dunn_score"),
]
