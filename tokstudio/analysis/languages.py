"""What the same passage costs in other languages."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tokstudio.analysis.token_statistics import token_statistics
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils import paths
from tokstudio.utils.errors import phrase
from tokstudio.utils.progress import Work, as_part

BUNDLED = {
    "en": phrase("English"),
    "es": phrase("Spanish"),
    "ru": phrase("Russian"),
    "el": phrase("Greek"),
    "ar": phrase("Arabic"),
    "hi": phrase("Hindi"),
    "th": phrase("Thai"),
    "zh": phrase("Chinese"),
    "ja": phrase("Japanese"),
    "ko": phrase("Korean"),
}


class Premium(NamedTuple):
    tokens: int
    ratio: float | None
    """To the tokens of the first text."""
    characters_lost: int


def bundled_passage(language: str) -> Path:
    return paths.resource(f"languages/{language}.txt")


def english_among(files: Sequence[Path]) -> Path | None:
    names = re.compile(r"(?i)(?<![a-z])(en|eng|english)(?![a-z])|英文|英语")
    return next((path for path in files if names.search(path.name)), None)


def premiums(tokenizers: Sequence[Tokenizer], files: Mapping[str, Path]) -> Work[dict[str, list[Premium]]]:
    """For each text, each tokenizer's premium over the first text."""
    found: dict[str, list[Premium]] = {}
    for done, (name, path) in enumerate(files.items()):
        found[name] = []
        for place, tokenizer in enumerate(tokenizers):
            work = token_statistics(tokenizer, Corpus((SourceFile.at(path, kind="text"),)))
            sums = yield from as_part(work, done * len(tokenizers) + place, len(files) * len(tokenizers))
            base = next(iter(found.values()))[place].tokens if done else sums.tokens
            found[name].append(
                Premium(sums.tokens, sums.tokens / base if base else None, sums.fidelity.characters_lost)
            )
    return found
