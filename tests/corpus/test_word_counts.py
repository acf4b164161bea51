import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reference.counting import count_words
from tests.support.recipes import preprocessor_for
from tests.support.slices import slice_sizes, slices_of
from tests.support.texts import texts
from tokstudio.corpus.corpus import Corpus, Reading
from tokstudio.corpus.counting import count_corpus, count_text
from tokstudio.utils.progress import finish


def listed(counted):
    return list(zip(map(bytes.decode, counted.words.tolist()), counted.counts.tolist(), strict=True))


@pytest.mark.parametrize("how", ["gpt-4", "whitespace", "character"])
@given(
    documents=st.lists(texts, max_size=4) | st.dictionaries(texts, st.integers(1, 10**9), max_size=4),
    form=st.sampled_from([None, "NFKC"]),
    lowercase=st.booleans(),
    size=slice_sizes,
)
def test_words_are_counted_in_order_of_first_appearance(how, documents, form, lowercase, size):
    preprocessor = preprocessor_for(how, form, lowercase)
    with slices_of(size):
        counted = finish(count_corpus(Corpus.of(documents, Reading(keep_crlf=True)), preprocessor))
    assert listed(counted) == list(count_words(documents, how, form, lowercase).items())
    times = documents.values() if isinstance(documents, dict) else [1] * len(documents)
    assert counted.text_bytes == sum(len(text.encode()) * n for text, n in zip(documents, times, strict=True))


def test_counts_stay_right_while_the_table_grows():
    text = " ".join(str(number * number % 30_011) for number in range(30_000))
    with slices_of(1000):
        counted = finish(count_text(text.encode(), preprocessor_for("whitespace")))
    assert listed(counted) == list(count_words([text], "whitespace").items())


def test_a_text_to_be_counted_keeps_its_carriage_returns():
    counted = finish(count_text(b"a\r\na\r\n", preprocessor_for("gpt-4")))
    assert listed(counted) == [("a", 2), ("\r\n", 2)]
