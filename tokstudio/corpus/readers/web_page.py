"""The text of an HTML page as a browser lays it out, without tags, scripts and styles."""

import io
import re
from collections.abc import Callable, Iterator
from html.parser import HTMLParser
from pathlib import Path

import webencodings

from tokstudio.corpus.readers.problems import damaged
from tokstudio.utils.errors import Message
from tokstudio.utils.text_files import read_chunks

_UNSEEN = {"script", "style", "template", "noscript", "iframe"}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "title", "pre", "blockquote", "table", "hr"}
_LINES = {
    "address", "article", "aside", "caption", "dd", "details", "div", "dl", "dt", "fieldset", "figcaption",
    "figure", "footer", "form", "header", "legend", "li", "main", "nav", "ol", "option", "section", "summary",
    "tr", "ul",
}  # fmt: skip
_GAPS = ("", " ", "\t", "\n", "\n\n")
"""Where several meet between two texts, the one that is latest in this list is written."""
_SPACES = re.compile(r"[ \t\n\f]+")
_CHARSET = re.compile(rb"""(?i)<meta\s[^>]*?charset\s*=\s*["']?\s*([\w-]+)""")
_CHARSET_BYTES = 4096


def html_text(path: Path, encoding: str, note: Callable[[Message], None]) -> Iterator[tuple[str, float]]:
    page, size = _Page(), path.stat().st_size or 1
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for chunk, done in read_chunks(path, _declared_encoding(path) if encoding == "utf-8" else encoding):
            page.feed(line_ends.decode(chunk))
            yield page.take_text(), done / size
        page.close()
    except AssertionError:  # html.parser's answer to a malformed `<![`.
        raise damaged(path) from None
    yield page.take_text(), 1.0


def _declared_encoding(path: Path) -> str:
    with path.open("rb") as file:
        found = _CHARSET.search(file.read(_CHARSET_BYTES))
    declared = webencodings.lookup(found[1].decode()) if found else None
    # A tag that could be read as ASCII is not in UTF-16. Browsers read GBK as its superset.
    name = declared.name if declared and not declared.name.startswith("utf-16") else "utf-8"
    return "gb18030" if name == "gbk" else name


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._parts: list[str] = []
        self._gap, self._has_text = "", False
        self._unseen = self._preformatted = 0

    def take_text(self) -> str:
        text, self._parts = "".join(self._parts), []
        return text

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br":
            self._widen_gap("\n\n" if "\n" in self._gap else "\n")
        self._cross(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        self._cross(tag, -1)

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if self._preformatted:
            self._write(data)
            return
        data = _SPACES.sub(" ", data)
        self._widen_gap(" " * data.startswith(" "))
        self._write(data.strip(" "))
        self._widen_gap(" " * data.endswith(" "))

    def _cross(self, tag: str, step: int) -> None:
        self._unseen = max(0, self._unseen + step * (tag in _UNSEEN))
        self._preformatted = max(0, self._preformatted + step * (tag in ("pre", "textarea")))
        self._widen_gap(
            "\n\n" if tag in _PARAGRAPHS else "\n" if tag in _LINES else "\t" * (tag in ("td", "th"))
        )

    def _widen_gap(self, gap: str) -> None:
        if gap and not self._unseen:
            self._gap = max(self._gap, gap, key=_GAPS.index)

    def _write(self, text: str) -> None:
        if text:
            self._parts.append(self._gap * self._has_text + text)
            self._gap, self._has_text = "", True
