"""The arguments and flags that several commands take."""

from pathlib import Path
from typing import Annotated, cast

import typer
from typer.models import OptionInfo

from tokstudio.corpus.kinds import KINDS
from tokstudio.formats import FORMATS
from tokstudio.tokenizer.patterns import PATTERN_NAMES
from tokstudio.trainers import ALGORITHMS


def _numbers(text: str | None) -> list[float] | None:
    try:
        return None if text is None else [float(number) for number in text.split(",")]
    except ValueError:
        raise typer.BadParameter("Give numbers separated by commas, such as 0.7,0.3.") from None


def _all_numbers(entries: list[str] | None) -> list[float] | None:
    return _numbers(",".join(entries)) if entries else None


def field_option(text: str) -> OptionInfo:
    return cast(OptionInfo, typer.Option("--field", "--column", help=text))


Pattern = Annotated[
    str | None,
    typer.Option(
        help=f"How to split words, for a .tiktoken file that does not say: {', '.join(PATTERN_NAMES)}, "
        "or a regular expression."
    ),
]
TOKENIZER_HELP = (
    "A preset such as gpt-4, a tokenizer's file or folder, hf:OWNER/MODEL from the Hugging Face Hub, "
    "tiktoken:NAME, or a project's panel such as work.tokstudio#PANEL."
)
TokenizerSource = Annotated[str, typer.Argument(help=TOKENIZER_HELP)]
TokenizerSources = Annotated[
    list[str], typer.Option("--tokenizer", "-t", help=f"{TOKENIZER_HELP} Repeat -t for each tokenizer.")
]
EncodingFlag = Annotated[
    str, typer.Option(help="The text's encoding, such as gb18030. A byte-order mark overrides it.")
]
Special = Annotated[
    bool, typer.Option("--special", help="Treat text such as <|endoftext|> as a special token.")
]
CorpusPaths = Annotated[
    list[Path], typer.Argument(help="Files and folders of text, or - for standard input.", readable=False)
]
TextFile = Annotated[
    Path | None, typer.Argument(help="A file with the text. By default, standard input.", readable=False)
]
GivenText = Annotated[str | None, typer.Option(help="The text itself, instead of a file or standard input.")]
ReadAs = Annotated[
    str | None, typer.Option(help=f"The kind of file: {', '.join(KINDS)}. By default, it is detected.")
]
Field = Annotated[
    str | None, field_option("The field or column that holds the text, in JSON Lines, Parquet or CSV.")
]
READING_FLAGS = {
    "encoding": EncodingFlag,
    "read_as": ReadAs,
    "field": Field,
    "keep_crlf": Annotated[
        bool, typer.Option("--keep-crlf", help="Keep Windows line ends, instead of turning them into LF.")
    ],
    "weights": Annotated[
        list[str] | None,
        typer.Option(
            "--weights",
            "--weight",
            callback=_all_numbers,
            metavar="<str>",
            help="How many times each corpus's words count, in order, such as 3,1. Or repeat the flag.",
        ),
    ],
    "shares": Annotated[
        str | None,
        typer.Option(
            callback=_numbers, help="Each corpus's share of the training text, in order, such as 0.7,0.3."
        ),
    ],
    "temperature": Annotated[
        float | None,
        typer.Option(
            help="Above 1, evens out the corpora: each counts as its size to the power 1/temperature."
        ),
    ],
    "sample": Annotated[float, typer.Option(help="Use only this share of the corpus, such as 0.1.")],
    "memory_budget": Annotated[
        int, typer.Option(help="Refuse a corpus that would need more memory than this, in MB.")
    ],
}
AlgorithmName = Annotated[str, typer.Option(help=f"One of {', '.join(ALGORITHMS)}.")]
Output = Annotated[
    Path,
    typer.Option("--output", "-o", help="The file or folder to export the tokenizer to.", readable=False),
]
FormatName = Annotated[
    str | None,
    typer.Option(
        help=f"One of {', '.join(FORMATS)}. By default, the output's suffix decides, and a "
        "name without one is a folder for transformers."
    ),
]
Scheduler = Annotated[
    str | None, typer.Option(help="Run on a Dask cluster: its scheduler's address, such as tcp://HOST:8786.")
]
