"""A tokenizer.json in the real tokenizers library."""

import threading
from typing import Any

from tokstudio.formats.format import LibraryCalls
from tokstudio.utils.libraries import load_library


class TokenizersLibrary:
    name = "tokenizers"
    needs_whole_text = False

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer, self._lock = tokenizer, threading.Lock()
        # The whole text is counted, the same way each time, whatever settings the file carries.
        tokenizer.no_truncation()
        tokenizer.no_padding()
        if hasattr(tokenizer.model, "dropout"):
            tokenizer.model.dropout = None
        self._post_processor = tokenizer.post_processor
        tokenizer.post_processor = None  # Some trim spaces off the offsets.

    @classmethod
    def of(cls, content: bytes) -> "TokenizersLibrary":
        return cls(load_library("tokenizers").Tokenizer.from_buffer(content))

    @property
    def calls(self) -> LibraryCalls:
        return LibraryCalls(
            lambda text, special: self.encode(text, special)[0], self.decode, self._with_added
        )

    def _with_added(self, text: str) -> list[int]:
        with self._lock:
            encoding = self._tokenizer.encode(text, add_special_tokens=False)
        return list((self._post_processor.process(encoding) if self._post_processor else encoding).ids)

    def encode(self, text: str, special: bool) -> tuple[list[int], list[tuple[int, int]]]:
        with self._lock:
            self._tokenizer.encode_special_tokens = not special
            # Only the batch calls release the GIL.
            [encoding] = self._tokenizer.encode_batch([text], add_special_tokens=False)
        return encoding.ids, encoding.offsets

    def decode(self, ids: list[int]) -> str:
        with self._lock:
            return str(self._tokenizer.decode_batch([ids], skip_special_tokens=False)[0]) if ids else ""
