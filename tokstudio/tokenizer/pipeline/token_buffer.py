"""Collects the tokens of a long text part by part, without holding them twice."""

from typing import TypeAlias

import numpy as np

from tokstudio.utils.arrays import Int32Array

Tokens: TypeAlias = tuple[Int32Array, Int32Array]
"""Ids, and their byte spans."""


class TokenBuffer:
    def __init__(self, text_size: int) -> None:
        self._text_size, self._size = text_size, 0
        self._ids: Int32Array = np.empty(0, np.int32)
        self._spans: Int32Array = np.empty((0, 2), np.int32)

    def append(self, tokens: Tokens) -> None:
        """The first part's arrays are kept and grown, so nothing else may refer to them."""
        ids, spans = tokens
        start, self._size = self._size, self._size + len(ids)
        if not start:
            self._ids, self._spans = ids, spans
            return
        if self._size > len(self._ids):
            # The tokens so far tell how many to expect, and resizing in place copies nothing.
            expected = self._size * self._text_size // max(1, int(spans[-1, 1]))
            self._resize(min(max(self._size, expected) * 33 // 32, 4 * self._size))
        self._ids[start : self._size], self._spans[start : self._size] = ids, spans

    def result(self) -> Tokens:
        if self._size < len(self._ids):
            self._resize(self._size)
        return self._ids, self._spans

    def _resize(self, size: int) -> None:
        self._ids, self._spans = (np.require(each, requirements="O") for each in (self._ids, self._spans))
        self._ids.resize(size, refcheck=False)
        self._spans.resize((size, 2), refcheck=False)
