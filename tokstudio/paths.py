"""Where the program's own files are."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent


def resource(name: str) -> Path:
    """A bundled file: inside the package once installed, beside it in a checkout."""
    installed = PACKAGE / "_resources"
    return (installed if installed.is_dir() else PACKAGE.parent / "resources") / name


def config_folder() -> Path:
    chosen = os.environ.get("TOKSTUDIO_CONFIG_DIR")
    return Path(chosen) if chosen else platformdirs.user_config_path("tokstudio", appauthor=False)


def cache_folder() -> Path:
    chosen = os.environ.get("TOKSTUDIO_CACHE_DIR")
    return Path(chosen) if chosen else platformdirs.user_cache_path("tokstudio", appauthor=False)
