"""Previews each source of a corpus, and counts the bytes and tokens that it contributes."""

import dataclasses
import itertools
from typing import NamedTuple

from tokstudio.analysis.token_statistics import token_statistics
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.mixing import text_bytes_of
from tokstudio.corpus.readers.count_tables import PastedCounts
from tokstudio.corpus.sources import Source
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work, as_part

_PREVIEW_CHARACTERS = 3000
_PREVIEW_DOCUMENTS = 60


class Contribution(NamedTuple):
    text_bytes: int = 0
    """After decompressing and decoding, and before weighting."""
    tokens: int = 0
    problem: Message | None = None


class Preview(NamedTuple):
    text: str
    fields: list[str]
    problem: Message | None


def contributions(groups: list[Corpus], tokenizer: Tokenizer | None) -> Work[list[Contribution]]:
    """Measures each group. If one cannot be read, its result holds the error and the others continue."""
    found, done, total = [], 0, sum(group.size for group in groups)
    for group in groups:
        try:
            found.append((yield from as_part(_contribution(group, tokenizer), done, total, group.size)))
        except TokstudioError as error:
            found.append(Contribution(problem=error.message))
        done += group.size
    return found


def _contribution(group: Corpus, tokenizer: Tokenizer | None) -> Work[Contribution]:
    if tokenizer:
        statistics = yield from token_statistics(
            tokenizer, dataclasses.replace(group, sources=tuple(group.parts()))
        )
        return Contribution(statistics.bytes, statistics.tokens)
    return Contribution((yield from text_bytes_of(group)))


def previewing(source: Source) -> Work[Preview]:
    """The start of a source as training reads it, up to the first error."""
    yield Progress(Stage.READING)
    text, fields, problem = "", [], None
    file = source if isinstance(source, SourceFile) else None
    is_table = file.kind == "counts" if file else isinstance(source, PastedCounts)
    try:
        fields = file.fields() if file else []
        for chunk in itertools.islice(source.chunks(), _PREVIEW_DOCUMENTS):
            count = f"\t×{chunk.times:,}" if is_table else ""
            text += chunk.text[:_PREVIEW_CHARACTERS] + count + "\n" * chunk.ends_document
            if len(text) >= _PREVIEW_CHARACTERS:
                break
        if file and file.kind in ("pdf", "notebook"):  # A scanned page may come after the preview's end.
            notes: list[Message] = []
            for chunk in file.chunks(notes.append):
                yield Progress(Stage.READING, chunk.bytes_read, file.size)
            problem = next(iter(notes), None)
    except TokstudioError as error:
        problem = error.message
    return Preview(text[:_PREVIEW_CHARACTERS], fields, problem)
