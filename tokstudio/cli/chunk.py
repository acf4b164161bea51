"""tokstudio chunk"""

from pathlib import Path
from typing import Annotated

import typer

from tokstudio.analysis.text.chunking import ChunkSize, chunking
from tokstudio.analysis.text.part_files import json_line
from tokstudio.cli.arguments import EncodingFlag, Field, Pattern, Special, TokenizerSource
from tokstudio.cli.inputs import input_text, record_texts
from tokstudio.cli.output import write_result
from tokstudio.cli.output_flag import with_output_flag
from tokstudio.cli.terminal import with_progress
from tokstudio.project.opened import loading_any
from tokstudio.tokenizer.tokenizer import EncodeOptions
from tokstudio.utils.progress import finish


@with_output_flag
def command(
    tokenizer: TokenizerSource,
    max_tokens: Annotated[int, typer.Option(help="The most tokens in a part, as it encodes alone.")],
    file: Annotated[
        Path | None, typer.Argument(help="The text. Without it, standard input.", readable=False)
    ] = None,
    overlap: Annotated[int, typer.Option(help="The most tokens that a part repeats of the one before.")] = 0,
    special: Special = False,
    add_special: Annotated[
        bool, typer.Option("--add-special", help="Count the BOS and EOS tokens in each part.")
    ] = False,
    pattern: Pattern = None,
    encoding: EncodingFlag = "utf-8",
    field: Field = None,
) -> None:
    size, options = ChunkSize(max_tokens, overlap), EncodeOptions(special, add_special)
    loaded = with_progress(loading_any(tokenizer, pattern))
    if field:
        for index, text in enumerate(record_texts(file, encoding, field)):
            parts = finish(chunking(loaded, text, size, options))
            write_result("".join(json_line(text, part, document=index) for part in parts))
        return
    text = input_text(file, encoding)
    for part in with_progress(chunking(loaded, text, size, options)):
        write_result(json_line(text, part))
