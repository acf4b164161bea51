"""Where each workspace puts the parts of the window."""

from typing import NamedTuple

from PySide6.QtCore import Qt

from tokstudio.gui.state.view import CountInput, WorkspaceId

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Split(NamedTuple):
    """A splitter, with the first size of each part. A part is a widget's name or another splitter."""

    name: str
    """Its key in the settings."""
    orientation: Qt.Orientation
    sizes: "dict[str | Split, int]"

    def __hash__(self) -> int:
        return hash(self.name)


class Arrangement(NamedTuple):
    sidebar: Split
    centre: Split
    window: str
    """The key in the settings of the splitter between the two."""
    sidebar_width: int = 300


COMPARE = Arrangement(
    Split("sidebar", _DOWN, {"corpus": 236, "panels": 600}),
    Split("centre", _DOWN, {"text": 114, "tokens": 315, "results": 325}),
    "window",
)
_COUNT = Arrangement(
    Split("count.sidebar", _DOWN, {"panels": 1}),
    Split(
        "count.centre",
        _ACROSS,
        {"text": 320, Split("count.figures", _DOWN, {"tokens": 650, "results": 240}): 780},
    ),
    "count.window",
    280,  # The Cost table needs the room.
)
COUNT_PARTS = _COUNT._replace(
    centre=Split(
        "count.parts.centre",
        _ACROSS,
        {"text": 420, Split("count.parts.figures", _DOWN, {"parts": 650, "results": 240}): 680},
    )
)
_COUNT_CHAT = _COUNT._replace(
    centre=Split(
        "count.chat.centre",
        _ACROSS,
        {"chat": 350, Split("count.chat.figures", _DOWN, {"chat tokens": 650, "results": 240}): 750},
    )
)
_COUNT_FILES = _COUNT._replace(centre=Split("count.files.centre", _DOWN, {"files": 650, "results": 240}))
_COUNTS = {CountInput.TEXT: _COUNT, CountInput.CHAT: _COUNT_CHAT, CountInput.FILES: _COUNT_FILES}
_BUILD = Arrangement(
    Split("build.sidebar", _DOWN, {"corpus": 236, "panels": 600}),
    Split(
        "build.centre",
        _DOWN,
        {Split("build.sample", _ACROSS, {"text": 380, "tokens": 720}): 190, "results": 570},
    ),
    "build.window",
)
_LEARN = Arrangement(
    Split("learn.sidebar", _DOWN, {"lessons": 160, "corpus": 290, "panels": 376}),
    Split(
        "learn.centre",
        _ACROSS,
        {"results": 760, Split("learn.sample", _DOWN, {"text": 160, "tokens": 600}): 340},
    ),
    "learn.window",
)
_OTHERS = {
    WorkspaceId.COMPARE: COMPARE,
    WorkspaceId.BUILD: _BUILD,
    WorkspaceId.LEARN: _LEARN,
}
LESSON_WITH_REPLAY = _BUILD._replace(window=COMPARE.window)
"""A lesson's text takes the right of the window, so the tokens go above the replay."""


def arrangement_of(workspace: WorkspaceId, count_input: CountInput) -> Arrangement:
    return _COUNTS[count_input] if workspace is WorkspaceId.COUNT else _OTHERS[workspace]
