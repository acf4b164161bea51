"""Routes dropped files to a panel, the text, the chat, the counted files or the corpus."""

from pathlib import Path
from typing import NamedTuple

from tokstudio.analysis.chat.requests import parse_request
from tokstudio.corpus.kinds import document_kind, is_parquet
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import CountInput, WorkspaceId
from tokstudio.gui.translation import tr
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.text_files import read_chunks

_LARGEST_REQUEST = 20_000_000


class _Sorted(NamedTuple):
    request: Path | None
    others: list[Path]
    is_plain_file: bool
    """Whether the others are one file that the text box can show as it is."""


def take_drop(session: Session, paths: list[Path], target: CountInput | None) -> None:
    """A tokenizer's file gets a panel. The Count workspace counts other files, and elsewhere they are the
    text, or join the corpus.
    """
    tokenizers = [path for path in paths if _is_tokenizer(path, target)]
    for path in tokenizers:
        session.add_model(path)
    if not (paths := [path for path in paths if path not in tokenizers]):
        return

    def place(found: _Sorted) -> None:
        if found.request:
            session.open_chat([found.request])
            session.view.set_count_input(CountInput.CHAT)
        if target is CountInput.TEXT and found.is_plain_file and not found.request:
            session.open_text(found.others)
        elif found.others:
            session.project.counted.add(found.others)
            session.view.set_count_input(CountInput.FILES)
            if found.request:
                session.notified.emit(tr("{name} is on the Chat page.", name=found.request.name))

    if target is CountInput.CHAT and len(paths) == 1 and paths[0].suffix.lower() == ".json":
        session.open_chat(paths)  # The Chat page says what is wrong with a request that is not valid.
    elif session.view.workspace is WorkspaceId.COUNT and not session.is_lesson:
        session.tasks.run(_sorting(paths), place)
    elif target is CountInput.TEXT:
        session.open_text(paths)
    else:
        session.add_files(paths)


def _is_tokenizer(path: Path, target: CountInput | None) -> bool:
    """By its name. A JSON file that is dropped on an input is meant to be counted."""
    name = path.name.lower()
    is_json = name == "tokenizer.json" or (name.startswith("tekken") and name.endswith(".json"))
    return name.endswith((".gguf", ".tiktoken", ".model")) or (is_json and target is None)


def _sorting(paths: list[Path]) -> Work[_Sorted]:
    """The Chat page holds one request, so any further ones are counted as files."""
    request = None
    for path in paths:
        yield Progress(Stage.READING)
        if _is_request(path):
            request = path
            break
    others = [path for path in paths if path != request]
    return _Sorted(request, others, len(others) == 1 and _is_plain_file(others[0]))


def _is_plain_file(path: Path) -> bool:
    try:
        return path.is_file() and not (document_kind(path) or is_parquet(path))
    except (OSError, TokstudioError):
        return False


def _is_request(path: Path) -> bool:
    try:
        if path.suffix.lower() != ".json" or not path.is_file() or path.stat().st_size > _LARGEST_REQUEST:
            return False
        parse_request("".join(chunk for chunk, _ in read_chunks(path, "utf-8")))
    except (OSError, TokstudioError):
        return False
    return True
