"""What tokens cost, at a listed price or the user's own, and how much text fits in a context window."""

import datetime
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import force_setattr, replace

from tokstudio.analysis.priced_models import PricedModel, Tiers, default_model, price_list
from tokstudio.analysis.text.measures import MeasuredEncoding
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.utf8 import character_start, count_characters

_OLD_PLACEHOLDER = 128_000
_MAX_CONTEXT = 10**10
_DOLLARS = r"(?:us\$|\$|usd|dollars?|美元|美金)?"
_PRICE = re.compile(rf"{_DOLLARS}\s*(\d{{0,9}}(?:[.,]\d{{0,9}})?)\s*{_DOLLARS}")
_CONTEXT = re.compile(r"(\d+(?:\.\d+)?)([km万]?)")
_MULTIPLES = {"": 1, "k": 10**3, "万": 10**4, "m": 10**6}


class Pricing(msgspec.Struct, frozen=True, omit_defaults=True):
    """What the user entered or chose for a tokenizer. Projects and the settings store it."""

    price: Decimal | None = None
    """In dollars per million tokens."""
    entered: datetime.date | None = None
    context: int | None = None
    is_context_entered: bool = False
    """False in older files, which stored 128,000 when the user had entered no size."""
    model: str | None = None
    """The key of the chosen priced model, "" for none, or None for the tokenizer's default."""

    def __post_init__(self) -> None:
        if self.context == _OLD_PLACEHOLDER and not self.is_context_entered:
            force_setattr(self, "context", None)

    def with_model(self, key: str | None) -> "Pricing":
        return replace(self, model=key)

    def with_price(self, typed: str) -> "Pricing":
        found = _PRICE.fullmatch(_plain(typed))
        if not found or found[1] in (".", ",") or re.fullmatch(r"[1-9]\d{0,2},\d{3}", found[1]):
            raise TokstudioError(
                "“{text}” is not a price. Type one such as 2.50, with no thousands mark.", text=typed
            )
        price = Decimal(found[1].replace(",", ".")) if found[1] else None
        if price == self.price:
            return self
        return replace(self, price=price, entered=None if price is None else datetime.date.today())

    def with_context(self, typed: str) -> "Pricing":
        if not _plain(typed):
            return replace(self, context=None, is_context_entered=False)
        found = _CONTEXT.fullmatch(re.sub(r"[\s_]|,(?=\d{3})", "", _plain(typed)))
        size = Decimal(found[1]) * _MULTIPLES[found[2]] if found else 0
        if not 1 <= size <= _MAX_CONTEXT or size != int(size) or re.fullmatch(r"\d+\.\d+", _plain(typed)):
            raise TokstudioError(
                "“{text}” is not a context size. Type one such as 128,000 or 128k.", text=typed
            )
        return replace(self, context=int(size), is_context_entered=True)


class Rate(NamedTuple):
    """The price and context size that apply to a tokenizer. None is unknown."""

    price: Decimal | None = None
    """In dollars per million input tokens, below the first tier."""
    context: int | None = None
    tiers: Tiers = ()
    model: PricedModel | None = None

    def price_at(self, tokens: int) -> Decimal | None:
        """The price for one request of this length."""
        return next((price for start, price in reversed(self.tiers) if tokens > start), self.price)

    def cost_of(self, tokens: int) -> Decimal | None:
        """The cost of one request."""
        price = self.price_at(tokens)
        return None if price is None else price * tokens / 10**6

    def cost_of_all(self, requests: Iterable[int] | Mapping[int, int]) -> Decimal | None:
        """The cost of several requests, each at the tier of its own length.

        A mapping gives the number of requests of each length.
        """
        if self.price is None:
            return None
        return sum(
            ((self.cost_of(int(tokens)) or Decimal()) * times for tokens, times in Counter(requests).items()),
            Decimal(),
        )

    def too_long(self, requests: Mapping[int, int]) -> int:
        """How many requests exceed the context size, given the number of each length."""
        return sum(times for tokens, times in requests.items() if self.fits(tokens) is False)

    def fits(self, tokens: int) -> bool | None:
        return None if self.context is None else tokens <= self.context


def rate_of(source: str | Path, pricing: Pricing | None = None, tokenizer: Tokenizer | None = None) -> Rate:
    """The user's own figures, or else the priced model's. `source` is the tokenizer's name or path.

    With no entered or listed context size, it is the maximum length that the tokenizer's own files state.
    """
    stated = tokenizer.spec.config.model_max_length if tokenizer else None
    own = pricing or Pricing()
    key = default_model(str(source)) if own.model is None else own.model
    model = price_list().models.get(key) if key else None
    if model is None:
        return Rate(own.price, own.context or stated)
    price, tiers = (model.price, model.tiers) if own.price is None else (own.price, ())
    return Rate(price, own.context or model.context or stated, tiers, model)


def _plain(typed: str) -> str:
    """In lower case, and with ASCII for the full-width digits and marks of a Chinese input method."""
    return unicodedata.normalize("NFKC", typed).replace("。", ".").lower().strip()


class ContextFit(NamedTuple):
    characters: int | None
    """How many characters of similar text fill the context window."""
    words: int | None
    truncated_at_byte: int | None
    """The offset at which the text would be truncated, or None if it fits."""
    truncated_at_character: int | None


def fit_of(measured: MeasuredEncoding, words: int, context: int | None) -> ContextFit:
    tokens = measured.tokens
    if context is None or not (own := len(tokens) - measured.added_tokens):
        return ContextFit(None, None, None, None)
    room = max(0, context - measured.added_tokens)
    amounts = (count_characters(tokens.text) * room // own, words * room // own if words else None)
    if len(tokens) <= context:
        return ContextFit(*amounts, None, None)
    offset = character_start(tokens.text, int(tokens.byte_spans[context, 0]))
    return ContextFit(*amounts, offset, count_characters(tokens.text[:offset]))


def money(amount: Decimal | None) -> str:
    """Formats dollars to at least three significant digits, as a text often costs far less than a cent."""
    if amount is None:
        return "–"
    amount = round(amount, max(2, 2 - amount.adjusted()))
    return f"${amount:,.2f}" if amount >= 1 or amount == round(amount, 2) else f"${amount.normalize():f}"
