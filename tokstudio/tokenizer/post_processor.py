"""The post-processor puts special tokens, such as BOS and EOS, around a text's tokens."""

from dataclasses import dataclass

import numpy as np

from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.vocabulary import ROLE_NAMES, Vocabulary
from tokstudio.utils.arrays import Int32Array, Int64Array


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
        bounds, lengths = np.array([0, len(encoding)]), np.array([len(encoding.text)])
        ids, spans, _ = self.apply_to_all(encoding.id_array, encoding.byte_spans, bounds, lengths)
        return Encoding(encoding.text, encoding.vocabulary, ids, spans)

    def apply_to_all(
        self, ids: Int32Array, spans: Int32Array, bounds: Int64Array, lengths: Int64Array
    ) -> tuple[Int32Array, Int32Array, Int64Array]:
        """Text i has `lengths[i]` bytes, and the tokens from `bounds[i]` on.

        The added tokens cover no text.
        """
        added = np.array(self.before + self.after, np.int32)
        is_after = np.arange(len(added)) >= len(self.before)
        indexes = np.where(is_after, bounds[1:, None], bounds[:-1, None]).ravel()
        return (
            np.insert(ids, indexes, np.tile(added, len(lengths))),
            np.insert(spans, indexes, np.outer(lengths, is_after).reshape(-1, 1), axis=0),
            bounds + len(added) * np.arange(len(bounds)),
        )
