"""What extending and shrinking have in common."""

import dataclasses
from abc import ABC, abstractmethod
from enum import Enum

from tokstudio.corpus.word_counts import WordCounts
from tokstudio.formats import huggingface
from tokstudio.formats.format import json_bytes
from tokstudio.formats.old.blueprint import Method
from tokstudio.formats.old.blueprints import blueprint_of
from tokstudio.formats.old.files import run_published
from tokstudio.formats.tokenizer_json import describe
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.spec import IdTable, Published, TokenizerSpec
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work


class AdaptationKind(Enum):
    EXTEND = "extend"
    SHRINK = "shrink"


class AdaptedTokenizer(Tokenizer):
    """The base's file with another vocabulary, run by the base's library."""

    def __init__(self, published: Published, id_table: IdTable, words: WordCounts | None = None) -> None:
        self._run = run_published(published)
        self._anatomy = dataclasses.replace(self._run.spec, id_table=id_table, corpus_words=words)

    def __repr__(self) -> str:
        return f"<adapted {self._run.library} tokenizer of {self.vocab_size:,} pieces>"

    @property
    def spec(self) -> TokenizerSpec:
        return self._anatomy

    @property
    def frame(self) -> tuple[list[int], list[int]]:
        return self._run.frame

    def tokenize(self, text: bytes, options: EncodeOptions) -> Work[Encoding]:
        return self._run.tokenize(text, options)

    def decode_bytes(self, ids: Int32Array) -> bytes:
        return self._run.decode_bytes(ids)


class Adaptation(ABC):
    """An order of adding or dropping pieces, which holds a tokenizer for each size in its range."""

    smallest: int
    largest: int

    def __init__(self, base: Tokenizer) -> None:
        self.base, self._blueprint = base, blueprint_of(base)

    @abstractmethod
    def at_size(self, size: int) -> Work[AdaptedTokenizer]: ...


def adaptable(tokenizer: Tokenizer, way: AdaptationKind) -> Work[Tokenizer]:
    """The tokenizer as its library runs it. One that cannot be adapted in this way says why."""
    yield Progress(Stage.PREPARING)
    if not isinstance(tokenizer, Tokenizer):
        raise TokstudioError("Only a tokenizer can be adapted, not {kind}.", kind=type(tokenizer).__name__)
    base = tokenizer if tokenizer.spec.published else run_published(_as_json(tokenizer.spec))
    if way is AdaptationKind.EXTEND:
        blueprint_of(base).growth()
    elif blueprint_of(base).method is Method.LOOK_UP:
        raise TokstudioError(
            "Only BPE, WordPiece and Unigram can be shrunk. This tokenizer has no smaller pieces to fall "
            "back on."
        )
    return base


def _as_json(spec: TokenizerSpec) -> Published:
    if why_not := huggingface.why_not(spec):
        raise TokstudioError(
            "No library could run this tokenizer once it is adapted. {reason}", reason=why_not
        )
    assert spec.model
    return Published("huggingface", json_bytes(describe(spec.model)))
