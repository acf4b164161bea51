"""Files of ranks say nothing of how text is split. The well-known ones are recognised by their hash."""

import hashlib
import re
from collections.abc import Iterable

from tokstudio.tokenizer.pre_tokenizers import PATTERNS, PatternSplitter, Splitter
from tokstudio.tokenizer.side_files import VERSION, RankSettings

_CONTRACTION = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_LEAD = r"[^\r\n\p{L}\p{N}]?"

NAMED_PATTERNS = {
    "gpt-2": PATTERNS["gpt-2"],
    "gpt-4": PATTERNS["gpt-4"],
    "gpt-4o": rf"{_LEAD}{_UPPER}*{_LOWER}+{_CONTRACTION}|{_LEAD}{_UPPER}+{_LOWER}*{_CONTRACTION}"
    r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+",
    "qwen": PATTERNS["qwen"],
}
_TIKTOKEN_SPELLINGS = {
    "gpt-2": r"'(?:[sdmt]|ll|ve|re)| ?\p{L}++| ?\p{N}++| ?[^\s\p{L}\p{N}]++|\s++$|\s+(?!\S)|\s",
    "gpt-4": r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+| ?[^\s\p{L}\p{N}]++[\r\n]*+"
    r"|\s++$|\s*[\r\n]|\s+(?!\S)|\s",
}


def _numbered(first: int, names: Iterable[str]) -> dict[str, int]:
    return {f"<|{name}|>": place for place, name in enumerate(names, first)}


def _reserved(numbers: Iterable[int]) -> list[str]:
    return [f"reserved_special_token_{number}" for number in numbers]


_GPT2 = RankSettings(VERSION, NAMED_PATTERNS["gpt-2"], _numbered(50256, ["endoftext"]))
_BY_HASH = {
    "306cd27f03c1a714": _GPT2,  # r50k_base
    "94b5ca7dff4d0076": _GPT2,  # p50k_base
    "223921b76ee99bde": RankSettings(  # cl100k_base, which keeps final white space in one piece
        VERSION,
        NAMED_PATTERNS["gpt-4"].replace(r"|\s*[\r\n]+", r"|\s+$|\s*[\r\n]+"),
        _numbered(100257, ["endoftext", "fim_prefix", "fim_middle", "fim_suffix"])
        | _numbered(100276, ["endofprompt"]),
    ),
    "446a9538cb6c348e": RankSettings(  # o200k_base
        VERSION,
        NAMED_PATTERNS["gpt-4o"],
        _numbered(199999, ["endoftext"]) | _numbered(200018, ["endofprompt"]),
    ),
    "b2b1b8dfb5cc5f02": RankSettings(  # Qwen
        VERSION,
        NAMED_PATTERNS["qwen"],
        _numbered(151643, ["endoftext", "im_start", "im_end", *(f"extra_{number}" for number in range(205))]),
        "NFC",
    ),
    "82e9d31979e92ab9": RankSettings(  # Llama 3
        VERSION,
        NAMED_PATTERNS["gpt-4"],
        _numbered(
            128000, ["begin_of_text", "end_of_text", *_reserved(range(4)), "start_header_id", "end_header_id"]
        )
        | _numbered(128008, [*_reserved([4]), "eot_id", *_reserved(range(5, 251))]),
    ),
}


def settings_of(content: str) -> RankSettings | None:
    lines = "".join(f"{line.strip()}\n" for line in content.splitlines() if line.strip())
    return _BY_HASH.get(hashlib.sha256(lines.encode()).hexdigest()[:16])


def splitter_for(pattern: str) -> Splitter:
    """The quick scanner where the pattern is a known one. What they do to a text's last spaces is set
    aside.
    """
    for name in ("gpt-2", "gpt-4", "qwen"):
        if pattern.replace(r"|\s+$", "") == PATTERNS[name] or pattern == _TIKTOKEN_SPELLINGS.get(name):
            return Splitter(name)
    # To tokenizers, a plus after a counted repeat is another repeat.
    return PatternSplitter("pattern", re.sub(r"(\{\d+,\d+\})\+", r"\1", pattern))
