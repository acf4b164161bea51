"""Translates and formats the interface's texts, through Qt's translators."""

import decimal

from PySide6.QtCore import QCoreApplication

from tokstudio.utils.errors import Message

CONTEXT = "tokstudio"


def tr(text: str, /, **values: object) -> str:
    """Values are filled in after translating, and are never themselves read as a template."""
    translated = QCoreApplication.translate(CONTEXT, text)
    filled = {
        name: translate(value) if isinstance(value, Message) else value for name, value in values.items()
    }
    return translated.format(**filled) if values else translated


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    return tr(one if count == 1 else many, count=count, **values)


def translate(message: Message | None) -> str:
    return tr(message.template, **message.values) if message else ""


def file_size(size: int) -> str:
    if size < 1000:
        return trn("{count} byte", "{count} bytes", size)
    if size < 999_500:
        return tr("{size:.0f} KB", size=size / 1e3)
    return tr("{size:.1f} MB", size=size / 1e6) if size < 1e9 else tr("{size:.1f} GB", size=size / 1e9)


def probability(logarithm: float) -> str:
    """Formats a probability from its logarithm, since a sentence's is too small for a float."""
    value = decimal.Decimal(logarithm).exp()
    return f"{value:.5g}" if value >= 1e-4 else f"{value:.2e}"


def menu_text(text: str) -> str:
    """In a menu or on a button, an ampersand would mark a shortcut."""
    return text.replace("&", "&&")
