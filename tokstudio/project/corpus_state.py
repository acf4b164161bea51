"""A project's editable corpus: the pasted text, followed by the files."""

import dataclasses
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile, text_files_in
from tokstudio.corpus.kinds import Doubt, detect_kind
from tokstudio.corpus.readers.count_tables import PastedCounts, is_pasted_table
from tokstudio.corpus.samples import SAMPLES, SampleOrigin
from tokstudio.corpus.sources import Utf8Text
from tokstudio.project.signals import StateSignal
from tokstudio.project.text_buffer import Edit, TextBuffer
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import to_utf8

SMALL_BYTES = 2_000_000
"""A corpus up to this size is retrained automatically after a change."""


class CorpusState:
    def __init__(self) -> None:
        self.changed = StateSignal[()]()
        self.text = TextBuffer()
        self.files: tuple[SourceFile, ...] = ()
        self._text_weight = 1.0
        self._text_share: float | None = None
        self._settings = Corpus()
        self._sample: tuple[SampleOrigin, bytes] | None = None
        self._counts_choice: bool | None = None
        """The user's choice of how the text is read. None leaves it to what the text looks like."""
        self.text.edited.connect(self._follow_edit)
        self.text.changed.connect(self.changed.emit)

    @property
    def corpus(self) -> Corpus:
        kind = PastedCounts if self.reads_counts else Utf8Text
        pasted = kind(self.text.data, self._text_weight, self._text_share if self.text.data else None)
        return dataclasses.replace(self._settings, sources=(pasted, *self.files))

    @property
    def reads_counts(self) -> bool:
        """Whether the text is read as a table of words and their counts."""
        return is_pasted_table(self.text.data) if self._counts_choice is None else self._counts_choice

    @property
    def may_be_counts(self) -> bool:
        return self.reads_counts or is_pasted_table(self.text.data, leniently=True)

    def set_reads_counts(self, reads_counts: bool) -> None:
        """The choice holds until the whole text is replaced."""
        if reads_counts != self.reads_counts:
            self._counts_choice = reads_counts
            self.changed.emit()

    def set_text(self, data: bytes, reads_counts: bool | None = None) -> None:
        """Without `reads_counts`, the text is read as what it looks like."""
        self.text.set(data)
        self.set_reads_counts(is_pasted_table(data) if reads_counts is None else reads_counts)

    def _follow_edit(self, edit: Edit) -> None:
        if len(edit.added) == len(self.text.data):
            self._counts_choice = None

    @property
    def is_small(self) -> bool:
        return self.corpus.size <= SMALL_BYTES

    @property
    def origin(self) -> SampleOrigin | None:
        """The bundled sample that the text came from, or None once the text is edited."""
        return self._sample[0] if self._sample and self._sample[1] == self.text.data else None

    def use_sample(self, name: str, chosen: bool = True) -> None:
        self._sample = (SampleOrigin(name, chosen), to_utf8(SAMPLES[name].read()))
        self.set_text(self._sample[1])

    def restore(self, corpus: Corpus, origin: SampleOrigin | None) -> None:
        text = corpus.sources[0]
        assert isinstance(text, Utf8Text)
        self.files = tuple(corpus.files)
        self._text_weight, self._settings = text.weight, dataclasses.replace(corpus, sources=())
        self._text_share = text.share
        self._sample = (origin, text.data) if origin else None
        self.text.reset(text.data)
        is_table = isinstance(text, PastedCounts)
        self._counts_choice = None if is_table == is_pasted_table(text.data) else is_table
        self.changed.emit()

    def add_files(self, files: Iterable[SourceFile]) -> None:
        """Also clears the default sample, or it would end up in the user's vocabulary."""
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

    def put_back(self, places: dict[int, SourceFile]) -> None:
        """Inserts removed files at their indices, except those that were added again."""
        files, known = list(self.files), {file.path for file in self.files}
        for index, file in places.items():
            if file.path not in known:
                files.insert(index, file)
        self.set_files(files)

    def change_files(self, files: Iterable[SourceFile], **settings: Any) -> None:
        chosen = {file.path for file in files}
        self.set_files(
            dataclasses.replace(file, **settings) if file.path in chosen else file for file in self.files
        )

    def expand_folder(self, folder: Path) -> None:
        """Makes each entry of the folder a separate source. They divide its share by their sizes."""

        def regrouped(file: SourceFile) -> SourceFile:
            if not file.path.parent.is_relative_to(folder):  # It was found elsewhere after a move.
                return dataclasses.replace(file, folder=None)
            first, *deeper = file.path.relative_to(folder).parts
            return dataclasses.replace(file, folder=folder / first if deeper else None)

        inside = {file.path: regrouped(file) for file in self.files if file.folder == folder}
        sizes: Counter[Path] = Counter()
        for file in inside.values():
            sizes[file.group] += file.size
        total = sizes.total() or 1
        for path, file in inside.items():
            inside[path] = dataclasses.replace(
                file, share=file.share and file.share * (sizes[file.group] / total)
            )
        self.set_files(inside.get(file.path, file) for file in self.files)

    def set_weight(self, files: Iterable[SourceFile], weight: float) -> None:
        """Without files, it is that of the pasted text. Clears the shares and the temperature."""
        self._mix(files, weight=weight)

    def set_share(self, files: Iterable[SourceFile], share: float | None) -> None:
        """Without files, it is that of the pasted text. Clears the weights and the temperature."""
        self._mix(files, share=share)

    def set_temperature(self, temperature: float | None) -> None:
        """Clears the weights and the shares."""
        self._mix((), temperature)

    def _mix(self, files: Iterable[SourceFile], temperature: float | None = None, **setting: Any) -> None:
        earlier, chosen = self.corpus, {file.path for file in files}
        cleared: dict[str, Any] = {"weight": 1.0, "share": None}
        cleared = {name: value for name, value in cleared.items() if name not in setting}
        self.files = tuple(
            dataclasses.replace(file, **cleared, **(setting if file.path in chosen else {}))
            for file in self.files
        )
        text = {
            "weight": self._text_weight,
            "share": self._text_share,
            **cleared,
            **({} if chosen else setting),
        }
        self._text_weight, self._text_share = text["weight"], text["share"]
        self._settings = dataclasses.replace(self._settings, temperature=temperature)
        if self.corpus != earlier:
            self.changed.emit()

    def configure(self, **settings: Any) -> None:
        """Sets fields of the `Corpus`, such as `sample` or `memory_budget`."""
        self._settings = dataclasses.replace(self._settings, **settings)
        self.changed.emit()

    def set_files(self, files: Iterable[SourceFile]) -> None:
        """Emits `changed` only for a real change, since it cancels all training."""
        if (wanted := tuple(files)) != self.files:
            self.files = wanted
            self.changed.emit()


