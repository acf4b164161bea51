"""Where token views get their text, its tokens and the selection."""

from typing import Protocol

from tokstudio.analysis.text.chips import Chip
from tokstudio.analysis.text.measures import measure
from tokstudio.gui.state.analysis import Excerpt
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import Selection
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import Work


class TokenSource(Protocol):
    is_shared: bool
    """Whether this is the project's text, which the marks, the differences and the Why tab refer to."""

    @property
    def text(self) -> bytes: ...

    @property
    def excerpt(self) -> Excerpt: ...

    @property
    def selecting(self) -> Selection: ...

    def is_overhead(self, chip: Chip) -> bool:
        """Whether a chat template added the chip."""

    def set_visible_range(self, start: int, end: int) -> None: ...

    def all_tokens(self, tokenizer: Tokenizer) -> Work[Encoding]: ...


class SharedText:
    """The project's text, which is the same in every panel's view."""

    is_shared = True

    def __init__(self, session: Session) -> None:
        self._session = session

    @property
    def text(self) -> bytes:
        return self._session.text.data

    @property
    def excerpt(self) -> Excerpt:
        return self._session.analysis.excerpt

    @property
    def selecting(self) -> Selection:
        return self._session.view

    def is_overhead(self, chip: Chip) -> bool:
        return False

    def set_visible_range(self, start: int, end: int) -> None:
        self._session.analysis.set_visible_range(start, end)

    def all_tokens(self, tokenizer: Tokenizer) -> Work[Encoding]:
        def tokens() -> Work[Encoding]:
            return (yield from measuring).tokens

        measuring = measure(tokenizer, self.text, self._session.analysis.options)
        return tokens()
