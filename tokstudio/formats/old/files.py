"""Opens a tokenizer file or folder. Its format is told by its content, never by its name."""

import os
import re
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tokstudio.formats.old import known_ranks, plain_vocabularies
from tokstudio.formats.old.huggingface import HuggingFaceTokenizer
from tokstudio.formats.old.library import LibraryTokenizer
from tokstudio.formats.old.sentencepiece import SentencePieceTokenizer
from tokstudio.formats.old.tiktoken import TiktokenTokenizer
from tokstudio.tokenizer import side_files
from tokstudio.tokenizer.side_files import (
    MERGES_FILE,
    VOCABULARY_FILE,
    WORD_LIST_FILE,
    Pipeline,
    RankSettings,
    side_file,
)
from tokstudio.tokenizer.spec import Published
from tokstudio.utils.errors import TokstudioError, phrase
from tokstudio.utils.text_files import NotTextError, read_text, unreadable

T = TypeVar("T")

LARGEST_FILE = 200_000_000
USUAL_NAMES = (
    "tokenizer.json",
    "tokenizer.model",
    "spiece.model",
    "sentencepiece.bpe.model",
    VOCABULARY_FILE,
    WORD_LIST_FILE,
)
"""In the order in which a folder or a repository is searched."""
CONFIG_FILE = "tokenizer_config.json"

_SENTENCEPIECE = re.compile(rb"\n.\n..{1,120}?[\x15\x18]", re.DOTALL)
"""The first piece of a serialised model, up to its score or its kind."""
_RANK_LINE = re.compile(r"[A-Za-z0-9+/]+=*[ \t]+\d+\s")
_UNKNOWN_LINE = re.compile(r"(?:^|[\r\n])(?:\[UNK\]|<unk>) *(?:[\r\n]|$)")
_MISTAKES = {
    r"(?i)<!doctype html|<html": phrase("{name} is a web page, not a tokenizer. Download the raw file."),
    r"version https://git-lfs": phrase("{name} is a Git LFS pointer, not the file itself. Run git lfs pull."),
    r'id,piece,bytes|\[\s*\{\s*"id"': phrase(
        "{name} is a table of pieces, which does not say how to cut text. To load it, export as huggingface."
    ),
    r'\{\s*"version":\s*\d+,\s*"(pattern|stages)"': phrase(
        "{name} holds only the settings of a vocabulary. Open the vocabulary beside it."
    ),
    r"\Z": phrase("{name} is empty."),
}


class PatternNeededError(TokstudioError):
    """A file of ranks is neither a known one, nor has its settings beside it."""


class _Versioned(msgspec.Struct):
    """Read first, as a later version may have another shape."""

    version: int


def open_tokenizer(path: Path, pattern: str | None = None) -> LibraryTokenizer:
    """`pattern` is for tiktoken ranks: a regular expression, or the name of a well-known one."""
    path = _file_in(path) if os.path.isdir(path) else path  # noqa: PTH112 (Path raises where it may not look)
    try:
        return _opened(path, pattern)
    except (KeyboardInterrupt, SystemExit, TokstudioError):
        raise
    except OSError as error:
        raise unreadable(path, error) from None
    except BaseException as error:  # A panic in Rust is no Exception.
        raise _damaged(path, error) from None


def run_published(published: Published) -> LibraryTokenizer:
    """From a file that was kept in a project, or written anew."""
    try:
        if published.rank_settings:
            return TiktokenTokenizer(published.content, published.rank_settings)
        if published.format == "sentencepiece":
            return SentencePieceTokenizer(published.content)
        return HuggingFaceTokenizer(published.content.decode())
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Rust is no Exception.
        raise _damaged(Path(published.format), error) from None


