"""Unigram's trainer, encoder, n-best segmentations, samples and curves against their twins."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reference import unigram as twin
from tests.reference.counting import count_words, covered_characters
from tests.reference.normalizing import normalize
from tests.reference.splitting import split
from tests.support.recipes import Setup, trained
from tests.support.slices import slice_sizes, slices_of
from tests.support.texts import CORPUS, TRICKY, made_of
from tokstudio import TokstudioError
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.counting import count_text
from tokstudio.kernels.models.word_tokens import NO_DROPOUT
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.models.nbest import best_segmentations
from tokstudio.tokenizer.models.unigram import TIE, Unigram
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, Notation, Vocabulary
from tokstudio.trainers.metaspace import starting_vocabulary
from tokstudio.trainers.unigram.em_pruner import EM_STEPS, EmPruner
from tokstudio.utils.progress import finish

UNIGRAM = Setup("unigram")
TEXTBOOK = UNIGRAM.with_options(textbook=True)
LEAST_COUNT = 1e-3


def words_of(letters, longest):
    """Short, as the twin lists every segmentation."""
    return st.lists(st.sampled_from(letters), min_size=1, max_size=longest).map("".join)


documents = st.lists(words_of("aaabbé你,", 6), min_size=1, max_size=3).map(" ".join)
corpora = st.dictionaries(documents, st.integers(1, 9), min_size=1, max_size=5)
limits = st.fixed_dictionaries(
    {
        "min_frequency": st.integers(1, 3),
        "max_piece_length": st.sampled_from([1, 2, 3, 16]),
        "character_coverage": st.sampled_from([1, 0.8]),
    }
)
# Few distinct scores make for many ties.
tied_scores = st.dictionaries(words_of("aab你", 3), st.sampled_from([-1.0, -2.0, -3.0]), max_size=12).map(
    lambda scores: dict.fromkeys("ab你", -1.0) | scores
)
tied_words = words_of("aaabb你é", 8)


def seeded(corpus, limits):
    """A pruner before its first estimate, and the twin's words."""
    recipe = UNIGRAM.with_options(**limits).recipe()
    options, counted = recipe.options, finish(recipe.count(Corpus.of(corpus)))
    start, _ = starting_vocabulary(counted, options, recipe.goal)
    pruner = finish(EmPruner.seeded(counted, start, options.min_frequency, options.max_piece_length, 100))
    counts = count_words(corpus, "sentencepiece", space_mark=True)
    return pruner, twin.known_runs(counts, covered_characters(counts, options.character_coverage) | {" "})


def column(pruner, name):
    """Each piece's count or score, before any rounding."""
    letters, pieces = [letter.replace("▁", " ") for letter in pruner._alphabet], pruner._lattice.pieces
    positions = (pruner._characters[piece["position"] :][: piece["length"]] for piece in pieces)
    texts = ["".join(letters[letter] for letter in position) for position in positions]
    assert len(set(texts)) == len(texts)
    return dict(zip(texts, pieces[name].tolist(), strict=True))


def scores_of(model):
    first = model.vocabulary.first_ordinary_id
    texts = [piece.replace("▁", " ") for piece in model.vocabulary.pieces[first:]]
    return dict(zip(texts, model.spec.model.scores[first:].tolist(), strict=True))


def model_of(scores, has_bytes):
    vocabulary = Vocabulary.of([*BYTE_PIECES * has_bytes, *scores], Notation.METASPACE, ("<unk>",))
    return Unigram(
        vocabulary,
        np.array([-1000.0] * (len(vocabulary) - len(scores)) + [*scores.values()]),
        TIE,
        byte_fallback=has_bytes,
    )


def vocabulary_pieces(segmentation, scores, has_bytes=True):
    def unknown(piece):
        return [f"<0x{byte:02X}>" for byte in piece.encode()] if has_bytes else ["<unk>"]

    return [name for p in segmentation for name in ([p.replace(" ", "▁")] if p in scores else unknown(p))]


@given(corpus=corpora, limits=limits, size=slice_sizes)
def test_the_seeds_are_the_frequent_substrings_weighted_by_their_length(corpus, limits, size):
    with slices_of(size):
        pruner, words = seeded(corpus, limits)
    seeds = twin.seeds(words, limits["min_frequency"], limits["max_piece_length"])
    assert column(pruner, "count") == {piece: count * len(piece) for piece, count in seeds.items()}


