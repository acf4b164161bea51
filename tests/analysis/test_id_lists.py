import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tokstudio import TokstudioError
from tokstudio.analysis.text.id_lists import parse_ids


@pytest.mark.parametrize(
    "pasted",
    [
        "9906 11 0",
        "[9906, 11, 0,]",
        "\ufeff9906\r\n11\t0\r\n",
        "9906，11、0；",
        "９９０６　１１　０",
        "ids = (9906, 11, 0)",
        '{"input_ids": [[9906, 11, 0]]}',
        "tensor([[9906,   11,    0]], device='cuda:0')",
        "torch.tensor([9906, 11, 0], dtype=torch.int64)",
        "array([9906, 11, 0], dtype=uint16)",
        "[np.int32(9906), np.uint16(11), np.int64(0)]",
        "<tf.Tensor: shape=(3,), dtype=int32, numpy=array([9906, 11, 0], dtype=int32)>",
        "{'input_ids': [9906, 11, 0], 'token_type_ids': [0, 0, 0], 'attention_mask': [1, 1, 1]}",
        "{'attention_mask': tensor([[1, 1, 1]]), 'input_ids': tensor([[9906, 11, 0]])}",
        '{"tokens": 3, "ids": [9906, 11, 0], "pieces": ["Hello", ",", "!"], "spans": [[0, 5]]}',
    ],
)
def test_ids_are_read_as_people_paste_them(pasted):
    assert parse_ids(pasted) == [9906, 11, 0]


@given(st.lists(st.integers(0, 2**31 - 1)))
def test_any_printed_list_or_array_is_read_back(ids):
    array = np.array(ids, np.int32)
    for printed in (str(ids), str(array), repr(array), str(list(array))):
        assert parse_ids(printed) == ids


@pytest.mark.parametrize("entry", ["-100", "1.5", "hello", "...", "²", "9" * 12])
def test_what_is_no_id_is_named(entry):
    with pytest.raises(TokstudioError, match=f"“{entry}” is not an id"):
        parse_ids(f"[1, {entry}, 2]")
