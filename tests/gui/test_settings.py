import datetime
import json
from decimal import Decimal
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from tokstudio.analysis.costs import Pricing
from tokstudio.gui.state.view import Mode

SAMPLES = Path(__file__).parent.parent / "samples"


def looks(studio):
    session = studio.session
    return session.theme.name, session.view.mode, session.view.show_spaces


def test_the_theme_follows_the_system_until_one_is_chosen(studio):
    def is_dark_under(scheme):
        # The offscreen platform has no desktop whose scheme could change.
        QGuiApplication.styleHints().colorSchemeChanged.emit(scheme)
        return studio.window.grab().toImage().pixelColor(700, 400).lightness() < 128

    assert is_dark_under(Qt.ColorScheme.Dark)
    assert not is_dark_under(Qt.ColorScheme.Light)
    studio.choose("View", "Theme", "Dark")
    assert is_dark_under(Qt.ColorScheme.Light)


def test_the_layout_and_the_view_are_remembered(open_studio):
    first = open_studio()
    for titles in (("Theme", "Dark"), ("Bytes",), ("Show Spaces",)):
        first.choose("View", *titles)
    first.window.workspace.splitters["window"].moveSplitter(400, 1)
    first.window.close()
    second = open_studio()
    assert looks(second) == ("dark", Mode.BYTES, False)
    assert second.window.workspace.splitters["window"].sizes()[0] == 400
    second.choose("View", "Reset Layout")
    assert second.window.workspace.splitters["window"].sizes()[0] == 300


def test_a_version_1_file_is_still_read(open_studio, settings_file):
    settings_file.write_bytes((SAMPLES / "settings-v1.json").read_bytes())
    studio = open_studio()
    assert looks(studio) == ("dark", Mode.IDS, False)
    assert studio.window.workspace.splitters["window"].sizes()[0] == 340
    assert studio.session.view.zoom == 1.3
    settings = studio.session.settings
    assert (settings.folder, settings.hub_mirror) == ("corpora", "https://mirror.example")
    assert (settings.language, settings.columns, settings.recent) == (
        "en",
        ["fertility"],
        ["first.tokstudio"],
    )
    assert settings.prices == {"gpt-4": Pricing(Decimal("2.50"), datetime.date(2026, 12, 1), 8192)}


@pytest.mark.parametrize(
    "damaged",
    [
        b'{"version": 1, "the',
        b"\xff\0",
        b'{"theme": 3}',
        b'{"mode": "?", "geometry": "AAAA", "splitters": {"centre": [5], "window": [], "other": [1]}}',
    ],
)
def test_a_damaged_file_gives_the_first_layout_and_is_replaced(open_studio, settings_file, damaged):
    first = open_studio()
    first.settle()
    first_sizes = first.window.workspace.splitters["centre"].sizes()
    settings_file.write_bytes(damaged)
    studio = open_studio()
    studio.settle()
    assert (looks(studio), studio.dialogs()) == (("light", Mode.TEXT, True), [])
    assert studio.window.workspace.splitters["centre"].sizes() == first_sizes
    studio.window.close()
    assert json.loads(settings_file.read_bytes())["mode"] == "text"


@pytest.mark.parametrize(
    "newer", ['{"version": 99, "more": 1}', '{"version": 99, "theme": {"name": "dusk"}}']
)
def test_a_newer_file_is_left_as_it_is(open_studio, settings_file, newer):
    settings_file.write_text(newer)
    open_studio().window.close()
    assert settings_file.read_text() == newer
