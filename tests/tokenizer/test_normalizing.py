import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reference.normalizing import normalize
from tests.support.checks import assert_same
from tests.support.texts import UNSTABLE, made_of, telling_characters, texts
from tokstudio.tokenizer.normalizers import FORMS, Normalizer
from tokstudio.utils.utf8 import SEPARATOR, chunks_of


@pytest.mark.parametrize("form", [None, *FORMS])
@given(
    documents=st.lists(texts | made_of([*UNSTABLE, "E", " "]), max_size=3),
    lowercase=st.booleans(),
    space_mark=st.booleans(),
    size=st.sampled_from([1, 5, 1000]),
)
def test_text_normalised_in_chunks_equals_the_whole_normalised_by_the_library(
    form, documents, lowercase, space_mark, size
):
    data = SEPARATOR.join(map(str.encode, documents))
    parts = list(Normalizer(form, lowercase, space_mark).stream(chunks_of(data, size)))
    expected = [normalize(document, form, lowercase, space_mark).encode() for document in documents]
    assert b"".join(part.text for part in parts) == SEPARATOR.join(expected)
    assert sum(part.chunk_size for part in parts) == len(data)
    for text, origins, chunk_size in parts:
        assert len(origins) == len(text)
        assert (np.diff([0, *origins, chunk_size - 1]) >= 0).all()


@pytest.mark.parametrize(("form", "lowercase"), [(None, True), ("NFKC", True), *((f, False) for f in FORMS)])
def test_normalisation_agrees_with_the_library_across_unicode(form, lowercase):
    whole = "".join(telling_characters())
    text = whole + unicodedata.normalize("NFD", whole) + "\u1112".join(whole)
    parts = Normalizer(form, lowercase).stream(chunks_of(text.encode(), 5000))
    assert_same(b"".join(part.text for part in parts).decode(), normalize(text, form, lowercase))
