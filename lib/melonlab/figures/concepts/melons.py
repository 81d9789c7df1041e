"""The grid of all 27 melons, on which the reader gives labels. Two figures share it."""

from collections.abc import Callable, Collection, Mapping
from functools import cache, partial
from itertools import product
from typing import Any

from melonlab.concepts import version_space
from melonlab.concepts.hypotheses import NOTHING, Hypothesis, Sample
from melonlab.datasets import MELON_DOMAINS, load
from melonlab.figures.drawing import BLUE, ORANGE, Scene

COLOURS, ROOTS, SOUNDS = MELON_DOMAINS.values()
MELONS: list[Sample] = list(product(COLOURS, ROOTS, SOUNDS))
GRID_HEIGHT = 112

Known = Mapping[Sample, bool]


@cache
def textbook_melons() -> Known:
    rows = load("watermelon_1_0")[[*MELON_DOMAINS, "ripe"]].to_numpy().tolist()
    return {tuple(row[:-1]): row[-1] == "yes" for row in rows}


def survivors(known: Known) -> list[Hypothesis]:
    return version_space(list(known), list(known.values()), MELON_DOMAINS)


def words(hypothesis: Hypothesis) -> str:
    return NOTHING if NOTHING in hypothesis else ", ".join(map(str, hypothesis))


def next_label(known: Known, melon: Sample) -> Known:
    """Unlabelled, then ripe, then unripe, then unlabelled again."""
    if melon not in known or known[melon]:
        return {**known, melon: melon not in known}
    return {other: label for other, label in known.items() if other != melon}


def draw_grid(
    scene: Scene,
    known: Known,
    relabelled: Callable[[Known], Any],
    ringed: Collection[Sample],
    note: Callable[[Sample], str] = lambda _: "",
) -> None:
    """Draw the grid across the top of the scene. `note` fills the tile of an unlabelled melon."""
    grid = scene.panel((-1.3, 9.3), (4.6, 0), down=(0, GRID_HEIGHT / scene.height), bare=True)

    def clicked(melon: Sample) -> Any:
        return relabelled(next_label(known, melon))

    def across(root: Any, sound: Any) -> float:
        return 3.15 * ROOTS.index(root) + SOUNDS.index(sound) + 0.5

    for height, name in [(0.4, "root"), (1.2, "sound")]:
        grid.text((-0.1, height), name, 11, "end", bold=True)
    for row, shade in enumerate(COLOURS):
        grid.text((-0.1, 2.1 + row), shade, 11, "end")
    grid.text((-1.25, 3.1), "colour", 11, "start", bold=True)
    for root, sound in product(ROOTS, SOUNDS):
        grid.text((across(root, sound), 1.2), sound, 11)
        if sound == SOUNDS[1]:
            grid.text((across(root, sound), 0.4), root, 11)
    for melon in MELONS:
        looks = {True: ("✓ ripe", ORANGE), False: ("✗ unripe", BLUE)}
        text, colour = looks[known[melon]] if melon in known else (note(melon), None)
        place = (across(*melon[1:]), 2.1 + COLOURS.index(str(melon[0])))
        name = f"melon {words(melon)}"
        grid.tile(
            name, place, (66, 19), text, partial(clicked, melon), colour, ringed=melon in ringed
        )
