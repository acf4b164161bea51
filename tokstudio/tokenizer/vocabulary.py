"""A vocabulary: its pieces as it spells them, and the text that each stands for."""

import functools
import itertools
import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.byte_letters import from_byte_letters, pack_byte_letters, readable_bytes
from tokstudio.tokenizer.normalizers import METASPACE
from tokstudio.utils.arrays import BoolArray, Int32Array
from tokstudio.utils.cached import Cached

LARGEST_ID = 10_000_000
"""A file with a larger one is damaged."""
END_MARK = "</w>"
CONTINUATION = "##"
BYTE_PIECES = tuple(f"<0x{byte:02X}>" for byte in range(256))
BYTE_PIECE = re.compile(r"<0x[0-9A-F]{2}>")
ROLE_NAMES = {
    "unk_token": ("[UNK]", "<unk>"),
    "bos_token": ("[CLS]", "<s>", "<bos>", "[BOS]", "<|begin_of_text|>", "<|startoftext|>"),
    "eos_token": ("[SEP]", "</s>", "<eos>", "[EOS]", "<|end_of_text|>", "<|endoftext|>"),
    "cls_token": ("[CLS]", "<cls>"),
    "sep_token": ("[SEP]", "<sep>"),
    "pad_token": ("[PAD]", "<pad>", "<|pad|>", "<|padding|>"),
    "mask_token": ("[MASK]", "<mask>", "<|mask|>"),
}
"""The usual names of the special token in each role."""
UNKNOWN_NAMES = ROLE_NAMES["unk_token"]


def _join_continued(left: str, right: str) -> str:
    return left + right.removeprefix(CONTINUATION)


def _metaspace_bytes(piece: str) -> bytes:
    if len(piece) == len(BYTE_PIECES[0]) and BYTE_PIECE.fullmatch(piece):
        return bytes.fromhex(piece[3:5])
    return piece.replace(METASPACE, " ").encode()


class Notation(Enum):
    """How pieces are spelled."""

    PLAIN = auto()
    WORDS = auto()
    """Whole words, with a space between them."""
    BYTES = auto()
    """A letter for each byte, as in Ġlow."""
    END_MARK = auto()
    """As in est</w>."""
    CONTINUATION = auto()
    """As in ##est."""
    METASPACE = auto()
    """As in ▁low."""

    @property
    def join(self) -> Callable[[str, str], str]:
        return _join_continued if self is Notation.CONTINUATION else operator.add

    @property
    def bytes_of(self) -> Callable[[str], bytes]:
        """From a piece to the text that it covers, without its marks."""
        match self:
            case Notation.BYTES:
                return from_byte_letters
            case Notation.END_MARK:
                return lambda piece: piece.removesuffix(END_MARK).encode()
            case Notation.CONTINUATION:
                return lambda piece: (piece.removeprefix(CONTINUATION) or piece).encode()
            case Notation.METASPACE:
                return _metaspace_bytes
        return str.encode


class AddedToken(NamedTuple):
    """A token that is found in the text before the model sees it. The flags are those of tokenizer.json."""

    id: int
    content: str
    single_word: bool = False
    lstrip: bool = False
    rstrip: bool = False
    normalized: bool = False
    special: bool = True
    """A special token is found only when special tokens are switched on."""
    in_model: bool = False
    """Whether the model has it as a piece too, and so can make it of ordinary text."""

    @property
    def is_plain_special(self) -> bool:
        """Whether its name alone describes it, as in every format but tokenizer.json."""
        return self.special and not (self.single_word or self.lstrip or self.rstrip)


