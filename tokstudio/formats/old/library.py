"""What the adapters share: running a library on a long text in slices that can be stopped."""

from abc import abstractmethod
from collections.abc import Callable

import numpy as np

from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.tokenizer.vocabulary import BYTE_PIECES
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import character_start

WINDOW = 1 << 15
_OVERLAP = 2048


class LibraryTokenizer(Tokenizer):
    """Encodes overlapping windows, and joins two only where they agree on every token well inside both.

    Where they do not, the first window grows, if need be to the whole text.
    """

    library: str
    window = WINDOW
    _anatomy: TokenizerSpec

    def __repr__(self) -> str:
        return f"<{self.library} tokenizer of {self.vocab_size:,} pieces>"

    @property
    def spec(self) -> TokenizerSpec:
        return self._anatomy

    @abstractmethod
    def _encode(self, text: bytes, special: bool) -> tuple[Int32Array, Int32Array]:
        """The library's ids for this text, and their byte spans."""

    def tokenize(self, text: bytes, options: EncodeOptions) -> Work[Encoding]:
        settled: list[Int32Array] = []
        start = settled_until = 0
        end = character_start(text, self.window)
        rows = self._rows(text, start, end, options)
        while end < len(text):
            yield Progress(Stage.ENCODING, end, len(text))
            next_start, next_end = (
                character_start(text, end - _OVERLAP),
                character_start(text, end + self.window),
            )
            following = self._rows(text, next_start, next_end, options)
            low, high = next_start + _OVERLAP // 4, end - _OVERLAP // 4
            shared = _starting_within(rows, low, high)
            if len(shared) > 1 and np.array_equal(shared, _starting_within(following, low, high)):
                settled.append(_starting_within(rows, settled_until, low))
                start, end, settled_until, rows = next_start, next_end, low, following
            else:
                end = character_start(text, 2 * end - start)
                rows = self._rows(text, start, end, options)
        rows = np.concatenate([*settled, _starting_within(rows, settled_until, len(text) + 1)])
        return Encoding(text, self.vocabulary, rows[:, 0].copy(), rows[:, 1:].copy())

    def _decoded_by_section(self, ids: Int32Array, decode: Callable[[list[int]], str]) -> bytes:
        """For a tokenizer that puts a space in front of the text after each special token."""
        vocabulary = self.vocabulary
        breaks = set(vocabulary.special_ids.values())
        if BYTE_PIECES[0] not in vocabulary.pieces:
            # Here the unknown token stands for text, and a space after it is the user's own.
            breaks -= {vocabulary.unknown_id}
        parts, start = [], 0
        for place in np.flatnonzero(np.isin(ids, list(breaks))).tolist():
            parts += [decode(ids[start:place].tolist()), vocabulary.pieces[ids[place]]]
            start = place + 1
        return "".join([*parts, decode(ids[start:].tolist())]).encode()

    def _rows(self, text: bytes, start: int, end: int, options: EncodeOptions) -> Int32Array:
        """A row of id, start and end for each token of one window."""
        try:
            ids, spans = self._encode(text[start:end], options.special)
        except (KeyboardInterrupt, SystemExit, TokstudioError):
            raise
        except BaseException as error:  # A panic in Rust is no Exception.
            raise TokstudioError(
                "{library} gave up on this text ({reason}). Try a shorter part of it.",
                library=self.library,
                reason=error,
            ) from None
        return np.column_stack((ids, spans + np.int32(start)))


def _starting_within(rows: Int32Array, low: int, high: int) -> Int32Array:
    first, last = np.searchsorted(rows[:, 1], (low, high))
    return rows[first:last]
