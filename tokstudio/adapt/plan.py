"""One interface to extending and shrinking, for callers that only know the size they want."""

from typing import NamedTuple

from tokstudio.adapt.adaptation import NO_OPTIONS, Adaptation, AdaptationKind, AdaptationOptions
from tokstudio.adapt.extending import Extension, extending
from tokstudio.adapt.shrinking import shrinking
from tokstudio.corpus.corpus import Corpus
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import Work


class Plan(NamedTuple):
    corpus: Corpus
    adaptation: Adaptation

    def holds(self, size: int) -> bool:
        """Whether the plan already covers this size, so that adapting again would add nothing."""
        if not isinstance(self.adaptation, Extension):
            return True
        return size <= self.adaptation.largest or self.adaptation.history.exhausted

    def at_size(self, size: int) -> Work[Tokenizer]:
        return self.adaptation.result(
            min(max(size, self.adaptation.smallest), self.adaptation.largest), self.corpus
        )


def planning(
    kind: AdaptationKind, base: Tokenizer, corpus: Corpus, size: int, options: AdaptationOptions = NO_OPTIONS
) -> Work[Plan]:
    if kind is AdaptationKind.EXTEND:
        return Plan(corpus, (yield from extending(base, corpus, size - base.vocab_size, options)))
    return Plan(corpus, (yield from shrinking(base, corpus, options)))
