"""How wide words are, and how to make them fit. Widths and sizes are in pixels."""

import re
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.ft2font import FT2Font

FONT = "DejaVu Sans"
FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")
BOLD = 1.15  # how much wider bold type runs

_FACE = FT2Font(str(FONTS / "DejaVuSans.ttf"))
_FACE.set_size(100, 72)
# A line breaks neither within a relation nor before the number that ends a sentence.
_BREAK = re.compile(r"(?<![=≤≥<>]) +(?![=≤≥<> ]|[\d.%]+\.$)")


@cache
def _advance(letter: str) -> float:
    """In units of the font size. A letter that the font lacks, such as a Chinese one, is square."""
    if not _FACE.get_char_index(ord(letter)):
        return 1
    return _FACE.load_char(ord(letter)).linearHoriAdvance / 65536 / 100


def text_width(text: str, size: float) -> float:
    return size * sum(map(_advance, text))


def wrap(text: str, room: float, size: float) -> list[str]:
    """Break into lines between words.

    >>> wrap("The minimum has λ = 2.", 140, 13)
    ['The minimum has', 'λ = 2.']
    """
    lines: list[str] = []
    left = 0.0
    for word in _BREAK.split(text):
        left -= text_width(f" {word}", size)
        if left >= 0:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
            left = room - text_width(word, size)
    return lines


def shorten(text: str, room: float, size: float) -> str:
    """Drop letters from the middle, since similar names tend to differ at their ends.

    >>> shorten("worst concave points", 80, 10)
    'worst c…points'
    """
    short, kept = text, min(len(text) // 2, int(room / size * 2))
    while kept > 0 and text_width(short, size) > room:
        short, kept = f"{text[:kept]}…{text[-kept:][1:]}", kept - 1
    return short
