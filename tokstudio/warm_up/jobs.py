"""Tiny jobs that between them call every kernel, so that it gets compiled."""

import numpy as np

from tokstudio.analysis.text.measures import measure
from tokstudio.kernels.text.character_classes import character_classes
from tokstudio.kernels.text.offsets import divide_shared_spans
from tokstudio.kernels.text.piece_boundaries import pairs_within
from tokstudio.kernels.text.word_table import WordTable
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.byte_letters import BYTE_LETTERS
from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.models.wordpiece import WordPiece
from tokstudio.tokenizer.normalizers import Lowercase
from tokstudio.tokenizer.pipeline.dictionary import count_words
from tokstudio.tokenizer.pipeline.scanners import CompiledScanner, PhraseScanner, PieceBoundaryScanner
from tokstudio.tokenizer.pre_tokenizers import ByteLevel
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.tokenizer.vocabulary import Notation, Vocabulary
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.trainers.training import Recipe
from tokstudio.utils.arrays import as_array
from tokstudio.utils.progress import finish


def warm_up_text() -> None:
    """Trains nothing, so that another process can compile the trainers meanwhile."""
    text, vocabulary = "Café<s>".encode(), Vocabulary.of(BYTE_LETTERS, Notation.BYTES, ("<s>",))
    stages = ((Lowercase(),), (ByteLevel(add_prefix_space=True, use_regex=True),))
    tokenizer = Tokenizer.of(TokenizerSpec.around(BPE(vocabulary, np.empty((0, 3), np.int32)), *stages), "")
    finish(measure(tokenizer, text, EncodeOptions(special=True)))
    table, enough_to_grow = WordTable(), Words.of(b"%d" % number for number in range(20))
    table.add(enough_to_grow)
    tokenizer.spec.model.encode(Words.of(["一二三".encode()]))
    count_words(text)
    CompiledScanner("gpt-4/right").open_number_start(text)
    table.halves(enough_to_grow)
    PieceBoundaryScanner(pairs_within(enough_to_grow, character_classes())).spans(text)
    list(WordPiece(vocabulary).matches("a", np.ones(len(vocabulary), np.bool_)))
    divide_shared_spans(as_array(text), enough_to_grow, np.zeros((1, 2), np.int32))


def warm_up_algorithm(name: str) -> None:
    """Reads no text, for the same reason."""
    recipe = Recipe.of(name, 270, None, {})
    words = Words.of([b"low", b"lower", b"lowest", b"newest", b"widest"])
    history = finish(recipe.learn(WordCounts(recipe.options.preprocessor(), words, np.full(5, 3), 78)))
    finish(history.token_curve(history.words))
    if isinstance(scanner := history.words.preprocessor.plan.scanner, PhraseScanner):
        scanner.spans(b"low")  # Here, so that the first panels do not wait for it.
