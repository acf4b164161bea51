"""The cost of a text at the user's own prices, and how much such text fits in a context window."""

import datetime
import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

import msgspec

from tokstudio.analysis.text.measures import MeasuredEncoding
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.utf8 import character_start, count_characters

DEFAULT_CONTEXT = 128_000
_MAX_CONTEXT = 10**10
_DOLLARS = r"(?:us\$|\$|usd|dollars?|美元|美金)?"
_PRICE = re.compile(rf"{_DOLLARS}\s*(\d{{0,9}}(?:[.,]\d{{0,9}})?)\s*{_DOLLARS}")
_CONTEXT = re.compile(r"(\d+(?:\.\d+)?)([km万]?)")
_MULTIPLES = {"": 1, "k": 10**3, "万": 10**4, "m": 10**6}


class Pricing(msgspec.Struct, frozen=True):
    """A model's price, the day it was entered, and its context size in tokens."""

    price: Decimal | None = None
    """In dollars per million tokens."""
    entered: datetime.date | None = None
    context: int = DEFAULT_CONTEXT

    def with_price(self, typed: str) -> "Pricing":
        found = _PRICE.fullmatch(_plain(typed))
        if not found or found[1] in (".", ",") or re.fullmatch(r"[1-9]\d{0,2},\d{3}", found[1]):
            raise TokstudioError(
                "“{text}” is not a price. Type one such as 2.50, with no thousands mark.", text=typed
            )
        price = Decimal(found[1].replace(",", ".")) if found[1] else None
        if price == self.price:
            return self
        return Pricing(price, None if price is None else datetime.date.today(), self.context)

    def with_context(self, typed: str) -> "Pricing":
        found = _CONTEXT.fullmatch(re.sub(r"[\s_]|,(?=\d{3})", "", _plain(typed)) or str(DEFAULT_CONTEXT))
        size = Decimal(found[1]) * _MULTIPLES[found[2]] if found else 0
        if not 1 <= size <= _MAX_CONTEXT or size != int(size) or re.fullmatch(r"\d+\.\d+", _plain(typed)):
            raise TokstudioError(
                "“{text}” is not a context size. Type one such as 128,000 or 128k.", text=typed
            )
        return Pricing(self.price, self.entered, int(size))

    def cost_of(self, tokens: int) -> Decimal | None:
        return None if self.price is None else self.price * tokens / 10**6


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


def fit_of(measured: MeasuredEncoding, words: int, context: int) -> ContextFit:
    tokens = measured.tokens
    if not (own := len(tokens) - measured.added_tokens):
        return ContextFit(None, None, None, None)
    room = max(0, context - measured.added_tokens)
    amounts = (count_characters(tokens.text) * room // own, words * room // own if words else None)
    if len(tokens) <= context:
        return ContextFit(*amounts, None, None)
    offset = character_start(tokens.text, int(tokens.byte_spans[context, 0]))
    return ContextFit(*amounts, offset, count_characters(tokens.text[:offset]))


def money(amount: Decimal | None) -> str:
    """Formats dollars without rounding small amounts, since a text often costs far less than a cent."""
    if amount is None:
        return "–"
    return f"${amount:,.2f}" if amount >= 1 or amount == round(amount, 2) else f"${amount.normalize():f}"
