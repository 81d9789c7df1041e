"""The vote of the version space on one melon, beside the vote of all Boolean functions."""

from dataclasses import dataclass, replace

from melonlab import concepts
from melonlab.concepts.bias import Votes
from melonlab.concepts.hypotheses import Sample
from melonlab.datasets import MELON_DOMAINS
from melonlab.figures.concepts import melons
from melonlab.figures.concepts.melons import GRID_HEIGHT, MELONS, Known, words
from melonlab.figures.drawing import BLUE, INK, ORANGE, Choice, Figure, Marker, Scene, counted
from melonlab.figures.drawing.shapes import rectangles

HEIGHT = 290


@dataclass(frozen=True)
class State:
    known: Known
    colour: str = "green"
    root: str = "curly"
    sound: str = "dull"


def draw(state: State) -> Scene:
    melon = (state.colour, state.root, state.sound)
    alive = melons.survivors(state.known)
    biased = concepts.vote(alive, melon)
    unbiased = concepts.boolean_vote(state.known, melon, len(MELONS))

    def tally(other: Sample) -> str:
        return f"{concepts.vote(alive, other).yes} of {len(alive)}" if alive else ""

    scene = Scene("The 27 melons, above two votes on one of them.", HEIGHT)
    melons.draw_grid(scene, state.known, lambda known: replace(state, known=known), [melon], tally)
    bars = scene.panel(
        (0, 100), (2, 0), (0.12, 1), (GRID_HEIGHT / HEIGHT, 1), f"Is ({words(melon)}) ripe?"
    ).axes("share of the vote (%)", "", yticks=[(0.5, "conjunctions"), (1.5, "Boolean functions")])
    for row, votes in enumerate([biased, unbiased]):
        split = 100 * votes.yes / max(1, sum(votes))
        for count, left, right, colour, word in [
            (votes.yes, 0, split, ORANGE, "ripe"),
            (votes.no, split, 100, BLUE, "unripe"),
        ]:
            if count:
                bars.areas(rectangles(left, row + 0.15, right, row + 0.85), colour, 0.35)
                x, anchor = (1, "start") if word == "ripe" else (99, "end")
                bars.text((x, row + 0.5), f"{count:,} for {word}", anchor=anchor)
    scene.legend(
        {"the melon voted on": Marker(INK, "square", 6, hollow=True)},
    )
    scene.caption = (
        f"{_outcome(biased, 'conjunction')} {_outcome(unbiased, 'Boolean function')} "
        "Each unlabelled tile shows how many of the conjunctions call that melon ripe."
    )
    return scene


def _outcome(votes: Votes, voter: str) -> str:
    if not sum(votes):
        return f"No {voter} fits the labels, so none can vote."
    verdict = "a tie" if votes.yes == votes.no else "ripe" if votes.yes > votes.no else "unripe"
    return f"Verdict of the {counted(sum(votes), voter)} left: {verdict}."


def vote() -> Figure[State]:
    """Compose a melon, and ask every hypothesis that fits the labels about it."""
    controls = [Choice(name, name, values) for name, values in MELON_DOMAINS.items()]
    return Figure(State(melons.textbook_melons()), draw, controls)
