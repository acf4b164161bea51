"""From a GGUF header to a spec that gives llama.cpp's ids."""

import itertools
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from tokstudio.formats.folder.doubts import doubt
from tokstudio.formats.gguf.header import Header, Value
from tokstudio.formats.gguf.keys import (
    ARCHITECTURE,
    FORMAT_NAME,
    PREFIX,
    ROLE_KEYS,
    TEMPLATE,
    TokenType,
    context_length_key,
    types_by_name,
    value_of,
)
from tokstudio.formats.gguf.splits import APPROXIMATED, SPLITS
from tokstudio.kernels.int_map import ABSENT
from tokstudio.kernels.text.word_table import WordTable
from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.byte_letters import BYTE_LETTERS
from tokstudio.tokenizer.decoders import metaspace_decoders
from tokstudio.tokenizer.models.bpe import BPE, MERGED_ID
from tokstudio.tokenizer.models.unigram import TIE, Unigram
from tokstudio.tokenizer.models.wordpiece import WordPiece
from tokstudio.tokenizer.normalizers import (
    METASPACE,
    METASPACE_NORMALIZERS,
    BertNormalizer,
    SentencePieceNormalizer,
)
from tokstudio.tokenizer.pipeline.encoder import Encoder
from tokstudio.tokenizer.post_processor import Template
from tokstudio.tokenizer.pre_tokenizers import BertPreTokenizer
from tokstudio.tokenizer.spec import ModelConfig, TokenizerFile, TokenizerSpec
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, CONTINUATION, AddedToken, Notation, Vocabulary
from tokstudio.utils.arrays import BoolArray, Float64Array, Int32Array, as_array
from tokstudio.utils.errors import TokstudioError

T = TypeVar("T")
_DEFAULT_ROLES = {
    "llama": {"unk_token": 0, "bos_token": 1, "eos_token": 2},
    "t5": {"pad_token": 0, "eos_token": 1, "unk_token": 2},
    "bert": {"pad_token": 0, "unk_token": 100, "bos_token": 101, "sep_token": 102, "mask_token": 103},
}
"""The ids that llama.cpp takes where a file has none."""
_BPE_DEFAULT_ID = 11
_ADDED = (TokenType.UNKNOWN, TokenType.CONTROL, TokenType.USER_DEFINED)
_LONGEST_WORD = 100_000_000


def read_spec(header: Header) -> TokenizerSpec:
    """Raises ValueError or LookupError for a damaged header, and TokstudioError for an unknown tokenizer."""
    readers = {"gpt2": _byte_bpe, "llama": _scored_bpe, "gemma4": _gemma, "t5": _unigram, "bert": _wordpiece}
    kind = value_of(header.values, PREFIX + "model", "none")
    if kind in ("none", "no_vocab"):
        raise TokstudioError(
            "This GGUF file holds no tokenizer. Open the model itself, or the first part of a split one."
        )
    if kind not in readers:
        raise _unknown("model", kind)
    tokens = _Tokens(header.values, kind)
    spec = readers[kind](tokens)
    if not Encoder(spec).can_encode(special=True):
        raise _inexact()
    return replace(spec, config=tokens.config(spec), file=TokenizerFile(FORMAT_NAME, header.content))


def _unknown(key: str, name: str) -> TokstudioError:
    return TokstudioError(
        "This GGUF file's {key} is {name!r}, which tokstudio does not know. Open the model's tokenizer.json "
        "instead.",
        key=PREFIX + key,
        name=name[:60],
    )


def _inexact() -> TokstudioError:
    return TokstudioError(
        "tokstudio would not give llama.cpp's ids for this GGUF file. Open the model's tokenizer.json "
        "instead."
    )


