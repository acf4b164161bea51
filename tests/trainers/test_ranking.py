from hypothesis import given
from hypothesis import strategies as st

from tests.reference.counting import count_words, split_at
from tests.support.recipes import Setup
from tests.support.slices import slice_sizes, slices_of
from tests.support.texts import made_of

corpora = made_of(["a", "b", "é", "你", " ", " ", "\n", " [UNK] ", " </w> "]).map(lambda text: [text + " a"])


@given(
    corpus=corpora,
    size=st.integers(1, 9),
    least=st.integers(1, 3),
    longest=st.integers(1, 6),
    slice_size=slice_sizes,
)
def test_the_most_frequent_words_that_fit_are_kept_and_the_rest_are_unknown(
    corpus, size, least, longest, slice_size
):
    with slices_of(slice_size):
        model = Setup("word").with_options(min_frequency=least, max_piece_length=longest).train(corpus, size)
    kept = [
        word
        for word, count in count_words(split_at(corpus, ["[UNK]"]), "whitespace").most_common()
        if count >= least and len(word) <= longest and word not in ("[UNK]", "</w>")
    ][: size - 1]
    assert model.vocabulary.pieces == ("[UNK]", *kept)
    assert model.encode(corpus[0]).pieces == [word if word in kept else "[UNK]" for word in corpus[0].split()]


@given(corpus=corpora, size=st.integers(1, 20))
def test_the_most_frequent_characters_that_fit_are_kept_and_the_rest_are_unknown(corpus, size):
    model = Setup("character").train(corpus, size)
    kept = [
        character
        for character, _ in count_words(split_at(corpus, ["[UNK]"]), "character").most_common(size - 1)
    ]
    assert model.vocabulary.pieces == ("[UNK]", *kept)
    assert model.encode(corpus[0]).pieces == [c if c in kept else "[UNK]" for c in corpus[0]]


def test_coverage_leaves_out_the_rarest_characters():
    model = Setup("character").with_options(character_coverage=0.9).train("aaaaaabbbc", 100)
    assert model.encode("abc").pieces == ["a", "b", "[UNK]"]


def test_a_whole_word_that_spells_a_special_token_has_its_id():
    model = Setup("word").with_options(special_tokens=("[UNK]", "[CLS]")).train("a [CLS]", 10)
    assert model.encode("[CLS] a[CLS]").pieces == ["[CLS]", "[UNK]"]
