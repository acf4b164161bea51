"""The list of panels."""

import contextlib
import itertools
from collections.abc import Iterator, Mapping

from PySide6.QtCore import QObject, Signal

from tokstudio.analysis.costs import Terms
from tokstudio.gui.state.panel import AdaptedPanel, Panel, TrainingPanel
from tokstudio.gui.wording import tr
from tokstudio.tokenizer.tokenizer import Tokenizer


class Comparison(QObject):
    members_changed = Signal()
    """A panel came, went, or was hidden or shown."""
    panel_changed = Signal(object)
    tokenizer_changed = Signal(object)

    def __init__(self, parent: QObject, prices: Mapping[str, Terms]) -> None:
        super().__init__(parent)
        self._prices = prices
        self._panels: list[Panel] = []

    def __iter__(self) -> Iterator[Panel]:
        return iter(list(self._panels))

    @property
    def shown(self) -> list[Panel]:
        return [panel for panel in self._panels if not panel.hidden]

    @property
    def usable(self) -> dict[Panel, Tokenizer]:
        return {panel: panel.tokenizer for panel in self.shown if panel.tokenizer}

    @property
    def trainable(self) -> list[TrainingPanel]:
        return [panel for panel in self._panels if isinstance(panel, TrainingPanel)]

    @property
    def adapted(self) -> list[AdaptedPanel]:
        return [panel for panel in self._panels if isinstance(panel, AdaptedPanel)]

    def free_name(self, wanted: str, besides: Panel | None = None) -> str:
        taken = {panel.name for panel in self._panels if panel is not besides}
        names = itertools.chain([wanted], (f"{wanted} {number}" for number in itertools.count(2)))
        return next(name for name in names if name not in taken)

    @contextlib.contextmanager
    def keeping_default_names(self) -> Iterator[None]:
        """A panel that is named after its algorithm stays so when the language changes."""
        unnamed = [panel for panel in self.trainable if panel.name == tr(panel.algorithm.title)]
        yield
        for panel in unnamed:
            panel.rename(self.free_name(tr(panel.algorithm.title), besides=panel))

    def free_colour(self) -> int:
        taken = {panel.colour for panel in self._panels}
        return next(colour for colour in itertools.count() if colour not in taken)

    def add(self, panel: Panel, after: Panel | None = None) -> None:
        self._panels.insert(self._panels.index(after) + 1 if after else len(self._panels), panel)
        if panel.terms == Terms():
            panel.terms = self._prices.get(panel.price_key, panel.terms)
        panel.changed.connect(self._relay_change)
        panel.tokenizer_changed.connect(self._relay_tokenizer)
        self.members_changed.emit()

    def remove(self, panel: Panel) -> None:
        self._panels.remove(panel)
        self.members_changed.emit()
        panel.deleteLater()

    def set_hidden(self, panel: Panel, hidden: bool) -> None:
        panel.hidden = hidden
        self.members_changed.emit()
        panel.changed.emit()

    def _relay_change(self) -> None:
        self.panel_changed.emit(self.sender())

    def _relay_tokenizer(self) -> None:
        self.tokenizer_changed.emit(self.sender())
