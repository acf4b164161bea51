"""A project's panels, in order."""

import itertools
from collections.abc import Iterator, Mapping

from tokstudio.analysis.costs import Pricing
from tokstudio.project.panel import AdaptedPanel, LoadedPanel, Panel, TrainingPanel
from tokstudio.project.signals import StateSignal
from tokstudio.tokenizer.tokenizer import Tokenizer


class Panels:
    def __init__(self, prices: Mapping[str, Pricing]) -> None:
        self.members_changed = StateSignal[()]()
        """A panel was added, removed, hidden or shown."""
        self.panel_changed, self.tokenizer_changed = StateSignal[()](), StateSignal[()]()
        self.size_wanted = StateSignal[AdaptedPanel]()
        self._prices = prices
        self._panels: list[Panel] = []

    def __iter__(self) -> Iterator[Panel]:
        return iter(list(self._panels))

    @property
    def shown(self) -> list[Panel]:
        return [panel for panel in self._panels if not panel.hidden]

    @property
    def models_first(self) -> list[Panel]:
        """The shown panels in the order for counting. Loaded models lead, as they have prices and templates."""
        return sorted(self.shown, key=lambda panel: not isinstance(panel, LoadedPanel))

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

    def rename(self, panel: Panel, name: str) -> None:
        """Charts and menus label panels by name, so a name that is taken gets a number."""
        name = " ".join(name.split())
        if name and name != panel.name:
            panel.name = self.free_name(name, besides=panel)
            panel.changed.emit()

    def free_colour(self) -> int:
        taken = {panel.colour for panel in self._panels}
        return next(colour for colour in itertools.count() if colour not in taken)

    def add(self, panel: Panel, after: Panel | None = None) -> None:
        self._panels.insert(self._panels.index(after) + 1 if after else len(self._panels), panel)
        if panel.pricing == Pricing():
            panel.pricing = self._prices.get(panel.price_key, panel.pricing)
        panel.changed.connect(self.panel_changed.emit)
        panel.tokenizer_changed.connect(self.tokenizer_changed.emit)
        if isinstance(panel, AdaptedPanel):
            panel.size_wanted.connect(self.size_wanted.emit)
        self.members_changed.emit()

    def remove(self, panel: Panel) -> None:
        self._panels.remove(panel)
        self.members_changed.emit()

    def put_back(self, panel: Panel, index: int) -> None:
        """For a panel that was removed. Another may have taken its name or colour since."""
        panel.name = self.free_name(panel.name)
        if any(other.colour == panel.colour for other in self._panels):
            panel.colour = self.free_colour()
        self._panels.insert(index, panel)
        self.members_changed.emit()

    def set_hidden(self, panel: Panel, hidden: bool) -> None:
        panel.hidden = hidden
        self.members_changed.emit()
        panel.changed.emit()