@given(corpus=corpora, limits=limits, size=slice_sizes)
def test_every_round_counts_over_all_segmentations_and_drops_the_cheapest(corpus, limits, size):
    pruner, words = seeded(corpus, limits)
    while True:
        scores = column(pruner, "score")
        with slices_of(size):
            list(pruner.estimate())
        for _ in range(EM_STEPS):
            loss = twin.loss_over_all_segmentations(words, scores)
            counts = {p: max(count, LEAST_COUNT) for p, count in twin.expected_counts(words, scores).items()}
            scores = twin.log_shares(counts)
        assert column(pruner, "count") == pytest.approx(counts, rel=1e-5)
        assert column(pruner, "score") == pytest.approx(scores, abs=1e-5)
        assert pruner.round().loss == pytest.approx(loss, abs=1e-6)
        costs = dict(zip([piece for piece in counts if len(piece) > 1], pruner._costs.tolist(), strict=True))
        for piece, cost in costs.items():
            assert pytest.approx(cost, abs=1e-9) in twin.removal_costs(piece, column(pruner, "count"))
        if not costs:
            break
        pruner.drop_cheapest(0)
        dropped = set(counts) - set(column(pruner, "count"))
        assert dropped
        assert dropped <= set(costs)
        assert all(costs[gone] <= costs[kept] for gone in dropped for kept in set(costs) - dropped)


@given(corpus=st.dictionaries(words_of("aabc", 5), st.integers(1, 9), min_size=1, max_size=4))
def test_the_textbook_form_drops_the_piece_whose_exact_loss_is_least(corpus):
    model = TEXTBOOK.train(corpus)
    rounds = list(twin.textbook_rounds(corpus, 16))
    assert model.vocab_size == 1 + len(rounds[0])
    for scores in rounds:
        assert scores_of(model.at_size(1 + len(scores))) == pytest.approx(scores)
    losses = [twin.loss_of_best_segmentations(corpus, scores) for scores in rounds]
    assert [each.loss for each in model.history.rounds] == pytest.approx(losses)


@given(scores=tied_scores, words=st.lists(tied_words, max_size=6), has_bytes=st.booleans())
def test_viterbi_finds_the_best_segmentation_and_on_a_tie_the_longer_last_piece(scores, words, has_bytes):
    model = model_of(scores, has_bytes)
    tokens = model.encode(Words.of(map(str.encode, words)), NO_DROPOUT)
    expected = [vocabulary_pieces(twin.best_segmentation(word, scores), scores, has_bytes) for word in words]
    assert [model.vocabulary.pieces[token] for token in tokens.ids] == list(itertools.chain(*expected))
    assert tokens.sizes.tolist() == list(map(len, expected))


@given(
    scores=tied_scores, words=st.lists(tied_words, max_size=2), has_bytes=st.booleans(), n=st.integers(1, 30)
)
def test_the_n_best_segmentations_are_the_first_of_all_segmentations(scores, words, has_bytes, n):
    found = finish(best_segmentations(model_of(scores, has_bytes), words, n))
    expected = twin.ranked_segmentations(words, scores)[:n]
    assert [pieces for pieces, _ in found] == [
        vocabulary_pieces(segmentation, scores, has_bytes) for segmentation in expected
    ]
    assert [each.log_probability for each in found] == [
        twin.score_of(segmentation, scores) for segmentation in expected
    ]
    assert [probability for _, probability in found] == [math.exp(each.log_probability) for each in found]


@pytest.mark.parametrize("setup", [UNIGRAM, TEXTBOOK, TEXTBOOK.with_options(space_mark=True)], ids=str)
@pytest.mark.parametrize("text", ["", " ", TRICKY + "ж"], ids=["empty", "space", "tricky"])
def test_the_first_of_the_n_best_is_what_encoding_gives(setup, text):
    assert trained(setup).nbest(text, 3)[0].ids == trained(setup).encode(text).ids


@pytest.mark.parametrize(
    ("algorithm", "text", "n", "message"),
    [
        ("bpe", "a", 1, "Only a Unigram model"),
        ("unigram", b"a", 1, "Only a str"),
        ("unigram", "a", 0, "at least one"),
        ("unigram", "a", 1.5, "at least one"),
        ("unigram", "a" * 1000, 10_000, "within 1,000,000"),
    ],
    ids=["bpe", "bytes", "none", "fraction", "too-many"],
)
def test_a_bad_request_for_the_n_best_gets_a_plain_message(algorithm, text, n, message):
    with pytest.raises(TokstudioError, match=message):
        trained(Setup(algorithm)).nbest(text, n)


