"""The window's settings, which are kept between starts."""

import contextlib
import copy
import json
import zlib
from pathlib import Path
from typing import Any

import msgspec

from tokstudio.analysis.costs import Pricing
from tokstudio.utils import paths
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import TokstudioError

VERSION = 1
_MOST_RECENT = 10


class Settings(msgspec.Struct, dict=True):
    version: int = VERSION
    theme: str = "system"
    language: str = "system"
    workspace: str = "compare"
    count_input: str = "text"
    offers_models: bool = True
    """False once the user has dismissed the line that offers published models."""
    mode: str = "text"
    show_spaces: bool = True
    zoom: float = 1.0
    folder: str = ""
    """Where file dialogs open."""
    hub_mirror: str = ""
    mirror_gets_token: bool = False
    prices: dict[str, Pricing] = {}
    columns: list[str] = []
    """The optional measures that the table shows."""
    writes_manifest: bool = False
    geometry: bytes = b""
    splitters: dict[str, list[int]] = {}
    recent: list[str] = []
    """Projects, the latest first."""

    def __post_init__(self) -> None:
        self._as_loaded = copy.deepcopy(msgspec.structs.asdict(self))

    @classmethod
    def load(cls) -> "Settings":
        """Reads the settings. From a damaged or newer file it keeps the fields that are valid."""
        try:
            data = _path().read_bytes()
        except OSError:
            return cls()
        try:
            return msgspec.json.decode(_as_utf8(data), type=cls)
        except (ValueError, msgspec.DecodeError):
            salvaged = cls(**_valid_fields(data))
        if salvaged.version <= VERSION:
            with contextlib.suppress(TokstudioError):
                write_files({_path().with_name(f"settings-damaged-{zlib.crc32(data):08x}.json"): data})
        return salvaged

    def add_recent(self, path: str) -> None:
        self.recent = list(dict.fromkeys([path, *Settings.load().recent]))[:_MOST_RECENT]
        self.save()

    def save(self) -> None:
        """Writes only what this window has changed, as another may have saved meanwhile.

        A newer version's file is left as it is. A layout that cannot be saved is not worth a dialog.
        """
        stored = Settings.load()
        for name, value in msgspec.structs.asdict(self).items():
            if isinstance(value, dict):
                changes = {key: each for key, each in value.items() if each != self._as_loaded[name].get(key)}
                getattr(stored, name).update(changes)
            elif value != self._as_loaded[name]:
                setattr(stored, name, value)
        if stored.version <= VERSION:
            with contextlib.suppress(OSError, UnicodeError, TokstudioError):
                _path().parent.mkdir(parents=True, exist_ok=True)
                write_files({_path(): msgspec.json.format(msgspec.json.encode(stored))})
                self.__post_init__()


class UnsavedSettings(Settings):
    """The settings of a lesson, which must not overwrite the user's."""

    def save(self) -> None:
        pass


def _as_utf8(data: bytes) -> bytes:
    """An editor may have saved the file with a byte-order mark, or as UTF-16."""
    return data.decode(json.detect_encoding(data), "surrogateescape").encode(errors="surrogateescape")


def _valid_fields(data: bytes) -> dict[str, Any]:
    valid = {}
    with contextlib.suppress(ValueError, msgspec.DecodeError):
        stored = msgspec.json.decode(_as_utf8(data), type=dict[str, msgspec.Raw])
        for field in msgspec.structs.fields(Settings):
            with contextlib.suppress(KeyError, msgspec.DecodeError):
                valid[field.name] = msgspec.json.decode(stored[field.name], type=field.type)
    return valid


def _path() -> Path:
    return paths.config_folder() / "settings.json"
