"""Training error only falls as a model grows; test error falls and then rises."""

from dataclasses import dataclass, replace

import numpy as np

from melonlab.figures.drawing import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    Button,
    Figure,
    Ladder,
    Marker,
    Scene,
    Slider,
)
from melonlab.figures.drawing.shapes import curve
from melonlab.figures.evaluation.wave import (
    DEGREES,
    GRID,
    SIZES,
    TRUTH,
    fit_all,
    training_sets,
    wave_panel,
)

NOISE = 0.3
LOWEST, HIGHEST = -3, 1


@dataclass(frozen=True)
class State:
    degree: int = 3
    size: int = 15
    seed: int = 0


def draw(state: State) -> Scene:
    x, y = training_sets(1, state.size, NOISE, state.seed)
    fits, training = (values[:, 0] for values in fit_all(x, y))
    test = ((fits - TRUTH) ** 2).mean(axis=1) + NOISE**2
    looks = {"training points and error": Marker(BLUE), "test error": Marker(ORANGE, "triangle")}

    scene = Scene("A polynomial fit, beside the training and test error of every degree.")
    plot = wave_panel(scene, f"The fit of degree {state.degree}")
    plot.points(curve(x[0], y[0]), Marker(BLUE, size=3))
    plot.lines(curve(GRID, fits[state.degree]), BLUE, 2.5)

    errors = scene.panel((-0.5, 12.5), (LOWEST - 0.1, HIGHEST + 0.1), (0.53, 1), title="Errors")
    decades = [(power, f"{10.0**power:g}") for power in range(LOWEST, HIGHEST + 1)]
    errors.axes("degree", "mean squared error (log scale)", yticks=decades)
    errors.lines(curve(state.degree, [LOWEST - 1, HIGHEST + 1]), GREY, 1)
    errors.lines(curve([-1, 13], np.log10(NOISE**2)), GREY, dashed=True)
    errors.text((0, np.log10(NOISE**2)), "noise", 11, "start", offset=(-6, 10))
    for values, look in zip((training, test), looks.values()):
        points = curve(DEGREES, np.log10(values))
        errors.lines(points, look.colour, 2)
        errors.points(points, look)
    scene.legend({"fit": Marker(BLUE, "line"), "the true curve": Marker(INK, "dashes"), **looks})
    scene.caption = (
        f"Degree {state.degree}: training error {training[state.degree]:.3f}, test error "
        f"{test[state.degree]:.3f}. Training error is least at degree {training.argmin()}, "
        f"and test error at degree {test.argmin()}."
    )
    if test.max() > 10**HIGHEST or training.min() < 10**LOWEST:
        scene.caption += " Some errors are off the scale."
    return scene


def complexity(degree: int = 3, size: int = 15) -> Figure[State]:
    """Raise a polynomial's degree, and watch its two errors part."""
    controls = [Slider("degree", "degree", 0, 12), Ladder("size", "training points", SIZES)]
    again = Button("New sample", lambda state: replace(state, seed=state.seed + 1))
    return Figure(State(degree, size), draw, controls, [again])
