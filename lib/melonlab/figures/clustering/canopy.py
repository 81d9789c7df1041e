"""Canopies, one at a time, with their two radii."""

from dataclasses import dataclass

import numpy as np

from melonlab.clustering.canopy import canopy_steps
from melonlab.figures.clustering.plane import plane, reseed
from melonlab.figures.drawing import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    Choice,
    Figure,
    Marker,
    Scene,
    Slider,
    Steps,
    counted,
)
from melonlab.figures.drawing.shapes import circles

CANDIDATE, STRUCK = Marker(ORANGE, "triangle"), Marker(GREY, size=2.5)
CENTRE = Marker(BLUE, size=5, outlined=True)


@dataclass(frozen=True)
class State:
    data: str = "five blobs"
    t1: float = 3.6
    t2: float = 1.8
    seed: int = 0


def draw(state: State) -> Steps:
    data = plane(state.data)
    X, t1 = data.X, max(state.t1, state.t2)
    steps = list(
        canopy_steps(X, t1, state.t2, np.random.default_rng(state.seed).permutation(len(X)))
    )

    def scene(i: int) -> Scene:
        scene = Scene(
            "Points covered by overlapping canopies, each with a loose and a tight radius.", 380
        )
        panel = data.panel(scene)
        centres, candidates = X[[step.centre for step in steps[: i + 1]]], steps[i].candidates
        for outline in circles(centres, t1):
            panel.areas(outline, BLUE, min(0.1, 0.8 / len(steps)))
        panel.lines(circles(centres, t1), BLUE, 1, opacity=0.7)
        panel.lines(circles(centres, state.t2), INK, 1, dashed=True, opacity=0.7)
        panel.points(X[candidates], CANDIDATE)
        panel.points(X[~candidates], STRUCK)
        panel.points(centres, CENTRE)
        scene.legend(
            {
                "centre": CENTRE,
                "T1: in the canopy": Marker(BLUE, "line"),
                "T2: struck off": Marker(INK, "dashes"),
                "may still be a centre": CANDIDATE,
                "may not": STRUCK,
            }
        )
        memberships = sum(len(step.members) for step in steps[: i + 1])
        scene.caption = f"{counted(i + 1, 'canopy', 'canopies')}. " + (
            f"{counted(int(candidates.sum()), 'point')} may still become a centre."
            if candidates.any()
            else f"Done. On average a point lies in {memberships / len(X):.2f} of them."
        )
        if state.t1 < state.t2:
            scene.caption += f" T1 cannot be below T2, so it is taken as {t1:g}."
        return scene

    return Steps(len(steps), scene, open_at_end=True)


def canopy() -> Figure[State]:
    """Set the loose radius T1 and the tight radius T2."""
    controls = [
        Slider("t1", "loose T1", 1, 6, 0.2),
        Slider("t2", "tight T2", 1, 6, 0.2),
        Choice("data", "data", ["five blobs", "blobs", "moons", "noise"]),
    ]
    return Figure(State(), draw, controls, [reseed("New order")])
