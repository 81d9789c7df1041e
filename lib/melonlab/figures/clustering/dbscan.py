"""DBSCAN's clusters, growing wave by wave."""

from dataclasses import dataclass

import numpy as np

from melonlab.clustering.dbscan import NOISE, Neighbourhoods, dbscan_steps
from melonlab.datasets import CLOUDS
from melonlab.figures.clustering.plane import plane
from melonlab.figures.drawing import (
    GREY,
    INK,
    Choice,
    Figure,
    Marker,
    Scene,
    Slider,
    Steps,
    counted,
    group,
)
from melonlab.figures.drawing.shapes import circles

STRAYS = np.array([(0.5, 6.5), (2.2, 0.5), (8.3, 6.6), (9.6, 5.9), (9.7, 0.4)])


@dataclass(frozen=True)
class State:
    data: str = "moons"
    eps: float = 0.5
    min_samples: int = 5


def draw(state: State) -> Steps:
    data = plane(state.data)
    X = np.vstack([data.X, STRAYS])
    neighbourhoods = Neighbourhoods(X, state.eps)
    core = neighbourhoods.sizes >= state.min_samples
    waves = list(dbscan_steps(neighbourhoods, core))

    def scene(i: int) -> Scene:
        labels = np.full(len(X), NOISE)
        for cluster, samples in waves[: i + 1]:
            labels[samples] = cluster
        reached, done = labels != NOISE, i == len(waves)
        border = reached & ~core

        scene = Scene("DBSCAN's clusters, with their core points, border points and noise.", 380)
        panel = data.panel(scene)
        if done:
            scene.caption = (
                f"{counted(labels.max() + 1, 'cluster')}: {core.sum()} core, {border.sum()} border "
                f"and {(~reached).sum()} noise points."
            )
            if not waves:
                scene.caption += " No point has enough neighbours to start a cluster."
        else:
            cluster, samples = waves[i]
            spreading = samples[core[samples]]
            panel.areas(circles(X[spreading], state.eps), group(cluster).colour, 0.2)
            scene.caption = (
                f"Cluster {cluster + 1} gains {counted(len(samples), 'point')}, with "
                f"{counted(len(spreading), 'core point')} to spread from."
            )
        panel.points(X[~reached], group(NOISE) if done else Marker(GREY, size=2))
        panel.groups(X[core & reached], labels[core & reached], size=4)
        panel.groups(X[border], labels[border], hollow=True)
        corner = panel.low + state.eps + 0.2
        panel.lines(circles(corner, state.eps), INK, 1, dashed=True)
        scene.legend(
            {
                "filled: core": Marker(INK, size=4),
                "hollow: border": Marker(INK, hollow=True),
                "noise": group(NOISE),
                "not reached yet": Marker(GREY, size=2),
                "a circle of radius eps": Marker(INK, "dashes"),
            }
        )
        return scene

    return Steps(len(waves) + 1, scene, open_at_end=True)


def dbscan(data: str = "moons", eps: float = 0.5, min_samples: int = 5) -> Figure[State]:
    """Set the radius and the crowd that make a core point, and watch the clusters grow."""
    controls = [
        Slider("eps", "radius eps", 0.1, 2, 0.05),
        Slider("min_samples", "min_samples", 1, 15),
        Choice("data", "data", list(CLOUDS)),
    ]
    return Figure(State(data, eps, min_samples), draw, controls)
