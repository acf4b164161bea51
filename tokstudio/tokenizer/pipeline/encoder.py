"""Encodes text on the kernels."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from tokstudio.kernels.models.word_tokens import NO_DROPOUT, Dropout
from tokstudio.kernels.text.normalizing import PREFIX_AT_TEXT_START
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.models.unigram import Unigram
from tokstudio.tokenizer.normalizers import METASPACE_NORMALIZERS
from tokstudio.tokenizer.pipeline.added_tokens import AddedTokenMatcher, with_added_tokens
from tokstudio.tokenizer.pipeline.blocks import LONGEST_PARALLEL_BLOCK, Block, blocks_of
from tokstudio.tokenizer.pipeline.normalizing import Alignment, cluster_normalizer
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.pipeline.scanners import PieceBoundaryScanner, Scanner
from tokstudio.tokenizer.pipeline.token_buffer import TokenBuffer, Tokens
from tokstudio.tokenizer.pipeline.word_cache import UncachedWords, WordCache
from tokstudio.tokenizer.pre_tokenizers import ByteLevel
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.vocabulary import Notation
from tokstudio.utils.arrays import Int32Array, Int64Array, bounds_of
from tokstudio.utils.progress import Progress, Stage, Work, as_part, finish
from tokstudio.utils.text_files import CHUNK_SIZE
from tokstudio.utils.threads import ahead, in_parallel
from tokstudio.utils.utf8 import ADDED_TOKEN_BYTE, SEPARATOR, SEPARATOR_BYTE, chunks_of

T = TypeVar("T")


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
        """Whether the kernels give the same ids as the library."""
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
            and not spec.has_opaque_model
            and not (self._in_original.can_overlap or self._in_normalized.can_overlap)
            and is_byte_level == (notation is Notation.BYTES)
            and self.preprocessor.plan.spaces.has_metaspace == (notation is Notation.METASPACE)
        )

    @functools.cached_property
    def _scanner(self) -> Scanner:
        return self.preprocessor.plan.scanner or PieceBoundaryScanner(self._model.joined_pairs)

    @functools.cached_property
    def has_running_sums(self) -> bool:
        """Without a pre-tokenizer, Unigram's rounded sums run through a whole document."""
        model = self._model
        return isinstance(model, Unigram) and not (self.preprocessor.plan.scanner or model.has_exact_sums)

    def encode(self, text: bytes, special: bool, dropout: Dropout = NO_DROPOUT) -> Work[Tokens]:
        """Separators may divide the text into documents."""
        text, added = self._in_original.extract(text, special, self._filler)
        tokens = TokenBuffer(len(text))
        yield from self._by_block(text, special, dropout, self._encode_block, tokens.append)
        return with_added_tokens(added, *tokens.result())

    def count(self, text: bytes, special: bool) -> Work[int]:
        text, added = self._in_original.extract(text, special, self._filler)
        counts = [len(added)]
        yield from self._by_block(text, special, NO_DROPOUT, self._count_block, counts.append)
        return sum(counts)

    def encode_each(
        self, texts: Sequence[bytes], special: bool = False
    ) -> Work[tuple[Int32Array, Int64Array]]:
        """The ids, end to end, and how many each text has."""
        text = SEPARATOR.join(texts)
        if self._finds_added_tokens(special):
            # An added token leaves separators in its place, so only offsets tell the texts apart.
            starts = bounds_of(np.fromiter(map(len, texts), np.int64, len(texts)) + 1).astype(np.int32)
            ids, spans = yield from self.encode(text, special)
            return ids, np.diff(np.searchsorted(spans[:, 0], starts))
        parts, counts = yield from self._by_document(text, keeps_ids=True)
        return np.concatenate([np.empty(0, np.int32), *parts]), counts

    def count_each(self, texts: Sequence[bytes], special: bool) -> Work[Int64Array]:
        if self._finds_added_tokens(special):
            return (yield from self.encode_each(texts, special))[1]
        return (yield from self._by_document(SEPARATOR.join(texts), keeps_ids=False))[1]

    def _finds_added_tokens(self, special: bool) -> bool:
        return self._in_original.is_active(special) or self._in_normalized.is_active(special)

    def _by_document(self, text: bytes, keeps_ids: bool) -> Work[tuple[list[Int32Array], Int64Array]]:
        """The ids in parts, and each document's count. It needs no offsets into the original text."""
        parts: list[Int32Array] = []
        counts = [0]

        def take(result: tuple[list[Int32Array], list[int]]) -> None:
            parts.extend(result[0])
            _continue_counts(counts, result[1])

        run = functools.partial(self._documents_of_block, keeps_ids)
        yield from self._by_block(text, False, NO_DROPOUT, run, take)
        return parts, np.array(counts, np.int64)

    def _by_block(
        self,
        text: bytes,
        special: bool,
        dropout: Dropout,
        run: Callable[[Block, bool, Dropout], Work[T]],
        take: Callable[[T], None],
    ) -> Work[None]:
        """On all cores, if the text divides into short blocks."""
        if dropout.probability:
            blocks = [Block(text, 0, False)]  # Each word's seed follows from its number.
        else:
            divides_documents = not (self.has_running_sums or self._in_normalized.is_active(special))
            blocks = list(
                blocks_of(text, self._words_of if divides_documents and self._scanner.is_local else None)
            )
        if len(blocks) > 1 and max(len(block.text) for block in blocks) <= LONGEST_PARALLEL_BLOCK:
            results = in_parallel(lambda block: finish(run(block, special, dropout)), blocks)
            for done, result in enumerate(results, 1):
                take(result)
                yield Progress(Stage.ENCODING, done, len(blocks))
            return
        for block in blocks:
            take((yield from as_part(run(block, special, dropout), block.start, len(text), len(block.text))))

    def _encode_block(self, block: Block, special: bool, dropout: Dropout) -> Work[Tokens]:
        normalizing, pre_tokenizing, offset = Alignment(), Alignment(), 0
        text, added = yield from self._normalized(block, special, normalizing)
        tokens = TokenBuffer(len(text))
        with self._word_encoder(dropout) as encoder:
            for words in self._pre_tokenized(text, block.continues, pre_tokenizing):
                ids, spans = encoder.encode(words)
                tokens.append((ids, spans + offset if offset else spans))
                offset += len(words.text)
                yield Progress(Stage.ENCODING, offset, len(text))
        ids, spans = tokens.result()
        ids, spans = with_added_tokens(added, ids, pre_tokenizing.original(spans))
        normalizing.original(spans)[:] += block.start
        return ids, spans

    def _count_block(self, block: Block, special: bool, dropout: Dropout) -> Work[int]:
        text, added = yield from self._normalized(block, special, None)
        count = len(added)
        with self._word_encoder(dropout) as encoder:
            for words in self._pre_tokenized(text, block.continues):
                count += encoder.count(words)
                yield Progress(Stage.ENCODING)
        return count

    def _documents_of_block(
        self, keeps_ids: bool, block: Block, special: bool, dropout: Dropout
    ) -> Work[tuple[list[Int32Array], list[int]]]:
        text, _ = yield from self._normalized(block, special, None)
        parts, counts = [], [0]
        with self._word_encoder(dropout) as encoder:
            for words in self._pre_tokenized(text, block.continues):
                separators = np.flatnonzero(words.text == SEPARATOR_BYTE).astype(np.int32)
                if keeps_ids:
                    ids, spans = encoder.encode(words)
                    parts.append(ids)
                    before = np.r_[0, np.searchsorted(spans[:, 0], separators, "right"), len(ids)]
                else:
                    ends = np.searchsorted(words.spans[:, 0], separators)
                    before = bounds_of(encoder.sizes(words))[[0, *ends.tolist(), -1]]
                _continue_counts(counts, np.diff(before).tolist())
                yield Progress(Stage.ENCODING)
        return parts, counts

    def _normalized(
        self, block: Block, special: bool, alignment: Alignment | None
    ) -> Work[tuple[bytes, Int32Array]]:
        """The text without the added tokens that are found in it, and those tokens."""
        chunks = []
        for chunk in self.preprocessor.normalize(chunks_of(block.text, CHUNK_SIZE), alignment):
            chunks.append(chunk)
            yield Progress(Stage.ENCODING)
        return self._in_normalized.extract(b"".join(chunks), special, self._filler)

    def _pre_tokenized(
        self, text: bytes, continues: bool, alignment: Alignment | None = None
    ) -> Iterator[Words]:
        return ahead(
            self.preprocessor.pre_tokenize(chunks_of(text, CHUNK_SIZE), alignment, continues, self._scanner)
        )

    def _words_of(self, text: bytes, continues: bool) -> list[bytes]:
        normalized = b"".join(self.preprocessor.normalize([text]))
        return [word for words in self._pre_tokenized(normalized, continues) for word in words.tolist()]

    @contextlib.contextmanager
    def _word_encoder(self, dropout: Dropout) -> Iterator[WordCache | UncachedWords]:
        model = self._model
        if isinstance(model, Unigram) and self.has_running_sums:
            yield UncachedWords(model.running_encoder(), dropout)
        elif dropout.probability:
            yield UncachedWords(model.encode, dropout)
        else:
            try:
                cache = self._idle_caches.pop()
            except IndexError:
                cache = WordCache(model.encode)
            yield cache
            if not cache.is_full:
                self._idle_caches.append(cache)


def _continue_counts(counts: list[int], more: list[int]) -> None:
    """The first of `more` belongs to the last document of `counts`."""
    counts[-1] += more[0]
    counts += more[1:]
