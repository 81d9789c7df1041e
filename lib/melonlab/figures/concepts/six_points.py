"""Six points, a polynomial through them, and two worlds that could both have produced them."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.polynomial import Polynomial

from melonlab.arrays import Matrix
from melonlab.figures.drawing import (
    BLUE,
    INK,
    ORANGE,
    Choice,
    Figure,
    Marker,
    Scene,
    Slider,
    Switch,
)
from melonlab.figures.drawing.shapes import curve

SIX = np.array([(0.5, 2.0), (1.5, 5.0), (2.5, 4.6), (3.5, 6.6), (4.5, 4.9), (6.5, 3.6)])
GRID = np.linspace(0, 7, 141)
FRESH_X = np.linspace(0.4, 6.6, 30)


def fit(points: Matrix, degree: int) -> Polynomial:
    # With full=True, NumPy does not warn when dragged points share an x; the caption says so.
    return Polynomial.fit(points[:, 0], points[:, 1], degree, domain=(0, 7), full=True)[0]


# Each world is a true curve and the size of the noise around it.
WORLDS = {"smooth": (5.9 - 0.43 * Polynomial([-3.8, 1]) ** 2, 0.9), "wiggly": (fit(SIX, 5), 0.0)}


@dataclass(frozen=True)
class State:
    points: Matrix
    degree: int = 5
    world: str = "smooth"
    reveal: bool = False


def draw(state: State) -> Scene:
    model = fit(state.points, state.degree)
    truth, noise = WORLDS[state.world]
    fresh = curve(FRESH_X, truth(FRESH_X) + np.random.default_rng(0).normal(0, noise, len(FRESH_X)))

    def error(points: Matrix) -> float:
        return float(np.mean((model(points[:, 0]) - points[:, 1]) ** 2))

    scene = Scene("Six points that can be dragged, and the polynomial fitted to them.")
    plot = scene.panel((0, 7), (-6, 10)).axes("x", "y")
    plot.lines(curve(GRID, model(GRID)), BLUE, 2.5)
    scene.legend({"training point": Marker(BLUE, outlined=True), "fit": Marker(BLUE, "line")})
    scene.caption = (
        f"Degree {state.degree}. Mean squared error on the six points: {error(state.points):.2f}."
    )
    if state.reveal:
        look = Marker(ORANGE, "triangle")
        plot.lines(curve(GRID, truth(GRID)), INK, dashed=True)
        plot.points(fresh, look)
        scene.legend({"fresh point": look, "the true curve": Marker(INK, "dashes")})
        scene.caption += f" On fresh points from the {state.world} world: {error(fresh):.2f}."
    else:
        scene.caption += f" Reveal fresh points to test it in the {state.world} world."
    if len(set(state.points[:, 0])) <= state.degree:
        scene.caption += " Some points share an x, so this is one of many equally good fits."
    plot.handles(
        "point", state.points, lambda _: Marker(BLUE), lambda new: replace(state, points=new)
    )
    return scene


def six_points(degree: int = 5, world: str = "smooth", reveal: bool = False) -> Figure[State]:
    """Fit six points, then test the fit in a smooth world and in a wiggly one."""
    controls = [
        Slider("degree", "degree", 0, 5),
        Choice("world", "true world", list(WORLDS)),
        Switch("reveal", "reveal fresh points"),
    ]
    return Figure(State(SIX, degree, world, reveal), draw, controls)
