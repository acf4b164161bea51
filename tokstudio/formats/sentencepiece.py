"""A .model file, for the sentencepiece library."""

import dataclasses
import itertools
import operator
import re
from pathlib import Path
from typing import Any

import numpy as np

from tokstudio.formats.format import Files, Format, LibraryCalls, own_file, why_not_names_alone
from tokstudio.formats.input_file import InputFile
from tokstudio.kernels.int_map import ABSENT
from tokstudio.tokenizer.decoders import metaspace_decoders
from tokstudio.tokenizer.models.bpe import BPE, MERGED_ID
from tokstudio.tokenizer.models.model import CharacterModel, Model
from tokstudio.tokenizer.models.unigram import Unigram
from tokstudio.tokenizer.models.word_level import WordLevel
from tokstudio.tokenizer.normalizers import METASPACE_NORMALIZERS, Normalizer, SentencePieceNormalizer
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.post_processor import Template
from tokstudio.tokenizer.pre_tokenizers import Split
from tokstudio.tokenizer.spec import Library, ModelConfig, TokenizerFile, TokenizerSpec
from tokstudio.tokenizer.stages import Opaque
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, BYTE_PIECES, AddedToken, Notation, Vocabulary
from tokstudio.utils.errors import Message, phrase
from tokstudio.utils.libraries import load_library

_FIRST_PIECE = re.compile(rb"\n.\n..{1,120}?[\x15\x18]", re.DOTALL)
"""Matches the first piece of a serialized model, up to its score or its type."""
_ROLES = ("unk", "bos", "eos", "pad")
_CLUSTER_TABLES = ("nmt_nfkc", "nfkc", "nmt_nfkc_cf", "nfkc_cf")
"""A user's own table could replace any string, and not only a character with its marks."""


class SentencePieceModel(Format):
    name = "sentencepiece"
    title = phrase("SentencePiece model")
    suffixes = (".model",)
    library = "sentencepiece"
    holds = frozenset(f"{role}_token" for role in _ROLES)

    def detect(self, file: InputFile) -> bool:
        return bool(_FIRST_PIECE.match(file.stored))

    def read(self, file: InputFile, pattern: str | None) -> TokenizerSpec:
        return self.parse(file.stored)

    def parse(self, content: bytes, side_file: bytes = b"") -> TokenizerSpec:
        proto = parsed_model(content)
        rules, training, model = proto.normalizer_spec, proto.trainer_spec, _model(proto)
        normalizers: tuple[Normalizer, ...] = METASPACE_NORMALIZERS[not rules.add_dummy_prefix :]
        if rules.precompiled_charsmap or rules.remove_extra_whitespaces:
            normalizers = (
                SentencePieceNormalizer(
                    rules.precompiled_charsmap, rules.add_dummy_prefix, rules.remove_extra_whitespaces
                ),
            )
        if is_opaque := not _is_implemented(proto, model):
            try:
                SentencePieceLibrary(content)
            except RuntimeError as error:  # How the library refuses an unsound model.
                raise ValueError(error) from None
        decoders = metaspace_decoders(rules.add_dummy_prefix or rules.remove_extra_whitespaces)
        specials = model.vocabulary.special_ids
        roles = {
            f"{role}_token": name
            for role in _ROLES
            if (name := getattr(training, f"{role}_piece")) in specials
        }
        before, after = (
            (specials[roles[role]],) if role in roles else () for role in ("bos_token", "eos_token")
        )
        return TokenizerSpec(
            normalizers,
            (),
            model,
            # The file does not say. Models with a BOS, as Llama is, add no EOS; T5 has only an EOS.
            Template(before, () if before else after),
            (Opaque('{"type": "SentencePiece"}'),) if is_opaque else decoders,
            dataclasses.replace(ModelConfig.guessed(model.vocabulary), **roles),
            TokenizerFile(self.name, content, b"", _in_library, is_opaque),
        )

    def why_not(self, spec: TokenizerSpec) -> Message | None:
        if own_file(spec, self.name):
            return None
        model, plan = spec.model, Preprocessor(spec.normalizers, spec.pre_tokenizers).plan
        falls_back = isinstance(model, CharacterModel) and model.byte_fallback and model.runs_on_kernels
        if not (falls_back and plan.spaces.has_metaspace and spec.vocabulary.unknown_id is not None):
            return Message("It holds only SentencePiece BPE, and Unigram that is not in the textbook form.")
        if spec.normalizers not in (METASPACE_NORMALIZERS, METASPACE_NORMALIZERS[1:]):
            return Message("sentencepiece would lower-case or normalize text by other rules.")
        if spec.pre_tokenizers not in ((), (Split.by("sentencepiece"),)):
            return Message("sentencepiece has no pre-tokenizer, and would split text differently.")
        if isinstance(model, Unigram) and not model.has_exact_sums:
            return Message(
                "tokenizers adds scores in 64 bits and sentencepiece in 32, so near ties would differ."
            )
        return why_not_names_alone(spec)

    def write(self, spec: TokenizerSpec, path: Path) -> Files:
        return {path: _content(spec)}

    def in_library(self, files: Files) -> LibraryCalls:
        library = SentencePieceLibrary(next(iter(files.values())))
        return LibraryCalls(lambda text, special: library.encode(text, special)[0], library.decode)

    def snippet(self, spec: TokenizerSpec, path: Path) -> str:
        return f"""\
from pathlib import Path

import sentencepiece

# On Windows, model_file cannot open every path that is not ASCII.
tokenizer = sentencepiece.SentencePieceProcessor(model_proto=Path({str(path)!r}).read_bytes())
ids = tokenizer.encode(text)
"""


