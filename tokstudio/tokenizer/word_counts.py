"""All that training needs of a corpus: its distinct words, and how often each occurs."""

from dataclasses import dataclass

import numpy as np

from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.models.model import Model, WordEncoder
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.utils.arrays import Int64Array
from tokstudio.utils.progress import Progress, Stage, Work

_SLICE_BYTES = 1 << 17


@dataclass(frozen=True, eq=False)
class WordCounts:
    preprocessor: Preprocessor
    words: Words
    """In order of first appearance, which breaks ties."""
    counts: Int64Array
    text_bytes: int
    """The size of the text before normalization, white space included."""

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
