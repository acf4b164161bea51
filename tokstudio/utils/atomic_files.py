"""Writes files atomically, so that a failure leaves the old ones intact."""

import contextlib
import errno
import os
import secrets
import shutil
import stat
import time
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from tokstudio.utils.errors import TokstudioError, reason_of
from tokstudio.utils.progress import Progress, Stage, Work

_ACCESS_DENIED, _SHARING_VIOLATION = 5, 32
"""Windows refuses to rename an open file with one of these errors."""
_RETRY_SECONDS = (0.01, 0.05, 0.2, 0.5)


def write_files(contents: Mapping[Path, bytes | list[bytes]], folder: Path | None = None) -> None:
    """Writes every file to a hidden draft beside its target, and then renames them all.

    `folder` is created if it does not exist. Drafts that a killed process left of these files are removed.
    """
    drafts: dict[Path, tuple[Path, Path]] = {}
    path, new_folder = folder, None
    try:
        if folder and not folder.is_dir():
            folder.mkdir()
            new_folder = folder
        for path, content in contents.items():
            _check_replaceable(path)
            target = path.resolve()
            draft = _new_draft(target)
            drafts[path] = draft, target
            _write_draft(draft, target, content)
        for path, (draft, target) in drafts.items():
            _rename(draft, target, contents[path])
    except BaseException as error:
        _remove(draft for draft, _ in drafts.values())
        if new_folder:
            shutil.rmtree(new_folder, ignore_errors=True)
        if not isinstance(error, OSError):
            raise
        raise _cannot_write(path, error) from None
    for _, target in drafts.values():
        _remove(target.parent.glob(_draft_name(target, "*")))


def replace(source: Path, target: Path) -> None:
    """Renames. On Windows it waits briefly for a virus scanner or another reader to close the file."""
    for pause in _RETRY_SECONDS:
        try:
            source.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in (_ACCESS_DENIED, _SHARING_VIOLATION):
                raise
        time.sleep(pause)
    source.replace(target)


def writing_new_folder(folder: Path, files: Iterable[tuple[str, bytes]], count: int) -> Work[None]:
    """For many small files, by name and content. The folder appears once it holds all `count` of them."""
    draft = _new_draft(folder)
    try:
        draft.mkdir()
        for done, (name, content) in enumerate(files):
            yield Progress(Stage.WRITING, done, count)
            (draft / name).write_bytes(content)
        if folder.is_dir():
            folder.rmdir()  # Windows does not rename onto a folder, even an empty one.
        replace(draft, folder)
    except OSError as error:
        raise _cannot_write(folder, error) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def set_aside(path: Path) -> Path:
    """Renames a file to NAME.old, or to NAME.old.old and so on, so that none is overwritten."""
    target = path
    while os.path.lexists(target):
        target = target.with_name(f"{target.name}.old")
    try:
        return path.rename(target)
    except OSError as error:
        raise _cannot_write(target, error) from None


def _cannot_write(path: Path | None, error: OSError) -> TokstudioError:
    if getattr(error, "winerror", None) == _SHARING_VIOLATION:
        return TokstudioError(
            "Cannot write {path}: another program has it open. Close it there, and try again.", path=path
        )
    return TokstudioError(
        "Cannot write {path}: {reason}. Choose another location.", path=path, reason=reason_of(error)
    )


def _new_draft(target: Path) -> Path:
    """Never shorter than the target, so that a path that is too long fails before any file is replaced."""
    length = len(target.name) - len(_draft_name(target, ""))
    return target.with_name(_draft_name(target, secrets.token_hex(6).ljust(length, "0")))


def _draft_name(target: Path, writer: str) -> str:
    """With a checksum of the target's name, as the name itself may be as long as a name can be."""
    return f".tokstudio-{zlib.crc32(os.fsencode(target.name)):08x}-{writer}.tmp"


def _write_draft(draft: Path, target: Path, content: bytes | list[bytes]) -> None:
    with draft.open("xb") as stream:
        with contextlib.suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        stream.writelines([content] if isinstance(content, bytes) else content)
        stream.flush()
        os.fsync(stream.fileno())


def _rename(draft: Path, target: Path, content: bytes | list[bytes]) -> None:
    while True:
        try:
            return replace(draft, target)
        except FileNotFoundError:
            if draft.exists():
                raise
        # Another writer of the same file finished first, and removed this draft as a leftover.
        _write_draft(draft, target, content)


def _remove(drafts: Iterable[Path]) -> None:
    for draft in drafts:
        with contextlib.suppress(OSError):
            draft.unlink()


def _check_replaceable(path: Path) -> None:
    """Renaming would replace even a device, or a file that the user has protected."""
    with contextlib.suppress(FileNotFoundError):
        if not stat.S_ISREG(path.stat().st_mode):
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        # This changes nothing, but fails on Windows if the file is open, before any other file is replaced.
        replace(path, path)
        path.open("ab").close()
