"""How many tokens the same passage takes in different languages."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tokstudio.analysis.token_statistics import token_statistics
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.sources import WithLineFeeds
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils import paths
from tokstudio.utils.errors import TokstudioError, phrase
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
    """Its tokens divided by those of the first text."""
    characters_lost: int


def gini(costs: Sequence[float]) -> float:
    """The Gini coefficient: 0 if all costs are equal, and up to 1 - 1/n if only one of n is above 0.

    >>> gini([100, 100]), gini([100, 300])
    (0.0, 0.25)
    """
    count, total = len(costs), sum(costs)
    differences = sum((2 * rank - count - 1) * cost for rank, cost in enumerate(sorted(costs), 1))
    return differences / (count * total) if total else 0.0


def ginis(found: Mapping[str, Sequence[Premium]]) -> list[float | None]:
    """Each tokenizer's Gini coefficient over the texts. One text alone has none."""
    return [
        gini([premium.tokens for premium in of_tokenizer]) if len(found) > 1 else None
        for of_tokenizer in zip(*found.values(), strict=True)
    ]


def bundled_passage(language: str) -> Path:
    return paths.resource(f"languages/{language}.txt")


def find_english_file(files: Sequence[Path]) -> Path | None:
    names = re.compile(r"(?i)(?<![a-z])(en|eng|english)(?![a-z])|英文|英语")
    return next((path for path in files if names.search(path.name)), None)


def premiums(tokenizers: Sequence[Tokenizer], files: Mapping[str, Path]) -> Work[dict[str, list[Premium]]]:
    """For each text and tokenizer, the tokens and their ratio to those of the first text."""
    found: dict[str, list[Premium]] = {}
    total = len(files) * len(tokenizers)
    for done, (name, path) in enumerate(files.items()):
        found[name] = []
        # Line ends become LF, so that a file saved on Windows does not make its language look more expensive.
        text = Corpus((WithLineFeeds(SourceFile.at(path, kind="text")),))
        if not any(chunk.text.strip() for chunk in text.sources[0].chunks()):
            raise TokstudioError("{name} has no text. Choose translations of one text.", name=path.name)
        for index, tokenizer in enumerate(tokenizers):
            work = token_statistics(tokenizer, text)
            statistics = yield from as_part(work, done * len(tokenizers) + index, total)
            base = next(iter(found.values()))[index].tokens if done else statistics.tokens
            ratio = statistics.tokens / base if base else None
            found[name].append(Premium(statistics.tokens, ratio, statistics.fidelity.characters_lost))
    return found
