"""Prints which fonts Qt finds, or why it cannot start. `tokstudio doctor` runs it in a process of its own."""

import os

_WRITING_SYSTEMS = ("Latin", "SimplifiedChinese", "Japanese", "Korean", "Arabic", "Devanagari", "Thai")


def _report() -> None:
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler, qVersion
    from PySide6.QtGui import QFontDatabase, QFontInfo, QGuiApplication

    def show(kind: QtMsgType, _context: object, message: str) -> None:
        print(message, flush=True)
        if kind == QtMsgType.QtFatalMsg:
            os._exit(1)  # Qt would abort, which brings up the system's crash dialog.

    qInstallMessageHandler(show)
    application = QGuiApplication(["tokstudio"])
    print(f"Qt: {qVersion()}, on {application.platformName()}")
    print(f"System font: {QFontInfo(application.font()).family() or 'none'}")
    for name in _WRITING_SYSTEMS:
        families = QFontDatabase.families(QFontDatabase.WritingSystem[name])
        print(f"Fonts for {name}: {len(families)}" + (f", such as {families[0]}" if families else ""))


if __name__ == "__main__":
    try:
        _report()
    except ImportError as error:
        print(error)
        raise SystemExit(1) from None
