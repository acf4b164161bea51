"""The checks that encode sample texts: numbers, and texts that should come back unchanged."""

from tokstudio.analysis.audit.findings import Finding, Severity, merged
from tokstudio.analysis.tables import badge
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.fidelity import Fidelity, Verdict, judge
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Stage, Work

_MOST_DIGITS = 4
_SLICE = 1000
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
        examples: dict[tuple[int, ...], Encoding] = {}
        ids: set[int] = set()
        for first in range(10 ** (length - 1), 10**length, _SLICE):
            numbers = range(first, min(first + _SLICE, 10**length))
            for tokens in tokenizer.encode_batch(map(str, numbers)):
                sizes = [end - start for start, end in tokens.byte_spans.tolist()]
                if tokenizer.vocabulary.unknown_id not in tokens.ids and sum(sizes) == length:
                    examples.setdefault(tuple(filter(None, sizes)), tokens)
                    ids.update(each for each, size in zip(tokens.ids, sizes, strict=True) if size > 1)
            yield Progress(Stage.VERIFYING)
        if len(examples) > 1:
            message = Message(
                "Numbers of {length} digits are split in {ways} ways, such as {first} and {second}. That "
                "makes arithmetic harder to learn. Train with single digits, or with groups of three.",
                length=length,
                ways=len(examples),
                **dict(zip(("first", "second"), map(_split_number, examples.values()), strict=False)),
            )
            return Finding("digits", "warning", message, tuple(sorted(ids)))
    return None


def _split_number(tokens: Encoding) -> str:
    return "|".join(tokens.text[start:end].decode() for start, end in tokens.byte_spans if start < end)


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
