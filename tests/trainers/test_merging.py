"""The trainer, the encoder and the token curve against their twins."""

import functools
import random

import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from tests.reference import merging as twin
from tests.reference import wordpiece
from tests.reference.bpe import encode_word, token_curve
from tests.reference.counting import count_words, covered_characters, split_at
from tests.reference.initial_symbols import as_bytes, as_characters, as_continuations, as_space_marked
from tests.reference.normalizing import normalize
from tests.reference.splitting import split
from tests.support.recipes import Setup
from tests.support.slices import slice_sizes, slices_of
from tests.support.texts import made_of
from tokstudio.corpus.counting import count_text
from tokstudio.trainers import ALGORITHMS
from tokstudio.utils.progress import finish

STEPS = 25


INITIAL_SYMBOLS = {
    "byte-bpe": lambda word, alphabet, options: as_bytes(word),
    "bpe": lambda word, alphabet, options: as_characters(word, alphabet, options.end_mark),
    "sentencepiece-bpe": lambda word, alphabet, options: as_space_marked(word, alphabet),
    "wordpiece": lambda word, alphabet, options: as_continuations(word, alphabet),
}
"""For each algorithm, the function that gives a word's initial symbols."""
BY_RANK = [
    Setup("byte-bpe"),
    Setup("byte-bpe").with_options(split=r"\S+"),
    Setup("byte-bpe").with_options(whole_characters=True),
    Setup("bpe"),
    Setup("bpe").with_options(end_mark=False, split="punctuation"),
    Setup("bpe").with_options(character_coverage=0.8),
    Setup("sentencepiece-bpe"),
    Setup("sentencepiece-bpe").with_options(character_coverage=0.8),
]
BY_LONGEST_MATCH = [
    Setup("wordpiece"),
    Setup("wordpiece").with_options(score="ratio"),
    Setup("wordpiece").with_options(split="bert-no-cjk", character_coverage=0.8),
]
SETUPS = BY_RANK + BY_LONGEST_MATCH

# Few letters make for many ties, and for runs in which pairs overlap.
few_letters = made_of(["a", "a", "b", "c", "ab", "aaa", "é", "你", " ", " ", "\n", ","], 40)
documents = few_letters.map(lambda text: text + "a")
corpora = st.lists(documents, min_size=1, max_size=3) | st.dictionaries(
    documents, st.integers(1, 200), min_size=1, max_size=4
)
limits = st.fixed_dictionaries(
    {
        "min_frequency": st.integers(1, 3),
        "max_piece_length": st.none() | st.integers(1, 5),
        "special_tokens": st.sampled_from([(), ("ab",), ("aa", "abc"), ("aé",)]),
    }
)


def counts_of(setup, corpus):
    corpus = split_at(corpus, setup.recipe().options.special_tokens)
    if setup.algorithm == "sentencepiece-bpe":
        return count_words(corpus, "sentencepiece", space_mark=True)
    return count_words(corpus, setup.recipe().options.split)


def words_of(setup, text):
    if setup.algorithm == "sentencepiece-bpe":
        return split(normalize(text, space_mark=True), "sentencepiece")
    return split(text, setup.recipe().options.split)


def twin_of(setup, corpus, steps=STEPS):
    """The twin's merges, and its function from a word to initial symbols."""
    options, counts = setup.recipe().options, counts_of(setup, corpus)
    alphabet = covered_characters(counts, getattr(options, "character_coverage", None) or 1)
    initial_symbols = functools.partial(INITIAL_SYMBOLS[setup.algorithm], alphabet=alphabet, options=options)
    words = [(initial_symbols(word), count) for word, count in counts.items()]
    score = getattr(twin, getattr(options, "score", "frequency"))
    limited = options.min_frequency, options.max_piece_length, options.special_tokens
    return twin.learn_merges(
        words, steps, score, *limited, getattr(options, "whole_characters", False)
    ), initial_symbols


def wordpieces_of(setup, corpus):
    """The twin's alphabet, and the pieces that it learns."""
    merges, initial_symbols = twin_of(setup, corpus)
    alphabet = {
        symbol.name for word in counts_of(setup, corpus) for symbol in initial_symbols(word) if symbol.joins
    }
    return alphabet, [merge.left.joined(merge.right).name for merge in merges]


def names(merges):
    return [(merge.left.name, merge.right.name) for merge in merges]


def test_every_algorithm_that_merges_has_a_twin():
    tested_apart = {"super-bpe", "parity-bpe"}
    assert {setup.algorithm for setup in SETUPS} | tested_apart == {
        n for n, each in ALGORITHMS.items() if each.has_merges
    }


