"""The card of a tokenizer that is extended or shrunk."""

from PySide6.QtWidgets import QMenu

from tokstudio.adapt.adaptation import AdaptationKind
from tokstudio.gui.sidebar.panel_card import PanelCard
from tokstudio.gui.sidebar.size_control import SizeControl
from tokstudio.gui.state.session import Session
from tokstudio.gui.translation import tr, translate
from tokstudio.gui.widgets.basics import STRETCH, Button, in_frame, row
from tokstudio.gui.widgets.menu_actions import add_action
from tokstudio.project.obstacles import why_no_training
from tokstudio.project.panel import AdaptedPanel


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
        self.body.addWidget(self.size_control)
        self.footer.addWidget(self._offer)
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        panel, extension = self._panel, self._panel.extension
        if panel.kind is AdaptationKind.EXTEND:
            most = (
                extension.largest - extension.smallest if extension and extension.history.exhausted else None
            )
            self.size_control.show_size(panel.size - self._uncounted, 10, most)
        else:
            least = panel.plan.adaptation.smallest if panel.plan else None
            self.size_control.show_size(panel.size, least, panel.base.vocab_size)
        self._offer.setVisible(panel.needs_work)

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
