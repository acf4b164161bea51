"""The checks that encode sample texts: numbers, and texts that should come back unchanged."""

import numpy as np

from tokstudio.analysis.audit.findings import Finding, Severity, merged
from tokstudio.analysis.tables import badge
from tokstudio.tokenizer.fidelity import Fidelity, Verdict, judge, unknown_tokens
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.arrays import BoolArray
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Work

_MOST_DIGITS = 4
_SAMPLES = (
    "Hello, World!",
    "It's 3.14 (or so).",
    "  two  spaces ",
    "if x:\n\treturn {y}\r\n",
    "café naïve",
    "cafe\u0301",
    "ﬁne ½ Ａ",
    "你好，世界",
    "Привет, мир",
    "नमस्ते",
    "مرحبا",
    "Hi 🦙",
)


def digits(tokenizer: Tokenizer) -> Work[Finding | None]:
    """Encodes every number of two to four digits, and reports the shortest length that is split unevenly."""
    for length in range(2, _MOST_DIGITS + 1):
        numbers = range(10 ** (length - 1), 10**length)
        text = "".join(f"\n{number}" for number in numbers).encode()
        tokens = yield from tokenizer.tokenize(text, EncodeOptions())
        # A row for each number, with the first token that ends after each digit.
        positions = np.arange(len(text)).reshape(-1, length + 1)[:, 1:]
        covering = np.searchsorted(tokens.byte_spans[:, 1], positions, "right")
        starts = np.append(np.where(unknown_tokens(tokens), len(text), tokens.byte_spans[:, 0]), len(text))
        known = np.flatnonzero((starts[covering] <= positions).all(axis=1))
        is_joined = np.diff(covering[known]) == 0
        firsts = np.sort(np.unique(is_joined @ (1 << np.arange(length - 1)), return_index=True)[1])
        if len(firsts) > 1:
            first, second = (_split_number(numbers[known[row]], is_joined[row]) for row in firsts[:2])
            message = Message(
                "Numbers of {length} digits are split in {ways} ways, such as {first} and {second}. That "
                "makes arithmetic harder to learn. Train with each digit apart.",
                length=length,
                ways=len(firsts),
                first=first,
                second=second,
            )
            ids = np.unique(tokens.id_array[covering[known, 1:][is_joined]])
            return Finding("digits", "warning", message, tuple(ids.tolist()))
    return None


def _split_number(number: int, is_joined: BoolArray) -> str:
    first, *others = list(str(number))
    return first + "".join("|" * (not joins) + digit for digit, joins in zip(others, is_joined, strict=True))


def lossy(tokenizer: Tokenizer, on_corpus: Fidelity | None) -> Work[Finding | None]:
    changed = []
    for sample in _SAMPLES:
        tokens = yield from tokenizer.tokenize(sample.encode(), EncodeOptions())
        decoded = tokenizer.decode_bytes(tokens.id_array)
        if (verdict := judge(tokens, decoded).verdict) is not Verdict.EXACT:
            changed.append((verdict, sample, decoded.decode(errors="replace")))
    found = []
    if changed:
        verdict, sample, back = max(changed, key=lambda each: each[0].value)
        message = Message(
            "{count} of {total} sample texts do not come back: “{text}” becomes “{decoded}”.",
            count=len(changed),
            total=len(_SAMPLES),
            text=one_line(sample),
            decoded=one_line(back),
        )
        found.append(Finding("lossy", _severity(verdict), message))
    if on_corpus and on_corpus.verdict is not Verdict.EXACT:
        message = Message("The corpus does not come back: {verdict}.", verdict=badge(on_corpus))
        found.append(Finding("lossy", _severity(on_corpus.verdict), message))
    advice = Message(
        "A model cannot see or write what the tokenizer changes. If it must reproduce text exactly, use "
        "byte-level BPE without normalization."
    )
    return merged([*found, Finding("lossy", "note", advice)]) if found else None


def _severity(verdict: Verdict) -> Severity:
    return "note" if verdict is Verdict.CHANGES_SPACING else "warning"
