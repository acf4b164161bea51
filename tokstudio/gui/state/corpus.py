"""The corpus of the window: the text in its editor, and then its files."""

import dataclasses
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from tokstudio.core.corpus import Corpus
from tokstudio.core.sources.files import SourceFile, text_files_in
from tokstudio.core.sources.texts import Utf8Text
from tokstudio.core.utf8 import to_utf8
from tokstudio.core.work import Progress, Stage, Work
from tokstudio.engine.samples import SAMPLES
from tokstudio.gui.state.text_buffer import TextBuffer

SMALL_BYTES = 2_000_000
"""A corpus up to this size is trained again by itself."""


class CorpusState(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.text = TextBuffer(self)
        self.files: tuple[SourceFile, ...] = ()
        self.keep_crlf = False
        self._sample: tuple[str, bytes] | None = None
        self._sample_was_chosen = False
        self.text.edited.connect(self.changed)

    @property
    def corpus(self) -> Corpus:
        return Corpus((Utf8Text(self.text.data), *self.files), self.keep_crlf)

    @property
    def is_small(self) -> bool:
        return self.corpus.size <= SMALL_BYTES

    @property
    def sample(self) -> str | None:
        """The sample that the editor holds, untouched."""
        return self._sample[0] if self._sample and self._sample[1] == self.text.data else None

    def use_sample(self, name: str, chosen: bool = True) -> None:
        self._sample, self._sample_was_chosen = (name, to_utf8(SAMPLES[name].read())), chosen
        self.text.set(self._sample[1])

    def add_files(self, files: Iterable[SourceFile]) -> None:
        """A sample that nobody asked for makes way, or it would end up in the user's vocabulary."""
        known = {file.path: file for file in self.files}
        for file in files:
            known[file.path] = dataclasses.replace(file, encoding=known.get(file.path, file).encoding)
        self._set_files(known.values())
        if known and self.sample and not self._sample_was_chosen:
            self.text.set(b"")

    def remove_files(self, files: list[SourceFile]) -> None:
        gone = set(files)
        self._set_files(file for file in self.files if file not in gone)

    def set_encoding(self, files: list[SourceFile], encoding: str) -> None:
        chosen = set(files)
        self._set_files(
            dataclasses.replace(file, encoding=encoding) if file in chosen else file for file in self.files
        )

    def set_keep_crlf(self, keep: bool) -> None:
        self.keep_crlf = keep
        self.changed.emit()

    def _set_files(self, files: Iterable[SourceFile]) -> None:
        """A change ends every run in progress, so none is announced where there is none."""
        if (wanted := tuple(files)) != self.files:
            self.files = wanted
            self.changed.emit()


def find_files(paths: list[Path]) -> Work[tuple[list[SourceFile], list[Path]]]:
    """The text files at these paths, and what was left out."""
    files: list[SourceFile] = []
    left_out: list[Path] = []
    for path in paths:
        found, others = text_files_in(path.absolute())
        left_out += others
        for each in found:
            files.append(SourceFile.at(each))
            yield Progress(Stage.READING)
    return files, left_out
