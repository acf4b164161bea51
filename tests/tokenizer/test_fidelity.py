import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reference.fidelity import characters_lost, without_spaces
from tests.support.texts import SPACES, made_of, texts
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.fidelity import Fidelity, Verdict, judge
from tokstudio.tokenizer.vocabulary import Notation, Vocabulary

UNKNOWN, KNOWN = 0, 1
VOCABULARY = Vocabulary(("<no text spells this>", "x"), Notation.PLAIN, unknown_id=UNKNOWN)


def tokens_of(text, ids, spans):
    arrays = np.array(ids, np.int32), np.array(spans, np.int32).reshape(-1, 2)
    return Encoding(text.encode(), VOCABULARY, *arrays)


@given(text=texts, data=st.data())
def test_characters_lost_are_those_in_an_unknown_token_or_in_none(text, data):
    edges = sorted(data.draw(st.lists(st.integers(0, len(text.encode())), max_size=30)))
    spans = list(zip(edges[::2], edges[1::2], strict=False))
    ids = [data.draw(st.sampled_from([UNKNOWN, KNOWN])) if end > start else KNOWN for start, end in spans]
    expected = characters_lost(text, spans, [token == UNKNOWN for token in ids])
    assert judge(tokens_of(text, ids, spans), text.encode() + b"!").characters_lost == expected


@given(text=made_of([*SPACES, "é", "è"], 5), decoded=made_of([*SPACES, "é", "è"], 5))
def test_a_change_of_spacing_is_told_from_a_change_of_form(text, decoded):
    same_letters = without_spaces(text) == without_spaces(decoded)
    changed = Verdict.CHANGES_SPACING if same_letters else Verdict.CHANGES_FORM
    found = judge(tokens_of(text, [KNOWN], [(0, len(text.encode()))]), decoded.encode())
    assert found == Fidelity(Verdict.EXACT if text == decoded else changed, 0)


@pytest.mark.parametrize("decoded", [b"\xe4", b"\xe4\xbd", b"\xff", b""])
def test_a_decoding_with_broken_characters_is_a_change_of_form(decoded):
    assert judge(tokens_of("你", [KNOWN], [(0, 3)]), decoded).verdict is Verdict.CHANGES_FORM
