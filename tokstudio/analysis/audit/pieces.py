"""The checks that only read the vocabulary, and a corpus's token frequencies."""

import codecs
import functools
from collections import Counter
from dataclasses import dataclass

import numpy as np

from tokstudio.analysis.audit.findings import Finding, merged
from tokstudio.analysis.size_advice import RARE
from tokstudio.tokenizer.byte_letters import BYTE_LETTERS, from_byte_letters
from tokstudio.tokenizer.models.model import CharacterModel, Model
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, Notation, Vocabulary
from tokstudio.utils.arrays import BoolArray, Int64Array
from tokstudio.utils.errors import Message, joined

VERY_LONG = 32
_NOT_IN_UTF8 = {0xC0, 0xC1, *range(0xF5, 0x100)}
_LISTED_BYTES = 12


@dataclass(frozen=True)
class Pieces:
    """The properties of each id that several checks need."""

    vocabulary: Vocabulary

    @functools.cached_property
    def texts(self) -> list[bytes]:
        return self.vocabulary.piece_bytes.tolist()

    @functools.cached_property
    def is_ordinary(self) -> BoolArray:
        """False for added tokens, the unknown token and gaps among the ids."""
        is_ordinary = np.fromiter(map(bool, self.vocabulary.pieces), np.bool_)
        is_ordinary[[token.id for token in self.vocabulary.added_tokens]] = False
        if self.vocabulary.unknown_id is not None:
            is_ordinary[self.vocabulary.unknown_id] = False
        return is_ordinary

    @functools.cached_property
    def is_learned(self) -> BoolArray:
        """Ordinary, and not one of the 256 bytes, which a vocabulary holds whether or not text uses them."""
        ids, is_learned = self.vocabulary.model_ids, self.is_ordinary.copy()
        names = BYTE_LETTERS if self.vocabulary.notation is Notation.BYTES else BYTE_PIECES
        is_learned[[ids[name] for name in names if name in ids]] = False
        return is_learned

    @functools.cached_property
    def partial_ids(self) -> list[int]:
        """The ids of the learned pieces that are not valid UTF-8."""
        if self.vocabulary.notation is not Notation.BYTES:
            return []
        texts = self.texts
        return [
            index
            for index in ids_where(self.is_learned)
            if not (text := texts[index]).isascii() and text.decode(errors="ignore").encode() != text
        ]


def ids_where(condition: BoolArray) -> tuple[int, ...]:
    return tuple(np.flatnonzero(condition).tolist())


def missing_bytes(model: Model) -> Finding | None:
    ids = model.vocabulary.model_ids
    if model.vocabulary.notation is Notation.BYTES:
        missing = [byte for byte, letter in enumerate(BYTE_LETTERS) if letter not in ids]
    elif isinstance(model, CharacterModel) and model.byte_fallback:
        # An ASCII character that is a piece never falls back to its byte.
        missing = [
            byte
            for byte, piece in enumerate(BYTE_PIECES)
            if piece not in ids and not (byte < 0x80 and chr(byte) in ids)
        ]
    else:
        return None
    if needed := [byte for byte in missing if byte not in _NOT_IN_UTF8]:
        message = Message(
            "It lacks {count} of the 256 bytes, and UTF-8 uses {needed} of them: {names}. Text with one of "
            "these loses it. Extend the tokenizer on text that has them, or train with all 256 bytes.",
            count=len(missing),
            needed=len(needed),
            names=" ".join(f"0x{byte:02X}" for byte in needed[:_LISTED_BYTES])
            + " …" * (len(needed) > _LISTED_BYTES),
        )
        return Finding("missing-bytes", "error", message, missing_bytes=tuple(missing))
    message = Message(
        "It lacks {count} of the 256 bytes, but none that UTF-8 uses, so no text is lost. Add them only if "
        "the model must read binary data.",
        count=len(missing),
    )
    return Finding("missing-bytes", "note", message, missing_bytes=tuple(missing)) if missing else None


