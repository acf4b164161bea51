"""Token frequencies and other totals over a corpus, from which the measures are computed."""

import functools
from collections.abc import Callable

import numpy as np

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.counting import words_of
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.fidelity import Fidelity, Verdict, characters_lost, judge, unknown_tokens
from tokstudio.tokenizer.pipeline.dictionary import count_words
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.pipeline.windows import WindowedEncoder
from tokstudio.tokenizer.pre_tokenizers import WhitespaceSplit
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.arrays import as_array
from tokstudio.utils.progress import Progress, Stage, Work, as_part
from tokstudio.utils.threads import in_background
from tokstudio.utils.utf8 import count_characters, is_character_start, to_utf8

WINDOW = 1 << 20


class TokenStatistics:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self.frequencies = np.zeros(tokenizer.vocab_size, np.int64)
        self.bytes = self.characters = self.unknown_tokens = self.split_characters = 0
        self.fidelity = Fidelity(Verdict.EXACT, 0)

    @property
    def tokens(self) -> int:
        return int(self.frequencies.sum())

    def add(self, window: Encoding, new: Encoding, times: int) -> None:
        np.add.at(self.frequencies, new.id_array, times)
        self.bytes += times * len(new.text)
        self.characters += times * count_characters(new.text)
        self.unknown_tokens += times * int(unknown_tokens(new).sum())
        self.split_characters += times * _split_characters(new)
        verdict = judge(window, self._tokenizer.decode_bytes(window.id_array)).verdict
        lost = self.fidelity.characters_lost + (
            times * characters_lost(new) if verdict is Verdict.LOSES_TEXT else 0
        )
        self.fidelity = Fidelity(max(verdict, self.fidelity.verdict, key=lambda each: each.value), lost)


def token_statistics(tokenizer: Tokenizer, corpus: Corpus, special: bool = False) -> Work[TokenStatistics]:
    statistics = TokenStatistics(tokenizer)
    with in_background(statistics.add) as add:
        yield from stream_tokens(tokenizer, corpus, EncodeOptions(special), add)
    return statistics


def stream_tokens(
    tokenizer: Tokenizer,
    corpus: Corpus,
    options: EncodeOptions,
    take: Callable[[Encoding, Encoding, int], None],
) -> Work[None]:
    """Encodes a corpus in overlapping windows, leaving its line ends unchanged.

    `take` receives each window, the part of it that is new, and how often its document occurs.
    """
    done, total, times = 0, corpus.size, 1
    encode = functools.partial(tokenizer.tokenize, options=options)
    windows = WindowedEncoder(
        encode, WINDOW, lambda window, new: take(window, new, times), tokenizer.open_number_start
    )
    for source in corpus.sources:
        for chunk in source.chunks():
            times = chunk.times
            yield Progress(Stage.ENCODING, done + chunk.bytes_read, total)
            yield from as_part(
                windows.feed(to_utf8(chunk.text), chunk.ends_document), done + chunk.bytes_read, total, 0
            )
        done += source.size


def words_in(corpus: Corpus) -> Work[int]:
    words = 0
    for found in words_of(corpus, Preprocessor((), (WhitespaceSplit(),))):
        if isinstance(found.times, int):
            words += count_words(found.words.text.tobytes())
        else:
            words += int(
                found.times @ np.array([count_words(word) for word in found.words.tolist()], np.int64)
            )
        yield found.progress
    return words


def _split_characters(tokens: Encoding) -> int:
    text, starts = as_array(tokens.text + b" "), tokens.byte_spans[:, 0]
    inside = starts[~is_character_start(text[starts])]
    for _ in range(3):
        inside -= ~is_character_start(text[inside])
    return int(np.count_nonzero(np.diff(inside, prepend=-1)))
