"""A trained tokenizer, as frozen data."""

import random
import re
from dataclasses import dataclass

import numpy as np

from tokstudio.corpus.word_counts import WordCounts
from tokstudio.kernels.models.word_tokens import NO_DROPOUT, Batch, Dropout, Rule, WordTokens
from tokstudio.kernels.text.words import Words, WordTable
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.preprocessor import Alignment, Preprocessor
from tokstudio.tokenizer.tokenizer import EncodeOptions
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.utils.arrays import Int32Array, Int64Array
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.text_files import CHUNK_SIZE
from tokstudio.utils.threads import ahead, in_parallel
from tokstudio.utils.utf8 import SEPARATOR, chunks_of

_SLICE_BYTES = 1 << 17


@dataclass(frozen=True, eq=False)
class Model:
    preprocessor: Preprocessor
    vocabulary: Vocabulary
    rule: Rule

    def tokenize(self, text: bytes, options: EncodeOptions) -> Work[Encoding]:
        specials = self.vocabulary.find_special_tokens(text) if options.special else []
        ids, spans = yield from self._tokenize_ordinary(_blanked(text, specials), options)
        if specials:
            special_spans = np.array([match.span() for match in specials], np.int32)
            special_ids = [self.vocabulary.special_ids[match[0].decode()] for match in specials]
            places = np.searchsorted(spans[:, 0], special_spans[:, 1])
            ids, spans = np.insert(ids, places, special_ids), np.insert(spans, places, special_spans, axis=0)
        return Encoding(text, self.vocabulary, ids, spans)

    def frequencies(self, counted: WordCounts) -> Work[Int64Array]:
        """How often each id occurs when these words are encoded."""
        frequencies = np.zeros(len(self.vocabulary), np.int64)
        for part in counted.words.slices(_SLICE_BYTES):
            cuts = self.rule.cut(counted.words.select(part), NO_DROPOUT)
            np.add.at(frequencies, cuts.ids, np.repeat(counted.counts[part], cuts.sizes))
            yield Progress(Stage.ENCODING, part.stop, len(counted.counts))
        return frequencies

    def _tokenize_ordinary(self, text: bytes, options: EncodeOptions) -> Work[tuple[Int32Array, Int32Array]]:
        table, alignment = WordTable(), Alignment()
        batches: list[Batch] = []
        offset = 0
        for words in ahead(self.preprocessor.words(chunks_of(text, CHUNK_SIZE), alignment)):
            batches.append(Batch(table.add(words), words.spans[:, 0] + np.int32(offset)))
            offset += len(words.text)
            yield Progress(Stage.ENCODING, offset, len(text))
        words, noise = table.words, NO_DROPOUT
        if options.dropout and self.rule.has_dropout:
            # Each occurrence of a word is now cut by itself.
            indexes, starts = map(np.concatenate, zip(*batches, strict=True))
            words, batches = words.select(indexes), [Batch(np.arange(len(indexes), dtype=np.int32), starts)]
            seed = None if options.seed is None else int(options.seed)
            noise = Dropout(float(options.dropout), random.Random(seed).getrandbits(62))
        ids, spans = (yield from self._cut(words, noise)).at(batches)
        return ids, alignment.original(spans)

    def _cut(self, words: Words, noise: Dropout) -> Work[WordTokens]:
        def cut(part: slice) -> WordTokens:
            return self.rule.cut(words.select(part), noise._replace(seed=noise.seed + part.start))

        parts, slices = [], list(words.slices(_SLICE_BYTES))
        for part in in_parallel(cut, slices):
            parts.append(part)
            yield Progress(Stage.ENCODING, len(parts), len(slices))
        return WordTokens.concatenated(parts)


def _blanked(text: bytes, matches: list[re.Match[bytes]]) -> bytes:
    """The text with separators in place of the matches, so that offsets stay as they are."""
    if not matches:
        return text
    blanked = bytearray(text)
    for match in matches:
        blanked[match.start() : match.end()] = SEPARATOR * len(match[0])
    return bytes(blanked)
