"""From tokenizer.json to a spec."""

import dataclasses
import itertools
import json
import operator
import re
from collections.abc import Iterable
from typing import Annotated

import msgspec
import numpy as np

from tokstudio.formats.huggingface.end_mark import as_symbol
from tokstudio.tokenizer.decoders import Decoder
from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.models.model import Model
from tokstudio.tokenizer.models.unigram import Unigram
from tokstudio.tokenizer.models.word_level import WordLevel
from tokstudio.tokenizer.models.wordpiece import WordPiece
from tokstudio.tokenizer.normalizers import METASPACE, Normalizer
from tokstudio.tokenizer.post_processor import Template
from tokstudio.tokenizer.pre_tokenizers import PreTokenizer
from tokstudio.tokenizer.spec import ModelConfig, TokenizerFile, TokenizerSpec
from tokstudio.tokenizer.stages import Json, library_tokenizer, stages_from_json
from tokstudio.tokenizer.vocabulary import LARGEST_ID, AddedToken, Notation, Vocabulary


class _AddedToken(msgspec.Struct):
    content: str
    single_word: bool
    lstrip: bool
    rstrip: bool
    normalized: bool
    special: bool


class _Model(msgspec.Struct):
    """The fields of all four models, as older files do not name their model's type."""

    vocab: dict[str, Annotated[int, msgspec.Meta(ge=0, lt=LARGEST_ID)]] | list[tuple[str, float]]
    merges: list[str | tuple[str, str]] | None = None
    unk_token: str | None = None
    unk_id: Annotated[int, msgspec.Meta(ge=0)] | None = None
    continuing_subword_prefix: str | None = None
    end_of_word_suffix: str | None = None
    max_input_chars_per_word: int | None = None
    byte_fallback: bool | None = None
    fuse_unk: bool | None = None
    ignore_merges: bool | None = None


class _Document(msgspec.Struct):
    model: _Model
    added_tokens: list[_AddedToken] = []
    normalizer: Json | None = None
    pre_tokenizer: Json | None = None
    post_processor: Json | None = None
    decoder: Json | None = None


def read_spec(file: TokenizerFile) -> TokenizerSpec:
    document = msgspec.json.decode(file.content, type=_Document)
    # The library checks the stages, and writes older spellings in today's way.
    given = {kind: getattr(document, kind) for kind in ("normalizer", "pre_tokenizer", "decoder")}
    stages = json.loads(library_tokenizer(**given).to_str())
    vocabulary, is_plain = _vocabulary(document, _notation(document.model, stages))
    if "" in vocabulary.pieces:
        vocabulary = with_overridden(vocabulary, _listed_pieces(document.model, file.content))
    spec = TokenizerSpec(
        stages_from_json("normalizer", stages["normalizer"], Normalizer),
        stages_from_json("pre_tokenizer", stages["pre_tokenizer"], PreTokenizer),
        _model(document.model, vocabulary),
        _template(document.post_processor, vocabulary),
        stages_from_json("decoder", stages["decoder"], Decoder),
        ModelConfig.guessed(vocabulary),
        dataclasses.replace(file, has_opaque_model=not is_plain),
    )
    return as_symbol(spec)


def _listed_pieces(model: _Model, content: bytes) -> list[tuple[int, str]]:
    """Each id with its piece, repeats included."""
    if isinstance(model.vocab, list):
        return [(index, piece) for index, (piece, _) in enumerate(model.vocab)]
    # A dict would keep only the last of a repeated key.
    pairs = dict(dict(json.loads(content, object_pairs_hook=list))["model"])["vocab"]
    return [(index, piece) for piece, index in pairs]


def with_overridden(vocabulary: Vocabulary, listed: Iterable[tuple[int, str]]) -> Vocabulary:
    """Notes the ids that lost their piece to a later entry of the file."""
    gaps = {index for index, piece in enumerate(vocabulary.pieces) if not piece}
    overridden = tuple((index, piece) for index, piece in listed if piece and index in gaps)
    return dataclasses.replace(vocabulary, overridden=overridden)


