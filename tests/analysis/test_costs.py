import datetime
from decimal import Decimal

import pytest

import tokstudio
from tokstudio.analysis.costs import Pricing, fit_of, money
from tokstudio.analysis.text.measures import measure
from tokstudio.tokenizer.tokenizer import EncodeOptions
from tokstudio.utils.progress import finish


def test_a_cost_is_shown_in_full():
    terms = Pricing().with_price("30")
    assert [money(terms.cost_of(16 * texts)) for texts in (1, 10**3, 10**6)] == [
        "$0.00048",
        "$0.48",
        "$480.00",
    ]
    assert terms.entered == datetime.date.today()
    assert money(Pricing().cost_of(16)) == "–"


@pytest.mark.parametrize(
    "typed", ["2.5", "2,5", " $2.50 ", "2.5$", "2.50 USD", "US$2.5", "2。5", "＄２．５", "2，5美元"]
)
def test_a_price_is_taken_as_people_type_it(typed):
    assert Pricing().with_price(typed).price == Decimal("2.5")


@pytest.mark.parametrize(
    "typed", ["128000", "128,000", "128 000", "128K", "0.128m", "12.8万", "12。8万", "128，000", ""]
)
def test_a_context_size_is_taken_as_people_type_it(typed):
    assert Pricing(context=1).with_context(typed).context == 128_000


@pytest.mark.parametrize("typed", ["1,500", "-1", "nan", "1e9", "cheap", "2.50 EUR", "1，500"])
def test_a_doubtful_price_is_refused(typed):
    with pytest.raises(tokstudio.TokstudioError, match="is not a price"):
        Pricing().with_price(typed)


@pytest.mark.parametrize("typed", ["0", "128.000", "big", "1.5"])
def test_a_doubtful_context_size_is_refused(typed):
    with pytest.raises(tokstudio.TokstudioError, match="is not a context size"):
        Pricing().with_context(typed)


def test_a_text_is_truncated_between_characters():
    measured = finish(measure(tokstudio.train("x", merges=0), "ab 北京".encode(), EncodeOptions()))
    assert fit_of(measured, 2, 90) == (50, 20, None, None)
    assert fit_of(measured, 2, 9)[2:] == (None, None)
    assert fit_of(measured, 2, 8)[2:] == (6, 4)
