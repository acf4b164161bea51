"""Either way of adapting, as the window asks for it."""

from typing import NamedTuple

from tokstudio.adapt.adaptation import Adaptation, AdaptationKind
from tokstudio.adapt.extending import Extension, extending
from tokstudio.adapt.shrinking import shrinking
from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import Work


class Plan(NamedTuple):
    corpus: Corpus
    adaptation: Adaptation

    def holds(self, size: int) -> bool:
        """Whether adapting again, for this size, would bring nothing new."""
        made = self.adaptation
        return not isinstance(made, Extension) or size <= made.largest or made.history.exhausted

    def at_size(self, size: int) -> Work[Tokenizer]:
        return self.adaptation.at_size(min(max(size, self.adaptation.smallest), self.adaptation.largest))


def planning(way: AdaptationKind, base: Tokenizer, corpus: Corpus, size: int) -> Work[Plan]:
    if way is AdaptationKind.EXTEND:
        return Plan(corpus, (yield from extending(base, corpus, size - base.vocab_size)))
    return Plan(corpus, (yield from shrinking(base, corpus)))
