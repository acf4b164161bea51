"""The examples that textbooks and tutorials work by hand."""

from collections import Counter

import pytest

import tokstudio

NEWEST = {"low": 5, "lower": 2, "newest": 6, "widest": 3}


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


def test_bpe_cuts_a_word_that_it_never_saw():
    assert tokstudio.train(NEWEST, "bpe", merges=10).encode("lowest").pieces == ["low", "est</w>"]


def test_bpe_starts_from_characters_and_a_separate_end_mark():
    tokens = tokstudio.train(NEWEST, "bpe", merges=0).encode(" ".join(Counter(NEWEST).elements()))
    expected = {"l": 7, "o": 7, "w": 16, "e": 17, "r": 2, "n": 6, "s": 9, "t": 9, "i": 3, "d": 3, "</w>": 16}
    assert Counter(tokens.pieces) == expected
    assert tokens.spans[2:5] == [(2, 3), (3, 3), (4, 5)]


def test_bpe_without_its_mark_and_cut_at_punctuation_is_the_hugging_face_recipe():
    model = tokstudio.train("low, low,", "bpe", merges=2, end_mark=False, split="punctuation")
    assert model.encode("low,low").pieces == ["low", ",", "low"]


def test_in_aaa_the_pair_counts_twice_and_merges_from_the_left():
    model = tokstudio.train("aaa", "byte-bpe", merges=1)
    assert merges_with_counts(model) == "a+a 2"
    assert model.encode("aaa").pieces == ["aa", "a"]


def test_byte_bpe_starts_chinese_as_three_bytes_a_character():
    tokens = tokstudio.train("a", "byte-bpe", merges=0).encode("你好世界")
    assert tokens.ids == list("你好世界".encode())
    assert tokens.spans == [(place, place + 1) for place in range(4) for _ in range(3)]


def test_byte_bpe_has_the_bytes_then_the_merges_then_the_special_tokens():
    model = tokstudio.train("ab ab", "byte-bpe", 258, special_tokens=["<|end|>"])
    assert model.encode("cab<|end|>", special=True).ids == [ord("c"), 256, 257]


@pytest.mark.parametrize(("algorithm", "size", "tokens"), [("word", 3, 2), ("character", 9, 11)])
def test_hello_world_is_two_words_and_eleven_characters(algorithm, size, tokens):
    model = tokstudio.train("Hello world", algorithm, size)
    assert len(model.encode("Hello world").ids) == tokens
    assert model.decode(model.encode("Hello world").ids) == "Hello world"


def test_words_can_also_be_cut_at_punctuation():
    model = tokstudio.train("Hello, world!", "word", 5, split="punctuation")
    assert model.encode("world, Hi!").pieces == ["world", ",", "[UNK]", "!"]
