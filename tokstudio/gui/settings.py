"""What the window remembers between starts."""

import contextlib
from pathlib import Path

import msgspec

from tokstudio import paths
from tokstudio.core.errors import TokstudioError
from tokstudio.core.text_files import write_files
from tokstudio.engine.costs import Terms

VERSION = 1


class _Stamp(msgspec.Struct):
    version: int = VERSION


class Settings(msgspec.Struct):
    version: int = VERSION
    theme: str = "system"
    language: str = "system"
    mode: str = "text"
    show_spaces: bool = True
    folder: str = ""
    """Where file dialogs open."""
    hub_mirror: str = ""
    prices: dict[str, Terms] = {}
    columns: list[str] = []
    """The optional measures that the table shows."""
    geometry: bytes = b""
    splitters: dict[str, list[int]] = {}

    @classmethod
    def load(cls) -> "Settings":
        """The version is read by itself first, as a newer file may not fit these fields."""
        version = VERSION
        try:
            data = _path().read_bytes()
            version = max(version, msgspec.json.decode(data, type=_Stamp).version)
            return msgspec.json.decode(data, type=cls)
        except (OSError, ValueError, msgspec.DecodeError):
            return cls(version)

    def save(self) -> None:
        """Leaves a newer version's file as it is. A layout that cannot be saved is not worth a dialog."""
        if self.version <= VERSION:
            with contextlib.suppress(OSError, TokstudioError):
                _path().parent.mkdir(parents=True, exist_ok=True)
                write_files({_path(): msgspec.json.format(msgspec.json.encode(self))})


class PassingSettings(Settings):
    """For a lesson, whose choices are not the user's own."""

    def save(self) -> None:
        pass


def _path() -> Path:
    return paths.config_folder() / "settings.json"
