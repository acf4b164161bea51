"""The files in which windows keep their work by themselves. Each window locks one."""

import contextlib
import secrets
from pathlib import Path

from PySide6.QtCore import QLockFile

from tokstudio.project.project import SUFFIX, Home
from tokstudio.utils import paths


class WorkingCopy:
    def __init__(self, path: Path | None = None) -> None:
        """It has a folder of its own, for the drafts that a kill can leave behind."""
        self.path = path or _folder() / secrets.token_hex(6) / f"work{SUFFIX}"
        self._lock = QLockFile(f"{self.path.parent}.lock")
        # A lock is then stale only once its process is gone.
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        with contextlib.suppress(OSError):
            _folder().mkdir(parents=True, exist_ok=True)
            self.path.parent.mkdir(exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        with contextlib.suppress(OSError):
            for draft in self.path.parent.glob(".*.tmp"):
                draft.unlink()
            self.path.parent.rmdir()
        self._lock.unlock()

    def discard(self) -> None:
        with contextlib.suppress(OSError):
            self.path.unlink()
        self.release()


def left_behind() -> list[Home]:
    """The copies that no window holds, the latest first."""
    copies = filter(None, map(Home.at, _folder().glob(f"*/work{SUFFIX}")))
    return sorted(filter(_is_free, copies), key=lambda copy: -copy.modified)


def is_working_copy(path: Path) -> bool:
    return path.parent.parent == _folder()


def _is_free(found: Home) -> bool:
    if is_free := (copy := WorkingCopy(Path(found.path))).claim():
        copy.release()
    return is_free


def _folder() -> Path:
    return (paths.data_folder() / "work").absolute()
