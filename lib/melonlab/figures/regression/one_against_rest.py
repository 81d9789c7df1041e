"""Three logistic regressions on penguins, and the regions that they share out."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from melonlab import datasets
from melonlab.arrays import Labels, Matrix
from melonlab.figures.drawing import GREY, Choice, Figure, Marker, Scene, Switch, counted, group
from melonlab.figures.drawing.shapes import rectangles
from melonlab.figures.regression.marks import draw_level, draw_line
from melonlab.regression.likelihood import sigmoid
from melonlab.regression.logistic import fit_logistic

SPECIES = ("Adelie", "Chinstrap", "Gentoo")
PAIRS = {
    "bill length and depth": ("bill_length_mm", "bill_depth_mm"),
    "bill and flipper length": ("bill_length_mm", "flipper_length_mm"),
    "flipper length and bill depth": ("flipper_length_mm", "bill_depth_mm"),
}
PROBE = Marker(GREY, "star", 6)


@dataclass(frozen=True)
class State:
    pair: str = "bill length and depth"
    regions: bool = False
    penguin: tuple[float, float] | None = None  # where the reader has put it


@cache
def colony(pair: str) -> tuple[Matrix, Labels, Matrix]:
    """The measurements, the species, and a row of intercept and weights for each species."""
    table = datasets.load("penguins").dropna(subset=list(PAIRS[pair]))
    X, species = table[list(PAIRS[pair])].to_numpy(), np.searchsorted(SPECIES, table["species"])
    return X, species, np.array([fit_logistic(X, species == k).beta for k in range(3)])


def draw(state: State) -> Scene:
    X, species, betas = colony(state.pair)
    penguin = X.mean(axis=0) if state.penguin is None else np.array(state.penguin)

    def scores(places: Matrix) -> Matrix:
        return places @ betas[:, 1:].T + betas[:, 0]

    scene = Scene("Three species of penguin, each with its boundary against the rest.", 370)
    room = 0.08 * np.ptp(X, axis=0)
    x, y = zip(X.min(axis=0) - room, X.max(axis=0) + room)
    xlabel, ylabel = (name.replace("_mm", " (mm)").replace("_", " ") for name in PAIRS[state.pair])
    plane = scene.panel(x, y, (0, 0.65)).axes(xlabel, ylabel)
    field = scores(plane.lattice(90))
    for k, beta in enumerate(betas):
        rival = np.maximum(field[..., k - 1], field[..., k - 2]) if state.regions else 0
        plane.region(field[..., k] - rival, 0, 1e9, group(k).colour, 0.15)
        draw_level(plane, beta, 0, group(k).colour, dashed=True)
    plane.groups(X, species, size=2.5)
    plane.handle("penguin", penguin, PROBE, lambda to: replace(state, penguin=(to[0], to[1])))

    chances = sigmoid(scores(penguin))
    bars = scene.panel((-0.5, 2.5), (0, 1.1), (0.65, 1))
    bars.axes("model", "probability against the rest", list(enumerate(SPECIES)))
    draw_line(bars, 0.5, 0, dashed=True)
    for k, chance in enumerate(chances):
        bars.areas(rectangles(k - 0.3, 0, k + 0.3, chance), group(k).colour, 0.8)
        bars.text((k, chance), f"{chance:.2f}", offset=(0, -9))
    scene.legend({name: group(k) for k, name in enumerate(SPECIES)})
    tint = "tint: the winner" if state.regions else "tint: a model says yes"
    scene.legend({"new penguin": PROBE, tint: Marker(GREY, "square", 6, opacity=0.3)})
    claims = int((chances > 0.5).sum())
    scene.caption = (
        f"The new penguin is claimed by {counted(claims, 'model') if claims else 'no model'}. "
        f"The probabilities add up to {chances.sum():.2f}, and {SPECIES[chances.argmax()]} wins. "
        f"Training accuracy: {np.mean(scores(X).argmax(axis=1) == species):.0%}."
    )
    return scene


def one_against_rest(pair: str = "bill length and depth", regions: bool = False) -> Figure[State]:
    """Drag a penguin among three yes-or-no models."""
    controls = [
        Choice("pair", "features", list(PAIRS), clears=("penguin",)),
        Switch("regions", "tint by the winner"),
    ]
    return Figure(State(pair, regions), draw, controls)
