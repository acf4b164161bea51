"""The arguments and flags that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from tokstudio.corpus.kinds import KINDS
from tokstudio.formats import FORMATS
from tokstudio.trainers import ALGORITHMS


def _numbers(text: str | None) -> list[float] | None:
    try:
        return None if text is None else [float(number) for number in text.split(",")]
    except ValueError:
        raise typer.BadParameter("Give numbers separated by commas, such as 0.7,0.3.") from None


Pattern = Annotated[
    str | None,
    typer.Option(help="For bare tiktoken ranks: gpt-2, gpt-4, gpt-4o, qwen or a regular expression."),
]
TOKENIZER_HELP = (
    "A preset such as gpt-4, a file or folder, tiktoken:NAME, hf:OWNER/MODEL or work.tokstudio#PANEL."
)
TokenizerSource = Annotated[str, typer.Argument(help=TOKENIZER_HELP)]
TokenizerSources = Annotated[
    list[str], typer.Option("--tokenizer", "-t", help=f"{TOKENIZER_HELP} Repeat it for each.")
]
EncodingFlag = Annotated[str, typer.Option(help="The encoding of files without a byte-order mark.")]
Special = Annotated[bool, typer.Option("--special", help="Read special tokens in the text as such.")]
CorpusPaths = Annotated[
    list[Path], typer.Argument(help="Files, folders, or - for standard input.", readable=False)
]
ReadAs = Annotated[
    str | None, typer.Option(help=f"One of {', '.join(KINDS)}. By default, what each file looks like.")
]
Field = Annotated[str | None, typer.Option(help="The field or column that holds the text of each record.")]
READING_FLAGS = {
    "encoding": EncodingFlag,
    "read_as": ReadAs,
    "field": Field,
    "keep_crlf": Annotated[
        bool, typer.Option("--keep-crlf", help="Leave the corpus's line ends as they are.")
    ],
    "weights": Annotated[
        list[float] | None,
        typer.Option("--weight", help="Multiplies counts. Repeat it for each CORPUS, in order."),
    ],
    "shares": Annotated[
        str | None,
        typer.Option(
            callback=_numbers, help="How much of training each CORPUS makes up, in order, such as 0.7,0.3."
        ),
    ],
    "temperature": Annotated[
        float | None,
        typer.Option(help="Makes each share follow its bytes to the power 1/temperature."),
    ],
    "sample": Annotated[float, typer.Option(help="The share of the corpus to train on.")],
    "memory_budget": Annotated[int, typer.Option(help="In MB. A corpus that would need more is refused.")],
}
AlgorithmName = Annotated[str, typer.Option(help=f"One of {', '.join(ALGORITHMS)}.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="The file to write.", readable=False)]
FormatName = Annotated[
    str | None, typer.Option(help=f"One of {', '.join(FORMATS)}. By default, what the output's name implies.")
]
Scheduler = Annotated[
    str | None, typer.Option(help="A Dask scheduler, such as tcp://HOST:8786, whose workers read the files.")
]
