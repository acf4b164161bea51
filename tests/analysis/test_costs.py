import datetime
from decimal import Decimal

import genai_prices
import msgspec
import pytest

import tokstudio
from tokstudio.analysis.costs import Pricing, Rate, fit_of, money, rate_of
from tokstudio.analysis.priced_models import default_model, likely_first, price_list, search_models
from tokstudio.analysis.text.measures import measure
from tokstudio.hub.presets import PRESETS
from tokstudio.tokenizer.tokenizer import EncodeOptions
from tokstudio.utils.progress import finish


def test_a_cost_is_shown_in_full():
    terms = Pricing().with_price("30")
    assert [money(rate_of("", terms).cost_of(16 * texts)) for texts in (1, 10**3, 10**6)] == [
        "$0.00048",
        "$0.48",
        "$480.00",
    ]
    assert terms.entered == datetime.date.today()
    assert money(Rate().cost_of(16)) == "–"


@pytest.mark.parametrize(
    "typed", ["2.5", "2,5", " $2.50 ", "2.5$", "2.50 USD", "US$2.5", "2。5", "＄２．５", "2，5美元"]
)
def test_a_price_is_taken_as_people_type_it(typed):
    assert Pricing().with_price(typed).price == Decimal("2.5")


@pytest.mark.parametrize(
    "typed", ["128000", "128,000", "128 000", "128K", "0.128m", "12.8万", "12。8万", "128，000"]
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


@pytest.mark.parametrize(
    ("amount", "shown"),
    [("0.000000035", "$0.000000035"), ("0.00005375", "$0.0000538"), ("0.9999", "$1.00"), ("0.1", "$0.10")],
)
def test_a_small_cost_keeps_three_digits(amount, shown):
    assert money(Decimal(amount)) == shown


def test_each_default_is_in_the_price_list():
    models = price_list().models
    assert [name for name, each in PRESETS.items() if each.priced_model not in ("", *models)] == []
    assert default_model("hf:Qwen/Qwen3-8B") == PRESETS["qwen-3"].priced_model
    assert default_model("gpt-4o-mini") == "openai/gpt-4o-mini"
    assert default_model("tiktoken:o200k_base") == default_model("gpt-2") == ""
    assert price_list().day <= datetime.date.today()


def test_tiered_costs_equal_those_of_genai_prices():
    tiered = [model for model in price_list().models.values() if model.tiers]
    direct = [model for model in tiered if model.key.startswith(("anthropic/", "openai/", "google/"))]
    assert direct
    for model in direct:
        rate, (provider, _, name) = rate_of("", Pricing(model=model.key)), model.key.partition("/")
        requests = [1, *(start + more for start, _ in model.tiers for more in (0, 1))]
        expected = [
            genai_prices.calc_price(genai_prices.Usage(input_tokens=tokens), name, provider_id=provider)
            for tokens in requests
        ]
        assert list(map(rate.cost_of, requests)) == [each.input_price for each in expected], model.key
        assert rate.cost_of_all(requests) == sum(each.input_price for each in expected)


def test_own_figures_win_until_they_are_cleared():
    tiered = next(model for model in price_list().models.values() if model.tiers and model.context)
    own = Pricing(model=tiered.key).with_price("0").with_context("10")
    rate = rate_of("gpt-4o", own)
    assert (rate.cost_of(10**7), rate.fits(10), rate.fits(11)) == (0, True, False)
    cleared = rate_of("gpt-4o", own.with_price("").with_context(" "))
    assert cleared == (tiered.price, tiered.context, tiered.tiers, tiered)


@pytest.mark.parametrize("key", ["", "gone/model"])
def test_without_a_priced_model_cost_and_fit_are_unknown(key):
    rate = rate_of("gpt-4o", Pricing(model=key))
    assert (rate.cost_of(5), rate.cost_of_all([5]), rate.fits(5)) == (None, None, None)


def test_a_stored_placeholder_is_no_context_size_but_a_typed_one_is():
    old = msgspec.json.decode('{"price": "2.5", "entered": "2026-12-01", "context": 128000}', type=Pricing)
    assert (old.price, old.context) == (Decimal("2.5"), None)
    stored = msgspec.json.encode(old.with_context("128k"))
    assert msgspec.json.decode(stored, type=Pricing).context == 128_000


@pytest.mark.parametrize("typed", ["GPT-4o mini", "gpt4o-mini", "ＧＰＴ 4o mini"])
def test_a_model_is_found_as_people_type_it(typed):
    assert search_models(likely_first("gpt-4o", "GPT-4o"), typed)[0].key == "openai/gpt-4o-mini"
