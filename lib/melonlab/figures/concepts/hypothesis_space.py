"""All 65 hypotheses as a lattice, under the melons that thin them out."""

from dataclasses import dataclass, replace
from functools import partial

from melonlab import concepts
from melonlab.concepts.hypotheses import ANY, NOTHING, Hypothesis
from melonlab.datasets import MELON_DOMAINS
from melonlab.figures.concepts import melons
from melonlab.figures.concepts.melons import GRID_HEIGHT, MELONS, Known, words
from melonlab.figures.drawing import GREEN, GREY, INK, Button, Figure, Marker, Scene, counted

HEIGHT = 506
# For each rank, from general to specific: the middle of its column and its width, in pixels.
COLUMNS = [(38, 72), (160, 128), (345, 172), (577, 204), (730, 44)]
SPACE = concepts.hypothesis_space(MELON_DOMAINS)


def rank(hypothesis: Hypothesis) -> int:
    return 4 if NOTHING in hypothesis else 3 - hypothesis.count(ANY)


def _places() -> dict[Hypothesis, tuple[float, float]]:
    places: dict[Hypothesis, tuple[float, float]] = {}
    for level, (x, _) in enumerate(COLUMNS):
        column = [h for h in SPACE if rank(h) == level]
        places |= {h: (float(x), (i + 0.5) / len(column)) for i, h in enumerate(column)}
    return places


PLACES = _places()
EDGES = {
    (g, h): [
        (PLACES[g][0] + COLUMNS[rank(g)][1] / 2, PLACES[g][1]),
        (PLACES[h][0] - COLUMNS[rank(h)][1] / 2, PLACES[h][1]),
    ]
    for g in SPACE
    for h in SPACE
    if rank(h) == rank(g) + 1 and concepts.at_least_as_general(g, h)
}


@dataclass(frozen=True)
class State:
    known: Known
    picked: Hypothesis | None = None


def draw(state: State) -> Scene:
    known, picked = state.known, state.picked
    alive = set(melons.survivors(known))
    *_, (S, G) = concepts.candidate_elimination(list(known), list(known.values()), MELON_DOMAINS)
    accepted = [melon for melon in MELONS if picked and concepts.covers(picked, melon)]

    scene = Scene("A grid of the 27 melons, above a lattice of the 65 hypotheses.", HEIGHT)
    melons.draw_grid(scene, known, lambda labels: replace(state, known=labels), accepted)
    lattice = scene.panel(
        (0, 752),
        (1, 0),
        down=(GRID_HEIGHT / HEIGHT, 1),
        title="more general  ←  hypotheses (colour, root, sound)  →  more specific",
        bare=True,
    )
    lattice.lines(list(EDGES.values()), GREY, 0.6, opacity=0.35)
    lattice.lines([line for ends, line in EDGES.items() if alive.issuperset(ends)], GREEN, 1.8)
    for h in SPACE:
        badge = "S" * (h in S) + "G" * (h in G)
        lattice.tile(
            f"hypothesis {words(h)}",
            PLACES[h],
            (COLUMNS[rank(h)][1], 13),
            f"{badge}: {words(h)}" if badge else words(h),
            partial(replace, state, picked=None if h == picked else h),
            colour=GREEN if h in alive else None,
            faded=h not in alive,
            ringed=h == picked,
        )
    scene.legend(
        {
            "survives (S most specific, G most general)": Marker(GREEN, "square", 6, opacity=0.4),
            "ruled out": Marker(GREY, "square", 6, hollow=True),
            "your pick, and what it accepts": Marker(INK, "square", 6, hollow=True),
        }
    )
    scene.caption = f"{_census(len(known), len(alive))} {_pick(state, len(accepted))}"
    return scene


def _census(labelled: int, alive: int) -> str:
    if not alive:
        return "No hypothesis fits these labels: the version space is empty."
    return f"With {counted(labelled, 'melon')} labelled, the version space holds {alive} of the 65."


def _pick(state: State, accepted: int) -> str:
    if state.picked is None:
        return "Click a melon to change its label, or a hypothesis to see what it accepts."
    wrong = [m for m, ripe in state.known.items() if concepts.covers(state.picked, m) != ripe]
    verdict = f"is wrong about ({words(wrong[0])})" if wrong else "fits every label"
    return f"({words(state.picked)}) accepts {counted(accepted, 'melon')} and {verdict}."


def hypothesis_space() -> Figure[State]:
    """Label melons, and watch hypotheses drop out of the version space."""
    clear = Button("Remove all labels", lambda state: replace(state, known={}))
    return Figure(State(melons.textbook_melons()), draw, buttons=[clear])
