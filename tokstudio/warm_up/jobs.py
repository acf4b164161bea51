"""Tiny jobs that between them call every kernel, so that it gets compiled."""

import numpy as np

from tokstudio.corpus.word_counts import WordCounts
from tokstudio.kernels.models.bpe import RankedMerges
from tokstudio.kernels.models.initial_symbols import Alphabet
from tokstudio.kernels.text.offsets import byte_spans
from tokstudio.kernels.text.words import Words, WordTable
from tokstudio.tokenizer.encoder import Model
from tokstudio.tokenizer.fidelity import judge
from tokstudio.tokenizer.normalizers import Normalizer
from tokstudio.tokenizer.pre_tokenizers import Splitter
from tokstudio.tokenizer.preprocessor import Preprocessor
from tokstudio.tokenizer.tokenizer import EncodeOptions
from tokstudio.tokenizer.vocabulary import BYTE_LETTERS, Notation, Vocabulary
from tokstudio.trainers.training import Recipe
from tokstudio.utils.progress import finish


def warm_up_text() -> None:
    """Trains nothing, so that another process can compile the trainers meanwhile."""
    vocabulary = Vocabulary.of(BYTE_LETTERS, Notation.BYTES, ())
    rule = RankedMerges(Alphabet.of(vocabulary), np.empty((0, 2), np.int32), len(vocabulary))
    model = Model(Preprocessor(Splitter("gpt-4"), Normalizer(lowercase=True)), vocabulary, rule)
    tokens = finish(model.tokenize("Café".encode(), EncodeOptions()))
    judge(tokens, vocabulary.decode(tokens.id_array))
    table, enough_to_grow = WordTable(), Words.of(b"%d" % number for number in range(20))
    table.add(enough_to_grow)
    table.find(enough_to_grow)
    byte_spans(b"a", [(0, 1)], Words.of([b"a"]))


def warm_up_algorithm(name: str) -> None:
    """Reads no text, for the same reason."""
    recipe = Recipe.of(name, 270, None, {})
    words = Words.of([b"low", b"lower", b"lowest", b"newest", b"widest"])
    history = finish(recipe.learn(WordCounts(recipe.options.preprocessor(), words, np.full(5, 3), 78)))
    finish(history.token_curve(history.words))
