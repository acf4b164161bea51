"""The rectangles that chips occupy in a row."""

from typing import NamedTuple, TypeAlias

from tokstudio.analysis.text.chips import Chip
from tokstudio.gui.tokens.label_metrics import LabelMetrics

ROW_HEIGHT = 36
CHIP_HEIGHT = 24
PADDING = 3.5
GAP = 2


class TokenRect(NamedTuple):
    """A chip, or one row's part of a chip that is wider than a row."""

    chip: Chip
    label: str
    metrics: LabelMetrics
    x: int
    width: int
    colour: int
    is_first_part: bool


Row: TypeAlias = list[TokenRect]


def touches(chip: Chip, start: int, end: int) -> bool:
    """Whether a chip overlaps a span. An empty chip also counts at the span's edges."""
    if chip.start == chip.end:
        return start <= chip.start <= end
    return start < end and chip.start < end and start < chip.end