def _opened(path: Path, pattern: str | None) -> LibraryTokenizer:
    if path.stat().st_size > LARGEST_FILE:
        raise TokstudioError(
            "{name} is over {limit} MB, too large for a tokenizer. Are these the model's weights?",
            name=path.name,
            limit=LARGEST_FILE // 10**6,
        )
    if _SENTENCEPIECE.match(stored := path.read_bytes()):
        return SentencePieceTokenizer(stored)
    content = _text_of(path)
    start = content.lstrip()
    for mistake, message in _MISTAKES.items():
        if re.match(mistake, start):
            raise TokstudioError(message, name=path.name)
    if start.startswith("{") and not _UNKNOWN_LINE.search(content):
        keys = msgspec.json.decode(start, type=dict[str, msgspec.Raw])
        if bytes(keys.get("model", b"")).startswith(b"{"):
            return HuggingFaceTokenizer(start)
        return _with_merges(path, start)
    if start.startswith("#version"):
        vocabulary = _companion(path, VOCABULARY_FILE)
        return _with_merges(vocabulary, _text_of(vocabulary), path)
    if _RANK_LINE.match(start):
        return TiktokenTokenizer(content.encode(), _rank_settings(path, content, pattern))
    if _UNKNOWN_LINE.search(content):
        beside = path.with_name(CONFIG_FILE)
        config = _decoded(beside, dict[str, Any]) if beside.is_file() else {}
        return HuggingFaceTokenizer(
            plain_vocabularies.from_word_list(content, _beside(path, Pipeline), config)
        )
    raise _no_tokenizer(path)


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
    return sorted(path for path in folder.iterdir() if path.suffix.lower() in (".tiktoken", ".model"))


def _text_of(path: Path) -> str:
    try:
        return read_text(path, LARGEST_FILE)
    except NotTextError:
        raise TokstudioError(
            "{name} is not UTF-8 text, nor a SentencePiece model. It is cut off, was saved in another "
            "encoding, or is no tokenizer.",
            name=path.name,
        ) from None


def _with_merges(path: Path, content: str, merges: Path | None = None) -> LibraryTokenizer:
    try:
        vocabulary = msgspec.json.decode(content, type=dict[str, int])
    except msgspec.ValidationError:
        raise _no_tokenizer(path) from None
    if min(vocabulary.values(), default=1) >= len(vocabulary):
        # A model's settings, or its added tokens, can be all numbers too.
        raise _no_tokenizer(path)
    lines = _text_of(merges or _companion(path, MERGES_FILE))
    return HuggingFaceTokenizer(plain_vocabularies.from_merges(vocabulary, lines, _beside(path, Pipeline)))


def _companion(path: Path, name: str) -> Path:
    """gpt2-vocab.json goes with gpt2-merges.txt, and encoder.json with vocab.bpe."""
    prefix = re.sub(r"(?i)(vocab\.json|merges\.txt)$", "", path.name)
    old_name = "vocab.bpe" if name == MERGES_FILE else "encoder.json"
    for found in map(path.with_name, (prefix + name, name, old_name)):
        if found.is_file():
            return found
    raise TokstudioError(
        "{name} is half of a tokenizer. Put its {other} in the same folder.", name=path.name, other=name
    )


def _rank_settings(path: Path, content: str, pattern: str | None) -> RankSettings:
    settings = _beside(path, RankSettings) or known_ranks.settings_of(content)
    if pattern:
        expression = known_ranks.NAMED_PATTERNS.get(pattern.lower(), pattern)
        return msgspec.structs.replace(
            settings or RankSettings(side_files.VERSION, "", {}), pattern=expression
        )
    if settings is None:
        raise PatternNeededError(
            "{name} holds only ranks. Say which pattern splits its text ({known}, or a regular expression), "
            "or keep {beside} in the same folder.",
            name=path.name,
            known=", ".join(known_ranks.NAMED_PATTERNS),
            beside=side_file(path).name,
        )
    return settings


def _beside(path: Path, kind: type[T]) -> T | None:
    beside = side_file(path)
    if not beside.is_file():
        return None
    if _decoded(beside, _Versioned).version > side_files.VERSION:
        raise TokstudioError("{name} was written by a newer tokstudio. Upgrade to open it.", name=beside.name)
    return _decoded(beside, kind)


def _decoded(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(_text_of(path), type=kind)
    except msgspec.DecodeError as error:
        raise _damaged(path, error) from None


def _no_tokenizer(path: Path) -> TokstudioError:
    return TokstudioError(
        "{name} is neither a tokenizer.json, a SentencePiece model, tiktoken ranks, "
        "a vocab.json nor a vocab.txt.",
        name=path.name,
    )


def _damaged(path: Path, error: BaseException) -> TokstudioError:
    return TokstudioError(
        "{name} is cut off, damaged or no tokenizer ({reason}). Fetch or export it again.",
        name=path.name,
        reason=error,
    )
