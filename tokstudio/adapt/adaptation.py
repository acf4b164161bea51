"""The base class and the options of extending and shrinking."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from tokstudio.adapt.base_vocabulary import why_not_extend
from tokstudio.adapt.scripts import script_names
from tokstudio.corpus.corpus import Corpus
from tokstudio.formats import own_format
from tokstudio.formats.manifest import with_step
from tokstudio.tokenizer.models.word_level import WordLevel
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.tokenizer import IdTable, Tokenizer
from tokstudio.tokenizer.word_counts import WordCounts
from tokstudio.utils.errors import Message, Obstacle, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work


class AdaptationKind(Enum):
    EXTEND = "extend"
    SHRINK = "shrink"


@dataclass(frozen=True)
class AdaptationOptions:
    scripts: tuple[str, ...] = ()
    """The scripts to add pieces of, or to keep. Empty for all."""
    drop_alphabet: bool = False
    """Whether shrinking may drop any character that the corpus lacks."""

    @classmethod
    def of(cls, scripts: str | Iterable[str] | None, drop_alphabet: bool = False) -> "AdaptationOptions":
        """Raises TokstudioError for an unknown script or a wrong type."""
        if not isinstance(drop_alphabet, bool):
            raise TokstudioError(
                "{name} is True or False, not {value!r}.", name="drop_alphabet", value=drop_alphabet
            )
        return cls(script_names(scripts), drop_alphabet)


NO_OPTIONS = AdaptationOptions()


class Adaptation(ABC):
    """An order of adding or dropping pieces, which holds a tokenizer for each size in its range."""

    kind: AdaptationKind
    base: Tokenizer
    options: AdaptationOptions
    smallest: int
    largest: int

    @abstractmethod
    def at_size(self, size: int) -> Work[Tokenizer]: ...

    @abstractmethod
    def effects(self, adapted: Tokenizer, corpus: Corpus) -> Work[list[Message]]:
        """How one of its tokenizers differs from the base, for the user to judge before exporting it."""

    @abstractmethod
    def arguments_for(self, adapted: Tokenizer) -> dict[str, object]:
        """The keywords with which `extend` or `shrink` gives this tokenizer."""

    def result(self, size: int, corpus: Corpus) -> Work[Tokenizer]:
        """`at_size`, with the record of this step that a manifest needs."""
        adapted = yield from self.at_size(size)
        return with_step(adapted, self.kind.value, self.arguments_for(adapted), corpus)

    def _adapted(self, spec: TokenizerSpec, id_table: IdTable, words: WordCounts | None = None) -> Tokenizer:
        name = f"adapted {own_format(spec).library}"
        return Tokenizer(
            name,
            len(spec.vocabulary),
            spec,
            corpus_words=words,
            id_table=id_table,
            provenance=self.base.provenance,
        )


def adaptable(tokenizer: Tokenizer, kind: AdaptationKind) -> Work[Tokenizer]:
    """Returns the tokenizer, or raises TokstudioError with the reason why it cannot be adapted."""
    yield Progress(Stage.PREPARING)
    if not isinstance(tokenizer, Tokenizer):
        raise TokstudioError("Only a tokenizer can be adapted, not {kind}.", kind=type(tokenizer).__name__)
    if obstacle := why_not_adapt(tokenizer.spec, kind):
        raise obstacle.error()
    return tokenizer


def why_not_adapt(spec: TokenizerSpec, kind: AdaptationKind) -> Obstacle | None:
    if cause := own_format(spec).why_not(spec):
        reason = Message("No library could run this tokenizer once it is adapted. {reason}", reason=cause)
        return Obstacle(Message("no library could run the result"), reason)
    if kind is AdaptationKind.EXTEND:
        return why_not_extend(spec)
    if isinstance(spec.model, WordLevel):
        reason = Message(
            "Only BPE, WordPiece and Unigram can be shrunk. This tokenizer has no smaller pieces to fall "
            "back on."
        )
        return Obstacle(Message("only for BPE, WordPiece and Unigram"), reason)
    return None
