"""The status line, Stop button and restart button of a background job."""

from collections.abc import Callable

from tokstudio.gui.theme import Theme
from tokstudio.gui.translation import tr
from tokstudio.gui.widgets.basics import Button, ElidedLabel, set_role


class JobControls:
    """The caller places the three widgets in its own layout."""

    def __init__(
        self, theme: Theme, stop: Callable[[], object], again: Callable[[], object], again_title: str
    ) -> None:
        self.status = ElidedLabel(role="secondary")
        self.stop_button = Button(theme, tr("Stop"), "stop", "flat").on_click(stop)
        self.again_button = Button(theme, again_title, "play", "flat").on_click(again)

    def show_busy(self, share: float) -> None:
        self._show(tr("Working… {share:.0%}", share=share), "busy", stop=True, again=False)

    def show_idle(self, offers_again: bool, text: str = "", role: str = "secondary") -> None:
        self._show(text, role, stop=False, again=offers_again)

    def _show(self, text: str, role: str, stop: bool, again: bool) -> None:
        self.status.show_text(text)
        set_role(self.status, role)
        self.stop_button.setVisible(stop)
        self.again_button.setVisible(again)
