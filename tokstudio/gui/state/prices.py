"""The price and context size of each panel, and the token counts that the Cost tab applies them to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from tokstudio.analysis.costs import Rate, rate_of
from tokstudio.analysis.priced_models import PriceList, price_list
from tokstudio.gui.state.view import CountInput
from tokstudio.gui.workers.query import Query
from tokstudio.gui.workers.threads import WorkerGroup, WorkerThread
from tokstudio.project.panel import LoadedPanel, Panel
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Stage, Work


class Tally(NamedTuple):
    """What one tokenizer counted in a chat request or in files."""

    requests: Sequence[int] | Mapping[int, int] = ()
    """The tokens of the chat request, or of each file. Each is priced, and must fit, by itself.

    A mapping gives the number of requests of each length, as a file may hold millions of records.
    """
    is_estimate: bool = False
    uncounted: int = 0
    """How many parts or files could not be counted, such as an image or a scanned PDF."""
    problem: Message | None = None
    """Why this tokenizer has no count."""
    has_records: bool = False


class Tallies(NamedTuple):
    by_panel: Mapping[Panel, Tally]
    notice: Message | None = None
    """Shown instead of the figures, such as "Counting…"."""


class Prices(QObject):
    changed = Signal()
    """A panel's rate has changed."""
    tallies_changed = Signal()

    def __init__(self, workers: WorkerGroup) -> None:
        super().__init__(workers)
        self.listing: Query[PriceList] = Query(self, WorkerThread(workers), self.changed.emit)
        self.tallies = {each: Tallies({}) for each in (CountInput.CHAT, CountInput.FILES)}

    def load(self) -> None:
        """Reads the price list, once. It is left until needed, so that the window starts quickly."""
        if not (self.listing.result or self.listing.problem or self.listing.is_busy):
            self.listing.ask(_reading())

    def rate(self, panel: Panel) -> Rate:
        """Never waits. Until the price list is read, and `changed` says so, only the user's figures apply."""
        self.load()
        if self.listing.result is None:
            return Rate(panel.pricing.price, panel.pricing.context)
        return rate_of(source_of(panel), panel.pricing, panel.tokenizer)

    def set_tallies(
        self, counted: CountInput, by_panel: Mapping[Panel, Tally], notice: Message | None = None
    ) -> None:
        """Hands the figures of the Chat or the Files page to the Cost tab."""
        self.tallies[counted] = Tallies(dict(by_panel), notice)
        self.tallies_changed.emit()


def source_of(panel: Panel) -> str:
    """A trained or adapted tokenizer is no published model's, whatever its panel is called."""
    return str(panel.source) if isinstance(panel, LoadedPanel) else ""


def _reading() -> Work[PriceList]:
    yield Progress(Stage.LOADING)
    return price_list()