class SentencePieceLibrary:
    name = "sentencepiece"

    def __init__(self, content: bytes) -> None:
        self._processor = load_library("sentencepiece").SentencePieceProcessor(model_proto=content)
        proto = _schema().FromString(content)
        # Unigram's rounded sums run through the whole text.
        self.needs_whole_text = proto.trainer_spec.model_type == proto.trainer_spec.UNIGRAM
        self._specials = {
            each.piece: index
            for index, each in enumerate(proto.pieces)
            if each.type in (each.CONTROL, each.UNKNOWN)
        }
        self._special_token = re.compile(
            "|".join(map(re.escape, sorted(self._specials, key=len, reverse=True)))
        )

    def encode(self, text: str, special: bool) -> tuple[list[int], list[tuple[int, int]]]:
        """The library knows special tokens only as ids, so the text between them is encoded by itself."""
        ids, offsets, start = [], [], 0
        for match in [*(self._special_token.finditer(text) if special else ()), None]:
            found = self._processor.encode(
                text[start : match.start() if match else None], return_type="offset_mapping"
            )
            ids += found["ids"]
            offsets += [(start + low, start + high) for low, high in found["offsets"]]
            if match:
                ids.append(self._specials[match[0]])
                offsets.append(match.span())
                start = match.end()
        # It gives a character that fell back to bytes to the last of them, and none to the rest.
        for index in reversed(range(len(ids) - 1)):
            if offsets[index][0] == offsets[index][1] and self._processor.is_byte(ids[index]):
                offsets[index] = (offsets[index][0], offsets[index + 1][1])
        return ids, offsets

    def decode(self, ids: list[int]) -> str:
        """The library would leave the special tokens out."""
        names = {index: name for name, index in self._specials.items()}
        runs = ((is_special, list(run)) for is_special, run in itertools.groupby(ids, names.__contains__))
        return "".join(
            "".join(map(names.__getitem__, run)) if is_special else self._processor.decode(run)
            for is_special, run in runs
        )


def training_limits(spec: TokenizerSpec) -> tuple[int, bool, bool] | None:
    """A .model file's longest piece, and whether its training split by script and at each digit."""
    if not (file := own_file(spec, SentencePieceModel.name)):
        return None
    training = _schema().FromString(file.content).trainer_spec
    return training.max_sentencepiece_length, training.split_by_unicode_script, training.split_digits


def parsed_model(content: bytes) -> Any:
    schema = _schema()
    try:
        proto = schema.FromString(content)
    except load_library("google.protobuf.message").DecodeError as error:
        raise ValueError(error) from None
    # A file that is cut off between two pieces still parses.
    if not proto.HasField("normalizer_spec"):
        raise ValueError("it ends before its settings")
    return proto


def _schema() -> Any:
    return load_library("sentencepiece.sentencepiece_model_pb2").ModelProto


def _in_library(spec: TokenizerSpec) -> Library:
    return SentencePieceLibrary(_content(spec))


