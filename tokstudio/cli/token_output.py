"""Prints tokens as ids, as JSON or in colour, a slice at a time so that a long text fits in memory."""

import itertools
import json
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from rich.console import Console
from rich.text import Text

from tokstudio.analysis.text.chips import ChipKind, text_chips
from tokstudio.analysis.text.segments import segments_from
from tokstudio.cli.output import notify, write_raw
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.post_processor import Template
from tokstudio.utils.arrays import Int32Array, as_array, bounds_of
from tokstudio.utils.display import one_line
from tokstudio.utils.utf8 import count_characters, is_character_start

_COLOURS = ("#cfe3ff", "#ffe0b8", "#cdeccf", "#f3d3ee", "#fff3ad")
_BASIC_COLOURS = ("bright_cyan", "bright_yellow", "bright_green", "bright_magenta")
"""For a terminal with 16 colours, such as Windows' classic console, where the pale ones all become white."""
_STYLES = {ChipKind.UNKNOWN: "bold underline red", ChipKind.DROPPED: "strike red", ChipKind.GAP: "dim"}
_NO_TEXT = "▏"
_SLICE_TOKENS = 1 << 14
_BLOCK_BYTES = 1 << 16


def print_tokens(
    tokens: Encoding, added: Template | None, as_json: bool, details: dict[str, Any] | None = None
) -> None:
    """`added` holds the BOS and EOS tokens. They are printed apart, as inserting them copies all tokens.

    `details` are further keys for the JSON.
    """
    before, after = (added.before, added.after) if added else ((), ())
    parts = [_tokens_at(0, before, tokens), tokens, _tokens_at(len(tokens.text), after, tokens)]
    count, console = sum(map(len, parts)), Console(soft_wrap=True)
    if as_json:
        _print_json(parts, {"tokens": count, **(details or {})})
    elif sys.stdout and sys.stdout.isatty() and console.color_system and not console.no_color:
        _print_coloured(console, tokens, len(before), len(after))
        notify(f"{count:,} tokens for {len(tokens.text):,} bytes")
    else:
        for number, part in enumerate(_slices(parts)):
            write_raw(" " * (number > 0) + " ".join(map(str, part.ids)))
        write_raw("\n")


def _tokens_at(position: int, ids: tuple[int, ...], like: Encoding) -> Encoding:
    spans = np.full((len(ids), 2), position, np.int32)
    return Encoding(like.text, like.vocabulary, np.array(ids, np.int32), spans)


def _slices(parts: list[Encoding]) -> Iterator[Encoding]:
    for part in parts:
        for start in range(0, len(part), _SLICE_TOKENS):
            yield part.part(slice(start, start + _SLICE_TOKENS))


def _print_json(parts: list[Encoding], first_keys: dict[str, Any]) -> None:
    characters = _CharacterIndex(parts[0].text)
    fields: dict[str, Callable[[Encoding], Any]] = {
        "ids": lambda part: part.ids,
        "pieces": lambda part: part.pieces,
        "spans": lambda part: characters.spans_of(part.byte_spans).tolist(),
        "byte_spans": lambda part: part.byte_spans.tolist(),
    }
    write_raw(json.dumps(first_keys)[:-1])
    for name, values_of in fields.items():
        write_raw(f', "{name}": [')
        for number, part in enumerate(_slices(parts)):
            write_raw(", " * (number > 0) + json.dumps(values_of(part))[1:-1])
        write_raw("]")
    write_raw("}\n")


class _CharacterIndex:
    """Turns byte spans into character spans. It stores one count for each block of the text."""

    def __init__(self, text: bytes) -> None:
        view = memoryview(text)
        self._blocks = [view[start : start + _BLOCK_BYTES] for start in range(0, len(text) + 1, _BLOCK_BYTES)]
        self._before = bounds_of(np.array(list(map(count_characters, self._blocks))))

    def spans_of(self, byte_spans: Int32Array) -> Int32Array:
        spans = np.empty_like(byte_spans)
        blocks, offsets = np.divmod(byte_spans, _BLOCK_BYTES)
        is_inside_character = np.empty(byte_spans.shape, bool)
        for block in np.unique(blocks).tolist():
            is_start = np.append(is_character_start(as_array(self._blocks[block])), True)
            chosen = blocks == block
            spans[chosen] = self._before[block] + (is_start.cumsum() - is_start)[offsets[chosen]]
            is_inside_character[chosen] = ~is_start[offsets[chosen]]
        spans[:, 0] -= is_inside_character[:, 0]
        return spans


def _print_coloured(console: Console, tokens: Encoding, added_before: int, added_after: int) -> None:
    colours = itertools.cycle(_COLOURS if console.color_system in ("256", "truecolor") else _BASIC_COLOURS)
    for start, end in segments_from(tokens.text, 0):
        line, is_last = Text(), end == len(tokens.text)
        chips = [(ChipKind.TOKENS, "", 1)] * (added_before if start == 0 else 0)
        for chip in text_chips(tokens, start, end):
            chips.append((chip.kind, tokens.text[chip.start : chip.end].decode(), chip.tokens))
        chips += [(ChipKind.TOKENS, "", 1)] * (added_after if is_last else 0)
        for kind, text, count in chips:
            style = _STYLES.get(kind) or f"black on {next(colours)}"
            line.append(one_line(text, len(text)) or _NO_TEXT, style)
            if count > 1:
                line.append(f"×{count}", "dim")
        console.print(line, end="\n" if tokens.text[end - 1 : end] == b"\n" or is_last else "")
