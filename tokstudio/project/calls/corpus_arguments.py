"""The window's corpus as a call's arguments. A call reads all its files with the same settings."""

import dataclasses
import itertools
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from tokstudio.corpus.corpus import Corpus, Reading
from tokstudio.corpus.files import SourceFile, text_files_in
from tokstudio.corpus.kinds import BINARY_KINDS, RECORD_KINDS, detect_kind
from tokstudio.corpus.mixing import groups_of, text_bytes_of, weighted
from tokstudio.corpus.readers.count_tables import PastedCounts
from tokstudio.corpus.sources import Source, Utf8Text
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work

Item: TypeAlias = str | Path | dict[str, int]


class CorpusArguments(NamedTuple):
    items: list[Item]
    keywords: dict[str, object]
    """The reading options that differ from their defaults."""
    warnings: list[Message]


def pasted_text(corpus: Corpus) -> bytes:
    return b"".join(source.data for source in corpus.sources if isinstance(source, Utf8Text))


def corpus_arguments(corpus: Corpus, text_file: Path | None) -> Work[CorpusArguments]:
    """`text_file` stands for the pasted text. Raises if no call can read the files as the window does."""
    items: list[tuple[Item, Sequence[Source]]] = []
    files, saved, warnings = corpus.files, [], []
    for source in corpus.sources:
        if isinstance(source, Utf8Text) and source.data:
            items.append((text_file or _literal_item(source), [source]))
            kind = "counts" if isinstance(source, PastedCounts) else "text"
            saved += [SourceFile(text_file, source.size, 0, kind=kind)] if text_file else []
    for (folder, weight), group in itertools.groupby(files, lambda file: (file.folder, file.weight)):
        yield Progress(Stage.READING)
        members = list(group)
        paths = [file.path for file in members]
        # A kind that changes what a folder gives is shared by all files, or the call is refused.
        if folder and text_files_in(folder, files[0].kind)[0] == paths:
            items.append((folder, members))
            continue
        if folder and paths[1:] and (weight % 1 or corpus.is_mixed):
            warnings.append(
                Message(
                    "The call names the files of {folder} one by one. Their weighted counts are then rounded "
                    "for each file, so the vocabulary may differ a little.",
                    folder=folder,
                )
            )
        items += [(file.path, [file]) for file in members]
    for file in files:
        yield Progress(Stage.READING)
        if file.has_changed():
            warnings.append(
                Message(
                    "{name} has changed since the training, so the vocabulary may differ.",
                    name=file.path.name,
                )
            )
            break
    weights = [sources[0].weight for _, sources in items]
    reading = dataclasses.replace(
        (yield from _shared_reading(saved + files)),
        keep_crlf=corpus.keep_crlf,
        weights=weights if set(weights) - {1} else None,
        sample=corpus.sample,
        memory_budget=corpus.memory_budget,
    )
    if corpus.is_mixed:
        reading = yield from _with_mixing(reading, corpus, [sources for _, sources in items])
    keywords = {name: value for name, value in vars(reading).items() if value != getattr(Reading(), name)}
    return CorpusArguments([item for item, _ in items], keywords, warnings)


def _literal_item(pasted: Utf8Text) -> Item:
    if not isinstance(pasted, PastedCounts):
        return pasted.data.decode()
    counts: Counter[str] = Counter()
    for row in pasted.chunks():
        counts[row.text] += row.times
    return dict(counts)


def _with_mixing(reading: Reading, corpus: Corpus, items: list[Sequence[Source]]) -> Work[Reading]:
    """A call has a share for every item, and takes each item as a source of its own."""
    if len(items) == len(groups_of(corpus)):
        if corpus.temperature is not None:
            return dataclasses.replace(reading, weights=None, temperature=corpus.temperature)
        asked = [share for sources in items if (share := sources[0].share) is not None]
        if len(asked) == len(items):
            return dataclasses.replace(reading, weights=None, shares=asked)
    factors = {source.group: source.weight for source in (yield from weighted(corpus)).sources}
    sizes = []
    for sources in items:
        size = yield from text_bytes_of(Corpus(tuple(sources), corpus.keep_crlf))
        sizes.append(size * factors.get(sources[0].group, 0))
    total = sum(sizes) or 1
    return dataclasses.replace(
        reading, weights=None, shares=[float(f"{size / total:.12g}") for size in sizes]
    )


def _shared_reading(files: list[SourceFile]) -> Work[Reading]:
    encodings = {file.encoding for file in files if file.kind not in BINARY_KINDS}
    fields = {file.field for file in files if file.kind in RECORD_KINDS}
    if len(encodings) > 1:
        raise TokstudioError(
            "A call reads all files in one encoding, and this corpus has {names}. Convert the files to "
            "UTF-8.",
            names=", ".join(sorted(encodings)),
        )
    if len(fields) > 1:
        raise TokstudioError(
            "A call reads the same field from all files of records, and this corpus uses several. Give the "
            "field one name in all of them."
        )
    encoding, field = next(iter(encodings), "utf-8"), next(iter(fields), "")
    reading = Reading(encoding, field=field or None)
    for file in files:
        yield Progress(Stage.READING)
        if detect_kind(file.path, encoding, field) != file.kind:
            if any(other.kind != file.kind for other in files):
                raise TokstudioError(
                    "A call cannot be told how to read {name} alone, and the other files are of another "
                    "kind. Convert the files to one kind.",
                    name=file.path.name,
                )
            return dataclasses.replace(reading, read_as=file.kind)
    return reading
