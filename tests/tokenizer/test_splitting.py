import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reference.splitting import SPLITS, split
from tests.support.checks import assert_same
from tests.support.recipes import OWN_PATTERN
from tests.support.slices import slice_sizes, slices_of
from tests.support.texts import between_neighbours, telling_characters, texts
from tokstudio import TokstudioError
from tokstudio.kernels.text.scanners import SCANNERS
from tokstudio.tokenizer.patterns import PATTERNS
from tokstudio.tokenizer.pipeline.scanners import CompiledScanner, LibraryScanner
from tokstudio.tokenizer.pre_tokenizers import Split
from tokstudio.utils.utf8 import SEPARATOR


def words_of(splitter, data):
    batches = list(splitter.stream([data]))
    assert b"".join(batch.text.tobytes() for batch in batches) == data
    return [word.decode() for batch in batches for word in batch.tolist()]


def test_every_scanner_has_a_twin():
    assert set(SCANNERS) == set(SPLITS)


@pytest.mark.parametrize("name", SPLITS)
@given(documents=st.lists(texts, max_size=3), size=slice_sizes)
def test_a_scanner_cuts_each_document_as_the_library_does_whatever_the_chunks(name, documents, size):
    with slices_of(size):
        found = words_of(CompiledScanner(name), SEPARATOR.join(map(str.encode, documents)))
    assert found == [word for document in documents for word in split(document, name)]


@pytest.mark.parametrize("name", SPLITS)
def test_a_scanner_agrees_with_the_library_on_every_short_run_of_classes(name):
    documents = ["".join(run) for run in itertools.product("sS'1 \n\t/\u0301你", repeat=4)]
    found = words_of(CompiledScanner(name), SEPARATOR.join(map(str.encode, documents)))
    assert_same(found, [word for document in documents for word in split(document, name)])


@pytest.mark.parametrize("name", ["gpt-4", "gpt-2"])
def test_contractions_are_those_of_the_pattern(name):
    letters = "sStTrReEvVmMlLdDſKx\x13\x05"
    text = " x".join(f"'{first}{second}y" for first in letters for second in letters)
    assert_same(words_of(CompiledScanner(name), text.encode()), split(text, name))


@pytest.mark.parametrize("name", SPLITS)
def test_a_scanner_agrees_with_the_library_across_unicode(name):
    text = between_neighbours(telling_characters())
    assert_same(words_of(CompiledScanner(name), text.encode()), split(text, name))


@pytest.mark.parametrize("pattern", [OWN_PATTERN, r"x*", r"^.|\s", r"\b", PATTERNS["gpt-2"]])
@given(documents=st.lists(texts, max_size=3))
def test_text_between_the_matches_of_an_own_pattern_is_kept(pattern, documents):
    found = words_of(LibraryScanner((Split.by(pattern),)), SEPARATOR.join(map(str.encode, documents)))
    assert found == [word for document in documents for word in split(document, pattern)]
    assert "".join(found) == "".join(documents)


@pytest.mark.parametrize("pattern", [OWN_PATTERN, r"^\w\w|\w", r"(?<=a)b+|\s"])
@pytest.mark.parametrize("line_end", ["\n", " "])
def test_an_own_pattern_cuts_a_long_text_as_the_library_cuts_it_whole(pattern, line_end):
    text = "".join(f"abb{'c' * (number % 7)} 你好 {number}{line_end}" for number in range(4000))
    assert_same(words_of(LibraryScanner((Split.by(pattern),)), text.encode()), split(text, pattern))


def test_a_pattern_on_which_the_library_gives_up_gets_a_plain_message():
    with pytest.raises(TokstudioError, match="too much for this text"):
        words_of(LibraryScanner((Split.by("(a|aa|a*)*b"),)), b"a" * 50 + b"c b")
