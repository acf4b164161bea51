"""The models that genai-prices lists. Only the data in the installed package is read, never its updater.

The first call imports that data, which is slow, so the window makes it on a worker thread.
"""

import datetime
import re
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from tokstudio.hub.presets import PRESETS, Preset, folded, with_same_tokenizer

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo

Tiers = tuple[tuple[int, Decimal], ...]
"""In rising order: a number of tokens, and the price of every token of a request that is longer."""

_PAST_DAY = re.compile(r"\b(?:released|verified|checked|read)(?: on)? (\d{4}-\d\d-\d\d)", re.IGNORECASE)


class PricedModel(NamedTuple):
    key: str
    """PROVIDER/MODEL, in the ids of genai-prices."""
    name: str
    provider: str
    price: Decimal
    """In dollars per million input tokens."""
    tiers: Tiers
    context: int | None
    is_retired: bool


class PriceList(NamedTuple):
    models: dict[str, PricedModel]
    version: str
    day: datetime.date | None
    """The latest day on which its notes say that a model was released or a price checked.

    The package has no date of its own: its snapshot's `timestamp` is the time of the import.
    """


@cache
def price_list() -> PriceList:
    from genai_prices import __version__
    from genai_prices.data import providers

    models, notes = {}, []
    for provider in providers:
        notes.append(provider.price_comments or "")
        for model in provider.models:
            notes.append(model.price_comments or "")
            if prices := _input_prices(model):
                key, name = f"{provider.id}/{model.id}", model.name or model.id
                context = model.context_window or None
                models[key] = PricedModel(key, name, provider.name, *prices, context, bool(model.deprecated))
    day = max(_PAST_DAY.findall("\n".join(notes)), default=None)
    return PriceList(models, __version__, datetime.date.fromisoformat(day) if day else None)


def default_model(source: str) -> str:
    """The key of the priced model that a tokenizer's source names, or "" if it names none."""
    if preset := _preset_of(source):
        return preset.priced_model
    name = "-".join(source.lower().removeprefix("tiktoken:").split())
    is_openai = re.fullmatch(r"(?:gpt-|chatgpt-|o\d|text-embedding-)[\w.-]*", name)
    return f"openai/{name}" if is_openai and f"openai/{name}" in price_list().models else ""


def likely_first(source: str, title: str) -> list[PricedModel]:
    """Every model: the tokenizer's default, then those named like it or like a preset that shares it."""
    default, preset = default_model(source), _preset_of(source)
    own = folded(preset.title if preset else title)
    if preset:
        relatives = with_same_tokenizer(preset)
    else:
        relatives = [each for each in PRESETS.values() if each.source == source.lower()]
    names = [own, *(folded(each.title) for each in relatives)]
    # GPT-4 must not find GPT-4o or GPT-4.1, which have another tokenizer.
    patterns = [re.compile(re.escape(name) + r"(?!o|\.\d)") for name in names if name]

    def rank(model: PricedModel) -> tuple[bool, ...]:
        text = folded(f"{model.key.partition('/')[2]}/{model.name}")
        found = [bool(pattern.search(text)) for pattern in patterns]
        same_provider = model.key.partition("/")[0] == (default.partition("/")[0] or "openai")
        return model.key != default, not any(found), model.is_retired, not same_provider, not any(found[:1])

    return sorted(price_list().models.values(), key=rank)


def search_models(models: list[PricedModel], text: str) -> list[PricedModel]:
    """The models that have every word of the text in their key, name or provider. An exact name is first."""
    words, whole = [folded(word) for word in text.split()], folded(text)
    if not whole:
        return models
    spelled = {model: folded(f"{model.key}/{model.name}/{model.provider}") for model in models}
    found = [model for model in models if all(word in spelled[model] for word in words)]
    return sorted(found, key=lambda model: (folded(model.name) != whole, whole not in spelled[model]))


def _preset_of(source: str) -> Preset | None:
    """The preset with this name or Hub repository. `tiktoken:NAME` has none, as several presets share it."""
    by_repository = {each.source.lower(): each for each in PRESETS.values() if each.source.startswith("hf:")}
    return PRESETS.get(source.lower()) or by_repository.get(source.lower().partition("@")[0])


def _input_prices(model: "ModelInfo") -> tuple[Decimal, Tiers] | None:
    """Today's price and tiers. Where they vary with the time of day, the highest."""
    midnight = datetime.datetime.now(datetime.UTC).replace(hour=0, minute=0)
    hours = range(24 if isinstance(model.prices, list) else 1)
    prices = [model.get_prices(midnight.replace(hour=hour)).input_mtok for hour in hours]
    return max(
        (
            (_tidy(each), ())
            if isinstance(each, Decimal)
            else (_tidy(each.base), tuple((tier.start, _tidy(tier.price)) for tier in each.tiers))
            for each in prices
            if each is not None
        ),
        default=None,
    )


def _tidy(price: Decimal) -> Decimal:
    """Some listed prices have been through a float: 1.0399999999999998."""
    return Decimal(f"{round(price, 12).normalize():f}")
