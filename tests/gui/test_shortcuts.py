"""Qt reads Ctrl as Cmd on macOS, which keeps some keys for itself."""

import re

from tokstudio.utils.paths import PACKAGE

OF_MACOS = {"M", "Alt+M", "H", "Alt+H", "Tab", "Space", "`", "Alt+D", "Alt+8"}
OF_MACOS |= {f"Shift+{key}" for key in "345AMQ"}


def test_no_shortcut_is_one_of_macos():
    source = "".join(path.read_text(encoding="utf-8") for path in (PACKAGE / "gui").rglob("*.py"))
    keys = re.findall(r'"Ctrl\+([^"]+)"', source)
    assert "L" in keys
    assert not OF_MACOS.intersection(keys)
    assert keys.count("Q") == 1  # Quit, as on macOS.
