"""Describes a trained model in the terms of the tokenizers library."""

from typing import Any, TypeAlias

from tokstudio.kernels.models.bpe import RankedMerges
from tokstudio.kernels.models.viterbi import Viterbi
from tokstudio.kernels.models.wordpiece import LONGEST_WORD, LongestMatch
from tokstudio.tokenizer.encoder import Model
from tokstudio.tokenizer.normalizers import METASPACE
from tokstudio.tokenizer.vocabulary import CONTINUATION, END_MARK, Notation, Vocabulary

Json: TypeAlias = dict[str, Any]

_BYTE_LEVEL = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False, "use_regex": False}
_WORD_ENDS = {
    "whitespace": r"(?<=\S)(?!\S)",
    "punctuation": r"(?<=[\w])(?![\w])|(?<=[^\w\s])(?![^\w\s])",
}
_DECODERS: dict[Notation, Json | None] = {
    Notation.PLAIN: {"type": "Fuse"},
    Notation.WORDS: None,
    Notation.BYTES: _BYTE_LEVEL,
    Notation.END_MARK: {"type": "BPEDecoder", "suffix": END_MARK},
    Notation.CONTINUATION: {"type": "WordPiece", "prefix": CONTINUATION, "cleanup": False},
    Notation.METASPACE: {
        "type": "Sequence",
        "decoders": [
            {"type": "Replace", "pattern": {"String": METASPACE}, "content": " "},
            {"type": "ByteFallback"},
            {"type": "Fuse"},
            {"type": "Strip", "content": " ", "start": 1, "stop": 0},
        ],
    },
}


def describe(model: Model) -> Json:
    vocabulary = model.vocabulary
    flags = {"single_word": False, "lstrip": False, "rstrip": False, "normalized": False, "special": True}
    return {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [
            {"id": place, "content": name, **flags} for name, place in vocabulary.special_ids.items()
        ],
        "normalizer": _sequence("normalizers", _normalizers(model)),
        "pre_tokenizer": _sequence("pretokenizers", _pre_tokenizers(model)),
        "post_processor": _post_processor(vocabulary),
        "decoder": _DECODERS[vocabulary.notation],
        "model": _rule(model),
    }


def _sequence(key: str, steps: list[Json]) -> Json | None:
    return {"type": "Sequence", key: steps} if len(steps) > 1 else next(iter(steps), None)


def _normalizers(model: Model) -> list[Json]:
    steps = model.preprocessor.normalizer.library_steps()
    if model.vocabulary.notation is Notation.END_MARK:
        # The library can only put a suffix on a word's last character. So each word gets a last
        # character "<", and the suffix is the rest of the mark.
        word_end = _WORD_ENDS[model.preprocessor.splitter.name]
        steps.append({"type": "Replace", "pattern": {"Regex": word_end}, "content": END_MARK[0] + " "})
    if model.preprocessor.splitter.name == "bert":
        flags = {
            "clean_text": False,
            "handle_chinese_chars": True,
            "strip_accents": False,
            "lowercase": False,
        }
        steps.append({"type": "BertNormalizer", **flags})
    if model.preprocessor.normalizer.space_mark:
        # Metaspace would not give leading spaces back.
        steps.append({"type": "Prepend", "prepend": METASPACE})
        steps.append({"type": "Replace", "pattern": {"String": " "}, "content": METASPACE})
    return steps


def _pre_tokenizers(model: Model) -> list[Json]:
    splitter, notation = model.preprocessor.splitter, model.vocabulary.notation
    if splitter.name == "whitespace" or notation is Notation.END_MARK:
        return [{"type": "WhitespaceSplit"}]
    if notation is Notation.CONTINUATION:
        return [{"type": "BertPreTokenizer"}]
    drops = splitter.name == "punctuation"
    split = {
        "type": "Split",
        "pattern": {"Regex": splitter.pattern},
        "behavior": "Removed" if drops else "Isolated",
        "invert": drops,
    }
    return [split, _BYTE_LEVEL] if notation is Notation.BYTES else [split]


def _post_processor(vocabulary: Vocabulary) -> Json | None:
    before, after = vocabulary.frame
    if not before:
        return None
    names = {vocabulary.pieces[place]: place for place in before + after}

    def specials(ids: list[int], type_id: int) -> list[Json]:
        return [{"SpecialToken": {"id": vocabulary.pieces[place], "type_id": type_id}} for place in ids]

    single = [*specials(before, 0), {"Sequence": {"id": "A", "type_id": 0}}, *specials(after, 0)]
    return {
        "type": "TemplateProcessing",
        "single": single,
        "pair": [*single, {"Sequence": {"id": "B", "type_id": 1}}, *specials(after, 1)],
        "special_tokens": {
            name: {"id": name, "ids": [place], "tokens": [name]} for name, place in names.items()
        },
    }


def _rule(model: Model) -> Json:
    vocabulary, rule, pieces = model.vocabulary, model.rule, model.vocabulary.pieces
    ids = {piece: place for place, piece in enumerate(pieces)}
    unknown = None if vocabulary.unknown_id is None else pieces[vocabulary.unknown_id]
    if isinstance(rule, RankedMerges):
        return {
            "type": "BPE",
            "dropout": None,
            "unk_token": unknown,
            "continuing_subword_prefix": None,
            "end_of_word_suffix": END_MARK[1:] if vocabulary.notation is Notation.END_MARK else None,
            "fuse_unk": False,
            "byte_fallback": vocabulary.notation is Notation.METASPACE,
            "ignore_merges": False,
            "vocab": ids,
            "merges": [[pieces[left], pieces[right]] for left, right in rule.pairs.tolist()],
        }
    if isinstance(rule, LongestMatch):
        return {
            "type": "WordPiece",
            "unk_token": unknown,
            "continuing_subword_prefix": CONTINUATION,
            "max_input_chars_per_word": LONGEST_WORD,
            "vocab": ids,
        }
    if isinstance(rule, Viterbi):
        scored = list(zip(pieces, rule.scores.tolist(), strict=True))
        return {"type": "Unigram", "unk_id": vocabulary.unknown_id, "byte_fallback": True, "vocab": scored}
    return {"type": "WordLevel", "vocab": ids, "unk_token": unknown}
