"""Where the program's own files are."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent.parent


def resource(name: str) -> Path:
    """A bundled file: inside the package once installed, beside it in a checkout."""
    installed = PACKAGE / "_resources"
    return (installed if installed.is_dir() else PACKAGE.parent / "resources") / name


def manual_folder() -> Path:
    installed = PACKAGE / "_docs"
    return installed if installed.is_dir() else PACKAGE.parent / "docs"


def config_folder() -> Path:
    return _folder("TOKSTUDIO_CONFIG_DIR", platformdirs.user_config_path)


def cache_folder() -> Path:
    return _folder("TOKSTUDIO_CACHE_DIR", platformdirs.user_cache_path)


def data_folder() -> Path:
    return _folder("TOKSTUDIO_DATA_DIR", platformdirs.user_data_path)


def log_folder() -> Path:
    return _folder("TOKSTUDIO_LOG_DIR", platformdirs.user_log_path)


def _folder(variable: str, default: Callable[..., Path]) -> Path:
    return Path(os.environ.get(variable) or default("tokstudio", appauthor=False))