def _notation(model: _Model, stages: Json) -> Notation:
    before_model = json.dumps([stages["normalizer"], stages["pre_tokenizer"]], ensure_ascii=False)
    if '"ByteLevel"' in before_model:
        return Notation.BYTES
    if model.max_input_chars_per_word is not None:
        return Notation.CONTINUATION
    if model.end_of_word_suffix:
        return Notation.END_MARK
    if re.search(f'"(replacement|content|prepend)": "{METASPACE}"', before_model):
        return Notation.METASPACE
    return Notation.PLAIN


def _vocabulary(document: _Document, notation: Notation) -> tuple[Vocabulary, bool]:
    """Also returns whether each id has one piece, and the unknown token that the model names exists."""
    model = document.model
    ids = (
        model.vocab
        if isinstance(model.vocab, dict)
        else dict(zip(map(operator.itemgetter(0), model.vocab), itertools.count()))
    )
    added: dict[str, AddedToken] = {}
    # The library does not go by the ids in the file. A token that the model lacks gets the next free one.
    free_ids = itertools.count(len(model.vocab))
    for token in filter(lambda token: token.content, document.added_tokens):
        known = added[token.content].id if token.content in added else ids.get(token.content)
        added[token.content] = AddedToken(
            next(free_ids) if known is None else known,
            in_model=token.content in ids,
            **msgspec.structs.asdict(token),
        )
    pieces = [""] * (max([*ids.values(), *(token.id for token in added.values())], default=-1) + 1)
    for piece, index in itertools.chain(ids.items(), ((token.content, token.id) for token in added.values())):
        pieces[index] = piece
    unknown_id = model.unk_id if isinstance(model.vocab, list) else ids.get(model.unk_token or "")
    if unknown_id is not None and unknown_id >= len(pieces):
        raise ValueError("its unknown token is not in its vocabulary")
    in_order = tuple(sorted(added.values()))
    # BPE never makes an empty piece, such as Whisper has.
    spelled = len(ids) - ("" in ids and model.merges is not None)
    is_plain = len(pieces) - pieces.count("") == spelled + sum(not token.in_model for token in in_order)
    lacks_unknown = unknown_id is None and model.unk_token
    return Vocabulary(tuple(pieces), notation, in_order, unknown_id), is_plain and not lacks_unknown


def _model(model: _Model, vocabulary: Vocabulary) -> Model:
    prefix, fallback = model.continuing_subword_prefix or "", bool(model.byte_fallback)
    if isinstance(model.vocab, list):
        scores = np.full(len(vocabulary), -np.inf)
        scores[: len(model.vocab)] = [score for _, score in model.vocab]
        return Unigram(vocabulary, scores, byte_fallback=fallback, fuse_unk=True)
    if model.merges is None:
        longest = model.max_input_chars_per_word
        return WordLevel(vocabulary) if longest is None else WordPiece(vocabulary, prefix, longest)
    ids = model.vocab
    pairs = (
        each.split(" ") if isinstance(each, str) else each for each in model.merges if each[:8] != "#version"
    )
    try:
        merges = [
            each
            for left, right in pairs
            for each in (ids[left], ids[right], ids[left + right[len(prefix) :]])
        ]
    except KeyError as error:
        raise ValueError(f"a merge needs {error}, which is not in its vocabulary") from None
    return BPE(
        vocabulary,
        np.array(merges, np.int32).reshape(-1, 3),
        ignore_merges=bool(model.ignore_merges),
        continuing_subword_prefix=prefix,
        end_of_word_suffix=model.end_of_word_suffix or "",
        byte_fallback=fallback,
        fuse_unk=bool(model.fuse_unk),
    )


def _template(settings: Json | None, vocabulary: Vocabulary) -> Template:
    """Lets the library show what it puts around a text of one token."""
    probe = library_tokenizer(post_processor=settings).encode("a")
    if max(probe.ids) >= max(1, len(vocabulary)):
        raise ValueError("its post-processor adds an id that is not in its vocabulary")
    text = probe.special_tokens_mask.index(0)
    return Template(
        tuple(probe.ids[:text]), tuple(probe.ids[text + 1 :]), json.dumps(settings) if settings else None
    )
