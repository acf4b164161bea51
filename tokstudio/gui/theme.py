"""Colours, fonts and icons, light and dark."""

import functools
import string

import msgspec
from PySide6.QtCore import QByteArray, QObject, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QIcon,
    QPaintDevice,
    QPainter,
    QPalette,
    QPixmap,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from tokstudio.utils import paths

_CHINESE_FONTS = ("Noto Sans CJK SC", "Microsoft YaHei UI", "PingFang SC")
"""Of Linux, Windows and macOS. A system may otherwise mix Japanese and Chinese fonts in one sentence."""
_IMAGES = ("arrow", "check", "back", "forward", "up")


class Colours(msgspec.Struct, frozen=True):
    window: str
    bar: str
    card: str
    field: str
    track: str
    card_line: str
    control_line: str
    grid: str
    text: str
    secondary: str
    disabled: str
    accent: str
    accent_text: str
    tint: str
    selection: str
    on_accent: str
    good: str
    good_tint: str
    bad: str
    bad_tint: str
    caution: str
    chips: tuple[str, ...]
    identities: tuple[str, ...]
    bands: tuple[str, ...]

    def chip(self, number: int) -> str:
        return self.chips[number % len(self.chips)]

    def identity(self, number: int) -> str:
        return self.identities[number % len(self.identities)]


def font(pixels: int, bold: bool = False) -> QFont:
    sized = QApplication.font()
    sized.setPixelSize(pixels)
    sized.setBold(bold)
    return sized


@functools.cache
def icon(name: str, colour: str) -> QIcon:
    drawing = paths.resource(f"icons/{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    result = QIcon()
    for side in (16, 32, 64):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            QSvgRenderer(QByteArray(drawing)).render(painter)
        result.addPixmap(pixmap)
    return result


class Theme(QObject):
    changed = Signal()
    colours: Colours

    def __init__(self, parent: QObject, choice: str) -> None:
        super().__init__(parent)
        self.name = ""
        _set_style_and_font()
        self.choose(choice)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    def choose(self, choice: str) -> None:
        """`light`, `dark`, or `system` to follow the desktop."""
        self.choice = choice
        self._apply(QGuiApplication.styleHints().colorScheme())

    def _apply(self, scheme: Qt.ColorScheme) -> None:
        followed = "dark" if scheme == Qt.ColorScheme.Dark else "light"
        name = self.choice if self.choice in ("light", "dark") else followed
        if name == self.name:
            return
        self.name = name
        self.colours = msgspec.json.decode(paths.resource(f"themes/{name}.json").read_bytes(), type=Colours)
        images = {part: paths.resource(f"themes/{part}-{name}.svg").as_posix() for part in _IMAGES}
        template = string.Template(paths.resource("themes/style.qss").read_text(encoding="utf-8"))
        sheet = template.substitute(msgspec.structs.asdict(self.colours), **images)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        if sheet != application.styleSheet():
            application.setPalette(_palette(self.colours))
            application.setStyleSheet(sheet)
        self.changed.emit()


@functools.cache
def _set_style_and_font() -> None:
    """Once, since it restyles every widget of the application."""
    system = QApplication.font()
    system.setFamilies(list(dict.fromkeys(["Noto Sans", *system.families(), *_CHINESE_FONTS])))
    system.setPixelSize(13)
    QApplication.setStyle("Fusion")
    QApplication.setFont(system)


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.card), QColor(colours.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)
    for roles, colour in (
        (texts, colours.text),
        ((role.Base, role.ToolTipBase), colours.field),
        ((role.AlternateBase,), colours.bar),
        ((role.Highlight,), colours.selection),
        ((role.Accent, role.Link), colours.accent),
        ((role.PlaceholderText,), colours.secondary),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.disabled))
    return palette


def smooth_painter(device: QPaintDevice) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def fill_rounded(painter: QPainter, box: QRectF, radius: float, colour: str) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


def set_text_style(painter: QPainter, text_font: QFont, colour: str) -> None:
    painter.setFont(text_font)
    painter.setPen(QColor(colour))


@functools.lru_cache(maxsize=1000)
def text_width(text: str, pixels: int, bold: bool = False) -> float:
    return QFontMetricsF(font(pixels, bold)).horizontalAdvance(text)


def elided_name(name: str, width: float) -> str:
    return QFontMetricsF(font(11)).elidedText(name, Qt.TextElideMode.ElideMiddle, width)
