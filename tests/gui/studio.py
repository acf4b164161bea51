"""Drives a real window as a user would."""

import warnings

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMenu, QMessageBox

from tokstudio.gui.tokens.view import MARGIN
from tokstudio.gui.workers.threads import WorkerGroup, WorkerThread

CORPUS = (
    "the lower tower is slower than the newest and widest flower\n"
    "a quick brown fox jumps over the lazy dog, and then the dog sleeps\n"
    "分词器把句子切成小块，模型才能读懂句子。\n"
) * 5
LEFT, PLAIN, CONTROL = (
    Qt.MouseButton.LeftButton,
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ControlModifier,
)


class Studio:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.session = qtbot, window, window.session
        self.editor, self.grid = window.workspace.text_pane.editor, window.workspace.grid
        window.resize(1440, 900)
        window.show()
        window.activateWindow()
        self.until(window.isActiveWindow)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)

    def settle(self):
        def is_settled():
            QApplication.processEvents()
            session = self.window.workspace.session
            if not (is_idle := self.session.is_idle and session.is_idle):
                self._skip_pause()
            return is_idle

        self.until(is_settled)

    def _skip_pause(self):
        """If only debounce timers are left to wait for, the next one fires now. `until` waits for them."""
        groups = self.session.findChildren(WorkerGroup)
        if all(worker.is_idle for group in groups for worker in group.findChildren(WorkerThread)):
            timers = [timer for group in groups for timer in group.findChildren(QTimer) if timer.isActive()]
            if timer := min(timers, key=QTimer.remainingTime, default=None):
                timer.stop()
                timer.timeout.emit()

    def add(self, *algorithms):
        """Trains them at once, without the pause that waits for more typing."""
        panels = [self.session.add_algorithm(name) for name in algorithms]
        for panel in panels:
            self.session.trainer.train(panel)
        self.settle()
        return panels if len(panels) > 1 else panels[0]

    def show_text(self, text):
        """Waits for the tokens and the counts, but not for the charts."""
        analysis, panels = self.session.analysis, self.session.panels
        self.session.text.set(text.encode())
        self.until(lambda: all(map(analysis.is_current, panels.shown)))
        QApplication.processEvents()

    def tab(self, name):
        tab = self.window.workspace.results.open(name)
        self.settle()
        return tab

    def card(self, panel):
        return self.window.workspace.panel_list.cards[panel]

    def result(self, panel):
        return self.grid.cards[panel]

    def rects(self, panel):
        return [rect for row in self.result(panel).view.rows for rect in row.rects]

    def labels(self, panel):
        return [rect.label for rect in self.rects(panel)]

    def centre_of(self, panel, label):
        rows = self.result(panel).view.rows
        y, rect = next((row.y, rect) for row in rows for rect in row.rects if rect.label == label)
        return QPoint(MARGIN + rect.x + rect.width // 2, y + 12)

    def choose(self, *titles, menu=None):
        """Goes down the menus, by the starts of their titles."""
        menu = menu or self.window.menuBar()
        for title in titles:
            action = next(each for each in menu.actions() if each.text().replace("&", "").startswith(title))
            assert action.isEnabled(), action.text()
            if menu := submenu(action):
                menu.aboutToShow.emit()
        action.trigger()

    def choose_on_card(self, panel, *titles):
        self.choose(*titles, menu=self.card(panel).menu())

    def options(self, panel):
        click(self.card(panel).options_button)
        return self.card(panel).form

    def dialogs(self, kind=QDialog):
        return [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]

    def pick_file(self, path):
        (dialog,) = self.dialogs(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()

    def warning(self):
        self.until(lambda: self.dialogs(QMessageBox))
        (box,) = self.dialogs(QMessageBox)
        assert box.textFormat() is Qt.TextFormat.PlainText
        box.accept()
        return box.text()

    def drop(self, widget, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        point = widget.mapTo(self.window, widget.rect().center())
        for kind in (QDragEnterEvent, QDropEvent):
            # Newer versions prefer a QPointF, which 6.9 does not take.
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                event = kind(point, Qt.DropAction.CopyAction, data, LEFT, PLAIN)
            QApplication.sendEvent(self.window.windowHandle(), event)
        self.settle()

    def destroy(self):
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.session.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def submenu(action):
    """In PySide6 6.9, `action.menu()` makes the menu unusable once Python drops the action."""
    owner = action.parent()
    return owner if isinstance(owner, QMenu) and action not in owner.actions() else None


def click(button):
    assert button.isVisible()
    QTest.mouseClick(button, LEFT)


def type_into(field, text, confirm=True):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    if confirm:
        QTest.keyClick(field, Qt.Key.Key_Return)


def turn_wheel(widget, notches_down, point=None):
    point = QPointF(point or widget.rect().center())
    angle, phase = QPoint(0, -120 * notches_down), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(point, point, QPoint(), angle, Qt.MouseButton.NoButton, PLAIN, phase, False)
    QApplication.sendEvent(widget, event)
    QApplication.processEvents()


def column_of(table, title):
    index = [column.title for column in table.columns].index(title)
    return [row[index].text or list(row[index].chips) or "" for row in table.rows]


def click_cell(table, row, column=0):
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(table.model().index(row, column)).center())


def pick(box, index):
    box.setCurrentIndex(index)
    box.activated.emit(index)
