"""Writes files atomically, so that a failure leaves the old ones intact."""

import contextlib
import errno
import os
import secrets
import shutil
import stat
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work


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
            draft = target.with_name(_draft_name(target, secrets.token_hex(6)))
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


def writing_new_folder(folder: Path, files: Iterable[tuple[str, bytes]], count: int) -> Work[None]:
    """For many small files, by name and content. The folder appears once it holds all `count` of them."""
    draft = folder.with_name(_draft_name(folder, secrets.token_hex(6)))
    try:
        draft.mkdir()
        for done, (name, content) in enumerate(files):
            yield Progress(Stage.WRITING, done, count)
            (draft / name).write_bytes(content)
        draft.rename(folder)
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
    return TokstudioError(
        "Cannot write {path}: {reason}. Choose another location.", path=path, reason=error.strerror
    )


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
        with contextlib.suppress(FileNotFoundError):
            draft.replace(target)
            return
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
        path.open("ab").close()
