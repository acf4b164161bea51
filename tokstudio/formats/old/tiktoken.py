"""Ranks and a pattern, run by tiktoken."""

import binascii

import numpy as np

from tokstudio.formats.old.library import LibraryTokenizer
from tokstudio.tokenizer.normalizers import Normalizer
from tokstudio.tokenizer.preprocessor import Alignment
from tokstudio.tokenizer.side_files import RankSettings
from tokstudio.tokenizer.spec import Published, TokenizerSpec
from tokstudio.tokenizer.vocabulary import Notation, Vocabulary, spell_bytes
from tokstudio.utils.arrays import Int32Array, bounds_of
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.libraries import load_library


def _parse_ranks(content: bytes) -> dict[bytes, int]:
    """tiktoken's own reader caches by path, and gives stale ranks for a file that was written again."""
    rows = filter(None, map(bytes.split, content.splitlines()))
    return {binascii.a2b_base64(token, strict_mode=True): int(rank) for token, rank in rows}


class TiktokenTokenizer(LibraryTokenizer):
    library = "tiktoken"

    def __init__(self, content: bytes, settings: RankSettings) -> None:
        ranks = _parse_ranks(content)
        if not all(bytes([byte]) in ranks for byte in range(256)):
            # tiktoken would accept the ranks, and panic on the first text with such a byte.
            raise ValueError("some of the 256 bytes have no rank")
        specials = settings.special_tokens
        self._encoding = load_library("tiktoken").Encoding(
            "loaded", pat_str=settings.pattern, mergeable_ranks=ranks, special_tokens=specials
        )
        pieces = [""] * self._encoding.n_vocab
        for token, rank in ranks.items():
            pieces[rank] = spell_bytes(token)
        for name, place in specials.items():
            pieces[place] = name
        vocabulary = Vocabulary(tuple(pieces), Notation.BYTES, specials)
        self._anatomy = TokenizerSpec(vocabulary, published=Published("tiktoken", content, settings))
        self._normalizer = Normalizer(settings.normalization)

    def _encode(self, text: bytes, special: bool) -> tuple[Int32Array, Int32Array]:
        alignment = Alignment()
        if self._normalizer.changes_text and not text.isascii():
            text = b"".join(alignment.follow(self._normalizer.stream([text])))
        if special:
            listed = self._encoding.encode(text.decode(), allowed_special="all")
        else:
            listed = self._encoding.encode_ordinary(text.decode())
        ids = np.array(listed, np.int32)
        bounds = bounds_of(self.vocabulary.piece_bytes.select(ids).lengths).astype(np.int32)
        if bounds[-1] != len(text):
            raise TokstudioError(
                "This tokenizer's pattern skips parts of the text. Give it one that matches all."
            )
        return ids, alignment.original(np.column_stack((bounds[:-1], bounds[1:])))
