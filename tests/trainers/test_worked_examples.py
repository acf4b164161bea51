"""The examples that textbooks and tutorials work by hand."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import tokstudio
from tokstudio.trainers.unigram.textbook import TextbookPruner

NEWEST = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
HUGS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}


def merges_with_counts(model):
    counted = zip(model.merges, model.history.counts, strict=True)
    return ", ".join(f"{left}+{right} {count}" for (left, right), count in counted)


def test_bpe_on_low_lower_lowest():
    with pytest.warns(UserWarning, match="stopped"):
        model = tokstudio.train("low lower lowest", "bpe", merges=10)
    assert merges_with_counts(model) == "l+o 3, lo+w 3, low+e 2"
    assert model.encode("lower").pieces == ["lowe", "r", "</w>"]


def test_bpe_on_newest_and_widest_breaks_ties_as_the_textbook_does():
    assert merges_with_counts(tokstudio.train(NEWEST, "bpe", merges=15)) == (
        "e+s 9, es+t 9, est+</w> 9, l+o 7, lo+w 7, n+e 6, ne+w 6, new+est</w> 6, low+</w> 5, "
        "w+i 3, wi+d 3, wid+est</w> 3, low+e 2, lowe+r 2, lower+</w> 2"
    )


def test_bpe_encodes_a_word_that_it_never_saw():
    assert tokstudio.train(NEWEST, "bpe", merges=10).encode("lowest").pieces == ["low", "est</w>"]


def test_bpe_starts_from_characters_and_a_separate_end_mark():
    tokens = tokstudio.train(NEWEST, "bpe", merges=0).encode(" ".join(Counter(NEWEST).elements()))
    expected = {"l": 7, "o": 7, "w": 16, "e": 17, "r": 2, "n": 6, "s": 9, "t": 9, "i": 3, "d": 3, "</w>": 16}
    assert Counter(tokens.pieces) == expected
    assert tokens.spans[2:5] == [(2, 3), (3, 3), (4, 5)]


def test_bpe_without_its_mark_and_split_at_punctuation_is_the_hugging_face_recipe():
    model = tokstudio.train("low, low,", "bpe", merges=2, end_mark=False, split="punctuation")
    assert model.encode("low,low").pieces == ["low", ",", "low"]


def test_in_aaa_the_pair_counts_twice_and_merges_from_the_left():
    model = tokstudio.train("aaa", "byte-bpe", merges=1)
    assert merges_with_counts(model) == "a+a 2"
    assert model.encode("aaa").pieces == ["aa", "a"]


def test_byte_bpe_starts_chinese_as_three_bytes_a_character():
    tokens = tokstudio.train("a", "byte-bpe", merges=0).encode("你好世界")
    assert tokens.ids == list("你好世界".encode())
    assert tokens.spans == [(index, index + 1) for index in range(4) for _ in range(3)]


def test_byte_bpe_has_the_bytes_then_the_merges_then_the_special_tokens():
    model = tokstudio.train("ab ab", "byte-bpe", 258, special_tokens=["<|end|>"])
    assert model.encode("cab<|end|>", special=True).ids == [ord("c"), 256, 257]


@pytest.mark.parametrize(("algorithm", "size", "tokens"), [("word", 3, 2), ("character", 9, 11)])
def test_hello_world_is_two_words_and_eleven_characters(algorithm, size, tokens):
    model = tokstudio.train("Hello world", algorithm, size)
    assert len(model.encode("Hello world").ids) == tokens
    assert model.decode(model.encode("Hello world").ids) == "Hello world"


def test_words_can_also_be_split_at_punctuation():
    model = tokstudio.train("Hello, world!", "word", 5, split="punctuation")
    assert model.encode("world, Hi!").pieces == ["world", ",", "[UNK]", "!"]


def test_the_dictionary_finds_beijing():
    model = tokstudio.train("我爱北京", "word", 4, split="dictionary")
    assert model.encode("我爱北京").pieces == ["我", "爱", "北京"]


@pytest.mark.parametrize("score", ["likelihood", "ratio"])
def test_wordpiece_on_low_lower_lowest(score):
    with pytest.warns(UserWarning, match="stopped"):
        model = tokstudio.train("low lower lowest", "wordpiece", merges=10, score=score)
    assert model.merges == [("l", "##o"), ("lo", "##w"), ("low", "##e")]
    assert model.encode("lowest").pieces == ["lowe", "##s", "##t"]
    assert model.vocabulary.pieces[:5] == ("[UNK]", "[CLS]", "[SEP]", "[PAD]", "[MASK]")


def merges_with_scores(model, show):
    scored = zip(model.merges, model.history.scores, strict=True)
    return ", ".join(f"{left}+{right} {show(score)}" for (left, right), score in scored)


def test_wordpiece_by_ratio_on_hug_and_pug():
    model = tokstudio.train(HUGS, "wordpiece", merges=9, score="ratio")
    assert merges_with_scores(model, lambda score: Fraction(score).limit_denominator()) == (
        "##g+##s 1/20, h+##u 1/36, hu+##gs 1/15, hu+##g 1/15, p+##u 1/21, b+##u 1/4, bu+##n 1/16, "
        "pu+##g 1/17, pu+##n 1/12"
    )


def test_wordpiece_by_likelihood_on_hug_and_pug():
    assert merges_with_scores(tokstudio.train(HUGS, "wordpiece", merges=7), "{:.4g}".format) == (
        "##u+##g 22.88, ##u+##n 28.16, h+##ug 20.22, p+##un 12.07, p+##ug 11.51, b+##un 9.681, hug+##s 5.028"
    )


@pytest.mark.parametrize("algorithm", ["unigram", "sentencepiece-bpe"])
def test_the_sentencepiece_kinds_mark_spaces_and_fall_back_to_bytes(algorithm):
    with pytest.warns(UserWarning, match="stopped"):
        model = tokstudio.train({"Hello, how": 5}, algorithm)
    assert model.encode("Hello, how").pieces == ["▁Hello", ",", "▁how"]
    assert model.encode("é").pieces == ["▁", "<0xC3>", "<0xA9>"]
    assert model.vocabulary.special_ids == {"<unk>": 0}


def probabilities(model):
    return dict(zip(model.vocabulary.pieces[1:], np.exp(model.spec.model.scores[1:]), strict=True))


def test_textbook_unigram_starts_from_the_counts_of_substrings():
    model = tokstudio.train(HUGS, "unigram", 16, textbook=True)
    counts = {"h": 15, "u": 36, "g": 20, "hu": 15, "ug": 20, "p": 17, "pu": 17, "n": 16, "un": 16}
    counts |= {"b": 4, "bu": 4, "s": 5, "hug": 15, "gs": 5, "ugs": 5}
    assert probabilities(model) == pytest.approx({piece: count / 210 for piece, count in counts.items()})
    assert model.encode("unhug").pieces == ["un", "hug"]
    assert model.nbest("unhug", 1) == [(["un", "hug"], pytest.approx(0.0054422, abs=5e-8))]
    assert model.history.rounds[0].loss == pytest.approx(169.8028, abs=5e-5)


def test_textbook_unigram_misses_hug_and_not_pu():
    model = tokstudio.train(HUGS, "unigram", 16, textbook=True)
    pruner = TextbookPruner(model.history.words, model.at_size(8).vocabulary, 16)
    list(pruner.estimate())
    assert (pruner.cost_of("hug"), pruner.cost_of("pu")) == pytest.approx((23.5138, 0), abs=5e-5)


@pytest.mark.parametrize(
    ("word", "segmentations"),
    [
        ("pug", ["p ug", "pu g"]),
        ("pun", ["p un", "pu n"]),
        ("bun", ["b un", "bu n"]),
        ("hugs", ["h ugs", "hu gs", "hug s"]),
    ],
)
def test_textbook_unigram_shows_a_tie_as_a_tie(word, segmentations):
    model = tokstudio.train(HUGS, "unigram", 16, textbook=True)
    best = model.nbest(word, len(segmentations))
    assert [" ".join(pieces) for pieces, _ in best] == segmentations
    assert [probability for _, probability in best] == pytest.approx(
        [best[0].probability] * len(segmentations)
    )
    assert model.encode(word).pieces == segmentations[0].split()


def test_textbook_unigram_with_the_space_mark_keeps_what_all_three_sentences_share():
    with pytest.warns(UserWarning, match="stopped"):
        model = tokstudio.train(["我爱你", "我爱学习", "我爱北京"], "unigram", textbook=True, space_mark=True)
    assert {"▁我", "▁我爱", "学习", "北京"} <= set(model.vocabulary.pieces)
    segmentations = [" ".join(pieces) for pieces, _ in model.nbest("我爱学习", 100)]
    assert len(set(segmentations)) == 15
    assert {"▁我 爱 学习", "▁我爱 学习", "▁ 我 爱 学 习"} <= set(segmentations)
    smallest = model.history.smallest
    assert model.at_size(smallest + 3).encode("我爱学习").pieces == ["▁我爱", "学习"]
    assert model.at_size(smallest + 1).encode("我爱学习").pieces == ["▁我爱", "学", "习"]
