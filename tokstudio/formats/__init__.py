"""The registry of file formats. Menus, flags and the contract tests are driven from it."""

import os
import re
from pathlib import Path

from tokstudio.formats.format import Format
from tokstudio.formats.gguf.files import Gguf
from tokstudio.formats.huggingface.files import TokenizerJson
from tokstudio.formats.huggingface.plain_vocabularies import VocabMerges, VocabTxt
from tokstudio.formats.sentencepiece import SentencePieceModel
from tokstudio.formats.table import Table
from tokstudio.formats.tekken import Tekken
from tokstudio.formats.tiktoken import TiktokenRanks
from tokstudio.formats.transformers import TransformersFolder
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.utils.errors import TokstudioError

_ALL = (
    TokenizerJson,
    TransformersFolder,
    TiktokenRanks,
    Tekken,
    Gguf,
    SentencePieceModel,
    VocabMerges,
    VocabTxt,
    Table,
)
FORMATS: dict[str, Format] = {kind.name: kind() for kind in _ALL}


def format_for(path: Path, name: str | None) -> Format:
    """The format of this name, or else the one that the file's name implies."""
    if name is None and names_a_folder(path):
        name = TransformersFolder.name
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


def names_a_folder(path: Path) -> bool:
    """Whether it is a folder, or has no suffix. A version, as in llama-3.1-zh, is not a suffix."""
    return os.path.isdir(path) or not re.match(r"\.\D", path.suffix)  # noqa: PTH112 (Path may raise)


def own_format(spec: TokenizerSpec) -> Format:
    """The format that a spec was read from, or else tokenizer.json."""
    return FORMATS[spec.file.format if spec.file else TokenizerJson.name]
