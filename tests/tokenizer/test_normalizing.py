import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reference.normalizing import normalize
from tests.support.checks import assert_same
from tests.support.recipes import Setup, preprocessor_for
from tests.support.texts import UNSTABLE, made_of, telling_characters, texts
from tokstudio.tokenizer.normalizers import FORMS
from tokstudio.tokenizer.pipeline.normalizing import Alignment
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
    preprocessor, alignments = (
        preprocessor_for("character", form, lowercase, space_mark),
        (Alignment(), Alignment()),
    )
    batches = preprocessor.pre_tokenize(
        preprocessor.normalize(chunks_of(data, size), alignments[0]), alignments[1]
    )
    text = b"".join(words.text.tobytes() for words in batches)
    assert text == SEPARATOR.join(
        normalize(document, form, lowercase, space_mark).encode() for document in documents
    )
    each_byte = np.arange(len(text), dtype=np.int32)[:, None] + np.array([0, 1], np.int32)
    spans = alignments[0].original(alignments[1].original(each_byte))
    assert (np.diff([0, *spans.ravel(), len(data)]) >= 0).all()
    assert np.diff(spans).sum() == len(data)


@pytest.mark.parametrize(("form", "lowercase"), [(None, True), ("NFKC", True), *((f, False) for f in FORMS)])
def test_normalisation_agrees_with_the_library_across_unicode(form, lowercase):
    whole = "".join(telling_characters())
    text = whole + unicodedata.normalize("NFD", whole) + "\u1112".join(whole)
    parts = preprocessor_for("character", form, lowercase).normalize(chunks_of(text.encode(), 5000))
    assert_same(b"".join(parts).decode(), normalize(text, form, lowercase))


@pytest.mark.parametrize("character", ["½", "ﬁ", "㍿", "ﷺ", "…"])
def test_every_token_of_an_expanded_character_has_its_span(character):
    model = Setup("character").with_options(normalization="NFKC").train([character])
    assert set(model.encode(character).spans) == {(0, 1)}
