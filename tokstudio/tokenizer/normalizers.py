"""Changes made to text before it is split, and the way back to the user's own text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from tokstudio.kernels.text.character_classes import ATTACHED, character_classes
from tokstudio.kernels.text.normalizing import replace_words
from tokstudio.kernels.text.scanners import scan_clusters
from tokstudio.kernels.text.words import Words, WordTable
from tokstudio.utils.arrays import Int32Array, as_array
from tokstudio.utils.libraries import load_library
from tokstudio.utils.utf8 import SEPARATOR, SEPARATOR_BYTE, character_start

METASPACE = "▁"
FORMS = ("NFC", "NFD", "NFKC", "NFKD")


class Normalized(NamedTuple):
    text: bytes
    origins: Int32Array
    """For each byte of `text`, the offset in its chunk that it came from. It never falls."""
    chunk_size: int


@dataclass(frozen=True)
class Normalizer:
    form: str | None = None
    lowercase: bool = False
    space_mark: bool = False
    """SentencePiece's way. Inside the engine a plain space stands for its mark."""

    @property
    def changes_text(self) -> bool:
        return bool(self.form or self.lowercase or self.space_mark)

    def library_steps(self) -> list[dict[str, Any]]:
        """The Unicode form and the case, as tokenizer.json names them."""
        return [{"type": name} for name in (self.form, "Lowercase" if self.lowercase else None) if name]

    def stream(self, chunks: Iterable[bytes]) -> Iterator[Normalized]:
        clusters = _ClusterTable(self)
        rewrites = self.form or self.lowercase
        after_separator = True
        for chunk in _between_clusters(chunks):
            if rewrites or METASPACE.encode() in chunk:
                text, origins = clusters.rewrite(chunk)
            else:
                text, origins = chunk, np.arange(len(chunk), dtype=np.int32)
            if self.space_mark:
                text, origins = _with_leading_spaces(text, origins, after_separator)
            after_separator = chunk.endswith(SEPARATOR)
            yield Normalized(text.lower() if self.lowercase else text, origins, len(chunk))


class _ClusterTable:
    """Asks the tokenizers library, whose Unicode tables an export will use, once per distinct cluster."""

    def __init__(self, normalizer: Normalizer) -> None:
        self._normalizer = normalizer
        self._clusters = WordTable()
        self._results: list[bytes] = []
        self._replacements = Words.of([])

    def rewrite(self, chunk: bytes) -> tuple[bytes, Int32Array]:
        spans = np.empty((len(chunk) // 2, 2), np.int32)
        clusters = Words(as_array(chunk), spans[: scan_clusters(as_array(chunk), character_classes(), spans)])
        indexes = self._clusters.add(clusters)
        if new := self._clusters.words.select(slice(len(self._results), None)).tolist():
            self._results += self._normalized(new)
            self._replacements = Words.of(self._results)
        replacements = self._replacements.select(indexes)
        size = len(chunk) + int(replacements.lengths.sum() - clusters.lengths.sum())
        text, origins = np.empty(size, np.uint8), np.empty(size, np.int32)
        replace_words(clusters, replacements, text, origins)
        return text.tobytes(), origins

    def _normalized(self, clusters: list[bytes]) -> list[bytes]:
        normalizers = load_library("tokenizers").normalizers
        steps = [getattr(normalizers, step["type"])() for step in self._normalizer.library_steps()]
        if self._normalizer.space_mark:
            steps.append(normalizers.Replace(METASPACE, " "))
        normalize = normalizers.Sequence(steps).normalize_str
        return [normalize(cluster.decode()).encode() for cluster in clusters]


def _between_clusters(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same text, never cut between a character and what may attach to it."""
    classes = character_classes()
    pending = b""
    for chunk in chunks:
        cut = 0
        while cut < len(chunk) and chunk[cut] != SEPARATOR_BYTE:
            character = chunk[cut : max(cut + 1, character_start(chunk, cut + 4))].decode(errors="ignore")[0]
            if not classes[ord(character)] & ATTACHED:
                break
            cut += len(character.encode())
        pending += chunk[:cut]
        if cut < len(chunk):
            if pending:
                yield pending
            pending = chunk[cut:]
    if pending:
        yield pending


def _with_leading_spaces(text: bytes, origins: Int32Array, after_separator: bool) -> tuple[bytes, Int32Array]:
    """Puts a space, which comes from no text, in front of each document."""
    if not after_separator and SEPARATOR not in text:
        return text, origins
    is_separator = as_array(text) == SEPARATOR_BYTE
    starts = np.flatnonzero(np.append(after_separator, is_separator[:-1]) & ~is_separator)
    return np.insert(as_array(text), starts, ord(" ")).tobytes(), np.insert(origins, starts, origins[starts])
