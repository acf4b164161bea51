"""The post-processor puts special tokens, such as BOS and EOS, around a text's tokens."""

from dataclasses import dataclass

import numpy as np

from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.vocabulary import ROLE_NAMES, Vocabulary


@dataclass(frozen=True)
class Template:
    before: tuple[int, ...] = ()
    after: tuple[int, ...] = ()
    settings: str | None = None
    """A tokenizer.json's own post-processor as JSON, which also says what goes around a pair of texts."""

    @classmethod
    def guessed(cls, vocabulary: Vocabulary) -> "Template":
        """From the tokens' names. An EOS token without a BOS token separates documents, and is not added."""
        bos, eos = (vocabulary.id_of_any(ROLE_NAMES[role]) for role in ("bos_token", "eos_token"))
        return cls() if bos is None else cls((bos,), () if eos is None else (eos,))

    def apply(self, encoding: Encoding) -> Encoding:
        """The added tokens cover no text."""
        before, after = np.array(self.before, np.int32), np.array(self.after, np.int32)
        at_start, at_end = (
            np.zeros((len(before), 2), np.int32),
            np.full((len(after), 2), len(encoding.text), np.int32),
        )
        ids, spans = (
            np.concatenate([before, encoding.id_array, after]),
            np.concatenate([at_start, encoding.byte_spans, at_end]),
        )
        return Encoding(encoding.text, encoding.vocabulary, ids, spans)
