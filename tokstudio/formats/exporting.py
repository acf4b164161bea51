"""Writing a tokenizer to a file, once its library has shown that the file works."""

import os
from dataclasses import dataclass
from pathlib import Path

import msgspec

from tokstudio.formats import format_for
from tokstudio.formats.format import Format
from tokstudio.formats.verifying import verify
from tokstudio.tokenizer.side_files import VERSION
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work, finish


@dataclass(frozen=True)
class Export:
    files: list[Path]
    snippet: str
    """Python that loads it. Empty for a table."""
    verdict: Message

    @property
    def verification(self) -> str:
        """A sentence on how it was checked."""
        return str(self.verdict)


def check_format(tokenizer: Tokenizer, chosen: Format) -> None:
    if why_not := chosen.why_not(tokenizer.spec):
        raise TokstudioError(
            "This tokenizer cannot be exported as {format}. {reason}", format=chosen.name, reason=why_not
        )


def exporting(tokenizer: Tokenizer, path: Path, chosen: Format, text: bytes = b"") -> Work[Export]:
    """`text` is checked too, beside a sample of the corpus and some awkward strings."""
    spec = tokenizer.spec
    check_format(tokenizer, chosen)
    files = yield from chosen.files(spec, path)
    first = next(iter(files))
    verdict = Message("A table is for reading. No library runs it, so there was nothing to verify.")
    if chosen.snippet:
        verdict = yield from verify(tokenizer, files, text)
    if table := spec.id_table:
        name = f"{first.stem}.{table.name}.json" if first == path else f"{table.name}.json"
        files[first.with_name(name)] = msgspec.json.encode({"version": VERSION, table.name: table.rows})
    yield Progress(Stage.WRITING)
    write_files(files, folder=None if first == path else path)
    return Export(list(files), chosen.snippet(spec, first.absolute()) if chosen.snippet else "", verdict)


def export(model: Tokenizer, path: str | os.PathLike[str], format: str | None = None) -> Export:
    """Writes a tokenizer in a format, by default the one that the file's name implies.

    The result has the `files`, a sentence on their `verification`, and a `snippet` that loads them.
    """
    if not isinstance(model, Tokenizer):
        raise TokstudioError("Only a tokenizer can be exported, not {kind}.", kind=type(model).__name__)
    return finish(exporting(model, Path(path), format_for(Path(path), format)))
