"""What extending and shrinking have in common."""

import dataclasses
from abc import ABC, abstractmethod
from enum import Enum

from tokstudio.core.anatomy import Anatomy, IdTable, Published
from tokstudio.core.arrays import Ints
from tokstudio.core.errors import TokstudioError
from tokstudio.core.tokenization import Tokenization
from tokstudio.core.tokenizer import EncodeOptions, Tokenizer
from tokstudio.core.word_counts import WordCounts
from tokstudio.core.work import Progress, Stage, Work
from tokstudio.engine.blueprints import blueprint_of
from tokstudio.formats import huggingface
from tokstudio.formats.format import json_bytes
from tokstudio.formats.tokenizer_json import describe
from tokstudio.pretrained.blueprints.blueprint import Method
from tokstudio.pretrained.files import run_published


class Way(Enum):
    EXTEND = "extend"
    SHRINK = "shrink"


class AdaptedTokenizer(Tokenizer):
    """The base's file with another vocabulary, run by the base's library."""

    def __init__(self, published: Published, id_table: IdTable, words: WordCounts | None = None) -> None:
        self._run = run_published(published)
        self._anatomy = dataclasses.replace(self._run.anatomy, id_table=id_table, corpus_words=words)

    def __repr__(self) -> str:
        return f"<adapted {self._run.library} tokenizer of {self.vocab_size:,} pieces>"

    @property
    def anatomy(self) -> Anatomy:
        return self._anatomy

    @property
    def frame(self) -> tuple[list[int], list[int]]:
        return self._run.frame

    def tokenize(self, text: bytes, options: EncodeOptions) -> Work[Tokenization]:
        return self._run.tokenize(text, options)

    def decode_bytes(self, ids: Ints) -> bytes:
        return self._run.decode_bytes(ids)


class Adaptation(ABC):
    """An order of adding or dropping pieces, which holds a tokenizer for each size in its range."""

    smallest: int
    largest: int

    def __init__(self, base: Tokenizer) -> None:
        self.base, self._blueprint = base, blueprint_of(base)

    @abstractmethod
    def at_size(self, size: int) -> Work[AdaptedTokenizer]: ...


def adaptable(tokenizer: Tokenizer, way: Way) -> Work[Tokenizer]:
    """The tokenizer as its library runs it. One that cannot be adapted in this way says why."""
    yield Progress(Stage.PREPARING)
    if not isinstance(tokenizer, Tokenizer):
        raise TokstudioError("Only a tokenizer can be adapted, not {kind}.", kind=type(tokenizer).__name__)
    base = tokenizer if tokenizer.anatomy.published else run_published(_as_json(tokenizer.anatomy))
    if way is Way.EXTEND:
        blueprint_of(base).growth()
    elif blueprint_of(base).method is Method.LOOK_UP:
        raise TokstudioError(
            "Only BPE, WordPiece and Unigram can be shrunk. This tokenizer has no smaller pieces to fall "
            "back on."
        )
    return base


def _as_json(anatomy: Anatomy) -> Published:
    if objection := huggingface.objection(anatomy):
        raise TokstudioError(
            "No library could run this tokenizer once it is adapted. {reason}", reason=objection
        )
    assert anatomy.model
    return Published("huggingface", json_bytes(describe(anatomy.model)))
