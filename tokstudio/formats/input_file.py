"""A file that is being opened as a tokenizer, and the side files that go with it."""

import contextlib
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec

from tokstudio.formats.side_files import SIDE_FILE_VERSION, side_file
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.libraries import library_errors
from tokstudio.utils.text_files import NotTextError, read_text, unreadable

T = TypeVar("T")
LARGEST_FILE = 200_000_000


class _Versioned(msgspec.Struct):
    """Read first, as a later version may have another shape."""

    version: int


@dataclass
class InputFile:
    path: Path

    @functools.cached_property
    def stored(self) -> bytes:
        if self.path.stat().st_size > LARGEST_FILE:
            raise TokstudioError(
                "{name} is over {limit} MB, too large for a tokenizer. Are these the model's weights?",
                name=self.path.name,
                limit=LARGEST_FILE // 10**6,
            )
        return self.path.read_bytes()

    @functools.cached_property
    def text(self) -> str:
        try:
            return read_text(self.path, LARGEST_FILE)
        except NotTextError:
            raise TokstudioError(
                "{name} is not UTF-8 text, nor a SentencePiece model. It is cut off, was saved in another "
                "encoding, or is no tokenizer.",
                name=self.path.name,
            ) from None

    @functools.cached_property
    def start(self) -> str:
        """The first characters, by which most formats are detected."""
        return self.text.lstrip()[:1000]

    @functools.cached_property
    def json_keys(self) -> dict[str, msgspec.Raw]:
        """Empty unless it is a JSON object."""
        if not re.match(r'\{\s*"', self.start):
            return {}
        return msgspec.json.decode(self.text.lstrip(), type=dict[str, msgspec.Raw])

    def has_json_value(self, key: str, opening: bytes) -> bool:
        """Whether a key's value starts with this bracket. The value is not parsed."""
        return bytes(memoryview(self.json_keys.get(key, b""))[:1]) == opening

    def decoded(self, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(self.text, type=kind)
        except msgspec.DecodeError as error:
            raise self.damaged(error) from None

    def side_file(self, kind: type[T]) -> T | None:
        beside = InputFile(side_file(self.path))
        if not beside.path.is_file():
            return None
        if beside.decoded(_Versioned).version > SIDE_FILE_VERSION:
            raise TokstudioError(
                "{name} was written by a newer tokstudio. Upgrade to open it.", name=beside.path.name
            )
        return beside.decoded(kind)

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        """Names this file, and the cause, in any failure."""
        with library_errors(self._explained):
            yield

    def _explained(self, error: BaseException) -> TokstudioError:
        if isinstance(error, OSError):
            return unreadable(self.path, error)
        # Readers refuse content with a ValueError, and the tokenizers library with a bare Exception.
        if isinstance(error, ValueError | msgspec.DecodeError) or type(error) is Exception:
            return self.damaged(error)
        return TokstudioError(
            "An unexpected error stopped the reading of {name}: {kind}: {reason}",
            name=self.path.name,
            kind=type(error).__name__,
            reason=error,
        )

    def damaged(self, error: BaseException) -> TokstudioError:
        return TokstudioError(
            "{name} is cut off, damaged or no tokenizer ({reason}). Fetch or export it again.",
            name=self.path.name,
            reason=error,
        )

    def of_no_format(self) -> TokstudioError:
        return TokstudioError(
            "{name} is neither a tokenizer.json, a SentencePiece model, tiktoken ranks, a tekken.json, "
            "a GGUF file, a vocab.json nor a vocab.txt.",
            name=self.path.name,
        )
