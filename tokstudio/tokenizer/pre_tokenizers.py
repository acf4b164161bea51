"""The ways of cutting text into words, which no token may cross."""

import functools
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from tokstudio.kernels.text import scanners
from tokstudio.kernels.text.character_classes import character_classes
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import Int32Array, as_array
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.libraries import load_library
from tokstudio.utils.utf8 import SEPARATOR, character_offsets, chunks_of

PATTERNS = {
    # tiktoken's own spelling has possessive quantifiers, which mean something else to tokenizers.
    "gpt-4": r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+",
    "gpt-2": r"'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+",
    "whitespace": r"\S+",
    # Outside brackets the library's \w also takes ² and ½, which would then be in both halves.
    "punctuation": r"[\w]+|[^\w\s]+",
    "sentencepiece": r"▁*[\p{L}\p{M}]+|▁*\p{N}+|▁*[^▁\n\p{L}\p{M}\p{N}]+|▁+|\n",
    "character": r"[\s\S]",
}
PATTERNS["qwen"] = PATTERNS["gpt-4"].replace(r"\p{N}{1,3}", r"\p{N}")
_SCANNERS = {
    "qwen": scanners.QWEN,
    "gpt-4": scanners.GPT4,
    "gpt-2": scanners.GPT2,
    "whitespace": scanners.WHITESPACE,
    "punctuation": scanners.WORDS_AND_PUNCTUATION,
    "bert": scanners.BERT,
    "bert-no-cjk": scanners.BERT_WITHOUT_CJK,
    "sentencepiece": scanners.SENTENCEPIECE,
    "character": scanners.CHARACTERS,
}
_LOOKAHEAD = 2048
"""Words this near the end of a chunk wait for the next one, which could change them."""
_RESUME_TRIES = 16
LONGEST_WORD = 100_000_000
_PATTERN_SECONDS = 2
"""Of processor time, for each chunk. A sound pattern needs a hundredth of it."""


@dataclass(frozen=True)
class Splitter:
    """One of the built-in ways of splitting, by name."""

    name: str

    @property
    def pattern(self) -> str | None:
        return PATTERNS.get(self.name)

    @property
    def chunk_size(self) -> int:
        return 1 << 18

    def spans(self, text: bytes) -> Int32Array:
        spans = np.empty((len(text), 2), np.int32)
        return spans[: scanners.scan_words(as_array(text), _SCANNERS[self.name], character_classes(), spans)]

    def stream(self, chunks: Iterable[bytes]) -> Iterator[Words]:
        """The words of a long text, in batches whose texts add up to it."""
        pending = b""
        needed = self.chunk_size
        for chunk in chunks:
            for part in chunks_of(chunk, self.chunk_size):
                pending += part
                if len(pending) < needed:
                    continue
                spans = self.spans(pending)
                settled = self._settled(pending, spans)
                cut = int(spans[settled, 0]) if settled else 0
                yield Words(as_array(pending)[:cut], spans[:settled])
                pending = pending[cut:]
                # Doubling keeps a word of many chunks from being scanned again for each.
                needed = max(self.chunk_size, 2 * len(pending))
                if len(pending) > LONGEST_WORD:
                    raise TokstudioError(
                        "A single word of the text is over the limit of {limit} MB. Split the text in "
                        "another way.",
                        limit=LONGEST_WORD // 10**6,
                    )
        yield Words(as_array(pending), self.spans(pending))

    def _settled(self, text: bytes, spans: Int32Array) -> int:
        """How many words no further text can change. A run of white space can be the last two."""
        return max(0, int(np.searchsorted(spans[:, 1], np.int32(len(text) - _LOOKAHEAD))) - 2)


@dataclass(frozen=True)
class PatternSplitter(Splitter):
    """The user's own pattern, run by the library that will run the export. Text between matches is kept."""

    expression: str

    def __post_init__(self) -> None:
        assert self._splitting

    @property
    def _splitting(self) -> Any:
        return _compiled(self.expression)

    @property
    def pattern(self) -> str:
        return self.expression

    @property
    def chunk_size(self) -> int:
        return 1 << 14  # The library holds the GIL.

    def spans(self, text: bytes) -> Int32Array:
        found = []
        start = 0
        for document in text.split(SEPARATOR):
            if document:
                units = self._units(document.decode())
                places = np.array([place for _, place in units], np.int32).reshape(-1, 2)
                found.append(character_offsets(document)[places] + np.int32(start))
            start += len(document) + 1
        return np.concatenate(found) if found else np.empty((0, 2), np.int32)

    def _units(self, document: str) -> Any:
        started = time.thread_time()
        try:
            units = self._splitting.pre_tokenize_str(document)
            if time.thread_time() - started > _PATTERN_SECONDS * max(
                1, len(document) / (4 * self.chunk_size)
            ):
                raise TimeoutError(f"{time.thread_time() - started:.0f} s")
            return units
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic in Rust is no Exception.
            raise TokstudioError(
                "“{pattern}” is too much for this text ({reason}). Avoid a repeat inside a repeat.",
                pattern=self.expression,
                reason=error,
            ) from None

    def _settled(self, text: bytes, spans: Int32Array) -> int:
        # `^` and look-behinds see a start of text where splitting resumes. So it resumes only where that
        # changes nothing, and otherwise waits for more text.
        latest = super()._settled(text, spans)
        for settled in range(latest, max(0, latest - _RESUME_TRIES), -1):
            cut = spans[settled, 0]
            if np.array_equal(self.spans(text[cut:]) + cut, spans[settled:]):
                return settled
        return 0


@functools.lru_cache(maxsize=16)
def _compiled(expression: str) -> Any:
    library = load_library("tokenizers")
    try:
        return library.pre_tokenizers.Split(library.Regex(expression), "isolated")
    except Exception as error:  # The library raises nothing narrower.
        raise TokstudioError(
            "“{pattern}” is not a valid regular expression ({reason}). Mend it, or split by gpt-4 or gpt-2.",
            pattern=expression,
            reason=error,
        ) from None
