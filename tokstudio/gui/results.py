"""The results under the token views, as tabs."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QPoint, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QRegion
from PySide6.QtWidgets import QFrame, QMenu, QTabWidget, QWidget

from tokstudio.core.libraries import load_library
from tokstudio.core.text_files import write_files
from tokstudio.core.work import Progress, Stage, Work
from tokstudio.gui.session import Session
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import Button, column, holding, row
from tokstudio.gui.wording import tr

if TYPE_CHECKING:
    from tokstudio.gui.charts.charts_tab import ChartsTab

_PICTURE_SCALE = 2
_PICTURE_MARGIN = 12


class Results(QFrame):
    enlarged = Signal(bool)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setObjectName("card")
        self._charts_page = column()
        self.tabs = QTabWidget()
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(holding(self._charts_page), tr("Charts"))
        self.save_button = Button(session.theme, image="save", role="flat", name=tr("Save as PNG"))
        self.save_button.add_menu().aboutToShow.connect(lambda: self.fill_save_menu(self.save_button.menu()))
        self.enlarge_button = Button(
            session.theme, image="expand", role="flat", name=tr("Enlarge or restore")
        )
        self.enlarge_button.setCheckable(True)
        self.enlarge_button.toggled.connect(self._enlarge)
        self.tabs.setCornerWidget(
            holding(row(self.save_button, self.enlarge_button, spacing=4, margins=(0, 7, 10, 7)))
        )
        self.setLayout(column(self.tabs, margins=(0, 0, 0, 4)))
        session.panels.members_changed.connect(self._make_room)
        self._make_room()

    def load_charts(self) -> None:
        self._session.errands.run(_import_plotting(), lambda _: self.charts)

    @functools.cached_property
    def charts(self) -> "ChartsTab":
        """Made once the window is up, as importing pyqtgraph takes a third of the start."""
        from tokstudio.gui.charts.charts_tab import ChartsTab

        charts = ChartsTab(self._session)
        self._charts_page.addWidget(charts)
        return charts

    def fill_save_menu(self, menu: QMenu) -> None:
        menu.clear()
        choices = [(tr("All Charts"), self.charts), *((chart.title, chart) for chart in self.charts.charts)]
        for title, widget in choices:
            menu.addAction(f"{title}…", functools.partial(self._ask_where, title, widget))

    def _make_room(self) -> None:
        """Each tokenizer has a line in the legends, the bars and the read-outs."""
        self.setMinimumHeight(min(max(180, 126 + 17 * len(self._session.panels.shown)), 300))

    def _enlarge(self, enlarged: bool) -> None:
        self.enlarge_button.set_image("collapse" if enlarged else "expand")
        self.enlarged.emit(enlarged)

    def _ask_where(self, title: str, widget: QWidget) -> None:
        def save(path: Path) -> None:
            saved = tr("Saved the picture as {path}", path=path)
            session.errands.run(
                _saving(self._picture_of(widget), path), lambda _: session.noticed.emit(saved), writes=True
            )

        session = self._session
        dialogs.choose_to_save(
            self, session.settings, tr("Save as PNG"), f"{title.lower().replace(' ', '-')}.png", save
        )

    def _picture_of(self, widget: QWidget) -> QImage:
        margin = _PICTURE_MARGIN
        size = widget.rect().adjusted(-margin, -margin, margin, margin).size()
        picture = QImage(size * _PICTURE_SCALE, QImage.Format.Format_RGB32)
        picture.setDevicePixelRatio(_PICTURE_SCALE)
        picture.fill(QColor(self._session.theme.colours.card))
        with self.charts.thickened(_PICTURE_SCALE), QPainter(picture) as painter:
            widget.render(painter, QPoint(margin, margin), QRegion(), QWidget.RenderFlag.DrawChildren)
        return picture


def _import_plotting() -> Work[None]:
    yield Progress(Stage.PREPARING)
    load_library("pyqtgraph")


def _saving(picture: QImage, path: Path) -> Work[None]:
    yield Progress(Stage.WRITING)
    stream = QBuffer()
    picture.save(stream, "PNG")  # type: ignore[call-overload]
    write_files({path: bytes(stream.data().data())})
