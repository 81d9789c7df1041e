"""Every pair of samples in a grid, and the external indices that count them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

import numpy as np

from melonlab.clustering import external
from melonlab.figures.drawing import BLUE, GREY, PURPLE, RED, Button, Figure, Marker, Scene, group
from melonlab.figures.drawing.shapes import rectangles

TRUTH = (0, 0, 0, 0, 1, 1, 1, 2, 2, 2)
N, K = len(TRUTH), 3
KINDS = {
    "SS": ("together in both", Marker(BLUE, "square", 7)),
    "SD": ("wrongly joined", Marker(RED, "cross", 6)),
    "DS": ("wrongly parted", Marker(PURPLE, "triangle", 6)),
    "DD": ("apart in both", Marker(GREY, "square", 6, hollow=True)),
}
INDICES: dict[str, Callable[..., float]] = {
    "equal numbers": lambda truth, found: float(np.equal(truth, found).mean()),
    "Jaccard": external.pair_jaccard_score,
    "Fowlkes–Mallows": external.fowlkes_mallows_score,
    "Rand": external.rand_score,
    "adjusted Rand": external.adjusted_rand_score,
}


@dataclass(frozen=True)
class State:
    found: tuple[int, ...] = (0, 0, 0, 1, 1, 1, 1, 2, 2, 2)
    seed: int = 0


def draw(state: State) -> Scene:
    found = state.found

    def next_cluster(sample: int) -> State:
        return replace(state, found=tuple((c + (i == sample)) % K for i, c in enumerate(found)))

    scene = Scene("A grid of all pairs of ten samples, beside the indices computed from it.", 340)
    grid = scene.panel((-3.2, N), (N + 2.8, -0.5), (0, 0.52), bare=True)
    for row, name in enumerate(["sample", "true class", "cluster"]):
        grid.text((-0.8, row + 0.1 * row), name, 11.5, "end", bold=True)
    for i in range(N):
        grid.text((i, 0), str(i + 1), 11)
        grid.text((i, 1.1), "ABC"[TRUTH[i]])
        grid.tile(
            f"cluster of sample {i + 1}",
            (i, 2.2),
            (25, 22),
            str(found[i]),
            partial(next_cluster, i),
            group(found[i]).colour,
        )
        if i:
            grid.text((-0.8, i + 2.5), f"with {i + 1}", 11, "end")
    for i, j in combinations(range(N), 2):
        kind = "".join("S" if labels[i] == labels[j] else "D" for labels in (found, TRUTH))
        grid.points((i, j + 2.5), KINDS[kind][1])

    bars = scene.panel((-0.5, 1.35), (len(INDICES), 0), (0.6, 1))
    xticks = [(-0.5, "−0.5"), (0, "0"), (0.5, "0.5"), (1, "1")]
    bars.axes("score", "", xticks, [(row + 0.5, name) for row, name in enumerate(INDICES)])
    for row, index in enumerate(INDICES.values()):
        value = index(TRUTH, found)
        bars.areas(rectangles(0, row + 0.25, value, row + 0.75), BLUE if row else GREY, 0.6)
        bars.text((max(value, 0) + 0.04, row + 0.5), f"{value:.2f}", anchor="start")
    scene.legend({f"{kind}: {words}": look for kind, (words, look) in KINDS.items()})
    ss, sd, ds, dd = external.pair_counts(TRUTH, found)
    scene.caption = (
        f"SS = {ss}, SD = {sd}, DS = {ds}, DD = {dd}. Click a cluster number to change it. "
        "The grey bar compares numbers directly, reading A, B, C as 0, 1, 2."
    )
    return scene


def _renumbered(state: State) -> State:
    return replace(state, found=tuple((cluster + 1) % K for cluster in state.found))


def _random(state: State) -> State:
    return State(
        tuple(np.random.default_rng(state.seed).integers(K, size=N).tolist()), state.seed + 1
    )


def pair_grid() -> Figure[State]:
    """Move samples between clusters, renumber the clusters, or deal them at random."""
    buttons = [Button("Shuffle cluster numbers", _renumbered), Button("Random clusters", _random)]
    return Figure(State(), draw, buttons=buttons)
