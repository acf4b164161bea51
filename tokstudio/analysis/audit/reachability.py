"""Finds the pieces that no text encodes to.

A piece has to pass two tests. The model must make it from its own text: if BPE or Unigram splits that text,
it does so inside any longer word too. And the normalizers and pre-tokenizers must leave that text within one
word. The first test is exact. The second tries the text alone and beside each of a few neighbours.
"""

import dataclasses
from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from tokstudio.analysis.audit.findings import Finding, merged
from tokstudio.analysis.audit.pieces import Pieces, ids_where
from tokstudio.kernels.text.piece_boundaries import EVERY_PAIR
from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.models.model import Model
from tokstudio.tokenizer.models.unigram import Unigram
from tokstudio.tokenizer.models.word_level import WordLevel
from tokstudio.tokenizer.models.wordpiece import WordPiece
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.pipeline.scanners import PieceBoundaryScanner
from tokstudio.tokenizer.pre_tokenizers import DictionarySplit
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.vocabulary import CONTINUATION, Notation
from tokstudio.utils.arrays import BoolArray, bounds_of
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import SEPARATOR, SEPARATOR_BYTE

_SLICE_BYTES = 1 << 17
_SLICE = 8000
_SLOW_SLICE = 1000
_NEIGHBOURS = [each.encode() for each in ("a", "A", "1", "!", " ", "\n", "中")]
_CONTEXTS = [
    (b"", b""),
    *((each, b"") for each in _NEIGHBOURS),
    *((b"", each) for each in _NEIGHBOURS),
    *((b"", each) for each in (b"s", b"e", b"l")),  # They finish 's, 're, 've and 'll.
    (b"a", b"a"),
    (b"!", b"!"),
]


def untested(spec: TokenizerSpec) -> list[Message]:
    if _can_test_model(spec) and _can_test_words(spec):
        return []
    return [
        Message("Unreachable pieces were tested only in part, as a stage needs a library or a dictionary.")
    ]


def unreachable(spec: TokenizerSpec, pieces: Pieces, duplicates: Sequence[int]) -> Work[Finding | None]:
    model, is_tested = spec.model, pieces.is_learned.copy()
    is_tested[list(duplicates)] = False
    is_made = (yield from _made_by(model, pieces)) if _can_test_model(spec) else is_tested
    looks_up = isinstance(model, WordLevel) or (isinstance(model, BPE) and model.ignore_merges)
    # A part of a character is never a whole word, and cannot be given to a pre-tokenizer.
    is_text = is_tested & (pieces.vocabulary.piece_bytes.lengths > 0)
    is_text[pieces.partial_ids] = False
    is_candidate = is_made | (is_text & looks_up)
    found = []
    if never_made := ids_where(is_tested & ~is_candidate):
        message = Message(
            "Pieces that the model does not make even from their own text: {count:,}.", count=len(never_made)
        )
        found.append(Finding("unreachable", "warning", message, never_made))
    if _can_test_words(spec):
        ids = ids_where(is_text & is_candidate)
        if broken := (yield from _outside_words(spec, pieces, ids, must_be_whole=~is_made)):
            message = Message(
                "Pieces that normalizing or splitting keeps from the model, whether their text stands alone "
                "or beside a letter, digit, sign or space: {count:,}.",
                count=len(broken),
            )
            found.append(Finding("unreachable", "warning", message, broken))
    advice = Message(
        "Their embeddings are never trained, yet a model can still generate them. Shrink the vocabulary, or "
        "suppress these ids when generating."
    )
    return merged([*found, Finding("unreachable", "warning", advice)]) if found else None


def _can_test_model(spec: TokenizerSpec) -> bool:
    return not spec.has_opaque_model and (spec.model.runs_on_kernels or not isinstance(spec.model, Unigram))


