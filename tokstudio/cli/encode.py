"""tokstudio encode"""

import itertools
import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from tokstudio.analysis.text.chips import ChipKind, text_chips
from tokstudio.analysis.text.segments import segments_from
from tokstudio.cli.arguments import EncodingFlag, Pattern, Special, TokenizerSource
from tokstudio.cli.inputs import input_text, record_texts
from tokstudio.cli.messages import notify
from tokstudio.cli.terminal import with_progress
from tokstudio.project.opened import loading_any
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.utils.display import one_line

_COLOURS = ("#cfe3ff", "#ffe0b8", "#cdeccf", "#f3d3ee", "#fff3ad")
_STYLES = {ChipKind.UNKNOWN: "bold underline red", ChipKind.DROPPED: "strike red", ChipKind.GAP: "dim"}


def command(
    tokenizer: TokenizerSource,
    file: Annotated[
        Path | None, typer.Argument(help="The text. Without it, standard input.", readable=False)
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print ids, pieces and spans as JSON.")] = False,
    special: Special = False,
    add_special: Annotated[bool, typer.Option("--add-special", help="Add the BOS and EOS tokens.")] = False,
    pattern: Pattern = None,
    encoding: EncodingFlag = "utf-8",
    field: Annotated[
        str | None, typer.Option(help="Encode this field of each record of JSON Lines or Parquet.")
    ] = None,
) -> None:
    loaded = with_progress(loading_any(tokenizer, pattern))
    for text in record_texts(file, encoding, field) if field else [input_text(file, encoding)]:
        _print(loaded.encode(text, special, add_special), as_json)


def _print(tokens: Encoding, as_json: bool) -> None:
    console = Console(soft_wrap=True)
    if as_json:
        fields = {"ids": tokens.ids, "pieces": tokens.pieces, "spans": tokens.spans}
        print(json.dumps({"tokens": len(tokens), **fields, "byte_spans": tokens.byte_spans.tolist()}))
    elif console.is_terminal:
        _print_coloured(console, tokens)
        notify(f"{len(tokens):,} tokens for {len(tokens.text):,} bytes")
    else:
        print(" ".join(map(str, tokens.ids)))


def _print_coloured(console: Console, tokens: Encoding) -> None:
    colours = itertools.cycle(_COLOURS)
    for start, end in segments_from(tokens.text, 0):
        line = Text()
        for chip in text_chips(tokens, start, end):
            text = tokens.text[chip.start : chip.end].decode()
            line.append(
                one_line(text, len(text)) or "▏", _STYLES.get(chip.kind) or f"black on {next(colours)}"
            )
            if chip.tokens > 1:
                line.append(f"×{chip.tokens}", "dim")
        console.print(
            line, end="\n" if tokens.text[end - 1 : end] == b"\n" or end == len(tokens.text) else ""
        )
