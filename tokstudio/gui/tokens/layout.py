"""Arranges the chips of one segment in rows."""

import functools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from tokstudio.analysis.text.chips import Chip, ChipKind, text_chips, token_chips
from tokstudio.gui.state.view import Mode
from tokstudio.gui.tokens.label_metrics import LabelMetrics, fitting_parts, measure_label
from tokstudio.gui.tokens.right_to_left import has_right_to_left, joined_labels, reordered
from tokstudio.gui.tokens.token_rects import GAP, PADDING, Row, TokenRect
from tokstudio.tokenizer.encoding import Encoding

_EMPTY_WIDTH = 6
_COUNTED_WIDTH = 16
"""Room for the count under a chip."""
_LONGEST_LABEL = 600
_STARTS_WORD = regex.compile(r"[\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}](?<![\r\n])")
# Looking up a member of an enum is slow, and these are compared for every chip.
_GAP, _TOKENS = ChipKind.GAP, ChipKind.TOKENS


class Style(NamedTuple):
    mode: Mode
    show_spaces: bool
    width: int


def lay_out(tokens: Encoding, start: int, end: int, style: Style) -> list[Row]:
    chips = (text_chips if style.mode is Mode.TEXT else token_chips)(tokens, start, end)
    texts = [tokens.text[chip.start : chip.end].decode(errors="ignore") for chip in chips]
    labels = texts if style.mode is Mode.TEXT else [_label(tokens, chip, style.mode) for chip in chips]
    show_spaces = style.show_spaces and style.mode is not Mode.BYTES
    all_metrics = [measure_label(label, show_spaces) for label in labels]
    is_bidirectional = style.mode is Mode.TEXT and has_right_to_left("".join(texts))
    if is_bidirectional:
        all_metrics = joined_labels(all_metrics, texts)
    widths = list(map(_width, chips, all_metrics))
    row: Row = []
    rows, room = [row], style.width
    x = colour = 0
    for word in _words(chips, texts):
        needed = sum(widths[word.start : word.stop]) + GAP * (len(word) - 1)
        if needed <= room < x + needed and chips[word.start].kind is not _GAP:
            rows.append(row := [])
            x = 0
        for index in word:
            chip, width, is_first = chips[index], widths[index], True
            parts: Iterable[tuple[str, LabelMetrics, int]] = ((labels[index], all_metrics[index], width),)
            if width > room:
                parts = _wrapped(chip, labels[index], show_spaces, style)
            for label, metrics, width in parts:
                if x + width > room and x and (chip.kind is not _GAP or x + width > room + 2 * GAP):
                    rows.append(row := [])
                    x = 0
                row.append(TokenRect(chip, label, metrics, x, width, colour, is_first))
                x, is_first = x + width + GAP, False
            colour += chip.kind is _TOKENS
    if is_bidirectional:
        return reordered(rows, style.width)
    return rows if rows[0] else []


def _label(tokens: Encoding, chip: Chip, mode: Mode) -> str:
    token_id = int(tokens.id_array[chip.first_token])
    if mode is Mode.IDS:
        return str(token_id)
    if mode is Mode.PIECES:
        label = tokens.vocabulary.pieces[token_id]
    elif chip.kind is ChipKind.UNKNOWN:
        label = tokens.text[chip.start : min(chip.end, chip.start + _LONGEST_LABEL)].hex(" ")
    else:
        label = tokens.vocabulary.bytes_of(token_id).hex(" ")
    return label if len(label) <= _LONGEST_LABEL else label[:_LONGEST_LABEL] + "…"


def _width(chip: Chip, metrics: LabelMetrics) -> int:
    if chip.kind is _GAP:
        return math.ceil(metrics.width)
    if not metrics.width:
        return _EMPTY_WIDTH
    return max(round(metrics.width + 2 * PADDING), _COUNTED_WIDTH if chip.tokens > 1 else 0)


def _wrapped(
    chip: Chip, label: str, show_spaces: bool, style: Style
) -> Iterator[tuple[str, LabelMetrics, int]]:
    for part in fitting_parts(label, show_spaces, style.width - 2 * PADDING - 1, style.mode is Mode.BYTES):
        metrics = measure_label(part, show_spaces)
        yield part, metrics, _width(chip, metrics)


@functools.lru_cache(maxsize=20_000)
def _starts_word(character: str) -> bool:
    return bool(_STARTS_WORD.match(character))


def _words(chips: list[Chip], texts: list[str]) -> Iterator[range]:
    """The runs of chips that are kept on one row if they can be."""
    start = 0
    for index in range(1, len(chips)):
        text = texts[index]
        follows_space = texts[index - 1].isspace() or chips[index].start > chips[index - 1].end
        if text and (follows_space or text[0] == " " or (text[0] > "~" and _starts_word(text[0]))):
            yield range(start, index)
            start = index
    if chips:
        yield range(start, len(chips))
