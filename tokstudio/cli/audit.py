"""tokstudio audit"""

import contextlib
import json
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from tokstudio.analysis.audit import auditing
from tokstudio.cli.arguments import EncodingFlag, Field, Pattern, ReadAs, TokenizerSource
from tokstudio.cli.inputs import corpus_of
from tokstudio.cli.output import notify, write_result
from tokstudio.cli.output_flag import with_output_flag
from tokstudio.cli.progress import with_progress
from tokstudio.corpus.corpus import Reading
from tokstudio.project.opened import loading_any

EXAMPLE = "tokenizer.json corpus.txt"
_WIDTH = 100


@with_output_flag
def command(
    tokenizer: TokenizerSource,
    corpus: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Files and folders of text, to find the pieces that it uses rarely or never.",
            readable=False,
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the findings with all their ids.")] = False,
    pattern: Pattern = None,
    encoding: EncodingFlag = "utf-8",
    read_as: ReadAs = None,
    field: Field = None,
) -> None:
    reading = Reading(encoding, read_as=read_as, field=field)
    loaded = with_progress(loading_any(tokenizer, pattern))
    with corpus_of(corpus, reading) if corpus else contextlib.nullcontext() as texts:
        audit = with_progress(auditing(loaded, texts))
    if as_json:
        write_result(json.dumps([finding.record() for finding in audit.findings]) + "\n")
    else:
        for finding in audit.findings:
            lines = textwrap.wrap(str(finding.message), _WIDTH)
            if examples := finding.examples(audit.vocabulary):
                lines.append(f"For example: {'  '.join(examples)}")
            write_result("\n  ".join([f"{finding.severity}: {finding.check}", *lines]) + "\n")
    notify(str(audit.summary))
    if any(finding.severity == "error" for finding in audit.findings):
        raise typer.Exit(1)
