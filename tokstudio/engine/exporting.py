"""Writing a tokenizer to a file, once its library has shown that the file works."""

import os
from dataclasses import dataclass
from pathlib import Path

import msgspec

from tokstudio.core.errors import Message, TokstudioError
from tokstudio.core.side_files import VERSION
from tokstudio.core.text_files import write_files
from tokstudio.core.tokenizer import Tokenizer
from tokstudio.core.work import Progress, Stage, Work, finish
from tokstudio.engine.verifying import verify
from tokstudio.formats import format_for
from tokstudio.formats.format import Format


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
    if objection := chosen.objection(tokenizer.anatomy):
        raise TokstudioError(
            "This tokenizer cannot be exported as {format}. {reason}", format=chosen.name, reason=objection
        )


def exporting(tokenizer: Tokenizer, path: Path, chosen: Format, text: bytes = b"") -> Work[Export]:
    """`text` is checked too, beside a sample of the corpus and some awkward strings."""
    anatomy = tokenizer.anatomy
    check_format(tokenizer, chosen)
    files = yield from chosen.files(anatomy, path)
    first = next(iter(files))
    verdict = Message("A table is for reading. No library runs it, so there was nothing to verify.")
    if chosen.snippet:
        verdict = yield from verify(tokenizer, files, text)
    if table := anatomy.id_table:
        name = f"{first.stem}.{table.name}.json" if first == path else f"{table.name}.json"
        files[first.with_name(name)] = msgspec.json.encode({"version": VERSION, table.name: table.rows})
    yield Progress(Stage.WRITING)
    write_files(files, folder=None if first == path else path)
    return Export(list(files), chosen.snippet(anatomy, first.absolute()) if chosen.snippet else "", verdict)


def export(model: Tokenizer, path: str | os.PathLike[str], format: str | None = None) -> Export:
    """Writes a tokenizer in a format, by default the one that the file's name implies.

    The result has the `files`, a sentence on their `verification`, and a `snippet` that loads them.
    """
    if not isinstance(model, Tokenizer):
        raise TokstudioError("Only a tokenizer can be exported, not {kind}.", kind=type(model).__name__)
    return finish(exporting(model, Path(path), format_for(Path(path), format)))
