"""Writing a tokenizer to a file."""

import os
from pathlib import Path

from tokstudio.core.errors import TokstudioError
from tokstudio.core.text_files import write_files
from tokstudio.core.tokenizer import Tokenizer
from tokstudio.core.work import Progress, Stage, Work, finish
from tokstudio.formats import format_for
from tokstudio.formats.format import Format


def exporting(tokenizer: Tokenizer, path: Path, chosen: Format) -> Work[list[Path]]:
    """Returns the files that were written."""
    if objection := chosen.objection(tokenizer.anatomy):
        raise TokstudioError(
            "This tokenizer cannot be exported as {format}. {reason}", format=chosen.name, reason=objection
        )
    files = yield from chosen.files(tokenizer.anatomy, path)
    yield Progress(Stage.WRITING)
    write_files(files)
    return list(files)


def export(model: Tokenizer, path: str | os.PathLike[str], format: str | None = None) -> None:
    """Writes a tokenizer in a format, by default the one that the file's name implies."""
    finish(exporting(model, Path(path), format_for(Path(path), format)))
