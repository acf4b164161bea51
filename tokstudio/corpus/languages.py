"""Counts a corpus in which each source is a language, and the dev text of each."""

import contextlib
import dataclasses
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeAlias

from tokstudio.corpus.corpus import Corpus, Reading
from tokstudio.corpus.counting import WordCounter, count_corpus, megabytes_to_train, too_many_words
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.held_out import Part
from tokstudio.corpus.mixing import groups_of, text_bytes_of, weighted
from tokstudio.corpus.sources import Source, Utf8Text
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work, as_part

DevText: TypeAlias = str | Path | tuple[str, ...]
"""A text, a file or folder, or several documents."""

Name: TypeAlias = str | Message

MOST_LANGUAGES = 500
PASTED = Message("Pasted text")


class Language(NamedTuple):
    name: Name
    """The name of its file or folder. A text passed to `train` has its number among the sources: #1."""
    words: WordCounts
    dev: WordCounts | None


@dataclass(frozen=True, eq=False)
class LanguageCounts(WordCounts):
    """The words of the whole corpus, which also keep those of each language."""

    languages: tuple[Language, ...]

    @classmethod
    def of(cls, words: WordCounts) -> "LanguageCounts":
        """Plain word counts are one language."""
        return (
            words if isinstance(words, LanguageCounts) else cls.around(words, [Language("#1", words, None)])
        )

    @classmethod
    def around(cls, whole: WordCounts, languages: Sequence[Language]) -> "LanguageCounts":
        return cls(whole.preprocessor, whole.words, whole.counts, whole.text_bytes, tuple(languages))


def languages_of(corpus: Corpus) -> list[tuple[Name, Corpus]]:
    """Each language's name and text. The files of a folder are one language, and an empty text is none."""
    groups = groups_of(corpus)
    names = [path.name if isinstance(path := group.sources[0].group, Path) else "" for group in groups]
    times = Counter(names)
    languages: list[tuple[Name, Corpus]] = []
    for number, (name, group) in enumerate(zip(names, groups, strict=True), 1):
        unique = name if name and times[name] == 1 else f"{name} #{number}".strip()
        part = dataclasses.replace(corpus, sources=group.sources)
        languages.append((PASTED if isinstance(_first_source(group), Utf8Text) else unique, part))
    return languages


def stamps_of(dev: Sequence[DevText]) -> Hashable:
    """A cache key for the dev texts, which changes when one of their files does."""
    stamps = []
    for text in dev:
        if isinstance(text, Path):
            with contextlib.suppress(OSError):
                stamps.append(text.stat().st_mtime_ns)
    return tuple(dev), tuple(stamps)


def count_languages(
    corpus: Corpus,
    preprocessor: Preprocessor,
    dev: Sequence[DevText],
    count: Callable[[Corpus, Preprocessor], Work[WordCounts]] = count_corpus,
    measure: Callable[[Corpus], Work[int]] = text_bytes_of,
) -> Work[WordCounts]:
    languages, done = [], 0
    for name, part, dev_words in (yield from _with_dev_words(corpus, preprocessor, dev, measure)):
        words = yield from as_part(count(part, preprocessor), done, corpus.size, part.size)
        languages.append(_language(name, words, dev_words))
        done += part.size
        _check_budget(corpus, languages, Progress(Stage.READING, done, corpus.size))
    whole = yield from _summed([each.words for each in languages], preprocessor)
    return LanguageCounts.around(whole, languages)


def _with_dev_words(
    corpus: Corpus, preprocessor: Preprocessor, dev: Sequence[DevText], measure: Callable[[Corpus], Work[int]]
) -> Work[list[tuple[Name, Corpus, WordCounts | None]]]:
    """Reads the dev texts first, so that a fault in one is reported at once."""
    languages = languages_of(corpus)
    if len(languages) > MOST_LANGUAGES:
        raise TokstudioError(
            "Each source is a language here, and there may be {most:,} at most. Put each language's texts "
            "in one folder, or in one list.",
            most=MOST_LANGUAGES,
        )
    if dev and languages and len(dev) != len(languages):
        raise TokstudioError(
            "Give one dev text for each source, in the same order. Sources: {sources:,} ({names}). Dev "
            "texts: {count:,}.",
            sources=len(languages),
            names=", ".join([str(name) for name, _ in languages[:12]] + ["…"] * (len(languages) > 12)),
            count=len(dev),
        )
    found = []
    for index, (name, part) in enumerate(languages):
        if part.sources[0].share == 0:
            continue
        if not any(chunk.text for source in part.parts() for chunk in source.chunks()):
            raise _no_words(name)
        words = (yield from count_corpus(_dev_corpus(dev[index], part), preprocessor)) if dev else None
        if words and not len(words.counts):
            raise TokstudioError("The dev text for {name} has no words. Choose another.", name=name)
        found.append((name, words))
    parts = [part for _, part in languages_of((yield from weighted(corpus, measure)))]
    return [(name, part, words) for (name, words), part in zip(found, parts, strict=True)]


def _first_source(language: Corpus) -> Source:
    first = language.sources[0]
    return first.source if isinstance(first, Part) else first


def _no_words(name: Name) -> TokstudioError:
    return TokstudioError("{name} has no words to learn from. Remove it, or add text to it.", name=name)


def _dev_corpus(text: DevText, language: Corpus) -> Corpus:
    """It is read with the encoding and field of its language's source, but whole and without a weight."""
    first = _first_source(language)
    reading = Reading(first.encoding, field=first.field or None) if isinstance(first, SourceFile) else None
    return Corpus(
        Corpus.of(text, reading).sources,
        language.keep_crlf,
        memory_budget=language.memory_budget,
        special_tokens=language.special_tokens,
    )


def _language(name: Name, words: WordCounts, dev: WordCounts | None) -> Language:
    if not len(words.counts):
        raise _no_words(name)
    return Language(name, words, dev)


def _check_budget(corpus: Corpus, languages: list[Language], progress: Progress) -> None:
    """Training holds a word once for each language and dev text that has it."""
    parts = [part.words for each in languages for part in (each.words, each.dev) if part]
    needed = sum(megabytes_to_train(corpus, len(part.text), len(part.spans)) for part in parts)
    if needed > corpus.memory_budget:
        raise too_many_words(corpus, needed, progress)


def _summed(parts: list[WordCounts], preprocessor: Preprocessor) -> Work[WordCounts]:
    counter = WordCounter(preprocessor)
    for done, part in enumerate(parts):
        for some in part.words.slices(1 << 20):
            counter.add(part.words.select(some), part.counts[some])
            yield Progress(Stage.PREPARING, done, len(parts))
    return counter.result(sum(part.text_bytes for part in parts))
