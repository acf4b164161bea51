import pytest

from tests.support.recipes import SPECIALS, Setup
from tokstudio.analysis.text.measures import measure
from tokstudio.tokenizer.fidelity import Fidelity, Verdict
from tokstudio.tokenizer.tokenizer import EncodeOptions
from tokstudio.utils.progress import finish


def measured(setup, text, **options):
    return finish(measure(setup.train("low lower low"), text.encode(), EncodeOptions(**options)))


@pytest.mark.parametrize(
    ("setup", "text", "verdict", "lost"),
    [
        (Setup("byte-bpe"), "你好\r\n", Verdict.EXACT, 0),
        (Setup("byte-bpe").with_options(lowercase=True), "Low", Verdict.CHANGES_FORM, 0),
        (Setup("bpe"), "low  lower\n", Verdict.CHANGES_SPACING, 0),
        (Setup("bpe"), "low 你好", Verdict.LOSES_TEXT, 2),
        (Setup("word"), "low lowest", Verdict.LOSES_TEXT, 6),
        (Setup("word"), "low  [UNK]", Verdict.CHANGES_SPACING, 0),
        (Setup("character"), "lox", Verdict.LOSES_TEXT, 1),
    ],
    ids=str,
)
def test_the_verdict_says_what_becomes_of_a_text(setup, text, verdict, lost):
    assert measured(setup, text).fidelity == Fidelity(verdict, lost)


def test_bos_and_eos_tokens_are_no_part_of_compression():
    result = measured(Setup("word").with_options(special_tokens=SPECIALS), "low low", add_special=True)
    assert (len(result.tokens), result.bytes_per_token, result.fidelity.verdict) == (4, 3.5, Verdict.EXACT)


def test_an_empty_text_has_no_compression():
    assert measured(Setup("byte-bpe"), "").bytes_per_token is None
