"""A tokenizer.json, run by the tokenizers library."""

import json
import re
import threading
from typing import Any

import numpy as np
import tokenizers

from tokstudio.core.anatomy import Anatomy
from tokstudio.core.arrays import Ints
from tokstudio.core.normalizing import SPACE_MARK
from tokstudio.core.vocabulary import Notation, Vocabulary
from tokstudio.pretrained.library import LibraryTokenizer
from tokstudio.pretrained.spans import byte_spans, with_composed_marks


class HuggingFaceTokenizer(LibraryTokenizer):
    library = "tokenizers"

    def __init__(self, description: str) -> None:
        self._tokenizer = tokenizers.Tokenizer.from_str(description)
        stages = json.loads(description)
        self._anatomy = Anatomy(_vocabulary(self._tokenizer, stages))
        self._composes = bool(re.search('"NFK?C"', json.dumps(stages.get("normalizer"))))
        self._lock = threading.Lock()
        # The whole text is counted, the same way each time, whatever settings the file carries.
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        if isinstance(self._tokenizer.model, tokenizers.models.BPE):
            self._tokenizer.model.dropout = None
        self._frame = _frame(self._tokenizer)
        # Some post-processors trim spaces off the offsets.
        self._tokenizer.post_processor = None

    @property
    def anatomy(self) -> Anatomy:
        return self._anatomy

    @property
    def frame(self) -> tuple[list[int], list[int]]:
        return self._frame

    def _encode(self, text: bytes, special: bool) -> tuple[Ints, Ints]:
        with self._lock:
            self._tokenizer.encode_special_tokens = not special
            # Only the batch call releases the GIL.
            [encoding] = self._tokenizer.encode_batch([text.decode()], add_special_tokens=False)
        ids = np.array(encoding.ids, np.int32)
        offsets = with_composed_marks(text.decode(), encoding.offsets) if self._composes else encoding.offsets
        return ids, byte_spans(text, offsets, self.vocabulary.piece_bytes.select(ids))

    def decode_bytes(self, ids: Ints) -> bytes:
        if self.vocabulary.notation is Notation.BYTES:
            return self.vocabulary.decode(ids)
        with self._lock:
            text: str = self._tokenizer.decode_batch([ids.tolist()], skip_special_tokens=False)[0]
        return text.encode()


def _vocabulary(tokenizer: Any, description: dict[str, Any]) -> Vocabulary:
    ids = tokenizer.get_vocab(with_added_tokens=True)
    pieces = [""] * (max(ids.values(), default=-1) + 1)
    for piece, place in ids.items():
        pieces[place] = piece
    added = tokenizer.get_added_tokens_decoder()
    model = description["model"]
    return Vocabulary(
        tuple(pieces),
        _notation(tokenizer, description),
        {token.content: place for place, token in added.items()},
        model.get("unk_id", ids.get(model.get("unk_token"))),
    )


def _notation(tokenizer: Any, description: dict[str, Any]) -> Notation:
    stages = json.dumps(
        [description.get(stage) for stage in ("normalizer", "pre_tokenizer")], ensure_ascii=False
    )
    if '"ByteLevel"' in stages:
        return Notation.BYTES
    if isinstance(tokenizer.model, tokenizers.models.WordPiece):
        return Notation.CONTINUATION
    if description["model"].get("end_of_word_suffix"):
        return Notation.END_MARK
    return Notation.SPACE_MARK if SPACE_MARK in stages else Notation.PLAIN


def _frame(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The ids that the file puts before and after a text."""
    probe = tokenizer.encode("a")
    ordinary = [place for place, added in enumerate(probe.special_tokens_mask) if not added]
    if not ordinary:
        return probe.ids[:1], probe.ids[1:]
    return probe.ids[: ordinary[0]], probe.ids[ordinary[-1] + 1 :]
