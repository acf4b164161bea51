"""A project as programs see it: its tokenizers by name, and its text."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from tokstudio.hub.loading import loading
from tokstudio.project.completed import Completed
from tokstudio.project.file.reading import opening
from tokstudio.project.project import SUFFIX, Project
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Work


@dataclass(frozen=True)
class OpenedProject:
    tokenizers: dict[str, Tokenizer]
    """By panel name, in the window's order. A panel that was never trained or loaded is left out."""
    text: str


def opening_project(path: Path) -> Work[OpenedProject]:
    project, _ = yield from opening(path)
    found = _tokenizers_of(project)
    return OpenedProject(
        {name: _completed(name, each) for name, each in found.items()}, project.text.decode()
    )


def loading_any(source: str | Path, pattern: str | None = None) -> Work[Tokenizer]:
    """As `loading`, but it also takes a project's panel, as in work.tokstudio#GPT-4."""
    named = re.fullmatch(rf"(?is)(.*?{re.escape(SUFFIX)})(?:#(.*))?", str(source))
    if not named or (named[2] and os.path.lexists(source)):
        return (yield from loading(source, pattern))
    tokenizers = _tokenizers_of((yield from opening(Path(named[1])))[0])
    if named[2] not in tokenizers:
        raise TokstudioError(
            "Name one of the project's tokenizers, as in {path}#NAME. It has: {known}.",
            path=named[1],
            known=", ".join(tokenizers) or "–",
        )
    return _completed(named[2], tokenizers[named[2]])


def _tokenizers_of(project: Project) -> dict[str, Completed]:
    return {
        entry.name: Completed(tokenizer, entry.completion)
        for entry in project.entries
        if (tokenizer := entry.content.tokenizer)
    }


def _completed(name: str, completed: Completed) -> Tokenizer:
    try:
        return completed.tokenizer
    except TokstudioError as error:
        raise TokstudioError(
            "Correct the settings of {name} on the window's Export tab. {reason}",
            name=name,
            reason=error.message,
        ) from None
