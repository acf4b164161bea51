"""From a spec to the keys and values of a GGUF header."""

import io

import numpy as np

from tokstudio.formats.format import own_file
from tokstudio.formats.gguf.header import Value, read_header
from tokstudio.formats.gguf.keys import (
    ARCHITECTURE,
    FORMAT_NAME,
    PREFIX,
    ROLE_KEYS,
    TEMPLATE,
    TEMPLATE_NAMES,
    TokenType,
    context_length_key,
    value_of,
)
from tokstudio.formats.gguf.limits import split_name_of
from tokstudio.formats.sentencepiece import piece_scores
from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.models.unigram import Unigram
from tokstudio.tokenizer.normalizers import METASPACE_NORMALIZERS, SentencePieceNormalizer
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, Notation
from tokstudio.utils.arrays import Int32Array

Values = dict[str, Value]
_LARGEST_U32 = 2**32 - 1


def values_of(spec: TokenizerSpec) -> Values:
    """A spec that was read from GGUF keeps every other key of its file."""
    file = own_file(spec, FORMAT_NAME)
    values = read_header(io.BytesIO(file.content)).values if file else _new_values(spec)
    if spec.is_edited or not file:
        values = _with_vocabulary(values, spec)
    # The parts of a split model do not come along.
    values = {key: value for key, value in values.items() if not key.startswith(("split.", TEMPLATE))}
    values.pop(context_length_key(values), None)
    return values | _settings(values, spec)


def _new_values(spec: TokenizerSpec) -> Values:
    values: Values = {ARCHITECTURE: "llama"}  # llama.cpp needs one, even for a vocabulary alone.
    if spec.vocabulary.notation is Notation.BYTES:
        name = split_name_of(spec)
        assert name, "why_not declines a split that has no name"
        return values | {PREFIX + "model": "gpt2", PREFIX + "pre": name}
    if isinstance(spec.model, Unigram):
        (normalizer,) = spec.normalizers
        assert isinstance(normalizer, SentencePieceNormalizer), "why_not declines any other"
        values |= {PREFIX + key: np.True_ for key in ("add_space_prefix", "remove_extra_whitespaces")}
        if table := normalizer.precompiled_charsmap:
            values[PREFIX + "precompiled_charsmap"] = np.frombuffer(table, np.uint8)
        return values | {PREFIX + "model": "t5"}
    has_prefix = np.bool_(spec.normalizers == METASPACE_NORMALIZERS)
    return values | {PREFIX + "model": "llama", PREFIX + "add_space_prefix": has_prefix}


def _with_vocabulary(old: Values, spec: TokenizerSpec) -> Values:
    model, tokens, kind = spec.model, list(spec.vocabulary.pieces), old[PREFIX + "model"]
    stale = {PREFIX + key for key in ("scores", *ROLE_KEYS.values())}
    values = {key: value for key, value in _renumbered(old, tokens).items() if key not in stale}
    types = _types(spec)
    values |= {PREFIX + "tokens": tokens, PREFIX + "token_type": types}
    if kind in ("llama", "t5"):
        scores = np.array(piece_scores(model), np.float32)
        if isinstance(model, BPE):
            types[(scores > 0) & (types == TokenType.NORMAL)] = TokenType.UNUSED
        types[np.isinf(scores) & (types == TokenType.NORMAL)] = TokenType.UNUSED
        values[PREFIX + "scores"] = np.where(types == TokenType.NORMAL, scores, np.float32(0))
    elif isinstance(model, BPE):
        values[PREFIX + "merges"] = [f"{left} {right}" for left, right in model.merge_list()]
    ids = spec.vocabulary.all_ids()
    for role, name in spec.config.roles.items():
        if name in ids:
            values[PREFIX + ROLE_KEYS[role]] = np.uint32(ids[name])
    values[PREFIX + "add_bos_token"] = np.bool_(bool(spec.post_processor.before))
    values[PREFIX + "add_eos_token"] = np.bool_(bool(spec.post_processor.after))
    return values


def _renumbered(old: Values, tokens: list[str]) -> Values:
    """Other keys that hold an id, such as eot_token_id, get the token's new id, or are dropped with it."""
    old_tokens: list[str] = value_of(old, PREFIX + "tokens", [])
    ids = {token: index for index, token in enumerate(tokens)}
    new_ids = {index: ids[token] for index, token in enumerate(old_tokens) if token in ids}
    values = dict(old)
    for key in old:
        if key.endswith(".vocab_size"):
            values[key] = np.uint32(len(tokens))
        elif key == PREFIX + "suppress_tokens":
            listed = value_of(old, key, np.empty(0, np.int32)).tolist()
            values[key] = np.array([new_ids[each] for each in listed if each in new_ids], np.int32)
        elif key.startswith(PREFIX) and key.endswith("_token_id"):
            del values[key]
            if (index := value_of(old, key, -1)) in new_ids:
                values[key] = np.uint32(new_ids[index])
    return values


def _types(spec: TokenizerSpec) -> Int32Array:
    vocabulary = spec.vocabulary
    types = np.array(
        [TokenType.NORMAL if piece else TokenType.UNUSED for piece in vocabulary.pieces], np.int32
    )
    if isinstance(spec.model, BPE) and spec.model.byte_fallback:
        types[[vocabulary.model_ids[piece] for piece in BYTE_PIECES]] = TokenType.BYTE
    for token in spec.added_tokens:
        special = TokenType.UNKNOWN if token.id == vocabulary.unknown_id else TokenType.CONTROL
        types[token.id] = special if token.special else TokenType.USER_DEFINED
    return types


def _settings(values: Values, spec: TokenizerSpec) -> Values:
    config = spec.config
    settings: Values = {f"{TEMPLATE}.{name}": text for name, text in config.named_chat_templates.items()}
    if settings:
        settings[TEMPLATE_NAMES] = list(config.named_chat_templates)
    if config.chat_template:
        settings[TEMPLATE] = config.chat_template
    if config.model_max_length:
        settings[context_length_key(values)] = np.uint32(min(config.model_max_length, _LARGEST_U32))
    return settings
