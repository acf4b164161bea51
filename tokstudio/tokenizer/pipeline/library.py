"""Encodes text with a tokenizer's own library, for a spec that has a stage which the kernels lack."""

import numpy as np

from tokstudio.kernels.text.character_classes import ATTACHED, character_classes
from tokstudio.kernels.text.offsets import divide_shared_spans
from tokstudio.tokenizer.encoding import Encoding
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.pipeline.token_buffer import Tokens
from tokstudio.tokenizer.pipeline.windows import WindowedEncoder
from tokstudio.tokenizer.spec import Library, TokenizerSpec
from tokstudio.utils.arrays import Int32Array, Int64Array, as_array
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.libraries import library_errors
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import character_offsets, chunks_of, count_characters

WINDOW = 1 << 15


def encode_in_library(library: Library, spec: TokenizerSpec, text: bytes, special: bool) -> Work[Tokens]:
    """In windows, as a library cannot be stopped."""
    parts: list[Tokens] = []
    done = 0

    def encode(window: bytes) -> Work[Encoding]:
        yield Progress(Stage.ENCODING, done, len(text))
        with library_errors(lambda reason: _gave_up(library, reason)):
            listed, offsets = library.encode(window.decode(), special)
        ids, spans = np.array(listed, np.int32), np.array(offsets, np.int32).reshape(-1, 2)
        # Where a word's suffix falls back to bytes, tokenizers gives them offsets past the word.
        np.minimum(spans, count_characters(window), out=spans)
        if spec.normalizers:
            spans[:, 1] = _ends_with_composed_marks(window.decode(), spans)
        spans = character_offsets(window)[spans]
        divide_shared_spans(as_array(window), spec.vocabulary.piece_bytes.select(ids), spans)
        return Encoding(window, spec.vocabulary, ids, spans)

    def take(_: Encoding, new: Encoding) -> None:
        nonlocal done
        parts.append((new.id_array, new.byte_spans + np.int32(done)))
        done += len(new.text)

    windows = WindowedEncoder(encode, WINDOW, take, Preprocessor((), spec.pre_tokenizers).open_number_start)
    for chunk in () if library.needs_whole_text else chunks_of(text, WINDOW):
        yield from windows.feed(chunk, ends_document=False)
    yield from windows.feed(text if library.needs_whole_text else b"", ends_document=True)
    ids, spans = map(np.concatenate, zip(*parts, strict=True))
    return ids, spans


def _gave_up(library: Library, reason: object) -> TokstudioError:
    return TokstudioError(
        "{library} gave up on this text ({reason}). Try a shorter part of it.",
        library=library.name,
        reason=reason,
    )


def _ends_with_composed_marks(text: str, offsets: Int32Array) -> Int64Array:
    """Where e and an accent become é, tokenizers gives the offsets of the e, as if the accent were lost."""
    opened, closed = (np.bincount(edges, minlength=len(text) + 1) for edges in offsets.T)
    in_no_token = np.cumsum(opened - closed)[:-1] == 0
    attached = character_classes()[np.frombuffer(text.encode("utf-32-le"), "<u4")] & ATTACHED != 0
    stops = np.flatnonzero(np.append(~(attached & in_no_token), True))
    return stops[np.searchsorted(stops, offsets[:, 1])]
