import pytest

import tokstudio
from tests.support.texts import CORPUS, TRICKY
from tokstudio.analysis import differences
from tokstudio.utils.progress import finish

pytestmark = pytest.mark.filterwarnings("ignore:Training stopped")


def spans(text, *tokenizers):
    found = finish(differences.differing_spans([each.encode(text) for each in tokenizers]))
    return [text.encode()[start:end].decode() for start, end in found.tolist()]


def test_only_words_that_are_segmented_differently_are_differences():
    words, pieces = tokstudio.train("low lower", "word"), tokstudio.train({"low": 9, "er": 5}, "bpe")
    assert spans("low lower low", words, pieces) == ["lower"]
    assert spans("low lower low", pieces, pieces) == []


def test_which_token_a_space_belongs_to_is_no_difference():
    text = "low low low low"
    assert (
        spans(text, *(tokstudio.train([text] * 2, name) for name in ("byte-bpe", "bpe", "wordpiece"))) == []
    )


def test_a_long_text_has_the_same_differences_in_slices(monkeypatch):
    tokenizers = [tokstudio.train(CORPUS, name, 600) for name in ("byte-bpe", "unigram")]
    whole = spans(TRICKY * 5, *tokenizers)
    monkeypatch.setattr(differences, "_SLICE", 101)
    assert spans(TRICKY * 5, *tokenizers) == whole != []


def test_the_words_that_make_the_most_difference_come_first():
    text = "ab abcd ab ab ab x"
    first, second = (tokstudio.train(text, name).encode(text) for name in ("character", "word"))
    words = finish(differences.differing_words(first, second))
    assert [word[1:] for word in words] == [
        ("ab", 4, (["a", "b"], ["ab"]), 4),
        ("abcd", 1, (["a", "b", "c", "d"], ["abcd"]), 3),
    ]
