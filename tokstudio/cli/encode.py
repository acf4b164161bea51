"""tokstudio encode"""

from pathlib import Path
from typing import Annotated

import typer

from tokstudio.cli.arguments import EncodingFlag, Pattern, Special, TokenizerSource
from tokstudio.cli.inputs import input_text, record_texts
from tokstudio.cli.terminal import with_progress
from tokstudio.cli.token_output import print_tokens
from tokstudio.project.opened import loading_any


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
        print_tokens(
            loaded.encode(text, special), loaded.spec.post_processor if add_special else None, as_json
        )
