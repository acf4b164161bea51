"""Encodes text on the kernels."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from tokstudio.kernels.models.word_tokens import Dropout
from tokstudio.kernels.text.normalizing import PREFIX_AT_TEXT_START
from tokstudio.kernels.text.piece_boundaries import EVERY_PAIR
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.models.unigram import Unigram
from tokstudio.tokenizer.normalizers import METASPACE_NORMALIZERS
from tokstudio.tokenizer.pipeline.added_tokens import AddedTokenMatcher, with_added_tokens
from tokstudio.tokenizer.pipeline.normalizing import Alignment, cluster_normalizer
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.pipeline.word_cache import WordCache
from tokstudio.tokenizer.pre_tokenizers import ByteLevel
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.vocabulary import Notation
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.text_files import CHUNK_SIZE
from tokstudio.utils.threads import ahead
from tokstudio.utils.utf8 import ADDED_TOKEN_BYTE, SEPARATOR_BYTE, chunks_of

Tokens: TypeAlias = tuple[Int32Array, Int32Array]
"""Ids, and their byte spans."""


class Encoder:
    def __init__(self, spec: TokenizerSpec) -> None:
        self._spec, self._model = spec, spec.model
        self.preprocessor = Preprocessor(
            spec.normalizers, spec.pre_tokenizers, any(token.normalized for token in spec.added_tokens)
        )
        plan = self.preprocessor.plan
        normalize = cluster_normalizer(plan.characters).normalize if plan.characters else str
        self._in_original = AddedTokenMatcher([token for token in spec.added_tokens if not token.normalized])
        self._in_normalized = AddedTokenMatcher(
            [token for token in spec.added_tokens if token.normalized], normalize
        )
        self._filler = ADDED_TOKEN_BYTE if plan.spaces.prefix == PREFIX_AT_TEXT_START else SEPARATOR_BYTE
        self._idle_caches: list[WordCache] = []

    def can_encode(self, special: bool) -> bool:
        """Whether the kernels give just what the library would."""
        # The pipeline looks for normalized added tokens before it applies the normalizers for spaces.
        is_early = (
            self._in_normalized.is_active(special) and METASPACE_NORMALIZERS[1] in self._spec.normalizers
        )
        return self._runs_on_kernels and not is_early

    @functools.cached_property
    def _runs_on_kernels(self) -> bool:
        spec, notation = self._spec, self._spec.vocabulary.notation
        is_byte_level = any(isinstance(each, ByteLevel) for each in spec.pre_tokenizers)
        return (
            self.preprocessor.runs_on_kernels
            and spec.model.runs_on_kernels
            and not (spec.file and spec.file.has_opaque_model)
            and not (self._in_original.can_overlap or self._in_normalized.can_overlap)
            and is_byte_level == (notation is Notation.BYTES)
            and self.preprocessor.plan.spaces.has_metaspace == (notation is Notation.METASPACE)
        )

    @functools.cached_property
    def _joined_pairs(self) -> int:
        return EVERY_PAIR if self.preprocessor.plan.scanner else self._model.joined_pairs

    def encode(self, text: bytes, special: bool, dropout: Dropout) -> Work[Tokens]:
        text, early = self._in_original.extract(text, special, self._filler)
        normalizing, pre_tokenizing, chunks = Alignment(), Alignment(), []
        for chunk in self.preprocessor.normalize(chunks_of(text, CHUNK_SIZE), normalizing):
            chunks.append(chunk)
            yield Progress(Stage.ENCODING)
        text, late = self._in_normalized.extract(b"".join(chunks), special, self._filler)
        batches = self.preprocessor.pre_tokenize(
            chunks_of(text, CHUNK_SIZE), pre_tokenizing, False, self._joined_pairs
        )
        parts, offset = [], 0
        with self._word_encoder(dropout) as encode:
            for words in ahead(batches):
                parts.append(encode(words))
                parts[-1][1][:] += offset
                offset += len(words.text)
                yield Progress(Stage.ENCODING, offset, len(text))
        ids, spans = map(np.concatenate, zip(*parts, strict=True))
        ids, spans = with_added_tokens(late, ids, pre_tokenizing.original(spans))
        return with_added_tokens(early, ids, normalizing.original(spans))

    @contextlib.contextmanager
    def _word_encoder(self, dropout: Dropout) -> Iterator[Callable[[Words], Tokens]]:
        model = self._model
        is_running = isinstance(model, Unigram) and not (
            self.preprocessor.plan.scanner or model.has_exact_sums
        )
        if is_running or dropout.probability:
            # The same word can then have other tokens each time.
            encode, seed = (
                model.running_encoder() if isinstance(model, Unigram) and is_running else model.encode,
                dropout.seed,
            )

            def encode_each(words: Words) -> Tokens:
                nonlocal seed
                seed += len(words.spans)
                return encode(words, dropout._replace(seed=seed - len(words.spans))).in_text(words)

            yield encode_each
            return
        try:
            cache = self._idle_caches.pop()
        except IndexError:
            cache = WordCache(model.encode)
        yield cache.encode
        if not cache.is_full:
            self._idle_caches.append(cache)