@dataclass(frozen=True, eq=False)
class Vocabulary(Cached):
    pieces: tuple[str, ...]
    """By id, added tokens included. An id that no token has holds an empty string."""
    notation: Notation
    added_tokens: tuple[AddedToken, ...] = ()
    unknown_id: int | None = None
    overridden: tuple[tuple[int, str], ...] = ()
    """The ids that a file gave to a piece which it lists again later, each with that piece. They are gaps."""

    @classmethod
    def of(
        cls,
        pieces: Iterable[str],
        notation: Notation,
        special_tokens: tuple[str, ...],
        before_bytes: bool = False,
    ) -> "Vocabulary":
        """For training. Special tokens come first, but by default after bytes, whose ids are their values."""
        is_bytes = notation is Notation.BYTES
        are_last = is_bytes and not before_bytes
        listed = (*pieces, *special_tokens) if are_last else (*special_tokens, *pieces)
        ids = {
            name: index
            for index, name in enumerate(special_tokens, (len(listed) - len(special_tokens)) * are_last)
        }
        added = tuple(AddedToken(token_id, name) for name, token_id in ids.items())
        return cls(listed, notation, added, None if is_bytes else _first_of(UNKNOWN_NAMES, ids))

    def __len__(self) -> int:
        return len(self.pieces)

    @functools.cached_property
    def special_ids(self) -> dict[str, int]:
        """The id of every added token, special or not."""
        return {token.content: token.id for token in self.added_tokens}

    @property
    def aliases(self) -> list[AddedToken]:
        """Added tokens that are a second name for an id, as <|reserved_200018|> is in o200k_harmony."""
        return [
            token
            for token in self.added_tokens
            if self.special_ids.get(self.pieces[token.id]) == token.id
            and self.pieces[token.id] != token.content
        ]

    @functools.cached_property
    def model_ids(self) -> dict[str, int]:
        """The id of each piece that the model can produce."""
        ids = dict(zip(self.pieces, itertools.count()))
        for outside in ("", *(token.content for token in self.added_tokens if not token.in_model)):
            ids.pop(outside, None)
        return ids

    @functools.cached_property
    def ordinary_ids(self) -> dict[str, int]:
        """The id of each piece that is not an added token."""
        return {piece: index for piece, index in self.model_ids.items() if piece not in self.special_ids}

    def all_ids(self) -> dict[str, int]:
        return self.model_ids | self.special_ids

    @functools.cached_property
    def model_texts(self) -> tuple[Words, Int32Array]:
        """The model's pieces as the pipeline's words would hold them, marks included, and their ids."""
        if self.notation is Notation.BYTES:
            texts, is_matched = self._as_bytes[0], self._as_bytes[1].copy()
        else:
            texts, is_matched = Words.of_strings(self.pieces), np.ones(len(self), np.bool_)
        if self.notation is Notation.METASPACE:
            is_matched[np.searchsorted(texts.spans[:, 1], np.flatnonzero(texts.text == ord(" ")))] = False
            texts = Words.of_strings(self.pieces, METASPACE, " ")
        is_matched[[token.id for token in self.added_tokens if not token.in_model]] = False
        ids = np.flatnonzero(is_matched & (texts.lengths > 0)).astype(np.int32)
        return texts.select(ids), ids

    @functools.cached_property
    def _as_bytes(self) -> tuple[Words, BoolArray]:
        return pack_byte_letters(self.pieces)

    @property
    def first_learned_id(self) -> int:
        """In training, where new pieces go."""
        are_last = self.notation is Notation.BYTES and all(token.id for token in self.added_tokens)
        return len(self) - len(self.added_tokens) * are_last

    @property
    def has_byte_pieces(self) -> bool:
        """In training, whether the 256 pieces for byte fallback follow the special tokens."""
        return self.pieces[len(self.added_tokens) :][:1] == BYTE_PIECES[:1]

    @property
    def first_ordinary_id(self) -> int:
        """In training on characters, where the special tokens and the byte pieces end."""
        return len(self.added_tokens) + len(BYTE_PIECES) * self.has_byte_pieces

    def with_learned(self, learned: tuple[str, ...]) -> "Vocabulary":
        first = self.first_learned_id
        moved = tuple(
            token._replace(id=token.id + len(learned) * (token.id >= first)) for token in self.added_tokens
        )
        return Vocabulary(
            self.pieces[:first] + learned + self.pieces[first:], self.notation, moved, self.unknown_id
        )

    def keeping(self, kept: Sequence[int]) -> "Vocabulary":
        """Only these ids, numbered anew from 0. They include the added tokens and the unknown token."""
        new_ids = {old: new for new, old in enumerate(kept)}
        added = tuple(token._replace(id=new_ids[token.id]) for token in self.added_tokens)
        unknown_id = None if self.unknown_id is None else new_ids[self.unknown_id]
        return Vocabulary(tuple(self.pieces[old] for old in kept), self.notation, added, unknown_id)

    def id_of_any(self, special_tokens: tuple[str, ...]) -> int | None:
        return _first_of(special_tokens, self.special_ids)

    def bytes_of(self, token_id: int) -> bytes:
        piece = self.pieces[token_id]
        return piece.encode() if self.special_ids.get(piece) == token_id else self.notation.bytes_of(piece)

    def readable(self, token_id: int) -> str:
        """A piece with its marks, but byte-level ones as their text, with hex for a part of a character."""
        is_bytes = self.notation is Notation.BYTES
        return readable_bytes(self.bytes_of(token_id)) if is_bytes else self.pieces[token_id]

    @functools.cached_property
    def piece_bytes(self) -> Words:
        """`bytes_of` for every id."""
        if self.notation is Notation.BYTES:
            texts, is_spelled = self._as_bytes
            others = np.flatnonzero(~is_spelled).tolist()
        else:
            texts, others = Words.of(map(self.notation.bytes_of, self.pieces)), []
        return texts.replacing(
            {index: self.bytes_of(index) for index in (*others, *self.special_ids.values())}
        )


def _first_of(names: tuple[str, ...], ids: Mapping[str, int]) -> int | None:
    return next((ids[name] for name in names if name in ids), None)
