"""One stray point, under K-Means and under K-medoids."""

from dataclasses import dataclass, replace

import numpy as np

from melonlab.clustering.kmeans import run_kmeans, squared_error
from melonlab.clustering.kmedoids import kmedoids_steps
from melonlab.figures.clustering.plane import CENTRE, Plane, draw_cells
from melonlab.figures.drawing import GREY, INK, Figure, Marker, Scene

HOMES = np.array([(1.3, 1.6), (3.6, 1.6)])
GROUPS = np.repeat([0, 1], 7)
CROWD = HOMES[GROUPS] + np.random.default_rng(5).normal(0, 0.42, (14, 2))


@dataclass(frozen=True)
class State:
    stray: tuple[float, float] = (6.5, 4)


def draw(state: State) -> Scene:
    X = np.vstack([CROWD, state.stray])
    # The better of the two sensible starts, so that what we see is not a mere local optimum.
    runs = [run_kmeans(X, start) for start in (HOMES, np.array([CROWD.mean(axis=0), X[-1]]))]
    means = min(runs, key=lambda run: squared_error(X, run.labels, run.centres))
    *_, pam = kmedoids_steps(X, 2)

    scene = Scene("Two groups and a stray point that can be dragged, clustered in two ways.", 300)
    results = [("K-Means", means.labels, means.centres), ("K-medoids", pam.labels, X[pam.medoids])]
    for side, (name, labels, centres) in enumerate(results):
        order = np.argsort(centres[:, 0])  # the same colours on both sides
        labels, centres = np.argsort(order)[labels], centres[order]
        panel = Plane(X, labels, (0, 8.5), (0, 6)).panel(
            scene, (side / 2, side / 2 + 0.5), title=name
        )
        draw_cells(panel, centres)
        panel.groups(X[:-1], labels[:-1])
        panel.points(centres, Marker(INK, size=11, hollow=True))
        panel.points(centres, Marker(INK, "plus", 2.5))
        panel.handle(
            f"stray point under {name}",
            X[-1],
            Marker(GREY, "star"),
            lambda to: replace(state, stray=(to[0], to[1])),
        )
        if (labels == labels[-1]).sum() == 1:
            scene.caption += (
                f"{name} has given the stray a cluster of its own, and merged the groups. "
            )
        else:
            home = CROWD[labels[:-1] == labels[-1]].mean(axis=0)
            away = np.linalg.norm(centres[labels[-1]] - home)
            scene.caption += (
                f"Under {name}, the stray's centre is {away:.2f} from the middle of its group. "
            )
    scene.caption = scene.caption.strip()
    scene.legend(
        {
            "centre": replace(CENTRE, colour=INK, hollow=True, size=8),
            "the stray": Marker(GREY, "star", 6, outlined=True),
        }
    )
    return scene


def outlier() -> Figure[State]:
    """Drag a stray point away from two groups."""
    return Figure(State(), draw)
