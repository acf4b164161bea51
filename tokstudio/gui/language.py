"""The language of the interface."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QObject, QTranslator

from tokstudio.utils import paths

LANGUAGES = {"en": "English", "zh_CN": "简体中文"}
"""Each language's name, written in that language."""


def language_for(system: QLocale) -> str:
    known = {name[:2]: name for name in LANGUAGES}
    return next((known[name[:2]] for name in system.uiLanguages() if name[:2] in known), "en")


class Language(QObject):
    def __init__(self, parent: QObject, choice: str) -> None:
        super().__init__(parent)
        self._translators = (QTranslator(self), QTranslator(self))
        self.choose(choice)

    def choose(self, choice: str) -> None:
        """One of LANGUAGES, or `system`."""
        self.close()
        name = choice if choice in LANGUAGES else language_for(QLocale.system())
        if name != "en":
            own, qt = self._translators
            own.load(str(paths.resource(f"translations/{name}.qm")))
            qt.load(f"qtbase_{name}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
            for translator in self._translators:
                QCoreApplication.installTranslator(translator)

    def close(self) -> None:
        for translator in self._translators:
            QCoreApplication.removeTranslator(translator)
