"""Which of a project's corpus files are missing, changed or moved."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import Button
from tokstudio.gui.widgets.dialogs import Dialog
from tokstudio.gui.widgets.table import Cell, Column, Table
from tokstudio.project.file.source_locations import SourceLocations
from tokstudio.utils.display import one_line


class MissingFilesDialog(Dialog):
    def __init__(
        self, parent: QWidget, theme: Theme, found: SourceLocations, find: Callable[[], object]
    ) -> None:
        explanation = tr("The tokenizers are as you left them. The files are needed only to train again.")
        super().__init__(parent, tr("Some corpus files are missing or have changed"), explanation)
        states = (
            (found.missing, Cell(tr("Missing"), colour="bad")),
            (found.changed, Cell(tr("Changed"), colour="caution")),
            (found.moved, Cell(tr("Moved"), colour="secondary")),
        )
        self.table = Table(theme, tr("Corpus files"))
        rows = [
            [Cell(one_line(path.name, 200)), state, Cell(one_line(str(path.parent), 300), colour="secondary")]
            for paths, state in states
            for path in paths
        ]
        columns = [Column(tr("File")), Column(tr("State")), Column(tr("Folder"), stretches=True)]
        self.table.show_rows(columns, rows)
        self.find_button = (
            Button(theme, tr("Find the files…"), role="primary").on_click(self.accept).on_click(find)
        )
        self.arrange(self.table, buttons=(self.find_button,) if found.missing else ())
        self.resize(680, 320)
