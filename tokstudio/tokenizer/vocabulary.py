"""A vocabulary: its pieces as it spells them, and the text that each stands for."""

import functools
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.normalizers import METASPACE
from tokstudio.utils.arrays import Int32Array

END_MARK = "</w>"
CONTINUATION = "##"
BYTE_PIECES = tuple(f"<0x{byte:02X}>" for byte in range(256))
BYTE_PIECE = re.compile(r"<0x[0-9A-F]{2}>")
UNKNOWN_NAMES = ("[UNK]", "<unk>")
START_NAMES = ("[CLS]", "<s>", "<bos>", "[BOS]", "<|begin_of_text|>", "<|startoftext|>")
END_NAMES = ("[SEP]", "</s>", "<eos>", "[EOS]", "<|end_of_text|>", "<|endoftext|>")
PAD_NAMES = ("[PAD]", "<pad>", "<|pad|>", "<|padding|>")


def _byte_letters() -> str:
    """GPT-2's spelling: a printable byte is itself, and the others follow U+0100 in order."""
    unprintable = [*range(0x21), *range(0x7F, 0xA1), 0xAD]
    return "".join(chr(0x100 + unprintable.index(b) if b in unprintable else b) for b in range(256))


BYTE_LETTERS = _byte_letters()
_LETTER_TO_BYTE = {ord(letter): byte for byte, letter in enumerate(BYTE_LETTERS)}


def spell_bytes(data: bytes) -> str:
    return data.decode("latin-1").translate(BYTE_LETTERS)


def spelled_bytes(piece: str) -> bytes:
    """The bytes that a byte-level piece spells. Any other text stands for itself."""
    try:
        return piece.translate(_LETTER_TO_BYTE).encode("latin-1")
    except UnicodeEncodeError:
        return piece.encode()


def readable_bytes(data: bytes) -> str:
    text = data.decode(errors="surrogateescape").replace(" ", "·")
    return re.sub(
        "[\udc80-\udcff]+", lambda run: f"‹{run[0].encode(errors='surrogateescape').hex(' ')}›", text
    )


def _join_continued(left: str, right: str) -> str:
    return left + right.removeprefix(CONTINUATION)


def _space_marked_bytes(piece: str) -> bytes:
    if BYTE_PIECE.fullmatch(piece):
        return bytes.fromhex(piece[3:5])
    return piece.replace(METASPACE, " ").encode()


class Notation(Enum):
    """How pieces are spelled, which is also how they are put together again."""

    PLAIN = auto()
    WORDS = auto()
    """Whole words, with a space between them."""
    BYTES = auto()
    END_MARK = auto()
    CONTINUATION = auto()
    METASPACE = auto()

    @property
    def join(self) -> Callable[[str, str], str]:
        return _join_continued if self is Notation.CONTINUATION else operator.add

    @property
    def bytes_of(self) -> Callable[[str], bytes]:
        """From a piece to the text that it covers, without its marks."""
        match self:
            case Notation.BYTES:
                return spelled_bytes
            case Notation.END_MARK:
                return lambda piece: piece.removesuffix(END_MARK).encode()
            case Notation.CONTINUATION:
                return lambda piece: (piece.removeprefix(CONTINUATION) or piece).encode()
            case Notation.METASPACE:
                return _space_marked_bytes
        return str.encode


