import math

import pytest
from hypothesis import assume, given

import tokstudio
from tests.reference import merging as twin
from tests.reference.counting import covered_characters, split_at
from tests.trainers.test_merging import INITIAL_SYMBOLS, SETUPS, corpora, counts_of, limits
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.samples import SAMPLES
from tokstudio.explain.replay import replay_of
from tokstudio.explain.replay.frames import MOST_ROWS
from tokstudio.tokenizer.byte_letters import readable_bytes
from tokstudio.utils.progress import finish

pytestmark = pytest.mark.filterwarnings("ignore:Training stopped")
HUGS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}


def frame(model, step):
    return finish(replay_of(model.history, model.vocab_size).frame(step))


@pytest.mark.parametrize("setup", SETUPS, ids=str)
@given(corpora, limits)
def test_the_candidates_and_words_are_those_of_the_twin(setup, corpus, limits):
    if setup.algorithm == "wordpiece":
        limits = limits | {"special_tokens": ()}
    recipe = setup.with_options(**limits).recipe()
    options = recipe.options
    counts = counts_of(setup, split_at(corpus, options.special_tokens))
    assume(counts)
    model = finish(recipe.run(Corpus.of(corpus)))
    alphabet = covered_characters(counts, getattr(options, "character_coverage", None) or 1)
    words = [
        (INITIAL_SYMBOLS[setup.algorithm](word, alphabet, options), count) for word, count in counts.items()
    ]
    score = getattr(twin, getattr(options, "score", "frequency"))

    def name(symbol):
        return readable_bytes(symbol.text) if setup.algorithm == "byte-bpe" else symbol.name

    for step in range(1, min(6, len(model.merges)) + 1):
        ranked = twin.candidates(
            words,
            score,
            options.min_frequency,
            options.max_piece_length,
            options.special_tokens,
            getattr(options, "whole_characters", False),
        )
        shown = frame(model, step)
        assert [each[:3] for each in shown.candidates] == [
            ((name(left), name(right)), count, float(value))
            for left, right, count, value in ranked[:MOST_ROWS]
        ]
        assert shown.candidates[0].is_chosen
        words = [(twin.apply_merge(symbols, ranked[0]), count) for symbols, count in words]
        assert shown.totals[1] == sum(len(symbols) * count for symbols, count in words)
        for word, (symbols, count) in zip(shown.words, words, strict=False):
            assert len(symbols) > 8 or word[:2] == (count, list(map(name, symbols)))


def test_the_first_step_of_the_textbook_example():
    first = frame(tokstudio.train({"low": 5, "lower": 2, "newest": 6, "widest": 3}, "bpe", merges=10), 1)
    assert (
        str(first.sentence)
        == "e + s occurs 9 times, tied with s + t. It comes first in the corpus, so it becomes es."
    )
    assert first.changes[:4] == [("es", 0, 9), ("e", 17, 8), ("s", 9, 0), ("w", 16, 16)]
    assert first.words[2][:3] == (6, ["n", "e", "w", "es", "t", "</w>"], [3])


def test_wordpiece_fills_in_its_formula():
    ratio, likelihood = (
        frame(tokstudio.train(HUGS, "wordpiece", score=score), 1) for score in ("ratio", "likelihood")
    )
    assert ratio.candidates[0][:4] == (("##g", "##s"), 5, 1 / 20, "5 / (20 × 5)")
    assert likelihood.candidates[0].formula == "20 × ln(20 × 113 / (36 × 20))"


def test_the_textbook_unigram_shows_what_each_removal_would_cost():
    model = tokstudio.train(HUGS, "unigram", 10, textbook=True)
    first = frame(model, 1)
    costs = {each.pieces[0]: (round(each.score, 4), each.formula) for each in first.candidates}
    assert (costs["hug"], costs["pu"]) == ((23.5138, "15 / 210"), (0, "17 / 210"))
    assert first.totals[0] == pytest.approx(169.8028, abs=1e-4)
    assert [word.is_tie for word in frame(model, 0).words] == [False, True, True, True, True]
    assert first.candidates[0].is_chosen
    assert first.candidates[0].pieces[0] not in first.learned


def test_a_round_of_unigram_drops_the_cheapest_and_ends_at_the_model():
    model = tokstudio.train([SAMPLES["english"].read()], "unigram", 800)
    replay = replay_of(model.history, 800)
    last = frame(model, replay.steps)
    assert last.size == 800
    assert [each.score for each in last.candidates] == sorted(each.score for each in last.candidates)
    for each in last.candidates:
        assert each.is_chosen == (each.pieces[0] not in model.vocabulary.pieces)
    assert len(model.history.model_at(replay.size_at(0)).vocabulary) == frame(model, 0).size > 800


@pytest.mark.parametrize("algorithm", ["bpe", "byte-bpe", "sentencepiece-bpe", "wordpiece", "unigram"])
def test_a_frames_counts_agree_with_its_lists_and_with_the_vocabulary(algorithm):
    model = tokstudio.train(HUGS, algorithm)
    replay = replay_of(model.history, model.vocab_size)
    finish(replay.frame(0))
    assert replay.steps > 1
    for step in (0, 1, replay.steps):
        shown, vocabulary = (
            finish(replay.frame(step)),
            model.history.model_at(replay.size_at(step)).vocabulary,
        )
        listed = [piece for group in shown.vocabulary for piece in group.pieces]
        assert sorted(listed) == sorted(map(vocabulary.readable, range(len(vocabulary))))
        assert (shown.size, shown.word_count) == (len(listed), len(shown.words))
        assert shown.candidate_count == len(shown.candidates)


def test_each_word_has_its_share_of_the_loss():
    start = frame(tokstudio.train(HUGS, "unigram", 10, textbook=True), 0)
    assert start.words[0].loss == pytest.approx(-10 * math.log(15 / 210))
    assert sum(word.loss for word in start.words) == pytest.approx(169.8028, abs=1e-4)


def test_under_em_a_words_loss_counts_all_its_segmentations():
    model = tokstudio.train(HUGS, "unigram")
    every = sum(each.probability for each in model.nbest("hug", 100))
    assert frame(model, 0).words[0].loss == pytest.approx(-10 * math.log(every))


@pytest.mark.parametrize(
    ("word", "pair", "piece"),
    [("  ", "‹space› + ‹space›", "‹2 spaces›"), ("..", "“.” + “.”", "“..”"), (" a", "‹space› + a", "·a")],
)
def test_a_merge_of_spaces_or_punctuation_does_not_read_as_punctuation(word, pair, piece):
    sentence = str(frame(tokstudio.train([word] * 3, "byte-bpe"), 1).sentence)
    assert sentence == f"{pair} occurs 3 times, more than any other pair, so it becomes {piece}."
