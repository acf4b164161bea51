import itertools

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.recipes import COMBINATIONS, DEFAULTS, Setup, trained
from tests.support.texts import long_texts
from tokstudio.analysis.text.chips import ChipKind, text_chips, token_chips
from tokstudio.analysis.text.segments import segments_from
from tokstudio.utils.display import one_line, visible_parts


def all_chips(tokens, chips_of=text_chips):
    return [chip for segment in segments_from(tokens.text, 0) for chip in chips_of(tokens, *segment)]


def shown(model, text):
    return [
        (text.encode()[c.start : c.end].decode(), c.tokens, c.kind) for c in all_chips(model.encode(text))
    ]


def assert_chips_tile_and_add_up(tokens, text):
    chips = all_chips(tokens)
    assert [0, *(chip.end for chip in chips)] == [*(chip.start for chip in chips), len(tokens.text)]
    listed = [token for chip in chips for token in range(chip.first_token, chip.first_token + chip.tokens)]
    assert listed == list(range(len(tokens)))
    # A carriage return is shown by itself.
    lengths = (len(part.encode()) for part in regex.findall(r"\r|\X", text))
    assert {chip.end for chip in chips} <= set(itertools.accumulate(lengths, initial=0))
    assert [chip.first_token for chip in all_chips(tokens, token_chips)] == list(range(len(tokens)))


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
@settings(max_examples=2 * settings().max_examples)
@given(data=st.data(), text=long_texts, special=st.booleans(), add_special=st.booleans())
def test_chips_tile_the_text_count_each_token_once_and_break_no_grapheme(
    setup, data, text, special, add_special
):
    setup = data.draw(st.sampled_from([each for each in COMBINATIONS if each.algorithm == setup.algorithm]))
    assert_chips_tile_and_add_up(trained(setup).encode(text, special, add_special), text)


@pytest.mark.parametrize("unit", ["\n", " \n", "é\n", "👋🏻\n", "你", "e\u0301"], ids=ascii)
@pytest.mark.parametrize("longest", [3, 8, 31, 33, 70, None])
def test_tokens_that_reach_over_several_segments_are_counted_once(unit, longest):
    text = unit * 300
    model = Setup("byte-bpe").with_options(split=r"[\s\S]+", max_piece_length=longest).train([text] * 2)
    assert_chips_tile_and_add_up(model.encode(text), text)


@pytest.mark.parametrize("grapheme", ["略", "👋🏻", "👨‍👩‍👧", "e\u0301"])
def test_a_character_of_several_tokens_is_one_chip_with_their_count(grapheme):
    assert shown(Setup("byte-bpe").train("a"), grapheme) == [
        (grapheme, len(grapheme.encode()), ChipKind.TOKENS)
    ]


def test_chips_show_the_users_space_and_line_end_and_not_their_spelling():
    model = Setup("byte-bpe").with_options(split="gpt-2").train(" a a")
    assert model.encode(" a\r\n").pieces == ["Ġa", "č", "Ċ"]
    assert [text for text, _, _ in shown(model, " a\r\n")] == [" a", "\r", "\n"]


def test_an_end_mark_unknown_text_and_a_gap_each_have_a_chip():
    assert shown(Setup("bpe").train("a"), "a ?") == [
        ("a", 1, ChipKind.TOKENS),
        ("", 1, ChipKind.TOKENS),
        (" ", 0, ChipKind.GAP),
        ("?", 1, ChipKind.UNKNOWN),
        ("", 1, ChipKind.TOKENS),
    ]


def test_invisible_characters_stand_alone_but_an_emoji_keeps_its_joiners():
    assert list(visible_parts("ab\u200d👨‍👩‍👧\r\n")) == [
        ("ab", False),
        ("\u200d", True),
        ("👨‍👩‍👧", False),
        ("\r", True),
        ("\n", True),
    ]


def test_a_line_of_text_cannot_break_or_control_its_line():
    assert one_line("<b>&amp;\n\x1b[0m\u202e") == "<b>&amp;↵‹ESC›[0m‹U+202E›"
    assert one_line("abcdef", 3) == "abc…"


def test_a_token_that_shares_a_grapheme_with_the_rest_of_a_very_long_one_is_listed():
    text = "!" * 600 + "\u0301"
    assert_chips_tile_and_add_up(
        Setup("word").with_options(split="punctuation").train("a").encode(text), text
    )
