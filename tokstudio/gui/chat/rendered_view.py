"""A token view over one panel's own rendering of the chat."""

from tokstudio.analysis.chat import ChatCount
from tokstudio.analysis.text.chips import Chip
from tokstudio.gui.state.analysis import Excerpt
from tokstudio.gui.state.session import Session
from tokstudio.gui.state.view import Selection
from tokstudio.gui.tokens.scroller import TokenScroller
from tokstudio.gui.tokens.view import TokenView
from tokstudio.gui.widgets.basics import row
from tokstudio.project.panel import Panel
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import Progress, Stage, Work


class RenderedText(Selection):
    """A TokenSource whose text is already encoded whole."""

    is_shared = False

    def __init__(self, panel: Panel) -> None:
        super().__init__(None)
        self._panel = panel
        self.selecting = self
        self.counted: ChatCount | None = None
        self.text, self.excerpt = b"", Excerpt()

    def set(self, counted: ChatCount | None) -> None:
        tokens = {self._panel: counted.encoding} if counted else {}
        self.counted, self.text = counted, counted.encoding.text if counted else b""
        self.excerpt = Excerpt(self.text, 0, len(self.text), tokens)
        self.select(None)

    def is_overhead(self, chip: Chip) -> bool:
        tokens = slice(chip.first_token, chip.first_token + max(1, chip.tokens))
        return self.counted is not None and not self.counted.is_content[tokens].any()

    def set_visible_range(self, start: int, end: int) -> None:
        pass

    def all_tokens(self, tokenizer: Tokenizer) -> Work[Encoding]:
        def ready(tokens: Encoding) -> Work[Encoding]:
            yield Progress(Stage.ENCODING)
            return tokens

        return ready(self.excerpt.tokens[self._panel])


class RenderedView(TokenScroller):
    """It scrolls by itself, since each template gives another text."""

    def __init__(self, session: Session, panel: Panel) -> None:
        self.source = source = RenderedText(panel)
        super().__init__(session, source)
        source.setParent(self)
        self.view = TokenView(session, panel, source)
        self._watch(self.view)
        self.setLayout(row((self.view, 1), self.bar, spacing=0, margins=(0, 0, 1, 1)))

    @property
    def views(self) -> list[TokenView]:
        return [self.view]

    def show_count(self, counted: ChatCount | None) -> None:
        if counted is not self.source.counted:
            self.source.set(counted)
            self.view.show_rows([])
            self._arrange()
