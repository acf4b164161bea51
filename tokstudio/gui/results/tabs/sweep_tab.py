"""The sweep: several algorithms, splits and sizes in one table and one chart."""

from tokstudio.analysis.sweep import (
    Candidate,
    Sweep,
    SweepProgress,
    SweepRow,
    all_splits,
    parse_sizes,
    sweeping,
)
from tokstudio.analysis.tables import badge
from tokstudio.corpus.corpus import Corpus
from tokstudio.gui.charts.sweep_chart import SweepChart, SweepPoint, SweepSeries
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, column, labelled, row, set_tip
from tokstudio.gui.widgets.choices_button import ChoicesButton
from tokstudio.gui.widgets.fields import text_field
from tokstudio.gui.widgets.table import DENSE_ROW_HEIGHT, Cell, Column, Table, number
from tokstudio.gui.workers.query import Query
from tokstudio.tokenizer.fidelity import Verdict
from tokstudio.trainers import ALGORITHMS
from tokstudio.utils.errors import TokstudioError, phrase

_FIRST_ALGORITHMS = ("byte-bpe", "super-bpe", "unigram")
_FIRST_SPLITS = ("gpt-4",)
_FIRST_SIZES = "1000 2000 4000"
_COLOURS = {Verdict.EXACT: "good", Verdict.LOSES_TEXT: "bad"}


class SweepTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        theme = session.theme
        self._asked: tuple[Sweep, Corpus] | None = None
        self._rows: tuple[SweepRow, ...] = ()
        self._selected: int | None = None
        self._dev_panel_name = ""
        self._query: Query[tuple[SweepRow, ...]] = self.new_query(self._end)
        titles = {name: tr(algorithm.title) for name, algorithm in ALGORITHMS.items()}
        self.algorithms = ChoicesButton(theme, phrase("Algorithms: {count}"), titles, _FIRST_ALGORITHMS)
        splits = all_splits()
        labels = {name: tr("{name} – {meaning}", name=name, meaning=tr(splits[name])) for name in splits}
        self.splits = ChoicesButton(theme, phrase("Splits: {count}"), labels, _FIRST_SPLITS)
        self.sizes = text_field(tr("Sizes"), text=_FIRST_SIZES)
        self.sizes.setMaximumWidth(220)
        self.run_button = Button(theme, tr("Run Sweep"), "play", "primary").on_click(self._run)
        self.keep_button = Button(theme, tr("Keep as Panel")).on_click(self._keep)
        set_tip(self.keep_button, tr("Adds the selected row as a tokenizer, trained on the whole corpus."))
        self.table = Table(theme, tr("Sweep"), row_height=DENSE_ROW_HEIGHT)
        self.chart = SweepChart(theme)
        self.charts = [self.chart]
        self.problem, self.caution = Label(role="problem", wraps=True), Label(role="caution", wraps=True)
        self.problem.hide()
        self._lay_out()
        self.sizes.returnPressed.connect(self._run)
        self.table.chosen.connect(self._select)
        self._query.progressed.connect(self._follow_progress)
        theme.changed.connect(self._show)
        self.watch(session.corpus.changed)
        session.corpus.changed.connect(self._stop_if_outdated)

    def refresh(self) -> None:
        """A sweep is long, so it runs only when asked. A changed corpus marks its results."""
        self._show()

    def start_again(self) -> None:
        self._run()

    @property
    def _is_outdated(self) -> bool:
        return self._asked is not None and self._asked[1] != self._session.corpus.corpus

    def _lay_out(self) -> None:
        fields = (self.algorithms, self.splits, *labelled(self.sizes))
        rule = tr(
            "★ is the best of its size: the fewest tokens among the exact, or else among those that "
            "lose nothing. A larger size saves tokens, but costs parameters."
        )
        results = row((self.table, 7), (self.chart, 5), spacing=12)
        content = column((results, 1), self.caution, Label(rule, "secondary", wraps=True), spacing=3)
        # The progress stands beside Run Sweep, where it covers no result and no note.
        self.arrange((*fields, self.run_button, self._work, STRETCH, self.keep_button), content)
        self._outer_column.insertWidget(1, self.problem)

    def _run(self) -> None:
        panel = next((each for each in self._session.panels.trainable if each.options.dev_texts()), None)
        dev = panel.options.dev_texts() if panel else None
        try:
            sizes = parse_sizes(self.sizes.text())
            sweep = Sweep.of(self.algorithms.chosen, self.splits.chosen, sizes, dev or ())
        except TokstudioError as error:
            self.problem.show_text(translate(error.message))
            return
        self.problem.hide()
        self._dev_panel_name = panel.name if panel else ""
        corpus = self._session.corpus.corpus
        self._asked, self._rows, self._selected = (sweep, corpus), sweep.empty_rows(), None
        self._query.ask(self._session.when_compiled(sweeping(sweep, corpus)))
        self._show()

    def _stop_if_outdated(self) -> None:
        if self._is_outdated:
            self.stop()

    def _follow_progress(self) -> None:
        progress = self._query.progress
        if isinstance(progress, SweepProgress) and progress.rows is not self._rows:
            self._rows = progress.rows
            self._show()

    def _end(self) -> None:
        self._rows = self._query.result or self._rows
        if self._query.problem:
            self.problem.show_text(translate(self._query.problem))
        self._show()

    def _show(self) -> None:
        self.set_notice(self._notice())
        if self._asked:
            sweep = self._asked[0]
            self._show_table(sweep)
            series = [self._series(sweep, candidate) for candidate in sweep.candidates]
            sizes = {
                each.measured.pieces if each.measured else each.size
                for each in self._rows
                if not each.problem
            }
            self.chart.show_series(series, sizes, self._is_outdated)
            self.caution.show_text(" ".join(self._cautions(sweep)))
        self._offer()

    def _notice(self) -> str:
        problems = {translate(each.problem) for each in self._rows}
        if len(problems) == 1 and all(problems) and not self._is_outdated:
            return problems.pop()
        if len(problems) > 1 or problems == {""}:
            return ""
        return tr(
            "Pick algorithms, splits and sizes, and run the sweep. Each trains on nine tenths of the corpus, "
            "and is measured on the other tenth. An algorithm that has none of the chosen splits uses its "
            "own."
        )

    def _cautions(self, sweep: Sweep) -> list[str]:
        cautions = []
        if self._is_outdated:
            cautions.append("* " + tr("The corpus has changed since this sweep. Run it again."))
        elif not all(each.measured or each.problem for each in self._rows):
            cautions.append(tr("Not every row has run, so the best may change."))
        if sweep.unused_splits:
            names = ", ".join(sweep.unused_splits)
            cautions.append(tr("None of these algorithms has the split {names}.", names=names))
        if any(each.measured and each.measured.pieces < each.size for each in self._rows):
            cautions.append(tr("In brackets: the corpus yields only this many pieces."))
        doubts = {
            f"{tr(each.candidate.algorithm.title)}: {translate(each.measured.caution)}": None
            for each in self._rows
            if each.measured and each.measured.caution
        }
        cautions += doubts
        if any(each.options.dev_texts() is not None for each in sweep.candidates):
            cautions.append(
                tr("The dev texts are those of the panel “{name}”.", name=self._dev_panel_name)
                if self._dev_panel_name
                else tr("A sweep takes its dev texts from the options of a Parity-aware BPE panel.")
            )
        return cautions

    def _show_table(self, sweep: Sweep) -> None:
        columns = [
            Column(tr("Tokenizer"), shrinks=True, narrowest=215),
            Column(tr("Size"), is_number=True),
            Column(tr("Best"), is_hidden=True),
            Column(
                tr("Bytes per token"),
                tr("On the tenth that was kept out of training."),
                is_number=True,
                short_title=tr("Bytes/token"),
            ),
            Column(tr("Round trip"), tr("Whether decoding the tokens gives the text back."), shrinks=True),
            Column(tr("Tokens"), is_number=True, is_optional=True),
            Column(tr("Vocabulary size"), is_number=True, is_hidden=True),
        ]
        scrolled = self.table.verticalScrollBar().value()
        self.table.show_rows(columns, [self._cells(sweep, each) for each in self._rows])
        if self._selected is not None:
            self.table.selectRow(self._selected)
        self.table.verticalScrollBar().setValue(scrolled)

    def _cells(self, sweep: Sweep, each: SweepRow) -> list[Cell]:
        name, measured = _title(each.candidate), each.measured
        saved_name = tr("{name} (out of date)", name=name) if self._is_outdated else name
        caution = "*" * self._is_outdated
        dot = sweep.candidates.index(each.candidate)
        start = [
            Cell(name, dot=dot, bold=each.best, caution=caution, exact=saved_name),
            number(each.size, bold=each.best),
            Cell("★" * each.best, colour="good"),
        ]
        if measured is None:
            waiting = tr("Waiting…") if self._query.is_busy else tr("Not run")
            text = translate(each.problem) if each.problem else waiting
            state = Cell(text, colour="bad" if each.problem else "secondary")
            return [*start, number(None), state, number(None), number(None)]
        if measured.pieces < each.size:
            start[1] = start[1]._replace(text=f"{each.size:,} ({measured.pieces:,})")
        ratio = number(measured.bytes_per_token, ".3f")
        colour = _COLOURS.get(measured.fidelity.verdict, "secondary")
        return [
            *start,
            ratio._replace(text=f"★ {ratio.text}", colour="good", bold=True) if each.best else ratio,
            Cell(translate(badge(measured.fidelity)), colour=colour),
            number(measured.tokens, bold=each.best),
            number(measured.pieces),
        ]

    def _series(self, sweep: Sweep, candidate: Candidate) -> SweepSeries:
        points = [
            SweepPoint(
                measured.pieces,
                measured.bytes_per_token,
                measured.fidelity.verdict is Verdict.EXACT,
                each.best,
                translate(badge(measured.fidelity)) + " ★" * each.best,
            )
            for each in self._rows
            if each.candidate is candidate and (measured := each.measured)
        ]
        # Sizes beyond what the corpus yields are all one tokenizer.
        points = sorted({point.size: point for point in points}.values())
        has_siblings = sum(each.algorithm is candidate.algorithm for each in sweep.candidates) > 1
        name = tr(candidate.algorithm.title) + f" · {candidate.split}" * has_siblings
        colour = self._session.theme.colours.identity(sweep.candidates.index(candidate))
        return SweepSeries(name, colour, points)

    def _select(self, index: int) -> None:
        """The table elides a row's problem, so it is shown in full above."""
        if index != self._selected:
            self._selected, problem = index, self._rows[index].problem
            self.problem.show_text(translate(problem))
        self._offer()

    def _offer(self) -> None:
        each = None if self._selected is None else self._rows[self._selected]
        self.keep_button.setEnabled(bool(each and each.measured))
        self.keep_button.setVisible(not self.notice.text())

    def _keep(self) -> None:
        if self._selected is not None:
            each = self._rows[self._selected]
            self._session.add_trained(_title(each.candidate), each.candidate.recipe(each.size))


def _title(candidate: Candidate) -> str:
    title = tr(candidate.algorithm.title)
    return f"{title} · {candidate.split}" if candidate.split else title