class _Tokens:
    """The parts of a header that every kind of model has."""

    def __init__(self, values: Mapping[str, Value], kind: str) -> None:
        self._values, self._default_ids = values, _DEFAULT_ROLES.get(kind, {})
        self.pieces: list[str] = self.get("tokens", [])
        self.ids = dict(zip(self.pieces, itertools.count()))
        self.ids.pop("", None)
        if not self.ids or len(self.ids) + self.pieces.count("") < len(self.pieces):
            raise ValueError("it has no tokens, or one is repeated")
        self.types = self._for_each_token("token_type", TokenType.NORMAL)
        for name, token_type in types_by_name(self.ids).items():
            self.types[self.ids[name]] = token_type

    def get(self, key: str, default: T) -> T:
        return value_of(self._values, PREFIX + key, default)

    def _for_each_token(self, key: str, default: float) -> Float64Array:
        numbers = self.get(key, np.full(len(self.pieces), default))
        if len(numbers) < len(self.pieces) or np.isnan(numbers).any():
            raise ValueError(f"{PREFIX}{key} lacks a number for some token")
        return numbers[: len(self.pieces)].astype(np.float64)

    @property
    def scores(self) -> Float64Array:
        return self._for_each_token("scores", 0)

    @property
    def is_normal(self) -> BoolArray:
        return np.equal(self.types, TokenType.NORMAL)

    def role_id(self, role: str) -> int | None:
        for index in (self.get(ROLE_KEYS[role], -1), self._default_ids.get(role, -1)):
            if 0 <= index < len(self.pieces):
                return index
        return None

    def merges(self) -> Int32Array:
        """Rows of left, right and merged id. Of a repeated merge, llama.cpp takes the first."""
        merges: list[str] = self.get("merges", [])
        lines = Words.of_strings(merges)
        (starts, ends), spaces = lines.spans.T, np.flatnonzero(lines.text == ord(" ")).astype(np.int32)
        is_paired = len(spaces) == len(merges) and ((starts <= spaces) & (spaces < ends)).all()
        if PREFIX + "merges" not in self._values or not is_paired:
            raise ValueError("it has no merges, or one is not a pair")
        table = WordTable(len(self.pieces))
        ids = np.empty(len(self.pieces), np.int32)
        ids[table.add(Words.of_strings(self.pieces))] = np.arange(len(ids))

        def ids_of(words: Words) -> Int32Array:
            found = table.find(words)
            if len(lacking := np.flatnonzero((found < 0) | (words.lengths == 0))):
                piece = words.select(lacking[:1]).tolist()[0].decode()
                raise ValueError(f"a merge needs {piece!r}, which is not in its vocabulary")
            return ids[found]

        halves = np.column_stack((starts, spaces, spaces + 1, ends)).reshape(-1, 2)
        pairs = ids_of(Words(lines.text, halves)).reshape(-1, 2)
        before = np.arange(len(merges), dtype=np.int32)  # The number of spaces before each line.
        unspaced = as_array(lines.text.tobytes().replace(b" ", b""))
        merged = ids_of(Words(unspaced, np.column_stack((starts - before, ends - before - 1))))
        firsts = np.unique(pairs.view(np.int64).ravel(), return_index=True)[1]
        return np.column_stack((pairs, merged))[np.sort(firsts)]

    def vocabulary(self, notation: Notation, merges: Int32Array | None = None) -> Vocabulary:
        in_model = np.zeros(len(self.pieces), np.bool_)
        if merges is not None:
            in_model[merges] = True
        if notation is Notation.BYTES:
            in_model[[self.ids[letter] for letter in BYTE_LETTERS if letter in self.ids]] = True
        added = tuple(
            self._stripping(AddedToken(index, self.pieces[index], in_model=bool(in_model[index])))._replace(
                special=bool(self.types[index] != TokenType.USER_DEFINED)
            )
            for index in np.flatnonzero(np.isin(self.types, _ADDED)).tolist()
            if self.pieces[index]
        )
        unknown_id = None if notation is Notation.BYTES else self.role_id("unk_token")
        return Vocabulary(tuple(self.pieces), notation, added, unknown_id)

    def _stripping(self, token: AddedToken) -> AddedToken:
        """No key says that a token takes the white space beside it, so llama.cpp goes by the model's name."""
        name = value_of(self._values, "general.name", "").lower()
        architecture = value_of(self._values, ARCHITECTURE, "")
        if architecture in ("nomic-bert-moe", "jina-bert-v3") or self.get("pre", "").startswith("jina-v2-"):
            return token._replace(lstrip=token.content == "<mask>")
        if "phi-3" in name or "phi3" in name:
            return token._replace(rstrip=token.content not in ("<unk>", "<s>", "<|endoftext|>"))
        return token._replace(lstrip="modern-bert" in name and token.content == "[MASK]")

    def template(self, adds_bos: bool, adds_eos: bool = False) -> Template:
        """The arguments are the defaults, for a file without add_bos_token or add_eos_token."""
        sides = []
        for role, default in (("bos_token", adds_bos), ("eos_token", adds_eos)):
            index = self.role_id(role)
            if index is None and self.get("model", "") == "gpt2" and len(self.pieces) > _BPE_DEFAULT_ID:
                index = _BPE_DEFAULT_ID
            sides.append((index,) if self.get(f"add_{role}", default) and index is not None else ())
        return Template(sides[0], sides[1])

    def config(self, spec: TokenizerSpec) -> ModelConfig:
        roles: dict[str, Any] = {}
        for role, key in ROLE_KEYS.items():
            index = self.role_id(role)
            # A default id that is an ordinary piece was never meant for the role.
            if index is not None and (self.get(key, -1) == index or self.types[index] in _ADDED):
                roles[role] = spec.vocabulary.pieces[index] or None
        named = [key for key in self._values if key.startswith(f"{TEMPLATE}.")]
        return ModelConfig(
            **roles,
            chat_template=value_of(self._values, TEMPLATE, "") or None,
            named_chat_templates={key[len(TEMPLATE) + 1 :]: value_of(self._values, key, "") for key in named},
            model_max_length=max(0, value_of(self._values, context_length_key(self._values), 0)) or None,
        )


