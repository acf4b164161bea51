"""From a spec to tokenizer.json."""

import itertools
import json
from typing import Any

import msgspec
import numpy as np

from tokstudio.formats.format import own_file
from tokstudio.formats.huggingface.end_mark import as_suffix
from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.models.model import Model
from tokstudio.tokenizer.models.unigram import UNMATCHED_SCORE, Unigram
from tokstudio.tokenizer.models.wordpiece import WordPiece
from tokstudio.tokenizer.normalizers import SentencePieceNormalizer
from tokstudio.tokenizer.patterns import from_tiktoken_dialect
from tokstudio.tokenizer.post_processor import Template
from tokstudio.tokenizer.pre_tokenizers import DictionarySplit, Split, TiktokenSplit
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.stages import Json, Pattern, stages_to_json
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.utils.errors import Message

TOKEN_FLAGS = ("id", "content", "single_word", "lstrip", "rstrip", "normalized", "special")


class _ModelSettings(msgspec.Struct, frozen=True):
    dropout: float | None = None


class RunSettings(msgspec.Struct):
    """Settings of a tokenizer.json that change the ids of a call. tokstudio applies none of them."""

    truncation: Json | None = None
    padding: Json | None = None
    model: _ModelSettings = _ModelSettings()


def why_not_json(spec: TokenizerSpec) -> Message | None:
    model = spec.model
    if DictionarySplit() in spec.pre_tokenizers:
        return Message("The library cannot split by dictionary.")
    if isinstance(model, Unigram) and model.tolerance and not spec.file:
        return Message(
            "Where two splits are equally probable, tokenizers chooses differently from the textbook form of "
            "Unigram. Export the pieces as a table (.csv), or train without the textbook form."
        )
    if spec.has_opaque_model and not own_file(spec, "huggingface"):
        return Message(
            "Only sentencepiece gives this file's ids. To convert it as transformers does, load its folder "
            "with its tokenizer_config.json."
        )
    if any(isinstance(each, SentencePieceNormalizer) for each in spec.normalizers):
        return Message("tokenizers would normalize text by slightly different rules than sentencepiece.")
    if isinstance(model, Unigram) and model.adds_in_float32 and not model.has_exact_sums:
        return Message(
            "tokenizers adds scores in 64 bits and sentencepiece in 32, so near ties would differ."
        )
    return None


def describe(spec: TokenizerSpec) -> Json:
    spec, ids = as_suffix(spec), {piece: index for index, piece in enumerate(spec.vocabulary.pieces) if piece}
    splits = [
        Split(Pattern(from_tiktoken_dialect(each.regex))) if isinstance(each, TiktokenSplit) else each
        for each in spec.pre_tokenizers
    ]
    return {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [{flag: getattr(token, flag) for flag in TOKEN_FLAGS} for token in spec.added_tokens],
        "normalizer": stages_to_json("normalizer", spec.normalizers),
        "pre_tokenizer": stages_to_json("pre_tokenizer", splits),
        "post_processor": _post_processor(spec.post_processor, spec.vocabulary, ids),
        "decoder": stages_to_json("decoder", spec.decoders),
        "model": _model(spec.model, ids),
    }


def describe_with_run_settings(spec: TokenizerSpec) -> Json:
    """With the truncation, padding and dropout of the file that the spec was read from."""
    document, settings = describe(spec), run_settings(spec)
    if settings.model.dropout:
        document["model"]["dropout"] = settings.model.dropout
    padding = _renumbered(settings.padding, dict(zip(spec.vocabulary.pieces, itertools.count())))
    return document | {"truncation": settings.truncation, "padding": padding}


def run_settings(spec: TokenizerSpec) -> RunSettings:
    file = own_file(spec, "huggingface")
    return msgspec.json.decode(file.content, type=RunSettings) if file else RunSettings()


def _post_processor(template: Template, vocabulary: Vocabulary, ids: dict[str, int]) -> Any:
    if template.settings or not (template.before or template.after):
        return _renumbered(json.loads(template.settings or "null"), ids)
    names = [vocabulary.pieces[index] for index in template.before + template.after]

    def specials(added: tuple[int, ...], type_id: int) -> list[Json]:
        return [{"SpecialToken": {"id": vocabulary.pieces[index], "type_id": type_id}} for index in added]

    single = [
        *specials(template.before, 0),
        {"Sequence": {"id": "A", "type_id": 0}},
        *specials(template.after, 0),
    ]
    return {
        "type": "TemplateProcessing",
        "single": single,
        "pair": [*single, {"Sequence": {"id": "B", "type_id": 1}}, *specials(template.after, 1)],
        "special_tokens": {name: {"id": name, "ids": [ids[name]], "tokens": [name]} for name in names},
    }


def _model(model: Model, ids: dict[str, int]) -> Json:
    """Added tokens go into the model too, or the library would give them other ids."""
    vocabulary = model.vocabulary
    unknown = None if vocabulary.unknown_id is None else vocabulary.pieces[vocabulary.unknown_id]
    if isinstance(model, BPE):
        return {
            "type": "BPE",
            "dropout": None,
            "unk_token": unknown,
            "continuing_subword_prefix": model.continuing_subword_prefix or None,
            "end_of_word_suffix": model.end_of_word_suffix or None,
            "fuse_unk": model.fuse_unk,
            "byte_fallback": model.byte_fallback,
            "ignore_merges": model.ignore_merges,
            "vocab": ids,
            "merges": model.merge_list(),
        }
    if isinstance(model, WordPiece):
        return {
            "type": "WordPiece",
            "unk_token": unknown,
            "continuing_subword_prefix": model.continuing_subword_prefix,
            "max_input_chars_per_word": model.max_input_chars_per_word,
            "vocab": ids,
        }
    if isinstance(model, Unigram):
        # Added tokens at the end stay out, as the model would match them.
        outside = {token.id for token in vocabulary.added_tokens if not token.in_model}
        outside -= {vocabulary.unknown_id}
        size = next(index for index in reversed(range(len(vocabulary))) if index not in outside) + 1
        scores = np.where(np.isfinite(model.scores), model.scores, UNMATCHED_SCORE).tolist()
        scored = list(zip(vocabulary.pieces[:size], scores, strict=False))
        return {
            "type": "Unigram",
            "unk_id": vocabulary.unknown_id,
            "byte_fallback": model.byte_fallback,
            "vocab": scored,
        }
    return {"type": "WordLevel", "vocab": ids, "unk_token": unknown}


def _renumbered(part: Any, ids: dict[str, int]) -> Any:
    """A part of tokenizer.json, with the current id wherever it names a token beside its id."""
    match part:
        case [str(token), int(old)]:
            return [token, ids.get(token, old)]
        case list():
            return [_renumbered(inner, ids) for inner in part]
        case {"tokens": tokens, "ids": list(old_ids)}:
            return part | {"ids": list(map(ids.get, tokens, old_ids))}
        case {"pad_token": token}:
            return part | {"pad_id": ids.get(token, 0)}
        case dict():
            return {key: _renumbered(inner, ids) for key, inner in part.items()}
    return part
