"""The registry of export formats."""

from pathlib import Path

from tokstudio.formats import huggingface, plain_vocabularies, sentencepiece, table, tiktoken, transformers
from tokstudio.formats.format import Format
from tokstudio.utils.errors import TokstudioError

FORMATS = {
    entry.name: entry
    for entry in (
        huggingface.FORMAT,
        transformers.FORMAT,
        tiktoken.FORMAT,
        sentencepiece.FORMAT,
        plain_vocabularies.MERGES_FORMAT,
        plain_vocabularies.WORD_LIST_FORMAT,
        table.FORMAT,
    )
}


def format_for(path: Path, name: str | None) -> Format:
    """The format of this name, or else the one that the file's name implies."""
    for entry in FORMATS.values():
        if entry.name == name or (name is None and path.suffix.lower() in entry.suffixes[:1]):
            return entry
    if name is None:
        raise TokstudioError(
            "The name {name} implies no format. Choose one of {known}.",
            name=path.name,
            known=", ".join(FORMATS),
        )
    raise TokstudioError(
        "There is no format called {name!r}. Choose one of {known}.", name=name, known=", ".join(FORMATS)
    )
