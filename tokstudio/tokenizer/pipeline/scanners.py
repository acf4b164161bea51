"""Splits a stream of text into words: by a compiled scanner, or by the tokenizers library."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from tokstudio.kernels.text.character_classes import character_classes, classes_ending_at_spaces
from tokstudio.kernels.text.phrases import scan_phrases
from tokstudio.kernels.text.piece_boundaries import EVERY_PAIR, scan_between_pieces
from tokstudio.kernels.text.scanners import FROM_RIGHT, SCANNERS, final_number_start, scan_words
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.pre_tokenizers import PreTokenizer, Split
from tokstudio.tokenizer.stages import library_stage
from tokstudio.utils.arrays import Int32Array, as_array
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.libraries import library_errors
from tokstudio.utils.utf8 import SEPARATOR, character_offsets, chunks_of

_LOOKAHEAD = 2048
"""Words this near the end of a chunk wait for the next one, which could change them."""
_RESUME_TRIES = 16
LONGEST_WORD = 100_000_000
_LONG_TEXT = 1_000_000
_PATTERN_SECONDS = 2
"""Of processor time, for each chunk. A sound pattern needs a hundredth of it."""


def _check_word_size(size: int) -> None:
    if size > LONGEST_WORD:
        raise TokstudioError(
            "A single word of the text is over the limit of {limit} MB. Split the text in another way.",
            limit=LONGEST_WORD // 10**6,
        )


class Scanner(ABC):
    chunk_size = 1 << 18
    is_local = True
    """Whether the end of a word of letters depends only on the next character."""

    @abstractmethod
    def spans(self, text: bytes) -> Int32Array: ...

    def open_number_start(self, text: bytes) -> int:
        """Where a final number starts that more digits would group differently; else the text's length."""
        return len(text)

    def stream(self, chunks: Iterable[bytes]) -> Iterator[Words]:
        """The words of a long text, in batches whose texts add up to it."""
        parts: list[bytes] = []
        size, needed = 0, self.chunk_size
        for chunk in chunks:
            for part in chunks_of(chunk, self.chunk_size):
                if size >= needed:
                    pending, parts = b"".join(parts), []
                    spans = self._checked_spans(pending)
                    settled = self._settled(pending, spans)
                    end = int(spans[settled, 0]) if settled else 0
                    yield Words(as_array(pending)[:end], spans[:settled])
                    parts, size = [pending[end:]], size - end
                    _check_word_size(size - 2 * self.chunk_size)
                    # Doubling keeps a word of many chunks from being scanned again for each.
                    needed = max(self.chunk_size, min(2 * size, LONGEST_WORD + 3 * self.chunk_size))
                parts.append(part)
                size += len(part)
        pending, parts = b"".join(parts), []
        yield Words(as_array(pending), self._checked_spans(pending))

    def _checked_spans(self, text: bytes) -> Int32Array:
        spans = self.spans(text)
        if len(text) > _LONG_TEXT:
            spans = spans.copy()  # Frees the unused rows, which take eight bytes for each byte of text.
            _check_word_size(int(np.diff(spans).max(initial=0)))
        return spans

    def _settled(self, text: bytes, spans: Int32Array) -> int:
        """How many words no further text can change. A run of white space can be the last two."""
        end = min(len(text) - _LOOKAHEAD, self.open_number_start(text))
        return max(0, int(np.searchsorted(spans[:, 1], np.int32(end))) - 2)


@dataclass(frozen=True)
class CompiledScanner(Scanner):
    name: str
    """One of SCANNERS."""
    between_spaces: bool = False
    """Whether white space is dropped first, and the stretches between it are split one by one."""

    def spans(self, text: bytes) -> Int32Array:
        scanner, digits = SCANNERS[self.name]
        spans = np.empty((len(text), 2), np.int32)
        classes = classes_ending_at_spaces() if self.between_spaces else character_classes()
        return spans[: scan_words(as_array(text), scanner, digits, classes, spans)]

    def open_number_start(self, text: bytes) -> int:
        if SCANNERS[self.name][1] != FROM_RIGHT:
            return len(text)
        return final_number_start(as_array(text), character_classes())


@dataclass(frozen=True)
class PhraseScanner(Scanner):
    """For SuperBPE's pattern."""

    is_local = False

    def spans(self, text: bytes) -> Int32Array:
        spans = np.empty((len(text), 2), np.int32)
        return spans[: scan_phrases(as_array(text), character_classes(), spans)]


@dataclass(frozen=True)
class PieceBoundaryScanner(Scanner):
    """For a model without a pre-tokenizer: it splits only where no token could cross."""

    joined_pairs: int = EVERY_PAIR

    def spans(self, text: bytes) -> Int32Array:
        spans = np.empty((len(text), 2), np.int32)
        return spans[: scan_between_pieces(as_array(text), self.joined_pairs, character_classes(), spans)]


@dataclass(frozen=True)
class LibraryScanner(Scanner):
    """Any pre-tokenizers that only split, such as the user's own pattern."""

    chunk_size = 1 << 14  # The library holds the GIL.
    is_local = False

    pre_tokenizers: tuple[PreTokenizer, ...]
    must_match_all: bool = False

    def __post_init__(self) -> None:
        try:
            library_stage("pre_tokenizer", self.pre_tokenizers)
        except Exception as error:  # The library raises nothing narrower.
            raise TokstudioError(
                "“{pattern}” is not a valid regular expression ({reason}). Mend it, or split by gpt-4 or "
                "gpt-2.",
                pattern=self._patterns,
                reason=str(error).partition(" at line ")[0],
            ) from None

    @property
    def _patterns(self) -> str:
        return " ".join(each.pattern.regex or "" for each in self.pre_tokenizers if isinstance(each, Split))

    def spans(self, text: bytes) -> Int32Array:
        found, start = [np.empty((0, 2), np.int32)], 0
        for document in text.split(SEPARATOR):
            if document:
                offsets = np.array([span for _, span in self._split(document.decode())], np.int32)
                found.append(character_offsets(document)[offsets.reshape(-1, 2)] + np.int32(start))
                if self.must_match_all and np.diff(found[-1]).sum() != len(document):
                    raise TokstudioError(
                        "This tokenizer's pattern skips parts of the text. Give it one that matches all."
                    )
            start += len(document) + 1
        return np.concatenate(found)

    def _split(self, document: str) -> Any:
        def too_slow(reason: object) -> TokstudioError:
            return TokstudioError(
                "“{pattern}” is too much for this text ({reason}). Avoid a repeat inside a repeat.",
                pattern=self._patterns,
                reason=reason,
            )

        started = time.thread_time()
        with library_errors(too_slow):
            words = library_stage("pre_tokenizer", self.pre_tokenizers).pre_tokenize_str(document)
        seconds = time.thread_time() - started
        if seconds > _PATTERN_SECONDS * max(1, len(document) / (4 * self.chunk_size)):
            raise too_slow(f"{seconds:.0f} s")
        return words

    def _settled(self, text: bytes, spans: Int32Array) -> int:
        # `^` and look-behinds see a start of text where splitting resumes. So it resumes only where that
        # changes nothing, and otherwise waits for more text.
        latest = super()._settled(text, spans)
        for settled in range(latest, max(0, latest - _RESUME_TRIES), -1):
            start = spans[settled, 0]
            if np.array_equal(self.spans(text[start:]) + start, spans[settled:]):
                return settled
        return 0
