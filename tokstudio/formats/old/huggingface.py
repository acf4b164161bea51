"""A tokenizer.json, run by the tokenizers library."""

import json
import threading
from typing import Any

import msgspec
import numpy as np

from tokstudio.formats.old.library import LibraryTokenizer
from tokstudio.kernels.text.offsets import byte_spans, with_composed_marks
from tokstudio.tokenizer.normalizers import METASPACE
from tokstudio.tokenizer.spec import Published, TokenizerSpec
from tokstudio.tokenizer.vocabulary import Notation, Vocabulary
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.libraries import load_library


class _Rule(msgspec.Struct):
    unk_id: int | None = None
    unk_token: str | None = None
    end_of_word_suffix: str | None = None


class _Stages(msgspec.Struct):
    """What the library does not tell. The vocabulary is skipped, as parsing holds the GIL."""

    model: _Rule
    normalizer: Any = None
    pre_tokenizer: Any = None


class HuggingFaceTokenizer(LibraryTokenizer):
    library = "tokenizers"

    def __init__(self, description: str) -> None:
        self._tokenizer = load_library("tokenizers").Tokenizer.from_str(description)
        stages = msgspec.json.decode(description, type=_Stages)
        self._anatomy = TokenizerSpec(
            _vocabulary(self._tokenizer, stages), published=Published("huggingface", description.encode())
        )
        self._normalizes = stages.normalizer is not None
        self._prepends_space = '"Prepend"' in json.dumps(stages.normalizer)
        self._lock = threading.Lock()
        # The whole text is counted, the same way each time, whatever settings the file carries.
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        if hasattr(self._tokenizer.model, "dropout"):
            self._tokenizer.model.dropout = None
        self._frame = _frame(self._tokenizer)
        # Some post-processors trim spaces off the offsets.
        self._tokenizer.post_processor = None

    @property
    def frame(self) -> tuple[list[int], list[int]]:
        return self._frame

    def _encode(self, text: bytes, special: bool) -> tuple[Int32Array, Int32Array]:
        with self._lock:
            self._tokenizer.encode_special_tokens = not special
            # Only the batch call releases the GIL.
            [encoding] = self._tokenizer.encode_batch([text.decode()], add_special_tokens=False)
        ids = np.array(encoding.ids, np.int32)
        offsets = (
            with_composed_marks(text.decode(), encoding.offsets) if self._normalizes else encoding.offsets
        )
        return ids, byte_spans(text, offsets, self.vocabulary.piece_bytes.select(ids))

    def decode_bytes(self, ids: Int32Array) -> bytes:
        if self.vocabulary.notation is Notation.BYTES:
            return self.vocabulary.decode(ids)
        if self._prepends_space:
            return self._decoded_by_section(ids, self._decode)
        return self._decode(ids.tolist()).encode()

    def _decode(self, ids: list[int]) -> str:
        with self._lock:
            return str(self._tokenizer.decode_batch([ids], skip_special_tokens=False)[0]) if ids else ""


def _vocabulary(tokenizer: Any, description: _Stages) -> Vocabulary:
    ids = tokenizer.get_vocab(with_added_tokens=True)
    pieces = [""] * (max(ids.values(), default=-1) + 1)
    for piece, place in ids.items():
        pieces[place] = piece
    added = tokenizer.get_added_tokens_decoder()
    model = description.model
    return Vocabulary(
        tuple(pieces),
        _notation(tokenizer, description),
        {token.content: place for place, token in added.items()},
        ids.get(model.unk_token) if model.unk_id is None else model.unk_id,
    )


def _notation(tokenizer: Any, description: _Stages) -> Notation:
    stages = json.dumps([description.normalizer, description.pre_tokenizer], ensure_ascii=False)
    if '"ByteLevel"' in stages:
        return Notation.BYTES
    if hasattr(tokenizer.model, "max_input_chars_per_word"):
        return Notation.CONTINUATION
    if description.model.end_of_word_suffix:
        return Notation.END_MARK
    return Notation.METASPACE if METASPACE in stages else Notation.PLAIN


def _frame(tokenizer: Any) -> tuple[list[int], list[int]]:
    """The ids that the file puts before and after a text."""
    probe = tokenizer.encode("a")
    ordinary = [place for place, added in enumerate(probe.special_tokens_mask) if not added]
    if not ordinary:
        return probe.ids[:1], probe.ids[1:]
    return probe.ids[: ordinary[0]], probe.ids[ordinary[-1] + 1 :]
