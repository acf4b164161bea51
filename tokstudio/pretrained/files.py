"""Opens a tokenizer file. Its format is told by its content, never by its name."""

import re
from pathlib import Path

import msgspec

from tokstudio.core import rank_settings
from tokstudio.core.errors import TokstudioError, phrase
from tokstudio.core.rank_settings import RankSettings
from tokstudio.core.text_files import NotTextError, read_text
from tokstudio.pretrained.library import LibraryTokenizer

LARGEST_FILE = 200_000_000
_RANK_LINE = re.compile(r"[A-Za-z0-9+/]+=*[ \t]+\d+\s")
_MISTAKES = {
    r"(?i)<!doctype html|<html": phrase("{name} is a web page, not a tokenizer. Download the raw file."),
    r"version https://git-lfs": phrase("{name} is a Git LFS pointer, not the file itself. Run git lfs pull."),
    r'id,piece,bytes|\[\s*\{\s*"id"': phrase(
        "{name} is a table of pieces, which does not say how to cut text. "
        "Export as huggingface to load again."
    ),
    r'\{\s*"version":\s*\d+,\s*"pattern"': phrase(
        "{name} holds only the settings of a tiktoken file. Open the file of ranks beside it."
    ),
    r"\Z": phrase("{name} is empty."),
}


class _Versioned(msgspec.Struct):
    """Read first, as a later version may have another shape."""

    version: int


def open_tokenizer(path: Path) -> LibraryTokenizer:
    try:
        content = read_text(path, LARGEST_FILE).lstrip()
    except NotTextError:
        raise TokstudioError(
            "{name} is not UTF-8 text. It is cut off or was saved in another encoding, or it is neither a "
            "tokenizer.json nor a file of tiktoken ranks.",
            name=path.name,
        ) from None
    for pattern, message in _MISTAKES.items():
        if re.match(pattern, content):
            raise TokstudioError(message, name=path.name)
    try:
        if content.startswith("{"):
            from tokstudio.pretrained.huggingface import HuggingFaceTokenizer

            return HuggingFaceTokenizer(content)
        if _RANK_LINE.match(content):
            from tokstudio.pretrained.tiktoken import TiktokenTokenizer, parse_ranks

            return TiktokenTokenizer(parse_ranks(content), _settings_beside(path))
    except (KeyboardInterrupt, SystemExit, TokstudioError):
        raise
    except BaseException as error:  # A panic in Rust is no Exception.
        raise _damaged(path, error) from None
    raise TokstudioError("{name} is neither a tokenizer.json nor a file of tiktoken ranks.", name=path.name)


def _settings_beside(path: Path) -> RankSettings:
    beside = RankSettings.path_beside(path)
    if not beside.exists():
        raise TokstudioError(
            "{name} holds only ranks. Keep {beside}, which has their pattern, in the same folder.",
            name=path.name,
            beside=beside.name,
        )
    content = read_text(beside, LARGEST_FILE)
    try:
        if msgspec.json.decode(content, type=_Versioned).version <= rank_settings.VERSION:
            return msgspec.json.decode(content, type=RankSettings)
    except msgspec.DecodeError as error:
        raise _damaged(beside, error) from None
    raise TokstudioError("{name} was written by a newer tokstudio. Upgrade to open it.", name=beside.name)


def _damaged(path: Path, error: BaseException) -> TokstudioError:
    return TokstudioError(
        "{name} is cut off, damaged or no tokenizer ({reason}). Fetch or export it again.",
        name=path.name,
        reason=error,
    )
