"""Chips in their places."""

from typing import NamedTuple, TypeAlias

from tokstudio.analysis.text.chips import Chip
from tokstudio.gui.tokens.faces import Face

ROW_HEIGHT = 36
CHIP_HEIGHT = 24
PADDING = 3.5
GAP = 2


class Tile(NamedTuple):
    """A chip, or one row's part of a chip that is wider than a row."""

    chip: Chip
    label: str
    face: Face
    x: int
    width: int
    colour: int
    is_first_part: bool


Row: TypeAlias = list[Tile]


def touches(chip: Chip, start: int, end: int) -> bool:
    """An empty chip belongs to the span that it lies in or beside, and an empty span holds only those."""
    if chip.start == chip.end:
        return start <= chip.start <= end
    return start < end and chip.start < end and start < chip.end
