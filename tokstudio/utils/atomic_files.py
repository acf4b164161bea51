"""Writes files so that a failure leaves the old ones whole."""

import contextlib
import errno
import os
import secrets
import shutil
import stat
from collections.abc import Mapping
from pathlib import Path

from tokstudio.utils.errors import TokstudioError


def write_files(contents: Mapping[Path, bytes | list[bytes]], folder: Path | None = None) -> None:
    """Writes every file beside its target first, and only then puts them in place.

    `folder` is made if it is not there.
    """
    drafts: dict[Path, Path] = {}
    path, new_folder = folder, None
    try:
        if folder and not folder.is_dir():
            folder.mkdir()
            new_folder = folder
        for path, content in contents.items():
            _check_replaceable(path)
            target = path.resolve()
            drafts[target] = target.with_name(f".{secrets.token_hex(6)}.tmp")
            with drafts[target].open("xb") as stream:
                stream.writelines([content] if isinstance(content, bytes) else content)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, drafts[target])
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()
        if new_folder:
            shutil.rmtree(new_folder, ignore_errors=True)
        raise TokstudioError(
            "Cannot write {path}: {reason}. Choose another place.", path=path, reason=error.strerror
        ) from None


def _check_replaceable(path: Path) -> None:
    """Renaming would replace even a device, or a file that the user has protected."""
    with contextlib.suppress(FileNotFoundError):
        if not stat.S_ISREG(path.stat().st_mode):
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        path.open("ab").close()
