"""The card of a tokenizer that is extended or shrunk."""

from PySide6.QtWidgets import QCheckBox, QMenu

from tokstudio.adapt.adaptation import AdaptationKind, AdaptationOptions
from tokstudio.gui.sidebar.panel_card import PanelCard
from tokstudio.gui.sidebar.size_control import SizeControl
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import STRETCH, Button, Label, in_frame, row, set_tip
from tokstudio.gui.widgets.fields import text_field
from tokstudio.gui.widgets.menu_actions import add_action
from tokstudio.project.obstacles import why_no_training
from tokstudio.project.panel import AdaptedPanel, Status
from tokstudio.tokenizer.vocabulary import Notation
from tokstudio.utils.errors import TokstudioError


class AdaptedCard(PanelCard[AdaptedPanel]):
    def __init__(self, session: Session, panel: AdaptedPanel) -> None:
        super().__init__(session, panel)
        extends = panel.kind is AdaptationKind.EXTEND
        self._uncounted = panel.base.vocab_size * extends
        label = tr("New pieces") if extends else tr("Vocabulary")
        self.size_control = SizeControl(label, label)
        self.size_control.chosen.connect(
            lambda count: session.adapter.set_size(panel, self._uncounted + count)
        )
        self.train_button = Button(session.theme, tr("Train"), "play", "primary")
        self.train_button.on_click(lambda: session.train([panel]))
        self._offer = in_frame(row(STRETCH, self.train_button))
        self.scripts = text_field(tr("Scripts"), tr("All (or Latin, Han, …)"))
        set_tip(
            self.scripts,
            tr("Adds only pieces of these Unicode scripts, so that other text keeps its ids.")
            if extends
            else tr("Keeps these Unicode scripts. Unused pieces and characters of other scripts go first."),
        )
        self.scripts.editingFinished.connect(self._take_scripts)
        self.scripts_problem = Label(role="problem", wraps=True)
        self.drop_alphabet = QCheckBox(tr("Drop unused characters"))
        self.drop_alphabet.setAccessibleName(self.drop_alphabet.text())
        set_tip(self.drop_alphabet, tr("Characters that the corpus lacks make room for pieces that it uses."))
        self.drop_alphabet.toggled.connect(
            lambda is_on: session.adapter.set_options(panel, AdaptationOptions(panel.options.scripts, is_on))
        )
        self.effects = Label(role="secondary", wraps=True)
        self.body.addWidget(self.size_control)
        scripts_label = Label(tr("Scripts"), "secondary")
        scripts_label.setMinimumWidth(self.size_control.label.sizeHint().width())
        self.body.addLayout(row(scripts_label, self.scripts))
        self.body.addWidget(self.scripts_problem)
        self.body.addWidget(self.drop_alphabet)
        self.scripts_problem.hide()
        if extends or panel.base.vocabulary.notation is Notation.BYTES:
            self.drop_alphabet.hide()
        self.footer.addWidget(self.effects)
        self.footer.addWidget(self._offer)
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        panel, extension = self._panel, self._panel.extension
        if panel.kind is AdaptationKind.EXTEND:
            most = (
                extension.largest - extension.smallest if extension and extension.history.exhausted else None
            )
            added = panel.size - self._uncounted
            if most is not None and panel.status is Status.READY:
                added = min(added, most)
            self.size_control.show_size(added, 10, most)
        else:
            least = panel.plan.adaptation.smallest if panel.plan else None
            self.size_control.show_size(panel.size, least, panel.base.vocab_size)
        self._offer.setVisible(panel.needs_work)
        if not self.scripts.isModified():
            self.scripts.setText(", ".join(panel.options.scripts))
        self.drop_alphabet.setChecked(panel.options.drop_alphabet)
        # The last figures stay, greyed, while new ones are measured, so that the card keeps its height.
        if panel.effects is not None or panel.status is not Status.READY:
            lines = (panel.effects or []) if panel.status is Status.READY else []
            self.effects.show_text("\n".join(map(translate, lines)))
        self.effects.setEnabled(bool(panel.effects))

    def remarks(self) -> str:
        panel, extension = self._panel, self._panel.extension
        if panel.plan is None or panel.is_busy:
            return ""
        if extension is None:
            smallest = panel.plan.adaptation.smallest
            if panel.size < smallest:
                return tr("Its alphabet and special tokens take {size:,} pieces.", size=smallest)
            return tr("Down from {size:,} pieces.", size=panel.base.vocab_size)
        added = panel.shown_size - extension.smallest
        share = extension.savings().y[: added + 1][-1] / extension.base_tokens
        shortfall = extension.shortfall(added) if extension.history.exhausted else None
        saving = tr("Saves {share:.1%} of the corpus's tokens.", share=share)
        return f"{saving} {translate(shortfall)}" if shortfall else saving

    def add_actions(self, menu: QMenu) -> None:
        session, panel = self._session, self._panel
        add_action(
            menu, tr("Train Again"), lambda: session.train([panel]), why_no_training(session.corpus.corpus)
        )

    def _take_scripts(self) -> None:
        try:
            options = AdaptationOptions.of(self.scripts.text(), self._panel.options.drop_alphabet)
        except TokstudioError as error:
            self.scripts_problem.show_text(translate(error.message))
            return
        self.scripts_problem.show_text("")
        self.scripts.setText(", ".join(options.scripts))
        self._session.adapter.set_options(self._panel, options)
