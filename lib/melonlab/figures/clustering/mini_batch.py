"""Mini-batch and full K-Means from the same start, compared after equal amounts of work."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from melonlab.arrays import Matrix
from melonlab.clustering.kmeans import kmeans_steps, nearest_centre, squared_error
from melonlab.clustering.minibatch import minibatch_steps
from melonlab.clustering.seeding import plus_plus_steps
from melonlab.figures.clustering.plane import plane, reseed
from melonlab.figures.drawing import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    Choice,
    Figure,
    Ladder,
    Marker,
    Scene,
    Steps,
)
from melonlab.figures.drawing.shapes import curve

N, K, DRAWN, MAX_BATCHES = 4000, 5, 400, 80
WORK = [10, 20, 50, 100, 200, 500, 1000, 2000, 4000, 8000, 16000, 32000]  # points assigned
MINI, FULL = Marker(ORANGE, "triangle", 6, outlined=True), Marker(BLUE, "square", 6, outlined=True)


@dataclass(frozen=True)
class State:
    data: str = "five blobs"
    batch_size: int = 50
    seed: int = 0


def draw(state: State) -> Steps:
    data, rng = plane(state.data, N), np.random.default_rng(state.seed)
    X, size = data.X, state.batch_size
    start = X[[pick.sample for pick in plus_plus_steps(X, K, rng)]]
    batches = list(islice(minibatch_steps(X, start, size, rng), min(MAX_BATCHES, WORK[-1] // size)))
    rounds = [s for s in kmeans_steps(X, start, WORK[-1] // N) if s.kind == "update"]

    def history(moves: list[Matrix], cost: int) -> tuple[Matrix, list[float]]:
        """The centres and their mean squared error, after each amount of work."""
        done = [min(work // cost, len(moves)) for work in WORK]
        path = [start, *moves]
        errors = {i: squared_error(X, nearest_centre(X, path[i]), path[i]) / N for i in set(done)}
        return np.array([path[i] for i in done]), [errors[i] for i in done]

    full_centres, full_errors = history([step.centres for step in rounds], N)
    mini_centres, mini_errors = history([batch.centres for batch in batches], size)

    def scene(i: int) -> Scene:
        scene = Scene(
            "The centres of mini-batch and full K-Means, beside their error against work.", 330
        )
        left = data.panel(scene, (0, 0.58))
        left.points(X[:: N // DRAWN], Marker(GREY, size=2, opacity=0.55))
        done = min(WORK[i] // size, len(batches))
        if done:
            left.points(X[batches[done - 1].rows[:DRAWN]], Marker(INK, size=1.8))
        right = scene.panel((0.8, 4.7), (0, 1.1 * max(mini_errors + full_errors)), (0.58, 1))
        ticks = [(power, f"{10**power:,}") for power in range(1, 5)]
        right.axes("work: points assigned (log scale)", "SSE per point", xticks=ticks)
        for centres, errors, look in [
            (full_centres, full_errors, FULL),
            (mini_centres, mini_errors, MINI),
        ]:
            left.lines(np.stack([start, *centres[: i + 1]], axis=1), look.colour)
            left.points(centres[i], look)
            points = curve(np.log10(WORK), errors)[: i + 1]
            right.lines(points, look.colour, 2)
            right.points(points, Marker(look.colour, look.shape))
        scene.legend(
            {"mini-batch": MINI, "full K-Means": FULL, "the latest batch": Marker(INK, size=1.8)}
        )
        scene.caption = (
            f"With work for {WORK[i]:,} assignments, mini-batch has SSE per point "
            f"{mini_errors[i]:.3f} "
            f"(batches: {done}) and full K-Means {full_errors[i]:.3f} (rounds: "
            f"{min(WORK[i] // N, len(rounds))}). Mini-batch stops after {len(batches)} batches. "
            f"{DRAWN} of the {N:,} points are drawn."
        )
        return scene

    return Steps(len(WORK), scene, open_at_end=True)


def mini_batch() -> Figure[State]:
    """Compare the two by the number of points that they have assigned."""
    controls = [
        Ladder("batch_size", "batch size", [10, 20, 50, 100, 500, 1000]),
        Choice("data", "data", ["five blobs", "moons", "noise"]),
    ]
    return Figure(State(), draw, controls, [reseed("New start")])
