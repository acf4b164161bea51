"""Libraries give the tokens of one character the same offsets. Ours never overlap."""

import numpy as np

from tokstudio.kernels.jit import kernel
from tokstudio.kernels.text.character_classes import ATTACHED, character_classes
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import ByteArray, Int32Array, as_array
from tokstudio.utils.utf8 import character_offsets

_SPACE = 0x20


def byte_spans(text: bytes, offsets: list[tuple[int, int]], pieces: Words) -> Int32Array:
    """Turns offsets in characters into spans. `pieces` has the bytes of each token."""
    spans: Int32Array = character_offsets(text)[np.array(offsets, np.int32).reshape(-1, 2)]
    _share_out(as_array(text), pieces, spans)
    return spans


def with_composed_marks(text: str, offsets: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Where e and an accent become é, tokenizers gives the offsets of the e, as if the accent were lost."""
    starts, ends = np.array(offsets, np.int64).reshape(-1, 2).T
    opened, closed = (np.bincount(edges, minlength=len(text) + 1) for edges in (starts, ends))
    in_no_token = np.cumsum(opened - closed)[:-1] == 0
    attached = character_classes()[np.frombuffer(text.encode("utf-32-le"), "<u4")] & ATTACHED != 0
    stops = np.flatnonzero(np.append(~(attached & in_no_token), True))
    return list(zip(starts.tolist(), stops[np.searchsorted(stops, ends)].tolist(), strict=True))


@kernel
def _share_out(text: ByteArray, pieces: Words, spans: Int32Array) -> None:
    reached = 0
    for token in range(len(spans)):
        start = max(reached, spans[token, 0])
        end = max(start, spans[token, 1])
        if token + 1 < len(spans) and spans[token + 1, 0] < end:
            first, last = pieces.spans[token, 0], pieces.spans[token, 1]
            # A space that the tokenizer itself put in front covers no text.
            has_own_space = start < end and text[start] == _SPACE and start < spans[token + 1, 0]
            if first < last and pieces.text[first] == _SPACE and not has_own_space:
                first += 1
            end = max(start, spans[token + 1, 0], min(end, start + last - first))
        spans[token, 0], spans[token, 1] = start, end
        reached = end
