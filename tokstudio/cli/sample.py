"""tokstudio sample"""

from pathlib import Path
from typing import Annotated

import typer

from tokstudio.cli.output import notify
from tokstudio.utils import paths
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import TokstudioError

EXAMPLE = "-o samples"


def command(
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write.", readable=False)],
) -> None:
    texts = [paths.resource("samples/english.txt"), paths.resource("samples/chinese.txt")]
    folders = {output: texts, output / "languages": sorted(paths.resource("languages").glob("*.txt"))}
    contents = {
        folder: {folder / file.name: file.read_text(encoding="utf-8").encode() for file in files}
        for folder, files in folders.items()
    }
    for files in contents.values():
        for path, content in files.items():
            if path.is_file() and path.read_bytes() != content:
                raise TokstudioError("{path} already holds another text. Choose a new folder.", path=path)
    for folder, files in contents.items():
        write_files(files, folder)
        notify(f"Wrote {', '.join(path.name for path in files)} to {folder}")
