"""tokstudio chunk"""

from typing import Annotated

import typer

from tokstudio.analysis.text.chunking import ChunkSize, chunking
from tokstudio.analysis.text.part_files import json_line
from tokstudio.cli.arguments import EncodingFlag, Pattern, Special, TextFile, TokenizerSource, field_option
from tokstudio.cli.inputs import input_text, record_texts
from tokstudio.cli.output import write_result
from tokstudio.cli.output_flag import with_output_flag
from tokstudio.cli.progress import with_progress
from tokstudio.project.opened import loading_any
from tokstudio.tokenizer.tokenizer import EncodeOptions
from tokstudio.utils.progress import finish

EXAMPLE = "gpt-4o book.txt --max-tokens 500 -o parts.jsonl"


@with_output_flag
def command(
    tokenizer: TokenizerSource,
    max_tokens: Annotated[int, typer.Option(help="The most tokens that a part may have.")],
    file: TextFile = None,
    overlap: Annotated[
        int, typer.Option(help="Start a part with up to this many tokens of the one before.")
    ] = 0,
    special: Special = False,
    add_special: Annotated[
        bool, typer.Option("--add-special", help="Leave room in each part for the BOS and EOS tokens.")
    ] = False,
    pattern: Pattern = None,
    encoding: EncodingFlag = "utf-8",
    field: Annotated[
        str | None, field_option("Split this field of each record of JSON Lines or Parquet.")
    ] = None,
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
