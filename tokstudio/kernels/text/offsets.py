"""Libraries give all tokens of one character the same offsets. Byte spans never overlap."""

from tokstudio.kernels.jit import kernel
from tokstudio.kernels.text.words import Words
from tokstudio.utils.arrays import ByteArray, Int32Array

_SPACE = 0x20


@kernel
def divide_shared_spans(text: ByteArray, pieces: Words, spans: Int32Array) -> None:
    """Gives each token as many bytes of a shared character as its piece has."""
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
