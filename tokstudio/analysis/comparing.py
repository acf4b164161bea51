"""Compares tokenizers on one text, with a row of measures for each."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tokstudio.analysis.token_statistics import TokenStatistics, token_statistics, words_in
from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.fidelity import Fidelity, Verdict
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.arrays import Int64Array
from tokstudio.utils.errors import Message, TokstudioError, phrase
from tokstudio.utils.progress import Work, as_part

RENYI_ORDER = 2.5

Named: TypeAlias = Sequence[tuple[str, Tokenizer]]


class Measure(NamedTuple):
    title: str
    help: str
    shape: str
    is_optional: bool = True


MEASURES = {
    "tokens": Measure(phrase("Tokens"), phrase("Without BOS and EOS tokens."), ",", False),
    "bytes_per_token": Measure(
        phrase("Bytes per token"),
        phrase("Total bytes divided by total tokens. Higher is better."),
        ".2f",
        False,
    ),
    "characters_lost": Measure(
        phrase("Characters lost"),
        phrase("Characters, white space aside, that fall in an unknown token or in no token."),
        ",",
        False,
    ),
    "characters_per_token": Measure(
        phrase("Characters per token"), phrase("Total characters divided by total tokens."), ".2f"
    ),
    "unknown_tokens": Measure(
        phrase("Unknown tokens"), phrase("Tokens that cannot be decoded to their original text."), ","
    ),
    "fertility": Measure(
        phrase("Fertility"), phrase("Tokens per word. Chinese words come from a dictionary."), ".2f"
    ),
    "split_characters": Measure(
        phrase("Split characters"),
        phrase("The share of characters that are spread over more than one token."),
        ".1%",
    ),
    "vocabulary_used": Measure(
        phrase("Vocabulary used"), phrase("Distinct tokens seen, divided by the vocabulary size."), ".1%"
    ),
    "renyi_efficiency": Measure(
        phrase("Rényi efficiency"),
        phrase(
            "How evenly the tokens seen are used, from 0 to 1: Rényi entropy at α = 2.5, over its maximum."
        ),
        ".3f",
    ),
    "vocab_size": Measure(
        phrase("Vocabulary size"), phrase("Special tokens and the alphabet included."), ","
    ),
}


class Record(dict[str, Any]):
    """A dict, as in the commands' JSON, whose keys are attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


@dataclass(frozen=True)
class ComparisonRow:
    """One tokenizer's row. A measure is None where it has no value."""

    name: str
    measures: Mapping[str, float | None]
    fidelity: Fidelity | None = None
    problem: Message | None = None
    best: bool = False

    @property
    def tokens(self) -> int:
        return int(self.measures["tokens"] or 0)

    @property
    def loses_text(self) -> bool:
        return bool(self.fidelity and self.fidelity.characters_lost)

    @property
    def exact(self) -> bool:
        return bool(self.fidelity and self.fidelity.verdict is Verdict.EXACT)

    def record(self) -> Record:
        problem = self.problem and str(self.problem)
        return Record(name=self.name, **self.measures, exact=self.exact, best=self.best, problem=problem)


def comparing(
    named: Named, texts: Corpus, special: bool = False, with_words: bool = True
) -> Work[list[ComparisonRow]]:
    """Measures each tokenizer. If one fails, its row holds the error and the others continue."""
    parts = len(named) + 1
    # This reads every file, so one that cannot be read fails the whole comparison and not each row.
    words = (yield from as_part(words_in(texts), 0, parts)) if with_words else 0
    rows = []
    for done, (name, tokenizer) in enumerate(named, 1):
        try:
            statistics = yield from as_part(token_statistics(tokenizer, texts, special), done, parts)
            rows.append(ComparisonRow(name, _measures(statistics, words), statistics.fidelity))
        except TokstudioError as error:
            rows.append(ComparisonRow(name, dict.fromkeys(MEASURES), problem=error.message))
    return with_best(rows)


def with_best(rows: list[ComparisonRow]) -> list[ComparisonRow]:
    """Marks the exact rows with the fewest tokens. If none is exact, any row that loses no text can win."""
    whole = [row for row in rows if row.tokens and not row.loses_text]
    candidates = [row for row in whole if row.exact] or whole
    fewest = min((row.tokens for row in candidates), default=0)
    return [dataclasses.replace(row, best=row in candidates and row.tokens == fewest) for row in rows]


def comparison_summary(rows: list[ComparisonRow]) -> Message | None:
    """Names the best tokenizer, and explains why if another has fewer tokens."""
    counted = [row for row in rows if row.tokens]
    if not counted:
        return None
    lowest = min(counted, key=lambda row: (row.tokens, not row.best))
    best = ", ".join(row.name for row in rows if row.best)
    if not best:
        return Message("Every tokenizer loses text here, so none is the best.")
    if lowest.best:
        return Message("Best: {best}, with the fewest tokens and nothing lost.", best=best)
    if lowest.loses_text:
        return Message(
            "Best: {best}. {lowest} has fewer tokens, but it loses text.", best=best, lowest=lowest.name
        )
    return Message(
        "Best: {best}. {lowest} has fewer tokens, but it does not give the text back exactly.",
        best=best,
        lowest=lowest.name,
    )


def renyi_efficiency(frequencies: Int64Array) -> float | None:
    seen = frequencies[frequencies > 0]
    if len(seen) < 2:
        return None
    entropy = math.log(np.sum((seen / seen.sum()) ** RENYI_ORDER)) / (1 - RENYI_ORDER)
    return entropy / math.log(len(seen))


def _measures(statistics: TokenStatistics, words: int) -> dict[str, float | None]:
    def ratio(numerator: int, denominator: int) -> float | None:
        return numerator / denominator if denominator and statistics.bytes else None

    return {
        "tokens": statistics.tokens,
        "bytes_per_token": ratio(statistics.bytes, statistics.tokens),
        "characters_lost": statistics.fidelity.characters_lost,
        "characters_per_token": ratio(statistics.characters, statistics.tokens),
        "unknown_tokens": statistics.unknown_tokens,
        "fertility": ratio(statistics.tokens, words),
        "split_characters": ratio(statistics.split_characters, statistics.characters),
        "vocabulary_used": ratio(int(np.count_nonzero(statistics.frequencies)), len(statistics.frequencies)),
        "renyi_efficiency": renyi_efficiency(statistics.frequencies),
        "vocab_size": len(statistics.frequencies),
    }
