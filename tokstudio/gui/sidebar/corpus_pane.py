"""The corpus: a sample or the user's own text, and a list of files."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from tokstudio.corpus.kinds import Doubt
from tokstudio.corpus.samples import SAMPLES
from tokstudio.gui.sidebar.file_list import FileList
from tokstudio.gui.sidebar.kind_dialog import KindDialog
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import TabId
from tokstudio.gui.translation import file_size, tr
from tokstudio.gui.widgets import dialogs
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, column, row, set_tip
from tokstudio.gui.widgets.dialogs import FileMode
from tokstudio.gui.widgets.fields import choice_field
from tokstudio.gui.widgets.text_editor import TextEditor

_TEXT_HEIGHT, _TABLE_HEIGHT = 44, 112
"""The editor's least heights. The second shows the five rows of a tutorial's table."""


def choose_corpus_files(parent: QWidget, session: Session, folder: bool = False) -> None:
    mode = FileMode.Directory if folder else FileMode.ExistingFiles
    dialogs.choose_to_open(parent, session.settings, tr("Add to the Corpus"), mode, session.add_files)


class CorpusPane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._size = Label(role="secondary")
        self.samples = choice_field(tr("Sample corpus"), [(tr(SAMPLES[key].title), key) for key in SAMPLES])
        self.samples.setPlaceholderText(tr("Your own text, or pick a sample"))
        self.samples.setMinimumContentsLength(10)
        self.samples.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.samples.activated.connect(self._use_sample)
        self.editor = TextEditor(session.corpus.text)
        self.editor.setObjectName("corpus")
        self.editor.setAccessibleName(tr("Corpus"))
        self.editor.setPlaceholderText(tr("Type or paste text to learn from, or drop files here."))
        self.editor.files_dropped.connect(session.add_files)
        self.editor.refused.connect(session.warn)
        self.counts_switch = QCheckBox(tr("Read as word counts"))
        set_tip(self.counts_switch, tr("Each line is a word and how often it occurs. Off, it is plain text."))
        self.counts_switch.clicked.connect(session.corpus.set_reads_counts)
        self.files = FileList(session)
        adder = Button(session.theme, tr("Add files…"), "plus").on_click(
            lambda: choose_corpus_files(self, session)
        )
        sources = Button(session.theme, tr("Sources"), "closed", "flat")
        sources.on_click(lambda: session.view.tab_wanted.emit(TabId.SOURCES))
        set_tip(sources, tr("Preview each source, and set its weight and how it is read."))
        header = row(Label(tr("Corpus"), "heading"), STRETCH, self._size)
        buttons = row(adder, STRETCH, sources)
        text = column(self.editor, self.counts_switch, spacing=2)
        self.setLayout(column(header, self.samples, text, self.files, buttons, margins=(14, 14, 14, 2)))
        session.kind_wanted.connect(self._ask_kind)
        session.corpus.changed.connect(self._refresh)
        self._refresh()

    def _ask_kind(self, doubts: list[Doubt], answer: Callable[[str | None], object]) -> None:
        dialogs.show(KindDialog(self, doubts, answer))

    def _use_sample(self) -> None:
        self._session.use_sample(self.samples.currentData())
        self.editor.select(0, 0)

    def _refresh(self) -> None:
        corpus = self._session.corpus
        self._size.setText(file_size(corpus.corpus.size))
        self.counts_switch.setVisible(corpus.may_be_counts)
        self.editor.setMinimumHeight(_TABLE_HEIGHT if corpus.may_be_counts else _TEXT_HEIGHT)
        self.counts_switch.setChecked(corpus.reads_counts)
        self.samples.setCurrentIndex(self.samples.findData(corpus.origin and corpus.origin.sample))
