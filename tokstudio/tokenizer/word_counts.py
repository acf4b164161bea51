"""The input of training: a corpus's distinct words, and how often each occurs."""

import functools
from dataclasses import dataclass

import numpy as np

from tokstudio.kernels.text.character_classes import LETTER, MARK, character_classes
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.models.model import Model, WordEncoder
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.utils.arrays import Int64Array
from tokstudio.utils.progress import Progress, Stage, Work

_SLICE_BYTES = 1 << 17
_COMMONEST_WORDS = 5000
_WORD_START_BYTES = 64
_VARIATION_SELECTORS = (0xFE0E, 0xFE0F)


@dataclass(frozen=True, eq=False)
class WordCounts:
    preprocessor: Preprocessor
    words: Words
    """In order of first appearance, which breaks ties."""
    counts: Int64Array
    text_bytes: int
    """The size of the text before normalization, white space included."""

    @functools.cached_property
    def mark_share(self) -> float:
        """The share of combining marks among letters and marks, estimated from the commonest words.

        The variation selectors of emoji do not count.
        """
        most = min(_COMMONEST_WORDS, len(self.counts))
        commonest = np.argpartition(self.counts, -most)[-most:]
        texts = [
            self.words.text[start:end][:_WORD_START_BYTES].tobytes().decode(errors="ignore")
            for start, end in self.words.spans[commonest].tolist()
        ]
        code_points = np.frombuffer("".join(texts).encode("utf-32-le"), "<u4")
        counts = np.repeat(self.counts[commonest], list(map(len, texts)))
        classes = character_classes()[code_points] * ~np.isin(code_points, _VARIATION_SELECTORS)
        marks, letters = (int(counts[classes & wanted != 0].sum()) for wanted in (MARK, LETTER))
        return marks / max(1, marks + letters)

    def token_count(self, encode: WordEncoder) -> Work[int]:
        """The number of tokens in the text, if its words are encoded like this."""
        tokens = 0
        for part in self.words.slices(_SLICE_BYTES):
            tokens += int(encode(self.words.select(part)).sizes @ self.counts[part])
            yield Progress(Stage.ENCODING, part.stop, len(self.counts))
        return tokens

    def frequencies(self, model: Model) -> Work[Int64Array]:
        """How often each id occurs in the text."""
        frequencies = np.zeros(len(model.vocabulary), np.int64)
        for part in self.words.slices(_SLICE_BYTES):
            tokens = model.encode(self.words.select(part))
            np.add.at(frequencies, tokens.ids, np.repeat(self.counts[part], tokens.sizes))
            yield Progress(Stage.ENCODING, part.stop, len(self.counts))
        return frequencies
