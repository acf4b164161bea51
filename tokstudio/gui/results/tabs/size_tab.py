"""The size adviser."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QGridLayout, QMenu

from tokstudio.analysis.size_advice import (
    DEFAULT_MAX_SIZE,
    DEFAULT_SHARE,
    DEFAULT_WIDTH,
    RARE,
    Recommendation,
    SizeCosts,
    SizeSweep,
    sweeping_sizes,
)
from tokstudio.gui.charts.line_chart import Series, value_at
from tokstudio.gui.charts.size_chart import SizeChart
from tokstudio.gui.dialogs.exporting import fill_formats
from tokstudio.gui.results.tab import ResultTab
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import (
    STRETCH,
    Button,
    ElidedLabel,
    Label,
    column,
    fill_on_show,
    labelled,
    row,
    scroll_area,
    set_tip,
)
from tokstudio.gui.widgets.fields import number_field
from tokstudio.gui.widgets.panel_picker import PanelPicker
from tokstudio.gui.widgets.table import Column, TableContent, number
from tokstudio.gui.workers.query import Query
from tokstudio.project.panel import Status, TrainingPanel
from tokstudio.trainers.algorithm import LARGEST_VOCABULARY, Goal
from tokstudio.trainers.training import Recipe

_ADVICE_WIDTH = 350


def _compression_at(series: Series, size: float) -> str:
    unseen, seen = value_at(series.solid, size), value_at(series.dashed, size)
    if unseen is None or seen is None:
        return ""
    return tr("{unseen:.2f} held out, {seen:.2f} in training", unseen=unseen, seen=seen)


class SizeTab(ResultTab):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        theme = session.theme
        self._asked: object = None
        self._trial: Query[SizeSweep] = self.new_query(self._show_trial)
        self._advice: Query[Recommendation] = self.new_query(self._show_advice)
        self._costs: Query[SizeCosts] = self.new_query(self._show_costs)
        self.picker = PanelPicker(
            session, tr("Tokenizer"), lambda panel: isinstance(panel, TrainingPanel)
        ).share_choice()
        self.share = number_field(50, 100, round(100 * DEFAULT_SHARE), tr("Share of the best"), "%")
        self.most = number_field(300, LARGEST_VOCABULARY, DEFAULT_MAX_SIZE, tr("Try up to"))
        self.embedding = number_field(1, 10**6, DEFAULT_WIDTH, tr("Embedding width"))
        self.marker = number_field(0, LARGEST_VOCABULARY, 0, tr("Vocabulary size"))
        self.advise_button = Button(theme, tr("Advise"), "play", "primary").on_click(self._try_sizes)
        self.adopt_button = Button(theme, tr("Adopt this size"), role="primary").on_click(self._adopt)
        self.export_button = Button(theme, tr("Export"), "save")
        fill_on_show(self.export_button.add_menu(), self._fill_export_menu)
        titles = (tr("Compression on unseen text"), tr("Bytes per token"), tr("Vocabulary size"))
        key = tr("━ held out   ╌ training")
        self.chart = SizeChart(theme, *titles, key, describe=_compression_at, whole_numbers=False)
        self.charts = [self.chart]
        self.reason = Label(wraps=True)
        self.figures: dict[str, Label] = {}
        self._lay_out()
        self.share.valueChanged.connect(self._recommend)
        self.embedding.valueChanged.connect(self._show_costs)
        self.marker.valueChanged.connect(self._follow_marker)
        self.chart.dragged.connect(self.marker.setValue)
        theme.changed.connect(self._draw)
        self.watch(
            self.picker.changed, self.most.valueChanged, session.corpus.changed, session.panels.panel_changed
        )

    @property
    def _panel(self) -> TrainingPanel | None:
        return self.picker.panel if isinstance(self.picker.panel, TrainingPanel) else None

    def refresh(self) -> None:
        corpus, panel = self._session.corpus, self._panel
        question = panel and (panel, panel.options, corpus.corpus, self.most.value())
        if question != self._asked or panel is None:
            self._asked = question
            self._trial.clear()
            if corpus.is_small:
                self._try_sizes()
        self._offer()

    def start_again(self) -> None:
        self._try_sizes()

    def saved_tables(self) -> dict[str, TableContent]:
        if self._trial.is_busy or not (trial := self._trial.result):
            return {}
        titles = (tr("Vocabulary size"), tr("Bytes per token, held out"), tr("Bytes per token, in training"))
        sizes, ratios = trial.on_held_out
        rows = [
            [number(size), number(ratio, ".2f"), number(value_at(trial.on_training, size), ".2f")]
            for size, ratio in zip(sizes.tolist(), ratios.tolist(), strict=True)
        ]
        return {tr("Sizes"): TableContent([Column(title, is_number=True) for title in titles], rows)}

    def _lay_out(self) -> None:
        described = {
            "compression": (tr("Bytes per token"), tr("On the tenth that was kept out of training.")),
            "parameters": (tr("Embedding parameters"), tr("The size times the embedding width.")),
            "attention": (
                tr("Attention cost"),
                tr("The square of the token count, relative to the best size."),
            ),
            "rare": (
                tr("Rarely used pieces"),
                tr("Those used fewer than {count} times in training.", count=RARE),
            ),
            "balance": (
                tr("Balance (a rule of thumb)"),
                tr("The share of characters kept, over the size plus the tokens held out."),
            ),
        }
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(6)
        for index, (name, (title, help)) in enumerate(described.items()):
            set_tip(label := ElidedLabel(title, "secondary"), help)
            self.figures[name] = Label(role="title")
            grid.addWidget(label, index, 0)
            grid.addWidget(self.figures[name], index, 1)
        grid.setColumnStretch(1, 1)
        choice = row(
            Label(tr("Size"), "secondary"), self.marker, self.adopt_button, self.export_button, STRETCH
        )
        # A long reason scrolls in a low window, where it would be cut off.
        advice = scroll_area(column(self.reason, choice, grid, STRETCH, spacing=12))
        advice.setMinimumWidth(_ADVICE_WIDTH)
        content = row((self.chart, 3), (advice, 2), spacing=24, margins=(0, 6, 0, 0))
        fields = labelled(self.share, self.most, self.embedding)
        self.arrange((self.picker, *fields, self.advise_button, STRETCH), content)

    def _try_sizes(self) -> None:
        if panel := self._panel:
            recipe = Recipe(panel.algorithm, panel.options, Goal(self.most.value(), fit_alphabet=True))
            self._trial.ask(sweeping_sizes(recipe, self._session.corpus.corpus))
            self.set_notice(tr("Training on nine tenths of the corpus…"))
            self._offer()

    def _show_trial(self) -> None:
        hint = tr(
            "Advise trains once on nine tenths of the corpus, and measures every size on the other tenth."
        )
        self.show_outcome(
            self._trial, hint if self._panel else tr("Add an algorithm to get advice on its size.")
        )
        self._advice.clear()
        self._costs.clear()
        if trial := self._trial.result:
            with QSignalBlocker(self.marker):
                self.marker.setRange(trial.history.smallest, trial.history.largest)
            self._draw()
            self._recommend()
        self._offer()

    def _draw(self) -> None:
        if (trial := self._trial.result) and (panel := self._panel):
            colour = self._session.theme.colours.identity(panel.colour)
            series = Series(panel.name, colour, trial.on_held_out, trial.on_training, None)
            self.chart.show_series([series], 0, floor=int(series.main.y.min()))

    def _recommend(self) -> None:
        if self._trial.result:
            self._advice.ask(self._trial.result.recommend(self.share.value() / 100))

    def _show_advice(self) -> None:
        advice = self._advice.result
        self.reason.setText(" ".join(map(translate, (advice.reason, *advice.cautions))) if advice else "")
        if advice:
            self.marker.setValue(advice.size)
            self._follow_marker()

    def _follow_marker(self) -> None:
        self.chart.set_marker(self.marker.value())
        if self._trial.result:
            self._costs.ask(self._trial.result.costs_at(self.marker.value()))
        self._offer()

    def _show_costs(self) -> None:
        if (costs := self._costs.result) is None:
            for figure in self.figures.values():
                figure.setText("–")
            return
        self.figures["compression"].setText(
            tr("{ratio:.2f}, {share:.1%} of the best", ratio=costs.bytes_per_token, share=costs.share_of_best)
        )
        self.figures["parameters"].setText(f"{costs.size * self.embedding.value():,}")
        self.figures["attention"].setText(f"{costs.attention_cost:.2f}×")
        self.figures["rare"].setText(f"{costs.rare_share:.0%}")
        self.figures["balance"].setText(tr("{balance:.3g}, higher is better", balance=costs.balance))

    def _offer(self) -> None:
        panel, trial = self._panel, self._trial
        self.advise_button.setVisible(
            bool(panel) and not (trial.is_busy or trial.result or trial.was_stopped)
        )
        is_adopted = bool(
            panel and panel.size == self.marker.value() and (panel.is_busy or panel.status is Status.READY)
        )
        self.adopt_button.setVisible(not is_adopted)
        self.export_button.setVisible(is_adopted)
        self.export_button.setEnabled(bool(panel and panel.status is Status.READY))

    def _adopt(self) -> None:
        """Sets the panel's size. Unlike the trial, the panel trains on the whole corpus."""
        if panel := self._panel:
            self._session.trainer.set_size(panel, self.marker.value())
            if panel.status is not Status.READY:
                self._session.train([panel])

    def _fill_export_menu(self, menu: QMenu) -> None:
        if self._panel:
            fill_formats(menu, self.window(), self._session, self._panel)