@pytest.mark.parametrize("dropout", [0.01, 0.5, 1])
def test_samples_are_drawn_in_proportion_to_a_power_of_their_probability(dropout):
    model, draws = TEXTBOOK.train({"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}), 20_000
    pieces = model.encode("hugs " * draws, dropout=dropout, seed=1).pieces
    segmentations = Counter(
        tuple(segmentation.split()) for segmentation in " ".join(pieces).replace("s", "s,").split(",")[:-1]
    )
    shares = {segmentation: count / draws for segmentation, count in segmentations.items()}
    assert shares == pytest.approx(twin.chances("hugs", scores_of(model), 1 - dropout), abs=0.012)


@given(text=made_of(["low", "lower", " ", "  ", "\n", "我爱", "ж", "，"]), seed=st.integers(-9, 2**70))
def test_a_sample_gives_the_text_back_and_repeats_with_its_seed(text, seed):
    model = trained(UNIGRAM)
    sample = model.encode(text, dropout=1, seed=seed).ids
    assert model.decode(sample) == text
    assert model.encode(text, dropout=1, seed=seed).ids == sample


@given(corpus=corpora, text=documents)
def test_encoding_and_the_curves_follow_the_best_segmentations_at_every_size(corpus, text):
    model = UNIGRAM.with_options(min_frequency=1).train(corpus)
    history = model.history
    pasted = finish(count_text(text.encode(), history.words.preprocessor))

    def encoded(document, size):
        scores = scores_of(model.at_size(size))
        words = split(normalize(document, space_mark=True), "sentencepiece")
        return [
            piece
            for word in words
            for piece in vocabulary_pieces(twin.best_segmentation(word, scores), scores)
        ]

    assert model.encode(text).pieces == encoded(text, model.vocab_size)
    for work, source in [(history.corpus_curve(), corpus), (history.token_curve(pasted), {text: 1})]:
        curve = finish(work)
        assert (curve.x[0], curve.x[-1]) == (history.smallest, history.largest)
        expected = [sum(len(encoded(each, size)) * n for each, n in source.items()) for size in curve.x]
        assert curve.y.tolist() == expected


def test_the_vocabulary_falls_to_the_size_that_was_asked_for():
    size = trained(UNIGRAM).history.smallest + 5
    model = UNIGRAM.train(CORPUS, size)
    sizes = model.history.growth().y
    assert len(sizes) > 2
    assert (np.diff(sizes) < 0).all()
    assert sizes[-1] == len(model.vocabulary) == size


def test_each_smaller_size_drops_one_piece_and_never_a_character_whatever_was_asked_before():
    model, fresh = trained(UNIGRAM), UNIGRAM.train(CORPUS)
    sizes = range(model.history.smallest, model.vocab_size + 1)
    falling = [scores_of(fresh.at_size(size)) for size in reversed(sizes)]
    assert [scores_of(model.at_size(size)) for size in sizes] == falling[::-1]
    for larger, smaller in itertools.pairwise(falling):
        (dropped,) = set(larger) ^ set(smaller)
        assert len(dropped) > 1
        assert all((128 * score).is_integer() for score in larger.values())


def test_further_pruning_can_be_stopped_and_taken_up_again():
    model, whole = UNIGRAM.train(CORPUS), trained(UNIGRAM)
    size = model.history.smallest + 3
    stopped = model.history.prune_to(size)
    assert len(list(itertools.islice(stopped, 4))) == 4
    stopped.close()
    assert scores_of(model.at_size(size)) == scores_of(whole.at_size(size))


@pytest.mark.parametrize(
    "corpus", ["a" * 100_000, " ".join(map(str, range(10_000, 99_999, 113)))], ids=["run", "words"]
)
def test_the_textbook_form_declines_a_large_corpus(corpus):
    with pytest.raises(TokstudioError, match="switch the textbook form off"):
        TEXTBOOK.train(corpus)


@pytest.mark.parametrize(("longest", "message"), [(129, "at most 128"), (None, "whole number")])
def test_the_longest_piece_has_a_limit(longest, message):
    with pytest.raises(TokstudioError, match=message):
        UNIGRAM.with_options(max_piece_length=longest).recipe()
