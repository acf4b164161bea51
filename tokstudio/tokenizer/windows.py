"""Encodes documents of any length a window at a time, with the tokens that encoding them whole would give."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer, check_text_size
from tokstudio.utils.arrays import Int32Array, as_array
from tokstudio.utils.progress import Progress, Stage, Work, as_part
from tokstudio.utils.utf8 import character_start, to_utf8

WINDOW = 1 << 20
_CONTEXT = 1024
"""Encoded before a window and then left out, as the start of a text is cut differently."""

Taker: TypeAlias = Callable[[Encoding, Encoding, int], None]
"""Gets a window, the part of it that is new, and how many times its document occurs."""


def stream_tokens(tokenizer: Tokenizer, corpus: Corpus, options: EncodeOptions, take: Taker) -> Work[None]:
    """The text is taken as it is, line ends included."""
    done, total = 0, corpus.size
    for source in corpus.sources:
        pending, known, needed = b"", 0, WINDOW
        for text, ends_document, bytes_read, times in source.chunks():
            pending += to_utf8(text)
            yield Progress(Stage.ENCODING, done + bytes_read, total)
            if not ends_document and len(pending) < needed:
                continue
            check_text_size(len(pending))
            # White space at a window's edge would not come back from a tokenizer that splits at it.
            window = pending if ends_document else pending.rstrip()
            tokens = yield from as_part(tokenizer.tokenize(window, options), done + bytes_read, total, 0)
            if ends_document:
                take(tokens, _between(tokens, known, len(window) + 1), times)
                pending, known, needed = b"", 0, WINDOW
            elif resumption := (
                yield from as_part(_resumption(tokenizer, tokens, options), done + bytes_read, total, 0)
            ):
                start, cut = resumption
                take(tokens, _between(tokens, known, cut), times)
                pending, known, needed = pending[start:], cut - start, WINDOW
            else:
                needed = 2 * len(pending)
        done += source.size


def _resumption(
    tokenizer: Tokenizer, tokens: Encoding, options: EncodeOptions
) -> Work[tuple[int, int] | None]:
    """Where the next window can start, and the place from which its tokens are the right ones."""
    text = tokens.text
    if len(text) < 8 * _CONTEXT:
        return None
    starts = _starting_within(tokens, len(text) - 4 * _CONTEXT, len(text) - 3 * _CONTEXT)[:, 1]
    starts = starts[as_array(text)[starts] & 0xC0 != 0x80]
    if not len(starts):
        return None
    cut = int(starts[0])
    space = text.find(b" ", cut - _CONTEXT, cut - _CONTEXT // 2)
    start = space + 1 if space >= 0 else character_start(text, cut - _CONTEXT)
    probe = _starting_within(
        (yield from tokenizer.tokenize(text[start:], options)), cut - start, cut - start + _CONTEXT
    )
    probe[:, 1:] += start
    agrees = len(probe) > 1 and np.array_equal(probe, _starting_within(tokens, cut, cut + _CONTEXT))
    return (start, cut) if agrees else None


def _starting_within(tokens: Encoding, low: int, high: int) -> Int32Array:
    """A row of id, start and end for each token."""
    first, last = np.searchsorted(tokens.byte_spans[:, 0], (low, high))
    return np.column_stack((tokens.id_array[first:last], tokens.byte_spans[first:last]))


def _between(tokens: Encoding, low: int, high: int) -> Encoding:
    rows = _starting_within(tokens, low, high)
    return Encoding(tokens.text[low:high], tokens.vocabulary, rows[:, 0].copy(), rows[:, 1:] - np.int32(low))
