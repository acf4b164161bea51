"""What is in view: the workspace, mode, zoom, selection, hover and marks. Positions are byte offsets."""

from enum import Enum
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tokstudio.analysis.text.chips import Chip
from tokstudio.gui.state.analysis import Excerpt
from tokstudio.gui.state.settings import Settings
from tokstudio.project.completed import Completed
from tokstudio.project.panel import Panel
from tokstudio.utils.errors import phrase

ZOOMS = (0.8, 0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0, 2.5)


class Mode(Enum):
    TEXT = phrase("Text")
    PIECES = phrase("Pieces")
    IDS = phrase("IDs")
    BYTES = phrase("Bytes")


class TabId(Enum):
    """The result tabs in their order, with their titles. Lessons name one in lower case, as they do modes."""

    CHARTS = phrase("Charts")
    TABLE = phrase("Table")
    DIFFERENCES = phrase("Differences")
    LANGUAGES = phrase("Languages")
    COST = phrase("Cost")
    SOURCES = phrase("Sources")
    SWEEP = phrase("Sweep")
    SIZE = phrase("Size adviser")
    VOCABULARY = phrase("Vocabulary")
    AUDIT = phrase("Audit")
    SAVINGS = phrase("Savings")
    EXPORT = phrase("Export")
    REPLAY = phrase("Replay")
    WHY = phrase("Why this token")


class WorkspaceId(Enum):
    """The workspaces in their order, with their titles. The settings name one in lower case."""

    COMPARE = phrase("Compare")
    COUNT = phrase("Count")
    BUILD = phrase("Build")
    LEARN = phrase("Learn")


class CountInput(Enum):
    """What the Count workspace counts. The settings name one in lower case."""

    TEXT = phrase("Text")
    CHAT = phrase("Chat")
    FILES = phrase("Files")


TABS = {
    WorkspaceId.COMPARE: (TabId.CHARTS, TabId.TABLE, TabId.DIFFERENCES, TabId.LANGUAGES, TabId.WHY),
    WorkspaceId.COUNT: (TabId.COST,),
    WorkspaceId.BUILD: (
        TabId.SOURCES,
        TabId.SWEEP,
        TabId.SIZE,
        TabId.VOCABULARY,
        TabId.AUDIT,
        TabId.SAVINGS,
        TabId.EXPORT,
    ),
    WorkspaceId.LEARN: (TabId.REPLAY, TabId.WHY),
}


class Hover(NamedTuple):
    panel: Panel
    chip: Chip
    own_text: Excerpt | None = None
    """The chip's text and tokens, if those are not the project's text."""


class Mark(NamedTuple):
    """A highlight that a tab sets: a span in every view, or each occurrence of a piece in one view."""

    start: int
    end: int
    piece: tuple[Panel, int] | None = None


class WhyRequest(NamedTuple):
    """The span of the token that the user wants explained."""

    panel: Panel
    start: int
    end: int


class PiecesRequest(NamedTuple):
    """The pieces of an audit's finding, for the vocabulary browser to list."""

    panel: Panel
    completed: Completed
    """The ids belong to this, and mean nothing once the panel has changed."""
    title: str
    ids: tuple[int, ...]


class Selection(QObject):
    selection_changed = Signal()

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.selection: tuple[int, int] | None = None
        """The span that was last selected, in the editor or in a token view."""

    def select(self, span: tuple[int, int] | None) -> None:
        if span != self.selection:
            self.selection = span
            self.selection_changed.emit()


class ViewState(Selection):
    workspace_changed = Signal()
    count_input_changed = Signal()
    splits_text_changed = Signal()
    chosen_changed = Signal()
    style_changed = Signal()
    hover_changed = Signal()
    mark_changed = Signal()
    why_changed = Signal()
    pieces_changed = Signal()
    tab_wanted = Signal(TabId)
    caret_moved = Signal(int)
    editor_scrolled = Signal(int)
    tokens_scrolled = Signal(int)

    def __init__(self, parent: QObject, settings: Settings) -> None:
        super().__init__(parent)
        self.workspace = WorkspaceId.__members__.get(settings.workspace.upper(), WorkspaceId.COMPARE)
        self.count_input = CountInput.__members__.get(settings.count_input.upper(), CountInput.TEXT)
        self.mode = Mode.__members__.get(settings.mode.upper(), Mode.TEXT)
        self.splits_text = False
        self.arrangement_signals = (
            self.workspace_changed,
            self.count_input_changed,
            self.splits_text_changed,
        )
        self.show_spaces = settings.show_spaces
        self.zoom = settings.zoom if settings.zoom in ZOOMS else 1.0
        self.chosen: Panel | None = None
        """The tokenizer that the user last chose to look at."""
        self.hover: Hover | None = None
        self.mark: Mark | None = None
        self.why_request: WhyRequest | None = None
        self.pieces_request: PiecesRequest | None = None

    def store_in(self, settings: Settings) -> None:
        settings.workspace, settings.mode = self.workspace.name.lower(), self.mode.name.lower()
        settings.count_input = self.count_input.name.lower()
        settings.show_spaces, settings.zoom = self.show_spaces, self.zoom

    def set_workspace(self, workspace: WorkspaceId) -> None:
        if workspace is not self.workspace:
            self.workspace = workspace
            self.set_hover(None)
            self.workspace_changed.emit()

    @property
    def input_in_view(self) -> CountInput:
        """Every workspace but Count shows the text."""
        return self.count_input if self.workspace is WorkspaceId.COUNT else CountInput.TEXT

    def set_count_input(self, count_input: CountInput) -> None:
        if count_input is not self.count_input:
            self.count_input = count_input
            self.set_hover(None)
            self.count_input_changed.emit()

    @property
    def shows_parts(self) -> bool:
        return self.splits_text and (self.workspace, self.count_input) == (WorkspaceId.COUNT, CountInput.TEXT)

    def set_splits_text(self, splits: bool) -> None:
        self.splits_text = splits
        self.splits_text_changed.emit()

    def choose(self, panel: Panel | None) -> None:
        if panel is not self.chosen:
            self.chosen = panel
            self.chosen_changed.emit()

    def set_mark(self, mark: Mark | None) -> None:
        if mark or self.mark:
            self.mark = mark
            self.mark_changed.emit()
        if mark:
            self.caret_moved.emit(mark.start)
            self.tokens_scrolled.emit(mark.start)

    def ask_why(self, asked: WhyRequest) -> None:
        self.why_request = asked
        self.choose(asked.panel)
        self.why_changed.emit()
        self.tab_wanted.emit(TabId.WHY)

    def browse(self, asked: PiecesRequest | None) -> None:
        """None lists the whole vocabulary again."""
        self.pieces_request = asked
        self.pieces_changed.emit()
        if asked:
            self.choose(asked.panel)
            self.tab_wanted.emit(TabId.VOCABULARY)

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self.style_changed.emit()

    def set_zoom(self, zoom: float) -> None:
        self.zoom = zoom
        self.style_changed.emit()

    def zoom_by(self, steps: int) -> None:
        self.set_zoom(ZOOMS[min(max(ZOOMS.index(self.zoom) + steps, 0), len(ZOOMS) - 1)])

    def set_show_spaces(self, show: bool) -> None:
        self.show_spaces = show
        self.style_changed.emit()

    def set_hover(self, hover: Hover | None) -> None:
        if hover != self.hover:
            self.hover = hover
            self.hover_changed.emit()
