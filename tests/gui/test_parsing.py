from pathlib import Path

import pytest

from tokstudio.gui.widgets.parsing import parse_decimal, parse_path, parse_tokens


@pytest.mark.parametrize(
    ("typed", "value"),
    [("1,000", 1000), ("2,500.5", 2500.5), ("1,5", 1.5), ("0,125", 0.125), (" 3 ×", 3), ("２。５", 2.5)],
)
def test_a_number_is_read_as_its_writer_meant_it(typed, value):
    assert parse_decimal(typed, "×") == value


def test_commas_separate_tokens_except_inside_brackets():
    assert parse_tokens("<s>,</s>，[A,B] pad, eos <|a,b|> <s>") == (
        "<s>",
        "</s>",
        "[A,B]",
        "pad",
        "eos",
        "<|a,b|>",
    )


def test_a_pasted_path_loses_its_quotes_and_its_tilde():
    assert Path(parse_path(' "~/my models" ')) == Path.home() / "my models"
