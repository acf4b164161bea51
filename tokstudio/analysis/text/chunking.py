"""Splits a text into parts of at most so many tokens, each counted as it encodes alone.

A part runs to the furthest paragraph end that fits, or else to the furthest sentence end, and so on. Token
counts do not grow steadily with a text's length, so the tokens of the text ahead only say where to look, and
the part itself is counted.
"""

import bisect
import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple

from tokstudio.analysis.text.text_ends import End, ends_in
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work, as_part
from tokstudio.utils.utf8 import character_start, count_characters, to_utf8

_SLACK = 2
"""How many tokens fewer a part may take alone than within the text."""
_CONTEXT = 64
"""The characters beyond a position that decide the tokens before it, and whether it is an end."""
_TRIED_IN_TURN = 16


@dataclass(frozen=True)
class ChunkSize:
    max_tokens: int
    overlap: int = 0

    def __post_init__(self) -> None:
        if not (isinstance(self.max_tokens, Integral) and self.max_tokens > 0):
            raise TokstudioError(
                "The most tokens in a part is a whole number from 1 up, not {value!r}.", value=self.max_tokens
            )
        if not (isinstance(self.overlap, Integral) and 0 <= self.overlap < self.max_tokens):
            raise TokstudioError(
                "The overlap must be smaller than a part: a whole number from 0 to {most:,}, not {value!r}.",
                most=self.max_tokens - 1,
                value=self.overlap,
            )


class Part(NamedTuple):
    """`start` and `end` index the Python string."""

    start: int
    end: int
    tokens: int


def chunking(tokenizer: Tokenizer, text: str, size: ChunkSize, options: EncodeOptions) -> Work[list[Part]]:
    if not isinstance(text, str):
        raise TokstudioError("Only a str can be encoded, not {kind}.", kind=type(text).__name__)
    chunker = _Chunker(tokenizer, text, size, options)
    parts, last = [], Part(0, 0, 0)
    while last.end < len(text):
        last = yield from as_part(chunker.part_after(last), last.end, len(text), size=0)
        parts.append(last)
        yield Progress(Stage.ENCODING, last.end, len(text))
    return parts


class _Chunker:
    def __init__(self, tokenizer: Tokenizer, text: str, size: ChunkSize, options: EncodeOptions) -> None:
        self._tokenizer, self._text, self._size = tokenizer, text, size
        self._options = EncodeOptions(options.special)
        template = tokenizer.spec.post_processor
        self._added = len(template.before + template.after) if options.add_special else 0
        self._room = size.max_tokens - self._added
        self._window = 4 * size.max_tokens + _CONTEXT
        """How many characters are likely to hold more tokens than a part."""
        self._last_kind = End.PARAGRAPH
        if self._room < 1:
            raise TokstudioError(
                "BOS and EOS leave no room for text. Allow at least {count:,} tokens in a part.",
                count=self._added + 1,
            )

    def part_after(self, last: Part) -> Work[Part]:
        """The next part. Its overlap is reduced if that keeps a word or a character whole."""
        best, best_kind = None, len(End)
        for overlap in dict.fromkeys((self._size.overlap, self._size.overlap // 2, 0)):
            start = yield from self._overlap_start(last, overlap)
            if (found := (yield from self._fullest(start, last.end))) and found[1] < best_kind:
                best, best_kind = found
            if best_kind < End.GRAPHEME or best_kind == self._last_kind == End.GRAPHEME:
                break
        if best is None:
            raise TokstudioError(
                "The character “{character}” at index {index:,} takes {count:,} tokens alone. Allow at least "
                "that many in a part.",
                character=one_line(to_utf8(self._text[last.end]).decode()),
                index=last.end,
                count=(yield from self._count(last.end, last.end + 1)) + self._added,
            )
        self._last_kind = End(best_kind)
        return best

    def _fullest(self, start: int, done: int) -> Work[tuple[Part, End] | None]:
        """The part from `start` to the best end after `done`."""
        text, reach = self._text, max(done + 1, (yield from self._reach(start)))
        count = functools.partial(self._count, start)
        if reach == len(text) and (tokens := (yield from count(reach))) <= self._room:
            return Part(start, reach, tokens + self._added), End.PARAGRAPH
        ahead = text[done : reach + _CONTEXT]
        # An end before the text's last white space would leave a part of nothing else.
        last_word = len(ahead.rstrip()) - 1 if done + len(ahead) == len(text) else len(ahead)
        for kind in End:
            ends = ends_in(ahead, kind)
            furthest = min(reach - done, last_word) if kind < End.GRAPHEME else reach - done
            ends = ends[: bisect.bisect_right(ends, furthest)][::-1]
            if found := (yield from _first_within(self._room, ends, lambda end: count(done + end))):
                return Part(start, done + found[0], found[1] + self._added), kind
            yield Progress(Stage.ENCODING)
        return None

    def _reach(self, start: int) -> Work[int]:
        """The position beyond which a part from `start` has too many tokens."""
        while True:
            stop = min(start + self._window, len(self._text))
            position = yield from self._token_start(start, stop, self._room + _SLACK)
            if position is not None and (position + _CONTEXT <= stop or stop == len(self._text)):
                self._window = (position - start) * 5 // 4 + 2 * _CONTEXT
                return position
            if stop == len(self._text):
                return stop
            self._window *= 2

    def _overlap_start(self, last: Part, overlap: int) -> Work[int]:
        """The earliest start of a word in the last part that leaves at most `overlap` tokens of it."""
        if not overlap or last.end - last.start < 2:
            return last.end
        earliest = yield from self._token_start(last.start, last.end, -overlap - _SLACK)
        earliest = max(earliest or 0, last.start + 1)
        low = max(last.start, earliest - _CONTEXT)
        tail = self._text[low : last.end]
        for kinds in ((End.SENTENCE, End.WORD, End.CHINESE_WORD), (End.GRAPHEME,)):
            ends = {low + end for kind in kinds for end in ends_in(tail, kind)}
            starts = sorted(
                end for end in ends if earliest <= end < last.end and not self._text[end].isspace()
            )
            if found := (yield from _first_within(overlap, starts, lambda at: self._count(at, last.end))):
                return found[0]
        return last.end

    def _token_start(self, start: int, end: int, index: int) -> Work[int | None]:
        """Where the token at this index of `text[start:end]` starts, or None if there are too few."""
        data = to_utf8(self._text[start:end])
        tokens = yield from self._tokenizer.tokenize(data, self._options)
        if not -len(tokens) <= index < len(tokens):
            return None
        return start + count_characters(data[: character_start(data, int(tokens.byte_spans[index, 0]))])

    def _count(self, start: int, end: int) -> Work[int]:
        return self._tokenizer.counting(to_utf8(self._text[start:end]), self._options.special)


def _first_within(
    most: int, positions: Sequence[int], count: Callable[[int], Work[int]]
) -> Work[tuple[int, int] | None]:
    """The first position with at most `most` tokens, and its count.

    One of the first few nearly always fits. The rest are bisected, as one token can span a million positions.
    """
    low, high, found = 0, len(positions), None
    while low < high:
        index = low if low < _TRIED_IN_TURN else (low + high) // 2
        if (tokens := (yield from count(positions[index]))) <= most:
            high, found = index, (positions[index], tokens)
        else:
            low = index + 1
    return found