def _can_test_words(spec: TokenizerSpec) -> bool:
    """A dictionary's split depends on the whole sentence, so a few neighbours would prove nothing."""
    preprocessor = Preprocessor(spec.normalizers, spec.pre_tokenizers)
    return (
        preprocessor.runs_on_kernels
        and DictionarySplit() not in spec.pre_tokenizers
        and preprocessor.plan.spaces.has_metaspace == (spec.vocabulary.notation is Notation.METASPACE)
    )


def _made_by(model: Model, pieces: Pieces) -> Work[BoolArray]:
    """Which pieces the model makes from their own text, without looking whole words up."""
    vocabulary = model.vocabulary
    is_made = np.zeros(len(vocabulary), np.bool_)
    if isinstance(model, WordLevel):
        return is_made
    if isinstance(model, WordPiece):
        # The longest match always finds a piece, unless the word is too long to be tried.
        prefix, most = model.continuing_subword_prefix, model.max_input_chars_per_word
        lengths = (len(each.removeprefix(prefix)) + each.startswith(prefix) for each in vocabulary.pieces)
        return np.fromiter(lengths, np.int64) <= most
    if isinstance(model, BPE):
        if vocabulary.notation in (Notation.END_MARK, Notation.CONTINUATION) or not model.runs_on_kernels:
            for index in ids_where(pieces.is_learned):
                symbols = model.initial_symbols(vocabulary.pieces[index])
                deque(model.merge_steps(symbols), maxlen=0)
                is_made[index] = len(symbols) == 1
                if index % _SLOW_SLICE == 0:
                    yield Progress(Stage.VERIFYING, index, len(vocabulary))
            return is_made
        model = dataclasses.replace(model, ignore_merges=False) if model.ignore_merges else model
    texts, ids = vocabulary.model_texts
    for part in texts.slices(_SLICE_BYTES):
        tokens = model.encode(texts.select(part))
        alone = np.flatnonzero(tokens.sizes == 1)
        own_ids = ids[part][alone]
        is_made[own_ids] = tokens.ids[bounds_of(tokens.sizes)[alone]] == own_ids
        yield Progress(Stage.VERIFYING, part.stop, len(ids))
    return is_made


def _outside_words(
    spec: TokenizerSpec, pieces: Pieces, ids: Sequence[int], must_be_whole: BoolArray
) -> Work[tuple[int, ...]]:
    """The pieces whose text is changed, or split across words, in every context."""
    preprocessor, texts = Preprocessor(spec.normalizers, spec.pre_tokenizers), pieces.texts
    is_whole, spelled = must_be_whole.tolist(), spec.vocabulary.pieces
    marks_continuation = spec.vocabulary.notation is Notation.CONTINUATION

    def fits(index: int, word: bytes) -> bool:
        text = texts[index]
        if not marks_continuation:
            return word == text if is_whole[index] else text in word
        continues = spelled[index].startswith(CONTINUATION) and spelled[index] != CONTINUATION
        return text in word[1:] if continues else word.startswith(text)

    outside: list[int] = []
    for start in range(0, len(ids), _SLICE):
        left = ids[start : start + _SLICE]
        for before, after in _CONTEXTS:
            words = _words_of(preprocessor, [before + texts[index] + after for index in left])
            placed = {number for number, word in words if fits(left[number], word)}
            left = [index for number, index in enumerate(left) if number not in placed]
            yield Progress(Stage.VERIFYING, start, len(ids))
            if not left:
                break
        outside += left
    return tuple(outside)


def _words_of(preprocessor: Preprocessor, texts: list[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each word, as (the index of its text, the word)."""
    normalized, done = preprocessor.normalize([SEPARATOR.join(texts)]), 0
    for words in preprocessor.pre_tokenize(normalized, scanner=PieceBoundaryScanner(EVERY_PAIR)):
        ends = np.flatnonzero(words.text == SEPARATOR_BYTE)
        yield from zip(
            (done + np.searchsorted(ends, words.spans[:, 0])).tolist(), words.tolist(), strict=True
        )
        done += len(ends)