def partial_utf8(pieces: Pieces) -> Finding | None:
    message = Message(
        "Pieces of two or more bytes that are not valid UTF-8: {count:,}. Of those, {starts:,} only start "
        "one character, which byte-level BPE needs on the way to it. A model can join such pieces into "
        "broken text, so decode streamed output incrementally. Training with whole characters avoids all but "
        "the starts.",
        count=len(ids := pieces.partial_ids),
        starts=sum(_starts_a_character(pieces.texts[index]) for index in ids),
    )
    return Finding("partial-utf8", "note", message, tuple(ids)) if ids else None


def _starts_a_character(text: bytes) -> bool:
    return not codecs.getincrementaldecoder("utf-8")("replace").decode(text)


def duplicates(pieces: Pieces) -> Finding | None:
    vocabulary = pieces.vocabulary
    # Outside byte-level models, marks such as ## and <0x41> make pieces of one text differ on purpose.
    is_bytes, is_ordinary = vocabulary.notation is Notation.BYTES, pieces.is_ordinary.copy()
    keys: list[bytes | str] = [*(pieces.texts if is_bytes else vocabulary.pieces)]
    for index, piece in vocabulary.overridden:
        keys[index], is_ordinary[index] = from_byte_letters(piece) if is_bytes else piece, True
    repeated = {key for key, count in Counter(keys).items() if count > 1 and key}
    ids = [index for index, key in enumerate(keys) if key in repeated] if repeated else []
    ordinary = Counter(keys[index] for index in ids if is_ordinary[index])
    found = []
    if clashing := tuple(index for index in ids if ordinary[keys[index]] > 1):
        message = Message(
            "Ids that share their text with another ordinary piece: {count:,}. Only one of each is ever "
            "produced, libraries disagree on which, and llama.cpp refuses the vocabulary. Rename or remove "
            "the copies in the file.",
            count=len(clashing),
        )
        found.append(Finding("duplicate", "error", message, clashing))
    if shadowed := tuple(index for index in ids if ordinary[keys[index]] < 2):
        message = Message(
            "Ids that share their text where one is an added token: {count:,}. The model then sees that text "
            "under two ids, or never sees one of them. Give the added token a text of its own.",
            count=len(shadowed),
        )
        found.append(Finding("duplicate", "warning", message, shadowed))
    if vocabulary.notation is Notation.CONTINUATION and "" in keys:
        # Loaded from a folder or a project, a vocab.txt no longer has its repeated lines, only gaps.
        message = Message(
            "Ids without a piece: {count:,}. A repeated or blank line in vocab.txt leaves such a gap. Audit "
            "that file by itself to see which.",
            count=keys.count(""),
        )
        found.append(Finding("duplicate", "warning", message))
    return merged(found)


def very_long(pieces: Pieces) -> Finding | None:
    ids = ids_where(pieces.is_ordinary & (pieces.vocabulary.piece_bytes.lengths >= VERY_LONG))
    message = Message(
        "Pieces of {length} bytes or more: {count:,}. They often come from repeated boilerplate, which the "
        "model may hardly see in training. Remove repeats from the corpus, or limit the length of pieces.",
        length=VERY_LONG,
        count=len(ids),
    )
    return Finding("very-long", "note", message, ids) if ids else None


def unused(pieces: Pieces, frequencies: Int64Array) -> Finding | None:
    ids = ids_where(pieces.is_learned & (frequencies == 0))
    found = Message("Pieces that the corpus never uses: {count:,}.", count=len(ids))
    return Finding("unused", "warning", joined(found, _rare_advice(frequencies)), ids) if ids else None


def under_trained(pieces: Pieces, frequencies: Int64Array) -> Finding | None:
    ids = ids_where(pieces.is_learned & (frequencies > 0) & (frequencies < RARE))
    found = Message(
        "Pieces that the corpus uses, but fewer than {rare} times: {count:,}. Steps on the way to a longer "
        "piece are often among them.",
        rare=RARE,
        count=len(ids),
    )
    return Finding("under-trained", "warning", joined(found, _rare_advice(frequencies)), ids) if ids else None


def _rare_advice(frequencies: Int64Array) -> Message:
    return Message(
        "A model trained on these {tokens:,} tokens would not learn their embeddings. Use more text, or a "
        "smaller vocabulary.",
        tokens=int(frequencies.sum()),
    )