class FoundFiles(NamedTuple):
    files: list[SourceFile]
    left_out: list[Path]
    doubts: list[Doubt]
    """About those of `files` whose kind the user must choose."""

    @property
    def next_doubts(self) -> list[Doubt]:
        """The first doubt and all with the same readings, which one answer settles."""
        return [doubt for doubt in self.doubts if doubt.kinds == self.doubts[0].kinds]

    def answered(self, kind: str | None) -> "FoundFiles":
        """Gives the files of `next_doubts` this kind. None removes them."""
        asked = {doubt.path for doubt in self.next_doubts}
        files = [
            dataclasses.replace(file, kind=kind) if kind and file.path in asked else file
            for file in self.files
            if kind or file.path not in asked
        ]
        return FoundFiles(files, self.left_out, [doubt for doubt in self.doubts if doubt.path not in asked])


def find_files(paths: list[Path], kind: str | None = None) -> Work[FoundFiles]:
    """The text files at these paths, and what was left out."""
    found = FoundFiles([], [], [])
    for path in map(Path.absolute, paths):
        inside, others = text_files_in(path)
        found.left_out.extend(others)
        for each in inside:
            file = SourceFile.at(each, kind="text")
            detected = kind or detect_kind(file.path)
            if isinstance(detected, Doubt):
                found.doubts.append(detected)
            else:
                file = dataclasses.replace(file, kind=detected)
            found.files.append(dataclasses.replace(file, folder=None if each == path else path))
            yield Progress(Stage.READING)
    return found
