"""Takes added tokens out of a text before the model sees it, and puts their ids back among the others."""

import functools
from collections.abc import Callable, Sequence

import numpy as np

from tokstudio.kernels.models.added_tokens import AddedTokenTables, find_added_tokens
from tokstudio.kernels.models.trie import Trie
from tokstudio.kernels.text.character_classes import character_classes
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.vocabulary import AddedToken
from tokstudio.utils.arrays import Int32Array, as_array, bounds_of
from tokstudio.utils.utf8 import SEPARATOR_BYTE


class AddedTokenMatcher:
    def __init__(self, tokens: Sequence[AddedToken], normalize: Callable[[str], str] = str) -> None:
        self._tokens, self._normalize = tokens, normalize
        self._ids = np.array([token.id for token in tokens], np.int32)
        self._has_ordinary = not all(token.special for token in tokens)

    @functools.cached_property
    def can_overlap(self) -> bool:
        """Whether a token can start in white space that another strips, which the library encodes twice."""
        starts_with_space = (self._normalize(token.content)[:1].isspace() for token in self._tokens)
        return any(token.rstrip for token in self._tokens) and any(starts_with_space)

    def is_active(self, special: bool) -> bool:
        return self._has_ordinary or (special and bool(self._tokens))

    def extract(self, text: bytes, special: bool, filler: int = SEPARATOR_BYTE) -> tuple[bytes, Int32Array]:
        """The text with each token's bytes set to `filler`, and a row of id, start and end for each."""
        found = np.empty((0, 3), np.int32)
        if not self.is_active(special):
            return text, found
        tables = self._tables._replace(enabled=self._tables.present) if special else self._tables
        if count := find_added_tokens(tables, as_array(text), character_classes(), found):
            found = np.empty((count, 3), np.int32)
            find_added_tokens(tables, as_array(text), character_classes(), found)
            found[:, 0], blanked = self._ids[found[:, 0]], as_array(text).copy()
            lengths = found[:, 2] - found[:, 1]
            covered = np.repeat(found[:, 1] - bounds_of(lengths)[:-1], lengths) + np.arange(lengths.sum())
            blanked[covered] = filler
            text = blanked.tobytes()
        return text, found

    @functools.cached_property
    def _tables(self) -> AddedTokenTables:
        texts = Words.of(self._normalize(token.content).encode() for token in self._tokens)
        first_bytes = np.zeros(256, np.bool_)
        first_bytes[texts.text[texts.spans[texts.lengths > 0, 0]]] = True
        flags = [
            (True, not each.special, each.single_word, each.lstrip, each.rstrip) for each in self._tokens
        ]
        trie = Trie.of(texts, np.arange(len(self._tokens), dtype=np.int32))
        return AddedTokenTables(trie, first_bytes, *np.array(flags, np.bool_).T.copy())


def with_added_tokens(found: Int32Array, ids: Int32Array, spans: Int32Array) -> tuple[Int32Array, Int32Array]:
    if not len(found):
        return ids, spans
    indexes = np.searchsorted(spans[:, 0], found[:, 2])
    return np.insert(ids, indexes, found[:, 0]), np.insert(spans, indexes, found[:, 1:], axis=0)
