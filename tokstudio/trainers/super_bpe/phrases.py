"""What each stage of SuperBPE starts from: the words of the phrases, and then the tokens of the phrases."""

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tokstudio.corpus.counting import WordCounter
from tokstudio.kernels.models.word_tokens import WordTokens
from tokstudio.kernels.text.words import Words
from tokstudio.kernels.training.merge_state import LEFT, RIGHT
from tokstudio.tokenizer.patterns import with_digits
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.pipeline.word_cache import WordCache
from tokstudio.tokenizer.pre_tokenizers import ByteLevel, Split
from tokstudio.tokenizer.vocabulary import Notation, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.merging.base_vocabulary import ANY, BaseVocabulary, WordLimit
from tokstudio.trainers.merging.history import MergeHistory
from tokstudio.utils.arrays import Int32Array, as_array, bounds_of
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.threads import ahead
from tokstudio.utils.utf8 import SEPARATOR_BYTE

MOST_WORDS = 4
WORD_STAGES = Preprocessor((), (Split.by(with_digits("tekken", "left")), ByteLevel()))
"""How the first stage splits a phrase, which is already normalized."""
_SLICE_BYTES = 1 << 19
_SPACE, _COLON = b" :"

Divided = tuple[Words, Int32Array]
"""The parts of some phrases, and the number of parts in each phrase."""


def may_be_learned(piece: bytes) -> bool:
    """The rule of the second stage. A prompt often ends in a colon, so no piece goes on from one."""
    return b": " not in piece and sum(map(bool, piece.split(b" "))) <= MOST_WORDS


def count_words(phrases: WordCounts) -> Work[WordCounts]:
    return _count_parts(phrases, _words_of)


def count_segments(phrases: WordCounts, within: MergeHistory) -> Work[WordCounts]:
    """A segment is a part of a phrase whose ends no merge of the first stage crosses."""
    return _count_parts(phrases, functools.partial(_segments_of, _unjoined_bytes(within)))


def base_for_phrases(within: MergeHistory, special_tokens_first: bool) -> BaseVocabulary:
    """The vocabulary of the first stage, with the rule of `may_be_learned` as edges and a word limit."""
    model = within.model_at(within.largest)
    pieces, specials = tuple(model.vocabulary.ordinary_ids), tuple(within.start.special_ids)
    vocabulary = Vocabulary.of(pieces, Notation.BYTES, specials, special_tokens_first)
    texts = model.vocabulary.piece_bytes.select(slice(vocabulary.first_learned_id))
    ends = texts.text[texts.spans - (0, 1)]
    edges = np.where(ends == (_SPACE, _COLON), (1, 2), ANY).astype(np.int32)
    words = np.array([sum(map(bool, text.split(b" "))) for text in texts.tolist()], np.int32)
    unjoined, cache = _unjoined_bytes(within), WordCache(model.encode)

    def encode(phrases: Words) -> WordTokens:
        # Phrases hardly repeat, but their segments do, and each distinct one is encoded once.
        ids, spans = cache.encode(_segments_of(unjoined, phrases)[0])
        bounds = bounds_of(phrases.lengths).astype(np.int32)
        sizes = _parts_between(spans, bounds)
        return WordTokens(ids, spans[:, 1] - np.repeat(bounds[:-1], sizes), sizes)

    return BaseVocabulary(
        vocabulary, encode, texts.lengths, edges, word_limit=WordLimit(MOST_WORDS, words, ends != _SPACE)
    )


def _count_parts(phrases: WordCounts, divide: Callable[[Words], Divided]) -> Work[WordCounts]:
    counter = WordCounter(WORD_STAGES)
    slices = phrases.words.slices(_SLICE_BYTES)
    for part, (parts, sizes) in ahead((part, divide(phrases.words.select(part))) for part in slices):
        counter.add(parts, np.repeat(phrases.counts[part], sizes))
        yield Progress(Stage.PREPARING, part.stop, len(phrases.counts))
    return counter.result(phrases.text_bytes)


def _words_of(phrases: Words) -> Divided:
    bounds, scanner = bounds_of(phrases.lengths), WORD_STAGES.plan.scanner
    assert scanner
    text = np.insert(as_array(_joined(phrases)), bounds[1:], SEPARATOR_BYTE).tobytes()
    spans = scanner.spans(text)
    return Words(as_array(text), spans), _parts_between(
        spans, (bounds + np.arange(len(bounds))).astype(np.int32)
    )


def _segments_of(unjoined: NDArray[np.bool_], phrases: Words) -> Divided:
    text, bounds = as_array(_joined(phrases)), bounds_of(phrases.lengths).astype(np.int32)
    is_boundary = np.empty(len(text) + 1, np.bool_)
    is_boundary[1:-1] = unjoined.take(text[:-1].astype(np.uint16) << 8 | text[1:])
    is_boundary[bounds] = True
    cuts = np.flatnonzero(is_boundary).astype(np.int32)
    return Words(text, np.column_stack((cuts[:-1], cuts[1:]))), np.diff(cuts.searchsorted(bounds)).astype(
        np.int32
    )


def _unjoined_bytes(within: MergeHistory) -> NDArray[np.bool_]:
    """Whether no merge joins a byte to the next, at the index `256 * first + second`."""
    texts = within.start.with_learned(within.learned).piece_bytes
    lefts, rights = texts.spans[within.pairs[:, LEFT]], texts.spans[within.pairs[:, RIGHT]]
    unjoined = np.ones((256, 256), np.bool_)
    unjoined[texts.text[lefts[:, 1] - 1], texts.text[rights[:, 0]]] = False
    return unjoined.ravel()


def _joined(phrases: Words) -> bytes:
    return phrases.joined(np.arange(len(phrases.spans), dtype=np.int32))


def _parts_between(spans: Int32Array, bounds: Int32Array) -> Int32Array:
    return np.diff(spans[:, 0].searchsorted(bounds)).astype(np.int32)
