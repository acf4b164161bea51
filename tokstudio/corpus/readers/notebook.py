"""The text of a Jupyter notebook: the source of its cells, without their outputs."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from tokstudio.corpus.readers.problems import damaged
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.text_files import LONGEST_LINE, read_text


class _Cell(msgspec.Struct):
    source: str | list[str] = ""
    input: str | list[str] = ""
    """A code cell's source before format 4."""
    outputs: list[object] = []


class _Worksheet(msgspec.Struct):
    cells: list[_Cell] = []


class _Notebook(_Worksheet, kw_only=True):
    nbformat: int
    worksheets: list[_Worksheet] = []


def notebook_text(path: Path, encoding: str, note: Callable[[Message], None]) -> Iterator[tuple[str, float]]:
    try:
        # Outputs may hold NaN, which json accepts and msgspec does not.
        notebook = msgspec.convert(json.loads(read_text(path, LONGEST_LINE, encoding)), _Notebook)
    except msgspec.ValidationError:
        raise TokstudioError(
            "{name} is not a Jupyter notebook. Read it as another kind.", name=path.name
        ) from None
    except (ValueError, RecursionError):
        raise damaged(path) from None
    cells = [cell for sheet in (notebook, *notebook.worksheets) for cell in sheet.cells]
    if any(cell.outputs for cell in cells):
        note(Message("The outputs of the cells in {name} are left out.", name=path.name))
    yield "\n\n".join(filter(None, ("".join(cell.source or cell.input) for cell in cells))), 1.0
