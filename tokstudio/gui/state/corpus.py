"""The corpus of the window: the text in its editor, and then its files."""

import dataclasses
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile, text_files_in
from tokstudio.corpus.samples import SAMPLES, Origin
from tokstudio.corpus.sources import Utf8Text
from tokstudio.gui.state.text_buffer import TextBuffer
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import to_utf8

SMALL_BYTES = 2_000_000
"""A corpus up to this size is trained again by itself."""


class CorpusState(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.text = TextBuffer(self)
        self.files: tuple[SourceFile, ...] = ()
        self._text_weight = 1.0
        self._settings = Corpus()
        self._sample: tuple[Origin, bytes] | None = None
        self.text.edited.connect(self.changed)

    @property
    def corpus(self) -> Corpus:
        return dataclasses.replace(
            self._settings, sources=(Utf8Text(self.text.data, self._text_weight), *self.files)
        )

    @property
    def is_small(self) -> bool:
        return self.corpus.size <= SMALL_BYTES

    @property
    def origin(self) -> Origin | None:
        """The sample that the editor holds, untouched."""
        return self._sample[0] if self._sample and self._sample[1] == self.text.data else None

    def use_sample(self, name: str, chosen: bool = True) -> None:
        self._sample = (Origin(name, chosen), to_utf8(SAMPLES[name].read()))
        self.text.set(self._sample[1])

    def restore(self, corpus: Corpus, origin: Origin | None) -> None:
        text, *files = corpus.sources
        assert isinstance(text, Utf8Text)
        self.files = tuple(file for file in files if isinstance(file, SourceFile))
        self._text_weight, self._settings = text.weight, dataclasses.replace(corpus, sources=())
        self._sample = (origin, text.data) if origin else None
        self.text.reset(text.data)
        self.changed.emit()

    def add_files(self, files: Iterable[SourceFile]) -> None:
        """A sample that nobody asked for makes way, or it would end up in the user's vocabulary."""
        known = {file.path: file for file in self.files}
        earlier = len(known)
        for file in files:
            known[file.path] = dataclasses.replace(
                known.get(file.path, file), size=file.size, modified=file.modified
            )
        self.set_files(known.values())
        if len(known) > earlier and self.origin and not self.origin.was_chosen:
            self.text.set(b"")

    def remove_files(self, files: list[SourceFile]) -> None:
        gone = set(files)
        self.set_files(file for file in self.files if file not in gone)

    def change_files(self, files: Iterable[SourceFile], **settings: Any) -> None:
        chosen = {file.path for file in files}
        self.set_files(
            dataclasses.replace(file, **settings) if file.path in chosen else file for file in self.files
        )

    def open_up(self, folder: Path) -> None:
        """Makes each file and folder in it a source of its own."""

        def regrouped(file: SourceFile) -> SourceFile:
            first, *deeper = file.path.relative_to(folder).parts
            return dataclasses.replace(file, folder=folder / first if deeper else None)

        self.set_files(regrouped(file) if file.folder == folder else file for file in self.files)

    def set_text_weight(self, weight: float) -> None:
        self._text_weight = weight
        self.changed.emit()

    def configure(self, **settings: Any) -> None:
        """Any of a Corpus's own settings."""
        self._settings = dataclasses.replace(self._settings, **settings)
        self.changed.emit()

    def set_files(self, files: Iterable[SourceFile]) -> None:
        """A change ends every run in progress, so none is announced where there is none."""
        if (wanted := tuple(files)) != self.files:
            self.files = wanted
            self.changed.emit()


def find_files(paths: list[Path], kind: str | None = None) -> Work[tuple[list[SourceFile], list[Path]]]:
    """The text files at these paths, and what was left out."""
    files: list[SourceFile] = []
    left_out: list[Path] = []
    for path in map(Path.absolute, paths):
        found, others = text_files_in(path)
        left_out += others
        for each in found:
            files.append(
                dataclasses.replace(SourceFile.at(each, kind=kind), folder=None if each == path else path)
            )
            yield Progress(Stage.READING)
    return files, left_out
