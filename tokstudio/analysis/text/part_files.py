"""The parts of a text as JSON Lines, or as a file each."""

import itertools
import json
from collections.abc import Sequence
from pathlib import Path

from tokstudio.analysis.text.chunking import Part
from tokstudio.utils.atomic_files import writing_new_folder
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import to_utf8


def json_line(text: str, part: Part, **more: int) -> str:
    record = {
        "text": text[part.start : part.end],
        "tokens": part.tokens,
        "start": part.start,
        "end": part.end,
    }
    line = json.dumps(record | more, ensure_ascii=False)
    for line_end in "\x85\u2028\u2029":  # JSON allows these, but str.splitlines ends a line at them.
        line = line.replace(line_end, f"\\u{ord(line_end):04x}")
    return line + "\n"


def as_json_lines(text: str, parts: Sequence[Part]) -> Work[str]:
    lines = []
    for part in parts:
        lines.append(json_line(text, part))
        yield Progress(Stage.WRITING, part.end, len(text))
    return "".join(lines)


def writing_part_files(text: str, parts: Sequence[Part], parent: Path) -> Work[Path]:
    """Writes into a new folder in `parent`, so that the parts of two texts never mix, and returns it."""
    names = itertools.chain(["parts"], (f"parts-{number}" for number in itertools.count(2)))
    folder = next(parent / name for name in names if not (parent / name).exists())
    digits = max(3, len(str(len(parts))))
    files = (
        (f"part-{number:0{digits}}.txt", to_utf8(text[part.start : part.end]))
        for number, part in enumerate(parts, 1)
    )
    yield from writing_new_folder(folder, files, len(parts))
    return folder
