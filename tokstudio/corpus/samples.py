"""The sample corpora. English and code are read from the user's own Python."""

import importlib.util
from collections.abc import Callable
from typing import NamedTuple

from tokstudio.utils import paths
from tokstudio.utils.errors import phrase

_ENGLISH_TOPICS = (
    "objects", "execmodel", "exceptions", "naming", "truth", "booleans", "numbers", "identifiers", "strings",
    "calls", "assignment", "import", "function", "class", "try", "for", "while", "with", "comparisons",
    "lambda",
)  # fmt: skip
_CODE_MODULES = ("bisect", "textwrap", "heapq", "queue")


class Sample(NamedTuple):
    title: str
    read: Callable[[], str]


class SampleOrigin(NamedTuple):
    """Which sample a corpus came from, and whether the user chose it."""

    sample: str
    was_chosen: bool


def _bundled(name: str) -> str:
    return paths.resource(f"samples/{name}.txt").read_text(encoding="utf-8")


def _english() -> str:
    from pydoc_data.topics import topics

    return "\n".join([_bundled("english"), *(topics.get(name, "") for name in _ENGLISH_TOPICS)])


def _code() -> str:
    specs = filter(None, map(importlib.util.find_spec, _CODE_MODULES))
    return "\n".join(spec.loader.get_source(spec.name) or "" for spec in specs)  # type: ignore[union-attr]


def _mixed() -> str:
    return "\n".join([_english(), _bundled("chinese"), _code()])


def first_text() -> str:
    return _bundled("first-text").rstrip("\n")


SAMPLES = {
    "mixed": Sample(phrase("Sample: English, Chinese and code"), _mixed),
    "english": Sample(phrase("Sample: English"), _english),
    "chinese": Sample(phrase("Sample: Chinese"), lambda: _bundled("chinese")),
    "code": Sample(phrase("Sample: Python code"), _code),
    "low": Sample(phrase("Tutorial: low, lower, lowest"), lambda: "low lower lowest"),
    "hug": Sample(
        phrase("Tutorial: hug, pug, pun, bun, hugs"), lambda: "hug 10\npug 5\npun 12\nbun 4\nhugs 5"
    ),
    # As a table, each sentence is a document: it gets its own ▁, and no line end is learned.
    "wo-ai": Sample(
        phrase("Tutorial: 我爱你, 我爱学习, 我爱北京"), lambda: "我爱你 1\n我爱学习 1\n我爱北京 1"
    ),
}