def _byte_bpe(tokens: _Tokens) -> TokenizerSpec:
    name = tokens.get("pre", "") or "default"
    if name not in SPLITS:
        raise _unknown("pre", name)
    split, merges = SPLITS[name], tokens.merges()
    model = BPE(tokens.vocabulary(Notation.BYTES, merges), merges, ignore_merges=split.ignore_merges)
    doubts = ["gguf-default"] * (name == "default") + ["gguf-approximated"] * (split in APPROXIMATED)
    return replace(
        TokenizerSpec.around(model, (), split.pre_tokenizers),
        post_processor=tokens.template(split.adds_bos),
        warnings=tuple(doubt(key, name) for key in doubts),
    )


def _with_metaspace(model: BPE, has_prefix: bool, template: Template) -> TokenizerSpec:
    spec = TokenizerSpec.around(model, METASPACE_NORMALIZERS[not has_prefix :], ())
    return replace(spec, post_processor=template, decoders=metaspace_decoders(has_prefix))


def _scored_bpe(tokens: _Tokens) -> TokenizerSpec:
    vocabulary, ranks = tokens.vocabulary(Notation.METASPACE), np.full(len(tokens.pieces), ABSENT, np.int32)
    ranks[tokens.is_normal] = np.unique(-tokens.scores[tokens.is_normal], return_inverse=True)[1]
    # llama.cpp would also merge characters that are no pieces themselves.
    spelled = set("".join(itertools.compress(tokens.pieces, tokens.is_normal.tolist())))
    if not spelled.union(BYTE_PIECES) <= tokens.ids.keys():
        raise _inexact()
    model = BPE.ranked(vocabulary, ranks, byte_fallback=True)
    return _with_metaspace(model, tokens.get("add_space_prefix", True), tokens.template(True))


def _gemma(tokens: _Tokens) -> TokenizerSpec:
    """llama.cpp sets runs of line feeds apart and looks each up whole, which these merges must do too."""
    merges = tokens.merges()
    with_line_feed = [piece for piece in tokens.pieces if "\n" in piece]
    mixed = [tokens.ids[piece] for piece in with_line_feed if piece.strip("\n")]
    merges = merges[~np.isin(merges[:, MERGED_ID], mixed)]
    model = BPE(tokens.vocabulary(Notation.METASPACE, merges), merges, byte_fallback=True)
    if not model.merges_reach([piece for piece in with_line_feed if not piece.strip("\n")]):
        raise _inexact()
    bos = tokens.role_id("bos_token")  # It is added whatever the file says.
    return _with_metaspace(model, False, replace(tokens.template(True), before=() if bos is None else (bos,)))


def _unigram(tokens: _Tokens) -> TokenizerSpec:
    if not tokens.get("remove_extra_whitespaces", False):
        raise _inexact()  # llama.cpp then has a rule of its own for the leading space.
    scores = np.where(tokens.is_normal, tokens.scores, -np.inf)
    # llama.cpp adds 32-bit scores in 64 bits, so equal sums are exact ties.
    model = Unigram(tokens.vocabulary(Notation.METASPACE), scores, TIE, fuse_unk=True)
    table = tokens.get("precompiled_charsmap", np.empty(0, np.uint8)).tobytes()
    spec = TokenizerSpec.around(model, (SentencePieceNormalizer(table, True, True),), ())
    return replace(spec, post_processor=tokens.template(False, adds_eos=True))


def _wordpiece(tokens: _Tokens) -> TokenizerSpec:
    """The file spells hello as ▁hello and ##ble as ble. Tokens such as [unused0] may stand as they are."""
    vocabulary = tokens.vocabulary(Notation.CONTINUATION)
    pieces = tuple(
        piece
        if not piece or piece in vocabulary.special_ids or re.fullmatch(r"\[.+\]", piece)
        else (piece[1:] if piece.startswith(METASPACE) else CONTINUATION + piece)
        for piece in tokens.pieces
    )
    if vocabulary.unknown_id is None:
        raise ValueError("it has no unknown token")
    lowercase = tokens.get("normalizer.lowercase", True)
    normalizer = BertNormalizer(True, True, tokens.get("normalizer.strip_accents", lowercase), lowercase)
    model = WordPiece(replace(vocabulary, pieces=pieces), max_input_chars_per_word=_LONGEST_WORD)
    before, after = (
        () if (i := tokens.role_id(role)) is None else (i,) for role in ("bos_token", "sep_token")
    )
    return replace(
        TokenizerSpec.around(model, (normalizer,), (BertPreTokenizer(),)),
        post_processor=Template(before, after),
        warnings=(doubt("gguf-wordpiece", "WordPiece"),),
    )
