"""Files of ranks say nothing of how text is split. The well-known ones are recognised by their hash."""

import hashlib
from collections.abc import Iterable

from tokstudio.formats.side_files import SIDE_FILE_VERSION, RankSettings
from tokstudio.tokenizer.patterns import PATTERNS


def _numbered(first: int, names: Iterable[str]) -> dict[str, int]:
    return {f"<|{name}|>": index for index, name in enumerate(names, first)}


def _reserved(numbers: Iterable[int]) -> list[str]:
    return [f"reserved_special_token_{number}" for number in numbers]


_GPT2 = RankSettings(SIDE_FILE_VERSION, PATTERNS["gpt-2"], _numbered(50256, ["endoftext"]))
_BY_HASH = {
    "306cd27f03c1a714": _GPT2,  # r50k_base
    "94b5ca7dff4d0076": _GPT2,  # p50k_base
    "223921b76ee99bde": RankSettings(  # cl100k_base, which keeps final white space in one piece
        SIDE_FILE_VERSION,
        PATTERNS["cl100k"].replace(r"\z", "$"),
        _numbered(100257, ["endoftext", "fim_prefix", "fim_middle", "fim_suffix"])
        | _numbered(100276, ["endofprompt"]),
    ),
    "446a9538cb6c348e": RankSettings(  # o200k_base
        SIDE_FILE_VERSION,
        PATTERNS["gpt-4o"],
        _numbered(199999, ["endoftext"]) | _numbered(200018, ["endofprompt"]),
    ),
    "b2b1b8dfb5cc5f02": RankSettings(  # Qwen
        SIDE_FILE_VERSION,
        PATTERNS["qwen"],
        _numbered(151643, ["endoftext", "im_start", "im_end", *(f"extra_{number}" for number in range(205))]),
        "NFC",
    ),
    "82e9d31979e92ab9": RankSettings(  # Llama 3
        SIDE_FILE_VERSION,
        PATTERNS["gpt-4"],
        _numbered(
            128000, ["begin_of_text", "end_of_text", *_reserved(range(4)), "start_header_id", "end_header_id"]
        )
        | _numbered(128008, [*_reserved([4]), "eot_id", *_reserved(range(5, 251))]),
    ),
}


def known_settings(content: str) -> RankSettings | None:
    lines = "\n".join([*filter(None, map(str.strip, content.splitlines())), ""])
    return _BY_HASH.get(hashlib.sha256(lines.encode()).hexdigest()[:16])
