"""Lessons. Each is a file in resources/lessons, whose steps set up the window and explain what it shows."""

import functools
from decimal import Decimal
from typing import Any

import msgspec

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.readers.count_tables import PastedCounts, is_pasted_table
from tokstudio.corpus.samples import SAMPLES
from tokstudio.corpus.sources import Utf8Text
from tokstudio.trainers.algorithm import Goal
from tokstudio.trainers.training import Recipe
from tokstudio.utils import paths

EXAMPLE_CONTEXT = 128_000
"""The context size of every panel in a lesson."""


class Setup(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The settings of one tokenizer panel in a lesson."""

    algorithm: str
    name: str = ""
    size: int = 1000
    options: dict[str, Any] = {}
    price: Decimal | None = None

    @property
    def recipe(self) -> Recipe:
        plain = Recipe.of(self.algorithm, self.size, None, self.options)
        return Recipe(plain.algorithm, plain.options, Goal(self.size, fit_alphabet=True))


class Step(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One step of a lesson. Its corpus or sample, text and panels carry over to the following steps."""

    title: str
    says: str
    """A template. `{bpe.tokens}` is a fact of the panel whose key is `bpe`."""
    aside: str = ""
    corpus: str = ""
    sample: str = ""
    files: list[str] = []
    """Resources that follow the corpus or sample, each as a source of its own."""
    text: str = ""
    panels: dict[str, Setup] = {}
    mode: str = "text"
    tab: str = "table"
    replay: tuple[str, int] | None = None
    """A panel's key, and the training step to show in the replay."""
    why: tuple[str, str] | None = None
    """A panel's key, and the part of the text whose token is explained."""
    table: list[list[str]] = []
    python: str = ""
    """Code that repeats the lesson. Like a table, it is shown instead of the token views."""

    @property
    def training_corpus(self) -> Corpus:
        data = (SAMPLES[self.sample].read() if self.sample else self.corpus).encode()
        return Corpus(((PastedCounts if is_pasted_table(data) else Utf8Text)(data), *self.source_files))

    @property
    def source_files(self) -> list[SourceFile]:
        return [SourceFile.at(paths.resource(name), kind="text") for name in self.files]

    @property
    def shown_tab(self) -> str:
        return "replay" if self.replay else "why" if self.why else self.tab


class Lesson(msgspec.Struct, forbid_unknown_fields=True):
    title: str
    steps: list[Step]

    def __post_init__(self) -> None:
        for index in range(1, len(self.steps)):
            earlier, step = self.steps[index - 1 : index + 1]
            kept = ["text"] * (not step.text) + ["panels"] * (not step.panels)
            kept += ["corpus", "sample", "files"] * (not step.corpus and not step.sample)
            self.steps[index] = msgspec.structs.replace(
                step, **{name: getattr(earlier, name) for name in kept}
            )


@functools.cache
def lessons() -> list[Lesson]:
    files = sorted(paths.resource("lessons").glob("*.toml"))
    return [msgspec.toml.decode(path.read_bytes(), type=Lesson) for path in files]