@pytest.mark.parametrize("setup", SETUPS, ids=str)
@given(corpus=corpora, limits=limits, size=slice_sizes)
@example(corpus=["aé baéb baéb"], limits={"special_tokens": ("aé",)}, size=None)
def test_training_makes_the_merges_of_the_textbook(setup, corpus, limits, size):
    if setup.algorithm == "wordpiece":
        limits = limits | {"special_tokens": tuple(f"[{name}]" for name in limits["special_tokens"])}
    setup = setup.with_options(**limits)
    assume(counts_of(setup, corpus))  # A corpus of only special tokens is refused.
    with slices_of(size):
        model = setup.train(corpus, learned=STEPS)
    merges, _ = twin_of(setup, corpus)
    assert model.merges == names(merges)
    assert model.history.counts.tolist() == [merge.count for merge in merges]
    assert model.history.scores.tolist() == pytest.approx([float(merge.score) for merge in merges])


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_a_long_run_makes_the_merges_of_the_textbook(setup):
    corpus = ["".join(random.Random(1).choices("aaabbcdeé你  ", k=1200))]
    setup = setup.with_options(min_frequency=1)
    assert setup.train(corpus, learned=120).merges == names(twin_of(setup, corpus, 120)[0])


@pytest.mark.parametrize("setup", [SETUPS[1], Setup("bpe").with_options(end_mark=False)], ids=str)
@given(text=made_of(["</w>", "<0x41>", "<0x4g>", "[UNK]", "<s>", " ", " ", "a"], 20))
def test_a_pair_that_would_spell_a_reserved_name_is_passed_over(setup, text):
    setup = setup.with_options(special_tokens=("[UNK]", "<s>"), min_frequency=1)
    assert setup.train([text + " a"], learned=STEPS).merges == names(twin_of(setup, [text + " a"])[0])


@pytest.mark.parametrize("setup", BY_RANK, ids=str)
@given(corpus=corpora, text=few_letters, size=slice_sizes)
def test_encoding_applies_the_merges_by_rank(setup, corpus, text, size):
    model = setup.train(corpus, learned=STEPS)
    merges, initial_symbols = twin_of(setup, corpus)
    expected = [
        symbol for word in words_of(setup, text) for symbol in encode_word(initial_symbols(word), merges)
    ]
    with slices_of(size):
        tokens = model.encode(text)
    assert tokens.pieces == [symbol.name for symbol in expected]
    covered = [text.encode()[start:end] for start, end in tokens.byte_spans]
    if text and setup.algorithm == "sentencepiece-bpe":
        covered[0] = b" " + covered[0]
    assert covered == [symbol.text for symbol in expected]


@pytest.mark.parametrize("setup", BY_RANK, ids=str)
@given(corpus=corpora, text=few_letters)
def test_the_curves_give_the_token_count_at_every_size(setup, corpus, text):
    history = setup.train(corpus, learned=10).history
    merges, initial_symbols = twin_of(setup, corpus, 10)
    pasted = finish(count_text(text.encode(), history.words.preprocessor))
    for work, source in [(history.corpus_curve(), corpus), (history.token_curve(pasted), [text])]:
        curve, counts = finish(work), counts_of(setup, source)
        assert curve.x.tolist() == list(range(history.smallest, history.largest + 1))
        assert curve.y.tolist() == token_curve(
            [(initial_symbols(word), n) for word, n in counts.items()], merges
        )


@pytest.mark.parametrize("setup", BY_LONGEST_MATCH, ids=str)
@given(corpus=corpora, text=few_letters, size=slice_sizes)
def test_wordpiece_takes_the_longest_match_first(setup, corpus, text, size):
    model = setup.train(corpus, learned=STEPS)
    alphabet, learned = wordpieces_of(setup, corpus)
    pieces = {*alphabet, *learned}
    expected = [token for word in words_of(setup, text) for token in wordpiece.encode_word(word, pieces)]
    with slices_of(size):
        tokens = model.encode(text)
    assert list(zip(tokens.pieces, (text[start:end] for start, end in tokens.spans), strict=True)) == expected


@pytest.mark.parametrize("setup", BY_LONGEST_MATCH, ids=str)
@given(corpus=corpora, text=few_letters)
def test_the_curves_of_wordpiece_come_from_longest_match(setup, corpus, text):
    setup = setup.with_options(min_frequency=1)
    history = setup.train(corpus, learned=STEPS).history
    alphabet, learned = wordpieces_of(setup, corpus)
    pasted = finish(count_text(text.encode(), history.words.preprocessor))
    for work, source in [(history.corpus_curve(), corpus), (history.token_curve(pasted), [text])]:
        curve, counts = finish(work), counts_of(setup, source)
        steps = (curve.x - history.smallest).tolist()
        assert steps == sorted({0, *steps, len(learned)})
        assert curve.y.tolist() == [wordpiece.count_tokens(counts, {*alphabet, *learned[:n]}) for n in steps]
