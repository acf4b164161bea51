"""The blueprint of any tokenizer. One that was trained here is described as its export would be."""

import weakref

import msgspec

from tokstudio.core.tokenizer import Tokenizer
from tokstudio.formats.tokenizer_json import describe
from tokstudio.pretrained.blueprints.blueprint import Blueprint
from tokstudio.pretrained.blueprints.ranks import RanksBlueprint
from tokstudio.pretrained.blueprints.sentencepiece import SentencePieceBlueprint
from tokstudio.pretrained.blueprints.tokenizer_json import JsonBlueprint

_known: weakref.WeakKeyDictionary[Tokenizer, Blueprint] = weakref.WeakKeyDictionary()


def blueprint_of(tokenizer: Tokenizer) -> Blueprint:
    if tokenizer not in _known:
        _known[tokenizer] = _taken_apart(tokenizer)
    return _known[tokenizer]


def _taken_apart(tokenizer: Tokenizer) -> Blueprint:
    anatomy, vocabulary = tokenizer.anatomy, tokenizer.vocabulary
    if anatomy.model:
        return JsonBlueprint(vocabulary, describe(anatomy.model))
    assert anatomy.published
    format_name, content, rank_settings = anatomy.published
    if rank_settings:
        return RanksBlueprint(vocabulary, content, rank_settings)
    if format_name == "sentencepiece":
        return SentencePieceBlueprint(vocabulary, content)
    return JsonBlueprint(vocabulary, msgspec.json.decode(content))
