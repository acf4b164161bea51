from PySide6.QtGui import QAction, QKeySequence

# Qt reads Ctrl as Cmd on macOS.
OF_MACOS = {f"Ctrl+{key}" for key in ("M", "H", "W", "Tab", "Space", "`")}
OF_MACOS |= {f"Ctrl+Shift+{key}" for key in "345AMQ"}
OF_INPUT_METHODS = {"Ctrl+.", "Ctrl+;", "Shift+Space", "F4"} | {f"Ctrl+Shift+{key}" for key in "12BEFKU"}


def test_no_shortcut_is_used_twice_or_belongs_to_macos_altgr_or_a_chinese_input_method(studio):
    named = [(keys, each.text()) for each in studio.window.findChildren(QAction) for keys in each.shortcuts()]
    named.append((studio.window.workspace.bar.export_button.shortcut(), "Export"))
    titles = {keys.toString(): title for keys, title in named}
    assert len(titles) == len(named)
    assert (titles["F5"], titles["Ctrl+Q"], titles["Ctrl+E"]) == ("Compare", "&Quit", "Export")
    assert not {QKeySequence(keys).toString() for keys in OF_MACOS | OF_INPUT_METHODS} & titles.keys()
    assert [keys for keys in titles if "Ctrl+Alt" in keys] == []
