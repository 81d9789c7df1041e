"""Sixteen playing cards, sorted into piles by whatever the distance cares about."""

from dataclasses import dataclass

import numpy as np

from melonlab.arrays import Labels
from melonlab.clustering.kmedoids import kmedoids_steps
from melonlab.figures.drawing import INK, RED, Figure, Panel, Scene, Slider, group
from melonlab.figures.drawing.shapes import rectangles

SUITS, RANKS = "♠♥♣♦", "JQKA"
SUIT, RANK = np.divmod(np.arange(16), 4)
PILES = 4
DEALT = np.random.default_rng(1).permutation(16).tolist()  # each card's place on the table


@dataclass(frozen=True)
class State:
    suit: float = 0.5
    rank: float = 0.2


def _draw_card(panel: Panel, column: int, row: int, card: int, pile: int) -> None:
    outline = rectangles(column + 0.06, row + 0.06, column + 0.94, row + 0.94)
    panel.areas(outline, group(pile).colour, 0.08)
    panel.lines(outline, group(pile).colour)
    suit = SUITS[SUIT[card]]
    face = RANKS[RANK[card]] + suit
    panel.text((column + 0.5, row + 0.5), face, 14, colour=RED if suit in "♥♦" else INK)


def draw(state: State) -> Scene:
    # Two different suits differ in two of the four 0-or-1 columns, hence the half.
    X = np.column_stack([state.suit / 2 * np.eye(4)[SUIT], state.rank * np.eye(4)[RANK] / 2])
    *_, last = kmedoids_steps(X, PILES, "manhattan")
    piles = [np.flatnonzero(last.labels == j) for j in np.unique(last.labels)]

    scene = Scene("Sixteen playing cards, dealt into piles of similar cards.", 250)
    deck = scene.panel((0, 4), (4, 0), (0, 0.27), title="The cards", bare=True)
    table = scene.panel(
        (-1, max(8, *map(len, piles))), (PILES, 0), (0.36, 1), title="The piles", bare=True
    )
    for row, pile in enumerate(piles):
        table.text((-0.2, row + 0.5), f"pile {row + 1}", anchor="end")
        for column, card in enumerate(pile.tolist()):
            _draw_card(deck, DEALT[card] % 4, DEALT[card] // 4, card, row)
            _draw_card(table, column, row, card, row)

    def whole(feature: Labels) -> bool:
        return len(set(zip(feature, last.labels))) == 4

    if state.suit == state.rank == 0:
        verdict = "With both weights at 0, all the cards are alike, and there is one pile."
    elif whole(SUIT) or whole(RANK):
        verdict = f"The cards fall into piles by {'suit' if whole(SUIT) else 'rank'}."
    else:
        verdict = "The piles follow neither suit nor rank alone."
    scene.caption = (
        f"Distance: {state.suit:g} if the suits differ, plus {state.rank:g} if the ranks differ. "
        f"{verdict} A card's frame has the colour of its pile."
    )
    return scene


def cards() -> Figure[State]:
    """Weigh suit against rank."""
    controls = [
        Slider("suit", "weight on suit", 0, 1, 0.1),
        Slider("rank", "weight on rank", 0, 1, 0.1),
    ]
    return Figure(State(), draw, controls)
