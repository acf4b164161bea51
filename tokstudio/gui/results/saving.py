"""Saving results: the tables and charts of a tab, the comparison, and the report."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QPoint
from PySide6.QtGui import QAction, QColor, QImage, QPainter, QRegion
from PySide6.QtWidgets import QMenu, QWidget

from tokstudio.analysis.comparing import comparing
from tokstudio.analysis.report import reporting
from tokstudio.analysis.sheets import SHEET_WRITERS
from tokstudio.analysis.tables import TABLE_WRITERS
from tokstudio.corpus.files import SourceFile
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.panel_names import marked_name
from tokstudio.gui.widgets.table import TableContent
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import to_utf8

if TYPE_CHECKING:
    from tokstudio.gui.charts.plot import Chart

_PICTURE_SCALE = 2
_PICTURE_MARGIN = 12
_FORMATS = {".csv": "CSV", ".json": "JSON", ".md": "Markdown"}


def add_table_actions(
    menu: QMenu, parent: QWidget, session: Session, title: str, table: TableContent
) -> None:
    for suffix, kind in _FORMATS.items():
        save = functools.partial(_save_table, session, table, suffix)
        entry = tr("{title} as {format}…", title=title, format=kind)
        _add_action(menu, parent, session, entry, _file_name(title, suffix), save)


def add_comparison_actions(menu: QMenu, parent: QWidget, session: Session) -> None:
    """Every measure of every tokenizer, whichever tab is shown."""
    titles = {"report.html": tr("Report as HTML…")} | {
        f"comparison{suffix}": tr("{title} as {format}…", title=tr("Full Comparison"), format=kind)
        for suffix, kind in _FORMATS.items()
    }
    for name, title in titles.items():
        save = functools.partial(_save_comparison, session, Path(name).suffix)
        _add_action(menu, parent, session, title, name, save).setEnabled(bool(session.panels.usable))


def add_picture_action(
    menu: QMenu, session: Session, title: str, widget: QWidget, charts: "list[Chart]"
) -> None:
    def save(path: Path) -> None:
        session.save_file(_as_png(_picture_of(widget, charts, session.theme.colours.card)), path)

    name = _file_name(title, ".png")
    menu.addAction(
        tr("{title} as PNG…", title=title),
        lambda: dialogs.choose_to_save(widget, session.settings, tr("Save as PNG"), name, save),
    )


def _save_comparison(session: Session, suffix: str, path: Path) -> None:
    named = [(marked_name(panel), tokenizer) for panel, tokenizer in session.panels.usable.items()]
    texts, text, special = session.compared_texts, session.text.data, session.analysis.options.special
    completions = [panel.completion for panel in session.panels.usable]
    files = [source.path.name for source in texts.sources if isinstance(source, SourceFile)]
    subject = tr("Measured on {files}", files=", ".join(files)) if files else tr("Measured on the text below")
    if outdated := [panel.name for panel in session.panels.usable if panel.is_outdated]:
        # The report's charts shorten long names, and with them the mark.
        subject += " · " + tr("Out of date: {names}", names=", ".join(outdated))

    def content() -> Work[bytes]:
        rows = yield from comparing(named, texts, special)
        if suffix not in TABLE_WRITERS:
            return to_utf8(
                (yield from reporting(named, rows, subject, text, special, translate, completions))
            )
        return _encoded(TABLE_WRITERS[suffix](rows, translate), suffix)

    session.save_file(content(), path)


def _save_table(session: Session, table: TableContent, suffix: str, path: Path) -> None:
    def content() -> Work[bytes]:
        return _encoded(SHEET_WRITERS[suffix]((yield from table.as_sheet())), suffix)

    session.save_file(content(), path)


def _encoded(text: str, suffix: str) -> bytes:
    # Without the byte-order mark, Excel takes UTF-8 for the system's own encoding.
    return to_utf8("\ufeff" * (suffix == ".csv") + text)


def _file_name(title: str, suffix: str) -> str:
    return title.lower().replace(" ", "-") + suffix


def _add_action(
    menu: QMenu, parent: QWidget, session: Session, title: str, name: str, save: Callable[[Path], None]
) -> QAction:
    ask = functools.partial(dialogs.choose_to_save, parent, session.settings, title.rstrip("…"), name, save)
    return menu.addAction(title, ask)


def _picture_of(widget: QWidget, charts: "list[Chart]", background: str) -> QImage:
    margin = _PICTURE_MARGIN
    size = widget.rect().adjusted(-margin, -margin, margin, margin).size()
    picture = QImage(size * _PICTURE_SCALE, QImage.Format.Format_RGB32)
    picture.setDevicePixelRatio(_PICTURE_SCALE)
    picture.fill(QColor(background))
    for chart in charts:
        chart.scale_pens(_PICTURE_SCALE)
    with QPainter(picture) as painter:
        widget.render(painter, QPoint(margin, margin), QRegion(), QWidget.RenderFlag.DrawChildren)
    for chart in charts:
        chart.scale_pens(1 / _PICTURE_SCALE)
    return picture


def _as_png(picture: QImage) -> Work[bytes]:
    yield Progress(Stage.WRITING)
    stream = QBuffer()
    picture.save(stream, "PNG")  # type: ignore[call-overload]
    return bytes(stream.data().data())
