"""EM fitting Gaussians to the eruptions of Old Faithful."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from melonlab.arrays import Matrix
from melonlab.clustering.mixture import Mixture, em_steps
from melonlab.datasets import load
from melonlab.figures.clustering.plane import CENTRE, LEFT, UNASSIGNED, draw_progress
from melonlab.figures.drawing import GREY, INK, Figure, Marker, Scene, Slider, Steps, group
from melonlab.figures.drawing.shapes import UNIT_CIRCLE

FIRST_MEANS = np.array([(1.8, 78), (4.0, 66), (3.3, 92), (3.0, 46)])
MAX_ROUNDS = 35
SURE = 0.9


@dataclass(frozen=True)
class State:
    k: int = 2
    means: Matrix | None = None


@cache
def eruptions() -> Matrix:
    return load("old_faithful").to_numpy(dtype=float)


def draw(state: State) -> Steps:
    X, k = eruptions(), state.k
    means = FIRST_MEANS[:k] if state.means is None else state.means
    start = Mixture(np.full(k, 1 / k), means, np.array([np.diag(X.var(axis=0)) / 4] * k))
    steps = list(em_steps(X, start, MAX_ROUNDS, tol=1e-4, floor=1e-3))
    likelihoods = [step.log_likelihood for step in steps if step.kind == "E"]

    def scene(i: int) -> Scene:
        scene = Scene(
            "Gaussians fitted to Old Faithful step by step, beside the rising likelihood.", 370
        )
        panel = scene.panel((1, 6), (35, 105), LEFT)
        panel.axes("length of the eruption (minutes)", "wait until the next (minutes)")
        if i == 0:
            mixture = start
            panel.points(X, UNASSIGNED)
            scene.caption = "The start. Drag a mean if you like, then press Step."
        else:
            kind, number, mixture, responsibilities, likelihood = steps[i - 1]
            labels, sure = responsibilities.argmax(axis=1), responsibilities.max(axis=1) >= SURE
            panel.groups(X[sure], labels[sure], size=3, opacity=0.6)
            panel.groups(X[~sure], labels[~sure], size=3, hollow=True)
            weights = ", ".join(f"{weight:.2f}" for weight in mixture.weights)
            scene.caption = f"Round {number}, {kind} step: " + (
                f"the points are shared out. The log-likelihood per point is {likelihood:.3f}."
                if kind == "E"
                else f"each Gaussian is refitted to its share. The weights are {weights}."
            )
            if i == len(steps):
                scene.caption += (
                    " We stop here." if number == MAX_ROUNDS else " The likelihood has stalled."
                )
        for j, (mean, root) in enumerate(
            zip(mixture.means, np.linalg.cholesky(mixture.covariances))
        ):
            panel.lines([mean + r * UNIT_CIRCLE @ root.T for r in (1, 2)], group(j).colour, 2)
        if len(np.unique(means, axis=0)) < k:
            scene.caption += " Two Gaussians start out identical, so they stay identical."
        panel.handles(
            "mean",
            mixture.means.clip(panel.low, panel.high),
            group,
            lambda moved: replace(state, means=moved),
        )
        draw_progress(
            scene, likelihoods, (i + 1) // 2, "round", "log-likelihood per point", from_zero=False
        )
        scene.legend(
            {
                "mean": CENTRE,
                "1 and 2 standard deviations": Marker(GREY, "line"),
                f"hollow: no responsibility reaches {SURE}": Marker(INK, size=3, hollow=True),
            }
        )
        return scene

    return Steps(len(steps) + 1, scene)


def em() -> Figure[State]:
    """Step through the E and M steps."""
    return Figure(State(), draw, [Slider("k", "Gaussians k", 1, 4, clears=("means",))])
