"""From text to words: normalisation, then splitting. Training and encoding share it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.normalizers import Normalized, Normalizer
from tokstudio.tokenizer.pre_tokenizers import Splitter
from tokstudio.utils.arrays import Int32Array


class Alignment:
    """Collects the way back from the normalised text to the original."""

    def __init__(self) -> None:
        self._origins: list[Int32Array] = []
        self._size = 0

    def follow(self, chunks: Iterable[Normalized]) -> Iterator[bytes]:
        for text, origins, chunk_size in chunks:
            self._origins.append(origins + np.int32(self._size))
            self._size += chunk_size
            yield text

    def original(self, spans: Int32Array) -> Int32Array:
        if not self._origins:
            return spans
        origins: Int32Array = np.concatenate([*self._origins, np.array([self._size], np.int32)])
        return origins[spans]


@dataclass(frozen=True)
class Preprocessor:
    splitter: Splitter
    normalizer: Normalizer = field(default_factory=Normalizer)

    def words(self, chunks: Iterable[bytes], alignment: Alignment | None = None) -> Iterator[Words]:
        """Batches of words, whose texts add up to the normalised text."""
        if self.normalizer.changes_text:
            normalized = self.normalizer.stream(chunks)
            chunks = alignment.follow(normalized) if alignment else (chunk.text for chunk in normalized)
        return self.splitter.stream(chunks)
