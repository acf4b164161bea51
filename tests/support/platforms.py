"""Marks for the tests that need something which not every system has."""

import contextlib
import os
import sys
import tempfile
from pathlib import Path

import pytest


def _can_make_symlinks():
    """Windows needs Developer Mode for them. Wine 8 reports success, and makes none."""
    with tempfile.TemporaryDirectory() as folder, contextlib.suppress(OSError):
        (link := Path(folder, "link")).symlink_to("target")
        return link.is_symlink()
    return False


needs_symlinks = pytest.mark.skipif(not _can_make_symlinks(), reason="needs symbolic links")
needs_named_pipes = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
only_on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows behaves like this")
