"""Tiny jobs that between them call every kernel, so that it gets compiled."""

import numpy as np

from tokstudio.core.encoders.alphabet import Alphabet
from tokstudio.core.encoders.ranked_merges import RankedMerges
from tokstudio.core.fidelity import judge
from tokstudio.core.model import Model
from tokstudio.core.normalizing import Normalizer
from tokstudio.core.pretokenizer import Pretokenizer
from tokstudio.core.splitting import Splitter
from tokstudio.core.tokenizer import EncodeOptions
from tokstudio.core.vocabulary import BYTE_LETTERS, Notation, Vocabulary
from tokstudio.core.word_counts import WordCounts
from tokstudio.core.words import Words, WordTable
from tokstudio.core.work import finish
from tokstudio.engine.training import Recipe
from tokstudio.pretrained.spans import byte_spans


def exercise_text() -> None:
    """Trains nothing, so that another process can compile the trainers meanwhile."""
    vocabulary = Vocabulary.of(BYTE_LETTERS, Notation.BYTES, ())
    rule = RankedMerges(Alphabet.of(vocabulary), np.empty((0, 2), np.int32), len(vocabulary))
    model = Model(Pretokenizer(Splitter("gpt-4"), Normalizer(lowercase=True)), vocabulary, rule)
    tokens = finish(model.tokenize("Café".encode(), EncodeOptions()))
    judge(tokens, vocabulary.decode(tokens.id_array))
    table, enough_to_grow = WordTable(), Words.of(b"%d" % number for number in range(20))
    table.add(enough_to_grow)
    table.find(enough_to_grow)
    byte_spans(b"a", [(0, 1)], Words.of([b"a"]))


def exercise_algorithm(name: str) -> None:
    """Reads no text, for the same reason."""
    recipe = Recipe.of(name, 270, None, {})
    words = Words.of([b"low", b"lower", b"lowest", b"newest", b"widest"])
    history = finish(recipe.learn(WordCounts(recipe.options.pretokenizer(), words, np.full(5, 3), 78)))
    finish(history.token_curve(history.words))
