"""The arguments and flags that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from tokstudio.algorithms import ALGORITHMS
from tokstudio.formats import FORMATS

Pattern = Annotated[
    str | None,
    typer.Option(help="For bare tiktoken ranks: gpt-2, gpt-4, gpt-4o, qwen or a regular expression."),
]
TOKENIZER_HELP = "A preset such as gpt-4, a file or folder, tiktoken:NAME or hf:OWNER/MODEL."
Encoding = Annotated[str, typer.Option(help="The encoding of files without a byte-order mark.")]
Special = Annotated[bool, typer.Option("--special", help="Read special tokens in the text as such.")]
CorpusPaths = Annotated[
    list[Path], typer.Argument(help="Files, folders, or - for standard input.", readable=False)
]
KeepCrlf = Annotated[bool, typer.Option("--keep-crlf", help="Leave the corpus's line ends as they are.")]
AlgorithmName = Annotated[str, typer.Option(help=f"One of {', '.join(ALGORITHMS)}.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.", readable=False)]
FormatName = Annotated[
    str | None, typer.Option(help=f"One of {', '.join(FORMATS)}. By default, what the output's name implies.")
]
