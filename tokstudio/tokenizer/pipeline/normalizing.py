"""Normalizes a stream of text, and maps offsets back to the original."""

import functools
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from tokstudio.kernels.text.character_classes import character_classes, class_at
from tokstudio.kernels.text.normalizing import (
    AT_DOCUMENT_START,
    KEEP_SPACES,
    NO_RUN,
    SpaceRules,
    joins,
    map_to_original,
    replace_clusters,
    rewrite_spaces,
    scan_clusters,
)
from tokstudio.kernels.text.word_table import WordTable
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.normalizers import METASPACE, Normalizer, Precompiled, SentencePieceNormalizer
from tokstudio.tokenizer.stages import library_stage
from tokstudio.utils.arrays import Int32Array, as_array
from tokstudio.utils.libraries import load_library
from tokstudio.utils.utf8 import ADDED_TOKEN_BYTE, CODE_POINTS, SEPARATOR, character_start

_ASCII = 0x80


class Alignment:
    """The edits that one step made to a text."""

    def __init__(self) -> None:
        self._edits: list[Int32Array] = []
        self._new_size = self._old_size = 0

    def add(self, new_size: int, old_size: int, edits: Int32Array | None = None) -> None:
        """Records the next chunk's sizes and edits."""
        if edits is not None and len(edits):
            self._edits.append(edits + np.array([self._new_size] * 2 + [self._old_size] * 2, np.int32))
        self._new_size, self._old_size = self._new_size + new_size, self._old_size + old_size

    def original(self, spans: Int32Array) -> Int32Array:
        """Converts spans to offsets in the original text, in place."""
        if self._edits:
            map_to_original(np.concatenate(self._edits), spans)
        return spans


class ClusterNormalizer:
    """Runs normalizers that change each character, with its marks, independently of its neighbours.

    It asks the library once for each distinct cluster, so the Unicode tables are the library's own.
    """

    def __init__(self, normalize: Callable[[str], str], by_grapheme: bool) -> None:
        self.normalize, self._by_grapheme = normalize, by_grapheme
        self._replacement = functools.lru_cache(maxsize=1 << 16)(self._ask)
        self._is_plain = np.zeros(CODE_POINTS, np.bool_)
        """Whether a character by itself is known to need no more than the map of bytes."""
        self._byte_map = np.arange(256, dtype=np.uint8)
        for code in range(_ASCII):
            if len(new := normalize(chr(code)).encode()) == 1:
                self._byte_map[code], self._is_plain[code] = new[0], True
        # The kernel reads the space's flag for all printable ASCII.
        self._is_plain[ord(" ")] &= self._is_plain[0x20:0x7F].all()
        self._leaves_ascii = bool(self._is_plain[:_ASCII].all()) and not by_grapheme

    def stream(self, chunks: Iterable[bytes], alignment: Alignment | None) -> Iterator[bytes]:
        for chunk in self._between_clusters(chunks):
            text, edits = self._rewrite(chunk)
            if alignment:
                alignment.add(len(text), len(chunk), edits)
            yield text

    def _rewrite(self, chunk: bytes) -> tuple[bytes, Int32Array | None]:
        count, spans = 0, np.empty((len(chunk), 2), np.int32)
        if not (self._leaves_ascii and chunk.isascii()):
            count = scan_clusters(
                as_array(chunk), character_classes(), self._is_plain, self._by_grapheme, spans
            )
        if not count:
            return chunk.translate(self._byte_map.data), None
        old, distinct = Words(as_array(chunk), spans[:count]), WordTable()
        indexes = distinct.add(old)
        new = Words.of(map(self._replacement, distinct.words.tolist())).select(indexes)
        text = np.empty(len(chunk) + int(new.lengths.sum() - old.lengths.sum()), np.uint8)
        edits = np.empty((count, 4), np.int32)
        count = replace_clusters(old, new, self._byte_map, text, edits)
        return text.tobytes(), edits[:count]

    def _ask(self, cluster: bytes) -> bytes:
        new = self.normalize(old := cluster.decode())
        if len(old) == 1 and new == old and not old.isascii():
            self._is_plain[ord(old)] = True
        return new.encode()

    def _between_clusters(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """The same text, with each chunk's first characters moved to the one before if they join its end."""
        classes, pending = character_classes(), b""
        for chunk in chunks:
            end = 0
            if pending:
                last = class_at(as_array(pending), character_start(pending, len(pending) - 1), classes)[0]
                while end < len(chunk):
                    found, after = class_at(as_array(chunk), end, classes)
                    if not joins(last, found, after == end + 1, self._by_grapheme):
                        yield pending + chunk[:end]
                        break
                    last, end = found, after
            pending = chunk[end:] if end < len(chunk) else pending + chunk
        if pending:
            yield pending


@functools.lru_cache(maxsize=16)
def cluster_normalizer(normalizers: tuple[Normalizer, ...]) -> ClusterNormalizer:
    if not isinstance(first := normalizers[0], SentencePieceNormalizer):
        by_grapheme = any(isinstance(each, Precompiled) for each in normalizers)
        return ClusterNormalizer(library_stage("normalizer", normalizers).normalize_str, by_grapheme)
    proto = load_library("sentencepiece.sentencepiece_model_pb2").ModelProto()
    proto.normalizer_spec.precompiled_charsmap = first.precompiled_charsmap
    library = load_library("sentencepiece").SentencePieceNormalizer(
        model_proto=proto.SerializeToString(),
        add_dummy_prefix=False,
        escape_whitespaces=False,
        remove_extra_whitespaces=False,
    )
    return ClusterNormalizer(library.normalize, by_grapheme=False)


def with_space_rules(
    rules: SpaceRules, chunks: Iterable[bytes], alignment: Alignment | None, continues: bool
) -> Iterator[bytes]:
    """A text that `continues` a document gets no space in front."""
    state = np.array([not continues, False, NO_RUN], np.int64)
    for chunk in chunks:
        text, edits = chunk, None
        separators = chunk.count(SEPARATOR) + chunk.count(ADDED_TOKEN_BYTE)
        if separators or state[AT_DOCUMENT_START] or rules.runs != KEEP_SPACES or METASPACE.encode() in chunk:
            room = np.empty(len(chunk) + separators + 2, np.uint8)
            edits = np.empty((len(chunk) + 2, 4), np.int32)
            size, count = rewrite_spaces(as_array(chunk), rules, character_classes(), state, room, edits)
            text, edits = room[:size].tobytes(), edits[:count]
        if alignment:
            alignment.add(len(text), len(chunk), edits)
        yield text
