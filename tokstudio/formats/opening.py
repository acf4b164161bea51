"""Opens a tokenizer file or folder. Its format is told by its content, never by its name."""

import dataclasses
import os
import re
import warnings
from pathlib import Path

from tokstudio.formats import FORMATS, own_format
from tokstudio.formats.folder.reading import read_alone, read_in_folder
from tokstudio.formats.format import Format
from tokstudio.formats.input_file import InputFile
from tokstudio.formats.side_files import (
    ADDED_TOKENS_FILE,
    CHAT_TEMPLATE_FILE,
    CONFIG_FILE,
    MERGES_FILE,
    MODEL_CONFIG_FILE,
    OTHER_VOCABULARY_FILES,
    SPECIAL_TOKENS_FILE,
)
from tokstudio.tokenizer.provenance import Provenance
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import TokstudioError, phrase
from tokstudio.utils.text_files import unreadable

USUAL_NAMES = ("tokenizer.json", *OTHER_VOCABULARY_FILES)
"""In the order in which a folder or a repository is searched."""
FOLDER_FILES = (
    CONFIG_FILE,
    SPECIAL_TOKENS_FILE,
    ADDED_TOKENS_FILE,
    MODEL_CONFIG_FILE,
    CHAT_TEMPLATE_FILE,
    MERGES_FILE,
)
"""The other files of a model's folder that affect its tokenizer, besides those in TEMPLATE_FOLDER."""
_MISTAKES = {
    r"(?i)<!doctype html|<html": phrase("{name} is a web page, not a tokenizer. Download the raw file."),
    r"version https://git-lfs": phrase("{name} is a Git LFS pointer, not the file itself. Run git lfs pull."),
    r'id,piece,bytes|\[\s*\{\s*"id"': phrase(
        "{name} is a table of pieces, which does not say how to encode text. To load it, export as "
        "huggingface."
    ),
    r'\{\s*"version":\s*\d+,\s*"(pattern|stages)"': phrase(
        "{name} holds only the settings of a vocabulary. Open the vocabulary beside it."
    ),
    r"\Z": phrase("{name} is empty."),
}


def open_tokenizer(path: Path, pattern: str | None = None, main_file: str | None = None) -> Tokenizer:
    """`pattern` is for tiktoken ranks: a regular expression, or the name of a well-known one.

    `main_file` names the file to use in a folder that has several.
    """
    spec = open_spec(path, pattern, main_file)
    for warning in spec.warnings:
        warnings.warn(str(warning), stacklevel=2)
    return dataclasses.replace(tokenizer_of(spec), provenance=Provenance(path.absolute().name))


def open_spec(path: Path, pattern: str | None = None, main_file: str | None = None) -> TokenizerSpec:
    if is_folder := os.path.isdir(path):  # noqa: PTH112 (Path raises where it may not look)
        path = path / main_file if main_file else _file_in(path)
    with (file := InputFile(path)).reading():
        chosen = _format_of(file)
        # The settings in a folder are not meant for a file of another name that happens to lie there.
        # A GGUF file holds all of its own.
        if chosen.name != "gguf" and (is_folder or path.name in (*USUAL_NAMES, MERGES_FILE)):
            return read_in_folder(chosen, file, pattern, is_named=not is_folder)
        return read_alone(chosen, file, pattern)


def tokenizer_of(spec: TokenizerSpec) -> Tokenizer:
    return Tokenizer.of(spec, own_format(spec).library)


def _format_of(file: InputFile) -> Format:
    # GGUF comes first, as the others read the whole file.
    for binary in (FORMATS["gguf"], FORMATS["sentencepiece"]):
        if binary.detect(file):
            return binary
    for mistake, message in _MISTAKES.items():
        if re.match(mistake, file.start):
            raise TokstudioError(message, name=file.path.name)
    for entry in FORMATS.values():
        if entry.detect(file):
            return entry
    raise file.of_no_format()


def _file_in(folder: Path) -> Path:
    try:
        for found in [*(folder / name for name in USUAL_NAMES), *_by_suffix(folder)]:
            if found.is_file():
                return found
    except OSError as error:
        raise unreadable(folder, error) from None
    raise TokstudioError(
        "{path} holds no tokenizer file, such as tokenizer.json. Choose one that does.", path=folder
    )


def _by_suffix(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir(), key=str)  # Windows sorts paths without regard to case.
    # An mmproj file is a model's image encoder, and has no tokenizer.
    models = [path for path in paths if path.suffix.lower() == ".gguf" and "mmproj" not in path.name]
    return [path for path in paths if path.suffix.lower() in (".tiktoken", ".model")] + models
