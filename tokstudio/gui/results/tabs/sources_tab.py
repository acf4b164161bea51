"""The sources of the corpus: how each is read, its weight, its share and its compression."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDoubleSpinBox, QPlainTextEdit

from tokstudio.analysis.source_shares import Contribution, Preview, contributions, previewing
from tokstudio.corpus.corpus import LARGEST_BUDGET, LARGEST_TEMPERATURE, LARGEST_WEIGHT, Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.kinds import BINARY_KINDS, KINDS, RECORD_KINDS
from tokstudio.corpus.mixing import group_factors, groups_of
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import file_size, tr, translate
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, column, labelled, row, set_tip
from tokstudio.gui.widgets.fields import choice_field, guard_wheel, number_field
from tokstudio.gui.widgets.install_button import InstallButton
from tokstudio.gui.widgets.panel_picker import PanelPicker
from tokstudio.gui.widgets.parsing import parse_decimal
from tokstudio.gui.widgets.table import Cell, Column, Table, number
from tokstudio.gui.widgets.text_page import shown_text
from tokstudio.gui.workers.query import Query
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.text_files import ENCODINGS

_WEIGHT_COLUMN = 2


class SourcesTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        corpus = session.corpus
        self._groups: list[Corpus] = []
        self._rows: list[list[Cell]] = []
        self._chosen_row = 0
        self._measured: Query[list[Contribution]] = self.new_query(self._show_table)
        self._previewed: Query[Preview] = Query(self, session.results_worker, self._show_preview)
        self.picker = PanelPicker(session, tr("Tokenizer")).share_choice()
        self.sample = _decimal_field(
            tr("Train on"), tr("Below 100%, a seeded sample from all over the corpus."), 100, "%"
        )
        self.temperature = _decimal_field(
            tr("Temperature"),
            tr("Above 1, small sources get a larger share. It replaces the weights and the shares."),
            LARGEST_TEMPERATURE,
        )
        self.mixing_problem = Label(role="problem", wraps=True)
        self.budget = number_field(1, LARGEST_BUDGET, name=tr("Memory budget"), unit=" MB")
        self.table = Table(session.theme, tr("Sources"))
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        self.kind = choice_field(tr("Read as"), [(tr(KINDS[kind]), kind) for kind in KINDS])
        self.field = choice_field(tr("Field"))
        self.field.setPlaceholderText(tr("Field"))
        self.encoding = choice_field(tr("Encoding"), [(name, name) for name in ENCODINGS])
        self.preview, self.problem = QPlainTextEdit(readOnly=True), Label(role="problem", wraps=True)
        self.install_button = InstallButton()
        self.preview.setAccessibleName(tr("Preview"))
        self.split_button = Button(session.theme, tr("Expand the folder")).on_click(
            lambda: corpus.expand_folder(self._files[0].group)
        )
        set_tip(self.split_button, tr("Each of its files and folders then has its own weight and settings."))
        self._lay_out()
        self.sample.valueChanged.connect(lambda percent: corpus.configure(sample=percent / 100))
        self.temperature.valueChanged.connect(
            lambda value: corpus.set_temperature(None if value == 1 else value)
        )
        self.budget.valueChanged.connect(lambda size: corpus.configure(memory_budget=size))
        for name, box in (("kind", self.kind), ("field", self.field), ("encoding", self.encoding)):
            set_tip(box, box.accessibleName())
            box.activated.connect(
                lambda _, name=name, box=box: corpus.change_files(self._files, **{name: box.currentData()})
            )
        self.table.chosen.connect(self._choose)
        self.table.edited.connect(self._take_edit)
        self.watch(corpus.changed, self.picker.changed, session.panels.tokenizer_changed)

    @property
    def _files(self) -> list[SourceFile]:
        sources = self._groups[self._chosen_row].sources if self._groups else ()
        return [source for source in sources if isinstance(source, SourceFile)]

    def refresh(self) -> None:
        corpus, panel = self._session.corpus.corpus, self.picker.panel
        with QSignalBlocker(self.sample), QSignalBlocker(self.budget), QSignalBlocker(self.temperature):
            self.temperature.setValue(corpus.temperature or 1)
            self.sample.setValue(100 * corpus.sample)
            self.budget.setValue(corpus.memory_budget)
        earlier, self._groups = self._groups, groups_of(corpus)
        self.set_notice("" if self._groups else tr("Add text or files to the corpus to see them here."))
        self.split_button.hide()
        if self._groups:
            self._choose(min(self._chosen_row, len(self._groups) - 1))
        if earlier != self._groups:
            self._measured.clear()
        self._measured.ask(contributions(self._groups, panel.tokenizer if panel else None))

    def _lay_out(self) -> None:
        reading = row(Label(tr("Preview"), "title"), STRETCH, self.kind, self.field, self.encoding)
        preview = column(reading, row((self.problem, 1), self.install_button), self.preview, spacing=4)
        controls = (
            self.picker,
            *labelled(self.temperature, self.sample, self.budget),
            STRETCH,
            self.split_button,
        )
        self.arrange(controls, column((self.table, 3), self.mixing_problem, (preview, 2)))

    def _choose(self, index: int) -> None:
        self._chosen_row = index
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
        self.problem.show_text(translate(problem))
        self.install_button.offer(problem)
        self.field.clear()
        for name in fields:
            self.field.addItem(one_line(name, 24), name)
        self.field.setCurrentIndex(self.field.findData(self._files[0].field) if self._files else -1)
        self.field.setVisible(bool(fields))

    def _take_edit(self, index: int, place: int, typed: str) -> None:
        self._chosen_row = index
        # Leaving a cell as it was must not turn its computed, rounded value into a setting.
        cell = self._rows[index][place]
        if typed != ("" if cell.order is None else cell.text):
            (self._take_weight if place == _WEIGHT_COLUMN else self._take_share)(typed)

    def _take_share(self, typed: str) -> None:
        try:
            share = parse_decimal(typed, "%") / 100 if typed.strip() else None
        except ValueError:
            share = -1
        if share is None or 0 <= share <= 1:
            self._session.corpus.set_share(self._files, share)
        else:
            self.problem.show_text(tr("A share is a percentage from 0 to 100."))

    def _take_weight(self, typed: str) -> None:
        try:
            weight = parse_decimal(typed, "×x") if typed.strip() else 1.0
        except ValueError:
            weight = 0
        if not 0 < weight <= LARGEST_WEIGHT:
            self.problem.show_text(
                tr("A weight is a number above 0 and at most {most:,}.", most=LARGEST_WEIGHT)
            )
        else:
            self._session.corpus.set_weight(self._files, weight)

    def _weights(self, found: list[Contribution]) -> list[float | None]:
        """The typed weights, or those computed from the shares or the temperature. None if not yet known."""
        corpus = self._session.corpus.corpus
        self.mixing_problem.show_text("")
        if not corpus.is_mixed:
            return [group.sources[0].weight for group in self._groups]
        if self._measured.result and not any(each.problem for each in found):
            try:
                return [*group_factors(self._groups, [each.text_bytes for each in found], corpus.temperature)]
            except TokstudioError as error:
                self.mixing_problem.show_text(translate(error.message))
        return [None] * len(found)

    def _show_table(self) -> None:
        found = self._measured.result or [Contribution()] * len(self._groups)
        self._rows = _table_rows(
            self._groups, found, self._weights(found), self._session.corpus.corpus.is_mixed
        )
        ratio = tr("Bytes per token")
        if self.picker.panel and self.picker.panel.is_outdated:
            ratio = tr("{name} (out of date)", name=ratio)
        columns = [
            Column(tr("Source"), stretches=True),
            Column(tr("Size"), is_number=True),
            Column(
                tr("Weight"), tr("Multiplies how often its words count in training."), True, is_editable=True
            ),
            Column(tr("Share of bytes"), tr("Of the corpus's text, before weighting."), True),
            Column(
                tr("Share asked for"),
                tr(
                    "Type a percentage to ask for it, in place of the weights and the temperature. Sources "
                    "without one divide the rest by their bytes."
                ),
                True,
                is_editable=True,
            ),
            Column(tr("Share in training"), tr("Of the text that is trained on, after weighting."), True),
            Column(ratio, tr("How well the chosen tokenizer compresses it."), True),
        ]
        self.table.show_rows(columns, self._rows)
        self.table.setMaximumHeight(self.table.height_for(len(found)))
        with QSignalBlocker(self.table):
            if self.table.state() is not Table.State.EditingState:
                self.table.selectRow(self._chosen_row)
        if found and (problem := found[self._chosen_row].problem):
            self.problem.show_text(translate(problem))
            self.install_button.offer(problem)


def _decimal_field(name: str, tip: str, most: int, suffix: str = "") -> QDoubleSpinBox:
    field = QDoubleSpinBox(minimum=0.01, maximum=most, suffix=suffix)
    field.setKeyboardTracking(False)
    field.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
    field.setAccessibleName(name)
    set_tip(field, tip)
    guard_wheel(field)
    return field


def _table_rows(
    groups: list[Corpus], found: list[Contribution], weights: list[float | None], is_mixed: bool
) -> list[list[Cell]]:
    total = sum(each.text_bytes for each in found)
    weighted_total = sum((weight or 0) * each.text_bytes for weight, each in zip(weights, found, strict=True))
    rows = []
    for group, (text_bytes, tokens, problem), weight in zip(groups, found, weights, strict=True):
        first = group.sources[0]
        name = one_line(first.group.name, 200) if isinstance(first, SourceFile) else tr("Pasted text")
        share = (weight or 0) * text_bytes / weighted_total if text_bytes and weighted_total else None
        rows.append(
            [
                Cell(name, colour="bad" if problem else "text"),
                Cell(file_size(group.size), group.size),
                number(weight, ".2f", colour="secondary") if is_mixed else number(weight, "g"),
                number(text_bytes / total if text_bytes else None, ".1%"),
                Cell("–") if first.share is None else Cell(f"{100 * first.share:.4g}%", first.share),
                number(share, ".1%"),
                number(text_bytes / tokens if tokens else None, ".2f"),
            ]
        )
    return rows
