"""The trainer, the encoder and the token curve against their twins."""

import functools
import random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.reference import merging as twin
from tests.reference.counting import count_words, covered_characters
from tests.reference.ranked_merges import encode_word, token_curve
from tests.reference.spelling import as_bytes, as_characters, as_continuations
from tests.reference.splitting import split
from tests.support.recipes import Setup
from tests.support.slices import slice_sizes, slices_of
from tests.support.texts import made_of
from tokstudio.algorithms import ALGORITHMS
from tokstudio.algorithms.merging import state
from tokstudio.algorithms.merging.learning import learn_merges
from tokstudio.core.corpus import Corpus
from tokstudio.core.vocabulary import Notation, Vocabulary
from tokstudio.core.word_counts import count_text
from tokstudio.core.work import finish

STEPS = 25


def _bpe_speller(counts, options):
    alphabet = covered_characters(counts, options.character_coverage or 1)
    return functools.partial(as_characters, alphabet=alphabet, end_mark=options.end_mark)


SPELLERS = {"byte-bpe": lambda counts, options: as_bytes, "bpe": _bpe_speller}
"""From the word counts and the options to the function that gives a word's first symbols."""
SETUPS = [
    Setup("byte-bpe"),
    Setup("byte-bpe").with_options(split=r"\S+"),
    Setup("bpe"),
    Setup("bpe").with_options(end_mark=False, split="punctuation"),
    Setup("bpe").with_options(character_coverage=0.8),
]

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


def twin_of(setup, corpus, steps=STEPS):
    """The twin's merges, and its way of spelling a word."""
    options = setup.recipe().options
    counts = count_words(corpus, options.split)
    spell = SPELLERS[setup.algorithm](counts, options)
    words = [(spell(word), count) for word, count in counts.items()]
    limited = options.min_frequency, options.max_piece_length, options.special_tokens
    return twin.learn_merges(words, steps, twin.frequency, *limited), spell


def names(merges):
    return [(merge.left.name, merge.right.name) for merge in merges]


def test_every_algorithm_that_merges_has_a_twin():
    assert {setup.algorithm for setup in SETUPS} == {n for n, each in ALGORITHMS.items() if each.has_merges}


@pytest.mark.parametrize("setup", SETUPS, ids=str)
@given(corpus=corpora, limits=limits, size=slice_sizes)
@example(corpus=["aé aé"], limits={"special_tokens": ("aé",)}, size=None)
def test_training_makes_the_merges_of_the_textbook(setup, corpus, limits, size):
    setup = setup.with_options(**limits)
    with slices_of(size):
        model = setup.train(corpus, learned=STEPS)
    merges, _ = twin_of(setup, corpus)
    assert model.merges == names(merges)
    assert model.history.counts.tolist() == [merge.count for merge in merges]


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


@pytest.mark.parametrize("setup", SETUPS, ids=str)
@given(corpus=corpora, text=few_letters, size=slice_sizes)
def test_encoding_applies_the_merges_by_rank(setup, corpus, text, size):
    model = setup.train(corpus, learned=STEPS)
    merges, spell = twin_of(setup, corpus)
    words = split(text, setup.recipe().options.split)
    expected = [symbol for word in words for symbol in encode_word(spell(word), merges)]
    with slices_of(size):
        tokens = model.encode(text)
    assert tokens.pieces == [symbol.name for symbol in expected]
    assert [text.encode()[start:end] for start, end in tokens.byte_spans] == [s.text for s in expected]


@pytest.mark.parametrize("setup", SETUPS, ids=str)
@given(corpus=corpora, text=few_letters)
def test_the_curves_give_the_token_count_at_every_size(setup, corpus, text):
    history = setup.train(corpus, learned=10).history
    merges, spell = twin_of(setup, corpus, 10)
    pasted = finish(count_text(text.encode(), history.words.pretokenizer))
    for work, source in [(history.corpus_curve(), corpus), (history.token_curve(pasted), [text])]:
        curve, counts = finish(work), count_words(source, setup.recipe().options.split)
        assert curve.x.tolist() == list(range(history.smallest, history.largest + 1))
        assert curve.y.tolist() == token_curve([(spell(word), n) for word, n in counts.items()], merges)


@pytest.mark.parametrize(
    ("scoring", "score"),
    [(state.LIKELIHOOD, twin.likelihood), (state.RATIO, twin.ratio)],
    ids=["ln", "ratio"],
)
@given(corpus=corpora, min_frequency=st.integers(1, 3), size=slice_sizes)
def test_scores_that_change_with_every_merge_still_pick_the_best(scoring, score, corpus, min_frequency, size):
    words = [(as_continuations(word), count) for word, count in count_words(corpus, "whitespace").items()]
    alphabet = sorted({symbol.name for symbols, _ in words for symbol in symbols})
    start = Vocabulary.of(alphabet, Notation.CONTINUATION, ("[UNK]",))
    recipe = Setup("bpe").with_options(min_frequency=min_frequency).recipe()
    with slices_of(size):
        counted = finish(recipe.count(Corpus.of(corpus)))
        history = finish(learn_merges(counted, start, recipe.options, len(start) + STEPS, scoring=scoring))
    merges = twin.learn_merges(words, STEPS, score, min_frequency)
    pieces = start.pieces + history.learned
    assert [(pieces[left], pieces[right]) for left, right in history.pairs] == names(merges)
    assert history.scores.tolist() == pytest.approx([float(merge.score) for merge in merges])