def _model(proto: Any) -> Model:
    kinds, training = proto.SentencePiece, proto.trainer_spec
    entries, usual = list(proto.pieces), (kinds.NORMAL, kinds.BYTE)
    pieces, scores, types = (
        tuple(map(operator.attrgetter(name), entries)) for name in ("piece", "score", "type")
    )
    if len(set(pieces) - {""}) < len(pieces) or types.count(kinds.UNKNOWN) != 1:
        raise ValueError("a piece is empty or repeated, or it has no unknown token")
    added = tuple(
        AddedToken(index, pieces[index], special=kind in (kinds.CONTROL, kinds.UNKNOWN))
        for index, kind in enumerate(types)
        if kind not in usual
    )
    vocabulary = Vocabulary(pieces, Notation.METASPACE, added, types.index(kinds.UNKNOWN))
    is_normal = np.array(types) == kinds.NORMAL
    unknowns: dict[str, Any] = {
        "byte_fallback": training.byte_fallback,
        "fuse_unk": not training.byte_fallback,
    }
    if training.model_type == training.UNIGRAM:
        return Unigram(vocabulary, np.where(is_normal, scores, -np.inf), adds_in_float32=True, **unknowns)
    if training.model_type != training.BPE:
        return WordLevel(vocabulary)
    # The library compares the bits of the scores, so -0.0 comes after 0.0.
    bits = np.array(scores, np.float32).view(np.int32)[is_normal].astype(np.int64)
    ranks = np.full(len(pieces), ABSENT, np.int32)
    ranks[is_normal] = np.unique(np.where(bits < 0, bits + 2**31 + 1, -bits), return_inverse=True)[1]
    return BPE.ranked(vocabulary, ranks, **unknowns)


def _is_implemented(proto: Any, model: Model) -> bool:
    """The spec has no place for user-defined symbols, nor for these rarely used settings."""
    rules, vocabulary = proto.normalizer_spec, model.vocabulary
    if isinstance(model, WordLevel) or not all(token.special for token in vocabulary.added_tokens):
        return False
    if (
        proto.trainer_spec.treat_whitespace_as_suffix
        or proto.denormalizer_spec.precompiled_charsmap
        or not rules.escape_whitespaces
    ):
        return False
    # Its BPE would also merge characters that are no pieces themselves.
    spelled = set("".join(vocabulary.ordinary_ids.keys() - BYTE_PIECES)) if isinstance(model, BPE) else set()
    return spelled <= vocabulary.model_ids.keys() and (
        not rules.precompiled_charsmap or rules.name in _CLUSTER_TABLES
    )


def _content(spec: TokenizerSpec) -> bytes:
    file, vocabulary = own_file(spec, SentencePieceModel.name), spec.vocabulary
    if file and not spec.is_edited:
        return file.content
    proto = _schema().FromString(file.content) if file else _new_proto(spec)
    kinds, training = proto.SentencePiece, proto.trainer_spec
    unusual = {
        each.piece: (each.score, each.type) for each in proto.pieces if each.piece in vocabulary.special_ids
    }
    del proto.pieces[:]
    for index, (piece, score) in enumerate(zip(vocabulary.pieces, piece_scores(spec.model), strict=True)):
        if piece in unusual:
            proto.pieces.add(piece=piece, score=unusual[piece][0], type=unusual[piece][1])
        elif piece in vocabulary.special_ids or index == vocabulary.unknown_id:
            proto.pieces.add(
                piece=piece, type=kinds.UNKNOWN if index == vocabulary.unknown_id else kinds.CONTROL
            )
        elif training.byte_fallback and BYTE_PIECE.fullmatch(piece):
            proto.pieces.add(piece=piece, type=kinds.BYTE)
        else:
            proto.pieces.add(piece=piece, score=score)
    training.vocab_size = len(vocabulary)
    for role in _ROLES:
        name = getattr(spec.config, f"{role}_token")
        setattr(training, f"{role}_id", vocabulary.special_ids.get(name, -1))
        if name:
            setattr(training, f"{role}_piece", name)
    # Older files hold sample encodings. An older library would refuse a model that no longer gives them.
    proto.DiscardUnknownFields()
    return bytes(proto.SerializeToString(deterministic=True))


def _new_proto(spec: TokenizerSpec) -> Any:
    proto = _schema()()
    training, rules = proto.trainer_spec, proto.normalizer_spec
    training.model_type = training.UNIGRAM if isinstance(spec.model, Unigram) else training.BPE
    training.byte_fallback = training.allow_whitespace_only_pieces = True
    rules.name, rules.remove_extra_whitespaces = "identity", False
    rules.add_dummy_prefix = spec.normalizers == METASPACE_NORMALIZERS
    return proto


def piece_scores(model: Model) -> list[float]:
    """Under BPE a piece scores minus its rank, and characters come after all merges."""
    if isinstance(model, Unigram):
        return list(model.scores.tolist())
    assert isinstance(model, BPE)
    ranks = model.piece_ranks
    if ranks is None:
        ranks = len(model.merges) + np.arange(len(model.vocabulary), dtype=np.int32)
        ranks[model.merges[::-1, MERGED_ID]] = np.arange(len(model.merges))[::-1]
    return list((-ranks).astype(float).tolist())
