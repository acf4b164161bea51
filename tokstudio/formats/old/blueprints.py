"""The blueprint of any tokenizer. One that was trained here is described as its export would be."""

import weakref

import msgspec

from tokstudio.formats.old.blueprint import Blueprint
from tokstudio.formats.old.ranks import RanksBlueprint
from tokstudio.formats.old.sp_blueprint import SentencePieceBlueprint
from tokstudio.formats.old.tokenizer_json import JsonBlueprint
from tokstudio.formats.tokenizer_json import describe
from tokstudio.tokenizer.tokenizer import Tokenizer

_known: weakref.WeakKeyDictionary[Tokenizer, Blueprint] = weakref.WeakKeyDictionary()


def blueprint_of(tokenizer: Tokenizer) -> Blueprint:
    if tokenizer not in _known:
        _known[tokenizer] = _taken_apart(tokenizer)
    return _known[tokenizer]


def _taken_apart(tokenizer: Tokenizer) -> Blueprint:
    spec, vocabulary = tokenizer.spec, tokenizer.vocabulary
    if spec.model:
        return JsonBlueprint(vocabulary, describe(spec.model))
    assert spec.published
    format_name, content, rank_settings = spec.published
    if rank_settings:
        return RanksBlueprint(vocabulary, content, rank_settings)
    if format_name == "sentencepiece":
        return SentencePieceBlueprint(vocabulary, content)
    return JsonBlueprint(vocabulary, msgspec.json.decode(content))