@dataclass(frozen=True, eq=False)
class Vocabulary:
    pieces: tuple[str, ...]
    """By id."""
    notation: Notation
    special_ids: Mapping[str, int] = field(default_factory=dict)
    unknown_id: int | None = None

    @classmethod
    def of(cls, pieces: Iterable[str], notation: Notation, special_tokens: tuple[str, ...]) -> "Vocabulary":
        """Special tokens come first, except after bytes, whose ids are their values."""
        if notation is Notation.BYTES:
            listed = (*pieces, *special_tokens)
            first = len(listed) - len(special_tokens)
            return cls(listed, notation, {name: first + place for place, name in enumerate(special_tokens)})
        ids = {name: place for place, name in enumerate(special_tokens)}
        return cls((*special_tokens, *pieces), notation, ids, _first_of(UNKNOWN_NAMES, ids))

    def __len__(self) -> int:
        return len(self.pieces)

    @property
    def first_learned_id(self) -> int:
        """Where pieces added to this vocabulary go."""
        return len(self) - (len(self.special_ids) if self.notation is Notation.BYTES else 0)

    @property
    def first_byte_id(self) -> int | None:
        """Of the 256 pieces that an unknown character falls back to, which follow the special tokens."""
        first = len(self.special_ids)
        return first if self.pieces[first : first + 1] == BYTE_PIECES[:1] else None

    @property
    def first_ordinary_id(self) -> int:
        """In a vocabulary of characters, where the special tokens and fallback bytes end."""
        return len(self.special_ids) + len(BYTE_PIECES) * (self.first_byte_id is not None)

    def with_learned(self, learned: tuple[str, ...]) -> "Vocabulary":
        first = self.first_learned_id
        moved = {name: place + len(learned) * (place >= first) for name, place in self.special_ids.items()}
        pieces = self.pieces[:first] + learned + self.pieces[first:]
        return Vocabulary(pieces, self.notation, moved, self.unknown_id)

    @property
    def start_id(self) -> int | None:
        return self.id_of_any(START_NAMES)

    @property
    def end_id(self) -> int | None:
        return self.id_of_any(END_NAMES)

    @property
    def pad_id(self) -> int | None:
        return self.id_of_any(PAD_NAMES)

    def id_of_any(self, special_tokens: tuple[str, ...]) -> int | None:
        return _first_of(special_tokens, self.special_ids)

    @property
    def frame(self) -> tuple[list[int], list[int]]:
        """The ids put before and after a text. An end token alone separates documents and frames nothing."""
        if self.start_id is None:
            return [], []
        return [self.start_id], [] if self.end_id is None else [self.end_id]

    def find_special_tokens(self, text: bytes) -> list[re.Match[bytes]]:
        longest_first = sorted((name.encode() for name in self.special_ids), key=len, reverse=True)
        return list(re.finditer(b"|".join(map(re.escape, longest_first)), text)) if longest_first else []

    def bytes_of(self, token_id: int) -> bytes:
        piece = self.pieces[token_id]
        return piece.encode() if self.special_ids.get(piece) == token_id else self.notation.bytes_of(piece)

    def readable(self, token_id: int) -> str:
        """A piece with its marks, but byte-level ones as their text, with hex for a part of a character."""
        if self.notation is not Notation.BYTES:
            return self.pieces[token_id]
        return readable_bytes(self.bytes_of(token_id))

    @functools.cached_property
    def piece_bytes(self) -> Words:
        listed = list(map(self.notation.bytes_of, self.pieces))
        for token_id in self.special_ids.values():
            listed[token_id] = self.bytes_of(token_id)
        return Words.of(listed)

    def decode(self, ids: Int32Array) -> bytes:
        if self.notation is Notation.METASPACE:
            return self._decode_documents(ids)
        text = self._decoded_pieces.joined(ids)
        if self.notation in (Notation.WORDS, Notation.CONTINUATION):
            return text.removeprefix(b" ")
        return text.removesuffix(b" ") if self.notation is Notation.END_MARK else text

    def _decode_documents(self, ids: Int32Array) -> bytes:
        """Takes away the space that was put in front of the text, and after each special token."""
        after_special = np.flatnonzero(np.isin(ids, list(self.special_ids.values()))) + 1
        return b"".join(
            self._decoded_pieces.joined(run).removeprefix(b" ") for run in np.split(ids, after_special)
        )

    @functools.cached_property
    def _decoded_pieces(self) -> Words:
        return Words.of(map(self._decoded, range(len(self))))

    def _decoded(self, token_id: int) -> bytes:
        piece, text = self.pieces[token_id], self.bytes_of(token_id)
        match self.notation:
            case Notation.WORDS:
                return b" " + text
            case Notation.CONTINUATION if not piece.startswith(CONTINUATION):
                return b" " + text
            case Notation.END_MARK if piece.endswith(END_MARK):
                return text + b" "
        return text


def _first_of(names: tuple[str, ...], ids: Mapping[str, int]) -> int | None:
    return next((ids[name] for name in names if name in ids), None)
