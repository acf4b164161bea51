"""A .model file, run by the sentencepiece library."""

import numpy as np

from tokstudio.formats.old.library import LibraryTokenizer
from tokstudio.kernels.text.offsets import byte_spans
from tokstudio.tokenizer.spec import Published, TokenizerSpec
from tokstudio.tokenizer.tokenizer import LONGEST_TEXT
from tokstudio.tokenizer.vocabulary import Notation, Vocabulary
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.libraries import load_library


class SentencePieceTokenizer(LibraryTokenizer):
    library = "sentencepiece"

    def __init__(self, content: bytes) -> None:
        self._processor = processor = load_library("sentencepiece").SentencePieceProcessor(
            model_proto=content
        )
        proto = load_library("sentencepiece.sentencepiece_model_pb2").ModelProto.FromString(content)
        if not proto.HasField("normalizer_spec"):
            # A file that is cut off between two pieces is still a valid one.
            raise ValueError("it ends before its settings")
        pieces = tuple(entry.piece for entry in proto.pieces)
        specials = {
            entry.piece: place
            for place, entry in enumerate(proto.pieces)
            if entry.type in (entry.CONTROL, entry.UNKNOWN)
        }
        self._byte_ids = [place for place, entry in enumerate(proto.pieces) if entry.type == entry.BYTE]
        vocabulary = Vocabulary(pieces, Notation.METASPACE, specials, processor.unk_id())
        self._anatomy = TokenizerSpec(vocabulary, published=Published("sentencepiece", content))
        if proto.trainer_spec.model_type == proto.trainer_spec.UNIGRAM:
            # It adds a text's scores in 32 bits, so how a word is cut can depend on all that comes before.
            self.window = LONGEST_TEXT

    @property
    def frame(self) -> tuple[list[int], list[int]]:
        start, end = self._processor.bos_id(), self._processor.eos_id()
        return [start] * (start >= 0), [end] * (end >= 0)

    def _encode(self, text: bytes, special: bool) -> tuple[Int32Array, Int32Array]:
        """The library knows special tokens only as ids, so the text between them is encoded by itself."""
        ids, spans, start = [], [], 0
        for match in [*(self.vocabulary.find_special_tokens(text) if special else []), None]:
            section = text[start : match.start() if match else None]
            found = self._processor.encode(section.decode(), return_type="offset_mapping")
            ids.append(np.array(found["ids"], np.int32))
            pieces = self.vocabulary.piece_bytes.select(ids[-1])
            offsets = self._sharing_characters(found["ids"], found["offsets"])
            spans.append(byte_spans(section, offsets, pieces) + np.int32(start))
            if match:
                ids.append(np.array([self.vocabulary.special_ids[match[0].decode()]], np.int32))
                spans.append(np.array([match.span()], np.int32))
                start = match.end()
        return np.concatenate(ids), np.concatenate(spans)

    def _sharing_characters(self, ids: list[int], offsets: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """The library gives a character that fell back to bytes to the last of them, and none to the rest."""
        for place in reversed(np.flatnonzero(np.isin(ids[:-1], self._byte_ids)).tolist()):
            if offsets[place][0] == offsets[place][1]:
                offsets[place] = (offsets[place][0], offsets[place + 1][1])
        return offsets

    def decode_bytes(self, ids: Int32Array) -> bytes:
        """The library would leave the special tokens out."""
        return self._decoded_by_section(ids, self._processor.decode)
