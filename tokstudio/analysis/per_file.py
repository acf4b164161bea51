"""Compares tokenizers on each file by itself, with its tokens as a ratio to those of a baseline."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tokstudio.analysis.comparing import ComparisonRow, Named, Record, comparing
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Work, as_part

_MOST_NAMES = 8


class Baseline(NamedTuple):
    """The index of the file or of the tokenizer that the others are compared with."""

    file: int | None = None
    tokenizer: int | None = None


class FileRow(NamedTuple):
    path: Path | None
    """None for a row that is about all of the text."""
    row: ComparisonRow
    ratio: float | None

    def record(self) -> Record:
        place = {} if self.path is None else {"path": self.path.as_posix()}
        return Record(**place, **self.row.record(), ratio=self.ratio)


def comparing_to_baseline(
    named: Named, texts: Corpus, special: bool, per_file: bool, baseline: str | None
) -> Work[list[FileRow]]:
    """A row for each tokenizer, and with `per_file` for each file.

    `baseline` names a tokenizer, or else a file by its path, its name, or its name without the suffix.
    """
    files = [source for source in texts.sources if isinstance(source, SourceFile)] if per_file else []
    if per_file and (not files or sum(file.size for file in files) != texts.size):
        raise TokstudioError("A comparison for each file takes only files, or folders that hold text files.")
    paths = [file.path for file in files]
    base = None if baseline is None else _baseline_named(baseline, [name for name, _ in named], paths)
    table, done = [], 0
    for part in [Corpus((file,)) for file in files] or [texts]:
        table.append((yield from as_part(comparing(named, part, special), done, texts.size, part.size)))
        done += part.size

    def ratio(file: int, tokenizer: int) -> float | None:
        if base is None or table[file][tokenizer].problem:
            return None
        rows = table[file if base.file is None else base.file]
        divisor = rows[tokenizer if base.tokenizer is None else base.tokenizer].tokens
        return table[file][tokenizer].tokens / divisor if divisor else None

    return [
        FileRow(paths[file] if per_file else None, row, ratio(file, tokenizer))
        for file, rows in enumerate(table)
        for tokenizer, row in enumerate(rows)
    ]


def _baseline_named(name: str, tokenizers: Sequence[str], paths: Sequence[Path]) -> Baseline:
    if name in tokenizers:
        return Baseline(tokenizer=tokenizers.index(name))
    wanted = Path(name)
    ways = (
        lambda path: path.absolute() == wanted.absolute(),
        lambda path: path.parts[-len(wanted.parts) :] == wanted.parts,
        lambda path: name.casefold() in (path.stem.casefold(), path.name.partition(".")[0].casefold()),
    )
    for matches in ways:
        found = [index for index, path in enumerate(paths) if matches(path)]
        if len({paths[index] for index in found}) > 1:
            raise TokstudioError(
                "The baseline “{name}” names several files: {names}. Give the path of one.",
                name=name,
                names=_listed([str(paths[index]) for index in found]),
            )
        if found:
            return Baseline(file=found[0])
    raise TokstudioError(
        "The baseline “{name}” is not one of {names}. Name a tokenizer, or with --per-file a file.",
        name=name,
        names=_listed([*tokenizers, *(path.name for path in paths)]),
    )


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMES]) + ", …" * (len(names) > _MOST_NAMES)
