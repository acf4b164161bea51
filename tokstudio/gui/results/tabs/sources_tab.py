"""The sources of the corpus: how each is read, its weight, its share and its compression."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDoubleSpinBox, QPlainTextEdit

from tokstudio.analysis.source_shares import Contribution, Preview, contributions, groups_of, previewing
from tokstudio.corpus.corpus import LARGEST_BUDGET, LARGEST_WEIGHT, Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.kinds import BINARY_KINDS, KINDS, RECORD_KINDS
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import file_size, tr, translate
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, column, labelled, row, set_tip
from tokstudio.gui.widgets.fields import choice_field, guard_wheel, number_field
from tokstudio.gui.widgets.panel_picker import PanelPicker
from tokstudio.gui.widgets.table import Cell, Column, Table, number
from tokstudio.gui.widgets.text_page import shown_text
from tokstudio.gui.workers.query import Query
from tokstudio.utils.display import one_line
from tokstudio.utils.text_files import ENCODINGS


class SourcesTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        corpus = session.corpus
        self._groups: list[Corpus] = []
        self._place = 0
        self._measured: Query[list[Contribution]] = self.new_query(self._show_table)
        self._previewed: Query[Preview] = Query(self, session.results_worker, self._show_preview)
        self.picker = PanelPicker(session, tr("Tokenizer")).share_choice()
        self.sample = QDoubleSpinBox(minimum=0.01, maximum=100, suffix="%")
        self.sample.setKeyboardTracking(False)
        self.sample.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.sample.setAccessibleName(tr("Train on"))
        set_tip(self.sample, tr("Below 100%, a seeded sample from all over the corpus."))
        guard_wheel(self.sample)
        self.budget = number_field(1, LARGEST_BUDGET, name=tr("Memory budget"), unit=" MB")
        self.table = Table(session.theme, tr("Sources"))
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.kind = choice_field(tr("Read as"), [(tr(KINDS[kind]), kind) for kind in KINDS])
        self.field = choice_field(tr("Field"))
        self.field.setPlaceholderText(tr("Field"))
        self.encoding = choice_field(tr("Encoding"), [(name, name) for name in ENCODINGS])
        self.preview, self.problem = QPlainTextEdit(readOnly=True), Label(role="problem", wraps=True)
        self.preview.setAccessibleName(tr("Preview"))
        self.split_button = Button(session.theme, tr("Expand the folder")).on_click(
            lambda: corpus.expand_folder(self._files[0].group)
        )
        set_tip(self.split_button, tr("Each of its files and folders then has its own weight and settings."))
        self._lay_out()
        self.sample.valueChanged.connect(lambda percent: corpus.configure(sample=percent / 100))
        self.budget.valueChanged.connect(lambda size: corpus.configure(memory_budget=size))
        for name, box in (("kind", self.kind), ("field", self.field), ("encoding", self.encoding)):
            set_tip(box, box.accessibleName())
            box.activated.connect(
                lambda _, name=name, box=box: corpus.change_files(self._files, **{name: box.currentData()})
            )
        self.table.chosen.connect(self._choose)
        self.table.edited.connect(self._take_weight)
        self.watch(corpus.changed, self.picker.changed, session.panels.tokenizer_changed)

    @property
    def _files(self) -> list[SourceFile]:
        sources = self._groups[self._place].sources if self._groups else ()
        return [source for source in sources if isinstance(source, SourceFile)]

    def refresh(self) -> None:
        corpus, panel = self._session.corpus.corpus, self.picker.panel
        with QSignalBlocker(self.sample), QSignalBlocker(self.budget):
            self.sample.setValue(100 * corpus.sample)
            self.budget.setValue(corpus.memory_budget)
        earlier, self._groups = self._groups, groups_of(corpus)
        self.set_notice("" if self._groups else tr("Add text or files to the corpus to see them here."))
        self.split_button.hide()
        if self._groups:
            self._choose(min(self._place, len(self._groups) - 1))
        if earlier != self._groups:
            self._measured.clear()
        self._measured.ask(contributions(self._groups, panel.tokenizer if panel else None))

    def _lay_out(self) -> None:
        reading = row(Label(tr("Preview"), "title"), STRETCH, self.kind, self.field, self.encoding)
        preview = column(reading, self.problem, self.preview, spacing=4)
        controls = (self.picker, *labelled(self.sample, self.budget), STRETCH, self.split_button)
        self.arrange(controls, column((self.table, 3), (preview, 2)))

    def _choose(self, index: int) -> None:
        self._place = index
        # Setting one kind for files of several kinds could not be undone.
        self.kind.setVisible(len({file.kind for file in self._files}) == 1)
        self.encoding.setVisible(bool(self._files))
        self.split_button.setVisible(len(self._files) > 1)
        # Records come first, as their field may have to be chosen.
        files = sorted(self._files, key=lambda file: file.kind not in RECORD_KINDS)
        for file in files[:1]:
            self.kind.setCurrentIndex(self.kind.findData(file.kind))
            self.encoding.setCurrentIndex(self.encoding.findData(file.encoding))
            self.encoding.setVisible(file.kind not in BINARY_KINDS)
        self._previewed.ask(previewing([*files, *self._groups[index].sources][0]))

    def _show_preview(self) -> None:
        text, fields, problem = self._previewed.result or Preview("", [], self._previewed.problem)
        self.preview.setPlainText(shown_text(text))
        self.problem.show_text(translate(problem) if problem else "")
        self.field.clear()
        for name in fields:
            self.field.addItem(one_line(name, 24), name)
        self.field.setCurrentIndex(self.field.findData(self._files[0].field) if self._files else -1)
        self.field.setVisible(bool(fields))

    def _take_weight(self, index: int, _: int, typed: str) -> None:
        self._place = index
        try:
            weight = float(typed.replace(",", ".").strip(" ×x") or 1)
        except ValueError:
            weight = 0
        if not 0 < weight <= LARGEST_WEIGHT:
            self.problem.show_text(
                tr("A weight is a number above 0 and at most {most:,}.", most=LARGEST_WEIGHT)
            )
        elif self._files:
            self._session.corpus.change_files(self._files, weight=weight)
        elif weight != self._groups[index].sources[0].weight:
            self._session.corpus.set_text_weight(weight)

    def _show_table(self) -> None:
        found = self._measured.result or [Contribution()] * len(self._groups)
        pairs = list(zip(self._groups, found, strict=True))
        total = sum(group.sources[0].weight * each.text_bytes for group, each in pairs)
        ratio = tr("Bytes per token")
        if self.picker.panel and self.picker.panel.is_outdated:
            ratio = tr("{name} (out of date)", name=ratio)
        columns = [
            Column(tr("Source"), stretches=True),
            Column(tr("Size"), is_number=True),
            Column(
                tr("Weight"), tr("Multiplies how often its words count in training."), True, is_editable=True
            ),
            Column(tr("Share"), tr("Of the text that is trained on, after weighting."), True),
            Column(ratio, tr("How well the chosen tokenizer compresses it."), True),
        ]
        self.table.show_rows(columns, [_cells(group, each, total) for group, each in pairs])
        self.table.setMaximumHeight(self.table.height_for(len(pairs)))
        with QSignalBlocker(self.table):
            if self.table.state() is not Table.State.EditingState:
                self.table.selectRow(self._place)
        if pairs and (problem := found[self._place].problem):
            self.problem.show_text(translate(problem))


def _cells(group: Corpus, found: Contribution, total: float) -> list[Cell]:
    first = group.sources[0]
    name = one_line(first.group.name, 200) if isinstance(first, SourceFile) else tr("Pasted text")
    return [
        Cell(name, colour="bad" if found.problem else "text"),
        Cell(file_size(group.size), group.size),
        number(first.weight, "g"),
        number(first.weight * found.text_bytes / total if found.text_bytes else None, ".1%"),
        number(found.text_bytes / found.tokens if found.tokens else None, ".2f"),
    ]
