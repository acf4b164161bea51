"""Writes files atomically, so that a failure leaves the old ones intact."""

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
    """Writes every file to a temporary name beside its target, and then renames them all.

    `folder` is created if it does not exist.
    """
    temporary_files: dict[Path, Path] = {}
    path, new_folder = folder, None
    try:
        if folder and not folder.is_dir():
            folder.mkdir()
            new_folder = folder
        for path, content in contents.items():
            _check_replaceable(path)
            target = path.resolve()
            temporary_files[target] = target.with_name(f".{secrets.token_hex(6)}.tmp")
            with temporary_files[target].open("xb") as stream:
                stream.writelines([content] if isinstance(content, bytes) else content)
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, temporary_files[target])
        for path, temporary_file in temporary_files.items():
            temporary_file.replace(path)
    except OSError as error:
        for temporary_file in temporary_files.values():
            with contextlib.suppress(OSError):
                temporary_file.unlink()
        if new_folder:
            shutil.rmtree(new_folder, ignore_errors=True)
        raise TokstudioError(
            "Cannot write {path}: {reason}. Choose another location.", path=path, reason=error.strerror
        ) from None


def _check_replaceable(path: Path) -> None:
    """Renaming would replace even a device, or a file that the user has protected."""
    with contextlib.suppress(FileNotFoundError):
        if not stat.S_ISREG(path.stat().st_mode):
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        path.open("ab").close()
