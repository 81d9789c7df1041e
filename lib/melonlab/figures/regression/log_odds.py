"""One melon's log-odds, odds and probability, as it is dragged across a straight boundary."""

from dataclasses import dataclass, replace

import numpy as np

from melonlab.figures.drawing import GREEN, GREY, INK, Figure, Ladder, Marker, Scene, group
from melonlab.figures.drawing.shapes import curve
from melonlab.figures.regression.marks import draw_level, signed
from melonlab.regression.likelihood import sigmoid
from melonlab.regression.linear import with_ones

BETA = np.array([-4.0, 1.0, 1.0])
_RNG = np.random.default_rng(2)
MELONS = _RNG.uniform(0.1, 3.9, (60, 2))
RIPE = (_RNG.random(len(MELONS)) < sigmoid(with_ones(MELONS) @ BETA)).astype(int)
PROBE = Marker(GREEN, "star", 6)


@dataclass(frozen=True)
class State:
    melon: tuple[float, float] = (2, 3)
    scale: float = 1


def draw(state: State) -> Scene:
    beta = state.scale * BETA
    z = float(beta[0] + beta[1:] @ state.melon)
    odds, chance = np.exp(z), float(sigmoid(z))

    scene = Scene("A melon to drag across a boundary, with its odds and its probability.", 380)
    plane = scene.panel((0, 4), (0, 4), (0, 0.55)).axes("x₁: sugar score", "x₂: sound score")
    draw_level(plane, beta, 0, INK, width=2.5)
    for level in (-np.log(9), np.log(9)):
        draw_level(plane, beta, level, GREY, dashed=True)
    plane.groups(MELONS, RIPE)
    plane.handle("melon", state.melon, PROBE, lambda to: replace(state, melon=(to[0], to[1])))

    reach = 4.3 * max(1, state.scale)
    grid = np.linspace(-reach, reach, 121)
    top = max(10, 1.15 * odds)
    for down, name, values, value, span in [
        ((0, 0.5), "odds", np.exp(grid), odds, (-0.05 * top, top)),
        ((0.5, 1), "probability", sigmoid(grid), chance, (-0.08, 1.08)),
    ]:
        panel = scene.panel((-reach, reach), span, (0.58, 1), down).axes("log-odds z", name)
        panel.lines(curve(grid, values), INK, 2)
        panel.lines([(z, span[0]), (z, value), (-reach, value)], GREEN, 1)
        panel.points((z, value), PROBE)
    scene.legend({"unripe": group(0), "ripe": group(1), "your melon": PROBE})
    scene.legend({"p = 0.5": Marker(INK, "line"), "p = 0.1 and 0.9": Marker(GREY, "dashes")})
    scene.caption = (
        f"z = {state.scale:g} × (x₁ + x₂ − 4). Your melon has log-odds {signed(z)}, "
        f"odds {odds:,.3f}, and probability {chance:.3f} of being ripe."
    )
    return scene


def log_odds(scale: float = 1) -> Figure[State]:
    """Drag a melon, and read its score on three scales."""
    ladder = Ladder("scale", "multiply z by", (0.25, 0.5, 1, 1.5, 2))
    return Figure(State(scale=scale), draw, [ladder])
