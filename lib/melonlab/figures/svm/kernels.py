"""A kernel machine's boundary, with its accuracy on the training points and on fresh ones."""

from dataclasses import dataclass, replace

import numpy as np

from melonlab.arrays import Matrix, Vector
from melonlab.figures.drawing import Choice, Figure, Ladder, Scene, Switch
from melonlab.figures.svm.samples import PATTERNS, pattern
from melonlab.figures.svm.street import CLASSES, RING, STREET, draw_classes, draw_street
from melonlab.svm.dual import Dual
from melonlab.svm.gram import Gram
from melonlab.svm.kernels import KERNELS, Kernel
from melonlab.svm.solving import solve

TRAIN, TEST, NOISE = 60, 400, 0.25


@dataclass(frozen=True)
class State:
    kernel: str = "rbf"
    gamma: float = 1
    C: float = 10
    data: str = "moons"
    shuffled: bool = False


def samples(state: State, n: int, seed: int) -> tuple[Matrix, Vector]:
    X, y = pattern(state.data, n, NOISE, seed)
    return X, np.random.default_rng(seed).permutation(y) if state.shuffled else y


def draw(state: State) -> Scene:
    (X, y), test = samples(state, TRAIN, 0), samples(state, TEST, 1)
    kernel = Kernel(state.kernel, state.gamma, coef0=-1 if state.kernel == "sigmoid" else 1)
    dual = Dual(Gram(X, kernel), y, state.C)
    converged = solve(dual, max_steps=1500).converged

    def f(places: Matrix) -> Vector:
        return kernel(places, X[dual.support]) @ dual.beta[dual.support] + dual.intercept

    scene = Scene("A kernel SVM's boundary, over its training points and over test points.", 330)
    values, accuracies = None, []
    for side, (name, (points, labels)) in enumerate([("training", (X, y)), ("test", test)]):
        accuracies.append(np.mean(np.where(f(points) > 0, 1, -1) == labels))
        title = f"{name.capitalize()} accuracy {accuracies[-1]:.0%}"
        panel = scene.panel(
            (-2.4, 2.4), (-2.1, 2.1), (side / 2, side / 2 + 0.5), title=title, equal=True
        ).axes("feature 1", "feature 2")
        if values is None:
            grid = panel.lattice(70)
            values = f(grid.reshape(-1, 2)).reshape(grid.shape[:2])
        draw_street(panel, values)
        draw_classes(panel, points, labels, size=2 if side else 3.2)
    scene.panels[0].points(X[dual.support], replace(RING, size=6))

    scene.legend({**CLASSES, "support vector": replace(RING, size=6), **STREET})
    scene.caption = (
        f"{len(dual.support)} of the {TRAIN} training points are support vectors. Accuracy is "
        f"{accuracies[0]:.0%} on the training points, and {accuracies[1]:.0%} on {TEST} fresh ones."
    )
    if state.kernel == "linear":
        scene.caption += " The linear kernel has no gamma."
    if state.shuffled:
        scene.caption += " The labels are random, so there is nothing to learn."
    if not converged:
        scene.caption += " SMO was stopped before it converged: lower C or gamma."
    return scene


def svm_kernels(kernel: str = "rbf", gamma: float = 1, C: float = 10) -> Figure[State]:
    """Choose the kernel, gamma, C and the data, or replace the labels with random ones."""
    controls = [
        Ladder("gamma", "gamma", [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]),
        Ladder("C", "C", [0.01, 0.1, 1, 10, 100, 1000]),
        Choice("kernel", "kernel", KERNELS),
        Choice("data", "data", PATTERNS),
        Switch("shuffled", "random labels"),
    ]
    return Figure(State(kernel, gamma, C), draw, controls)
