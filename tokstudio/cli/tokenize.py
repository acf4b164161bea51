"""tokstudio tokenize"""

from pathlib import Path
from typing import Annotated

import typer

from tokstudio.cli.arguments import (
    CorpusPaths,
    EncodingFlag,
    Field,
    Pattern,
    ReadAs,
    Scheduler,
    TokenizerSource,
)
from tokstudio.cli.inputs import corpus_of
from tokstudio.cli.output import notify
from tokstudio.cli.progress import with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.project.opened import loading_any
from tokstudio.shards.job import DEFAULT_SHARD_TOKENS, ShardOptions
from tokstudio.shards.layouts import LAYOUTS
from tokstudio.shards.on_cluster import tokenizing_with
from tokstudio.shards.tokenizing import Tokenized

EXAMPLE = "gpt-2 texts -o shards"


def command(
    tokenizer: TokenizerSource,
    corpus: CorpusPaths,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder for the shards.", readable=False)
    ],
    layout: Annotated[str, typer.Option(help=f"The shards' format: {', '.join(LAYOUTS)}.")] = "npy",
    shard_tokens: Annotated[
        int, typer.Option(help="How many tokens each shard holds.")
    ] = DEFAULT_SHARD_TOKENS,
    separator: Annotated[
        str | None, typer.Option(help='The token after each document, or "" for none. By default, EOS.')
    ] = None,
    scheduler: Scheduler = None,
    encoding: EncodingFlag = "utf-8",
    read_as: ReadAs = None,
    field: Field = None,
    pattern: Pattern = None,
) -> None:
    options = ShardOptions(layout, shard_tokens, separator)
    loaded = with_progress(loading_any(tokenizer, pattern))
    with corpus_of(corpus, Reading(encoding, read_as=read_as, field=field)) as sources:
        result = with_progress(tokenizing_with(scheduler, loaded, sources, output, options), shows_rate=True)
    _report(result, output)


def _report(result: Tokenized, folder: Path) -> None:
    manifest, job = result.manifest, result.manifest.job
    if result.earlier_tokens == manifest.tokens:
        notify("An earlier run had written every token.")
    elif result.earlier_tokens:
        notify(f"Resumed after {result.earlier_tokens:,} tokens.")
    counts = {"token": manifest.tokens, "document": manifest.documents, "shard": len(manifest.shards)}
    tokens, documents, shards = (f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    notify(f"{folder} holds {tokens} of {documents} in {shards} ({job.layout}, {job.dtype}).")
    if job.separator is None:
        notify("No separator follows the documents. --separator TOKEN adds one.")
    else:
        notify(f"{job.separator} (id {job.separator_id}) follows each document.")
    if result.caution:
        notify(str(result.caution))
