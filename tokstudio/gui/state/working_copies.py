"""Working copies: the files that windows autosave to. Each window locks its own."""

import contextlib
import secrets
from pathlib import Path

from PySide6.QtCore import QLockFile

from tokstudio.project.project import SUFFIX, FileStamp
from tokstudio.project.storage import working_copy_folder


class WorkingCopy:
    def __init__(self, path: Path | None = None) -> None:
        """Each copy has its own folder, so that temporary files left by a crash are easy to remove."""
        self.path = path or working_copy_folder() / secrets.token_hex(6) / f"work{SUFFIX}"
        self._lock = QLockFile(f"{self.path.parent}.lock")
        # With 0, a lock is stale only once its process has ended.
        self._lock.setStaleLockTime(0)

    def claim(self) -> bool:
        with contextlib.suppress(OSError):
            working_copy_folder().mkdir(parents=True, exist_ok=True)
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


def unclaimed_copies() -> list[FileStamp]:
    """The working copies that no window has locked, newest first."""
    copies = filter(None, map(FileStamp.at, working_copy_folder().glob(f"*/work{SUFFIX}")))
    return sorted(filter(_is_free, copies), key=lambda copy: -copy.modified)


def discard_unclaimed(found: FileStamp) -> None:
    """Leaves the copy alone if a window has opened it meanwhile."""
    if (copy := WorkingCopy(Path(found.path))).claim():
        copy.discard()


def _is_free(found: FileStamp) -> bool:
    if is_free := (copy := WorkingCopy(Path(found.path))).claim():
        copy.release()
    return is_free
