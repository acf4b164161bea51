import itertools

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from tests.support.texts import long_texts
from tokstudio.analysis.text.segments import SEGMENT_BYTES, segment_at, segments_from


@given(text=long_texts)
def test_segments_tile_a_text_and_are_the_same_from_any_position(text):
    data = text.encode()
    segments = list(segments_from(data, 0))
    assert "".join(data[start:end].decode() for start, end in segments) == text
    for start, end in segments:
        assert end - start < 2 * SEGMENT_BYTES
        assert b"\n" not in data[start : end - 1]
        for position in {start, end - 1, *range(start, end, 37)}:
            assert segment_at(data, position) == (start, end)
    assert segment_at(data, len(data)) == segments[-1]


@pytest.mark.parametrize(
    "grapheme", ["略", "👋🏻", "👨‍👩‍👧", "e\u0301", "🇫🇷", "\u1112\u1161\u11ab", "1\ufe0f\u20e3"]
)
@given(indent=st.integers(0, 20))
def test_a_long_line_without_spaces_is_split_between_graphemes(grapheme, indent):
    text = "a" * indent + grapheme * 400
    edges = set(itertools.accumulate(len(part.encode()) for part in regex.findall(r"\X", text)))
    ends = {end for _, end in segments_from(text.encode(), 0)}
    assert len(ends) > 1
    assert ends <= edges


def test_an_empty_text_is_one_empty_segment():
    assert list(segments_from(b"", 0)) == [(0, 0)]
