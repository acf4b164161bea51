"""The choices for turning a corpus into shards."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QRadioButton, QSizePolicy, QWidget
from shiboken6 import isValid

from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.sources import Source
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import file_size, tr, trn
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, column, form_layout, row
from tokstudio.gui.widgets.dialogs import FileMode
from tokstudio.gui.widgets.fields import long_choice_field, number_field, text_field
from tokstudio.gui.widgets.parsing import parse_path
from tokstudio.project.export_preview import ExportPreview
from tokstudio.project.shard_request import ShardRequest
from tokstudio.shards.job import DEFAULT_SHARD_TOKENS, ShardOptions
from tokstudio.shards.layouts import LARGEST_INT32, LAYOUTS
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import phrase

_LAYOUT_NOTES = {
    "npy": phrase("NumPy arrays, as build-nanogpt reads them"),
    "nanogpt": phrase("Bare ids, with no header"),
    "llm.c": phrase("A header, then the ids"),
    "megatron": phrase("Ids, and an index of the documents"),
}


class ShardForm(QWidget):
    changed = Signal()

    def __init__(self, session: Session, preview: ExportPreview) -> None:
        super().__init__()
        self._session, self._tokenizer = session, preview.tokenizer
        self._corpora: list[tuple[Source, ...]] = [session.corpus.corpus.sources]
        self.corpus = long_choice_field(tr("Corpus"))
        self.corpus.addItem(tr("The project's corpus · {size}", size=file_size(session.corpus.corpus.size)))
        self.files_button = Button(session.theme, tr("Other Files…"))
        self.files_button.on_click(lambda: self._choose_corpus(FileMode.ExistingFiles))
        corpus_folder_button = Button(session.theme, tr("A Folder…"))
        corpus_folder_button.on_click(lambda: self._choose_corpus(FileMode.Directory))
        self.folder = text_field(tr("Output folder"), tr("A new folder, or that of a job to resume"))
        self.folder_button = Button(session.theme, tr("Choose…")).on_click(self._choose_folder)
        self.layouts = {name: QRadioButton(name) for name in LAYOUTS}
        self.layouts["npy"].setChecked(True)
        self.shard_tokens = number_field(1, LARGEST_INT32, DEFAULT_SHARD_TOKENS, tr("Tokens per shard"))
        self.separator = long_choice_field(tr("Separator"))
        eos = self._tokenizer.config.eos_token
        titles = ({eos: one_line(eos, 60)} if eos else {}) | {"": tr("None")} | preview.token_titles
        self._separators = list(titles)
        self.separator.addItems(list(titles.values()))
        for field in (self.shard_tokens, self.separator):
            field.setFixedWidth(240)
        self.scheduler = text_field(tr("Scheduler"), tr("Optional: a Dask scheduler, as in tcp://HOST:8786"))
        form = form_layout(14, 8)
        self.setLayout(form)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        for title, line in (
            (tr("Corpus"), row((self.corpus, 1), self.files_button, corpus_folder_button)),
            (tr("Output folder"), row((self.folder, 1), self.folder_button)),
            (tr("Layout"), column(*map(self._layout_row, LAYOUTS), spacing=2)),
            (tr("Tokens per shard"), row(self.shard_tokens, STRETCH)),
            (tr("Separator"), row(self.separator, STRETCH)),
            (tr("Scheduler"), row(self.scheduler)),
        ):
            form.addRow(Label(title, "secondary"), line)
        for signal in (
            self.corpus.currentIndexChanged,
            self.folder.textChanged,
            self.shard_tokens.valueChanged,
            self.separator.currentIndexChanged,
            *(button.toggled for button in self.layouts.values()),
        ):
            signal.connect(self.changed)

    @property
    def request(self) -> ShardRequest | None:
        """None until a folder is named. A relative one is in the folder that was last used."""
        if not (typed := parse_path(self.folder.text())):
            return None
        folder = Path(self._session.settings.folder, typed).absolute()
        layout = next(name for name, button in self.layouts.items() if button.isChecked())
        options = ShardOptions(
            layout, self.shard_tokens.value(), self._separators[self.separator.currentIndex()]
        )
        sources = self._corpora[self.corpus.currentIndex()]
        return ShardRequest(self._tokenizer, sources, folder, options, self.scheduler.text().strip() or None)

    def _layout_row(self, name: str) -> QHBoxLayout:
        size, button = len(self._tokenizer.vocabulary), self.layouts[name]
        if dtype := LAYOUTS[name].dtype_for(size):
            note = f"{tr(_LAYOUT_NOTES[name])} · {dtype}"
        else:
            note = tr("Holds ids up to 65,535, but these run to {last:,}", last=size - 1)
        button.setEnabled(bool(dtype))
        button.setMinimumWidth(100)
        button.setAccessibleName(name)
        button.setAccessibleDescription(note)
        return row(button, Label(note, "secondary" if dtype else "caution"), STRETCH)

    def _choose_corpus(self, mode: FileMode) -> None:
        def find(paths: list[Path]) -> None:
            self._session.open_files(paths, self._use_files)

        dialogs.choose_to_open(self, self._session.settings, tr("Corpus"), mode, find)

    def _use_files(self, files: list[SourceFile]) -> None:
        if isValid(self):  # The dialog may have been closed while the files were found.
            name, size = one_line(files[0].group.name, 60), file_size(sum(file.size for file in files))
            self._corpora.append(tuple(files))
            self.corpus.addItem(
                trn("{name} · {size}", "{name}… · {count:,} files · {size}", len(files), name=name, size=size)
            )
            self.corpus.setCurrentIndex(len(self._corpora) - 1)

    def _choose_folder(self) -> None:
        dialogs.choose_folder_to_save(
            self,
            self._session.settings,
            tr("Output folder"),
            "shards",
            tr("Choose"),
            lambda path: self.folder.setText(str(path)),
        )
