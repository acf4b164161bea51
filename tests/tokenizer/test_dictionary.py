from hypothesis import given
from hypothesis import strategies as st

from tests.reference.dictionary import split_by_dictionary
from tests.support.slices import slice_sizes, slices_of
from tests.support.texts import PARTS, made_of
from tokstudio.tokenizer.pipeline.dictionary import DictionaryScanner
from tokstudio.utils.utf8 import SEPARATOR

EDGES_OF_IDEOGRAPHS = "\u33ff\u3400\u4dbf\u4dc0\u4dff\u4e00\u9fff\ua000\U00020000"
chinese = made_of(["我", "爱", "北京", "学习", "天安门", "。", "a", " "] * 8 + [*EDGES_OF_IDEOGRAPHS, *PARTS])


@given(documents=st.lists(chinese, max_size=3), size=slice_sizes)
def test_runs_of_ideographs_are_cut_as_jieba_cuts_them_whatever_the_chunks(documents, size):
    with slices_of(size):
        batches = list(DictionaryScanner().stream([SEPARATOR.join(map(str.encode, documents))]))
    found = [word.decode() for batch in batches for word in batch.tolist()]
    assert found == [word for document in documents for word in split_by_dictionary(document)]
