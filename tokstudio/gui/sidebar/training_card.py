"""The card of a tokenizer that is trained here: its size, its options, and Train."""

from PySide6.QtWidgets import QMenu

from tokstudio.gui.sidebar.options_form import OptionsForm
from tokstudio.gui.sidebar.panel_card import PanelCard
from tokstudio.gui.sidebar.size_control import SizeControl
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate, trn
from tokstudio.gui.widgets.basics import STRETCH, Button, row, set_tip
from tokstudio.gui.widgets.menu_actions import add_action
from tokstudio.project.obstacles import why_no_training
from tokstudio.project.panel import Status, TrainingPanel
from tokstudio.trainers.split_advice import breaks_many_words


class TrainingCard(PanelCard[TrainingPanel]):
    def __init__(self, session: Session, panel: TrainingPanel) -> None:
        super().__init__(session, panel)
        self.form: OptionsForm | None = None
        self.size_control = SizeControl(tr("Vocabulary"), tr("Vocabulary size"))
        self.size_control.chosen.connect(lambda size: session.trainer.set_size(panel, size))
        self.options_button = Button(session.theme, tr("Options"), "closed", "flat").on_click(
            self._toggle_options
        )
        self.train_button = Button(session.theme, tr("Train"), "play", "primary")
        self.train_button.on_click(lambda: session.train([panel]))
        self.body.addWidget(self.size_control)
        self.body.addLayout(row(self.options_button, STRETCH, self.train_button))
        self.multilingual_button = Button(session.theme, tr("Use the multilingual split"))
        self.multilingual_button.on_click(self._use_multilingual)
        self.footer.addWidget(self.multilingual_button)
        set_tip(self._name, f"{tr(panel.algorithm.title)}: {tr(panel.algorithm.summary)}")
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        panel = self._panel
        is_current = panel.is_current(self._session.corpus.corpus)
        history = panel.run.history if panel.run and is_current else None
        most = history.largest if history and history.exhausted else None
        self.size_control.show_size(panel.size, history.smallest if history else None, most)
        self.train_button.setVisible(panel.needs_work)
        self.multilingual_button.setVisible(self._breaks_many_words())

    def shows_progress(self) -> bool:
        """Not for a quick run on a small corpus, or the cards would jump at each keystroke."""
        panel = self._panel
        return panel.is_busy and (panel.is_slow or not self._session.corpus.is_small)

    def remarks(self) -> str:
        panel = self._panel
        if panel.run is None or panel.status is Status.OUT_OF_DATE or self.shows_progress():
            return ""
        history, remarks = panel.run.history, []
        if panel.replayed_size:
            return tr("Following the replay: {size:,} pieces.", size=panel.replayed_size)
        if panel.status is Status.STOPPED and history.largest < panel.size:
            remarks.append(tr("Stopped at {size:,} pieces.", size=history.largest))
        elif history.exhausted and history.largest < panel.size:
            remarks.append(tr("The corpus yields only {size:,} pieces.", size=history.largest))
        if history.transition and panel.size > history.transition:
            remarks.append(tr("Pieces after the first {size:,} may cross spaces.", size=history.transition))
        elif history.transition:
            remarks.append(
                tr(
                    "No piece crosses a space up to {size:,} pieces. Train Again moves this transition.",
                    size=history.transition,
                )
            )
        if (share := panel.run.corpus.sample) < 1:
            remarks.append(tr("Trained on a sample of {percent:g}%.", percent=100 * share))
        if history.caution:
            remarks.append(translate(history.caution))
        if history.characters_left_out:
            count = history.characters_left_out
            remarks.append(
                trn("{count} rare character is left out.", "{count:,} rare characters are left out.", count)
            )
        if self._breaks_many_words():
            remarks.append(
                tr("This split breaks words at combining marks, such as vowel signs. The corpus has many.")
            )
        return " ".join(remarks)

    def add_actions(self, menu: QMenu) -> None:
        session, panel = self._session, self._panel
        menu.addAction(tr("Duplicate"), lambda: session.duplicate(panel))
        add_action(
            menu, tr("Train Again"), lambda: session.train([panel]), why_no_training(session.corpus.corpus)
        )

    def _breaks_many_words(self) -> bool:
        panel = self._panel
        if panel.run is None or panel.is_outdated or panel.replayed_size or self.shows_progress():
            return False
        return breaks_many_words(panel.options, panel.run.history.words)

    def _use_multilingual(self) -> None:
        self.options_button.setFocus()  # The pressed button is about to be hidden.
        self._session.set_option(self._panel, "split", "multilingual")
        if self.form:
            self.form.show_choice("split", "multilingual")
        self._session.train([self._panel])

    def _toggle_options(self) -> None:
        if self.form is None:
            self.form = OptionsForm(self._session, self._panel)
            self.body.addWidget(self.form)
            self.form.show()
        else:
            self.form.setVisible(self.form.isHidden())
        self.options_button.set_image("closed" if self.form.isHidden() else "open")
