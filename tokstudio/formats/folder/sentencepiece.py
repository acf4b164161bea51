"""A SentencePiece model as transformers rewrites it for the tokenizers library."""

import re
from typing import Any

from tokstudio.formats.folder.classes import CLASSES, Stages
from tokstudio.formats.folder.settings import FolderSettings, Token
from tokstudio.tokenizer.decoders import metaspace_decoders
from tokstudio.tokenizer.normalizers import METASPACE, METASPACE_NORMALIZERS, Normalizer, Precompiled, Replace
from tokstudio.tokenizer.pre_tokenizers import Metaspace, PreTokenizer, Split
from tokstudio.tokenizer.stages import Json, Pattern


def model_of(proto: Any, class_name: str | None, settings: FolderSettings) -> Json:
    """As tokenizer.json describes it."""
    training, scored = proto.trainer_spec, [(each.piece, each.score) for each in proto.pieces]
    if training.model_type == training.UNIGRAM:
        if class_name == "T5Tokenizer":
            scored += [(name, 0.0) for name in reversed(sentinels(settings))]
        elif class_name == "XLMRobertaTokenizer":
            # fairseq put four tokens in place of SentencePiece's three, which moves every id up by one.
            first = [(name, 0.0) for name in ("<s>", "<pad>", "</s>", "<unk>")]
            scored = [*first, *scored[3:], ("<mask>", 0.0)]
        return {
            "type": "Unigram",
            "vocab": scored,
            "unk_id": training.unk_id,
            "byte_fallback": training.byte_fallback,
        }
    ids = {piece: index for index, (piece, _) in enumerate(scored)}
    merged = list(ids)
    if class_name not in CLASSES:  # A model's own class ranks merges by id, and not by score.
        normal = (each for each in proto.pieces if each.type == each.NORMAL)
        merged = [each.piece for each in sorted(normal, key=lambda each: -each.score)]
    parts = set(merged)
    merges = [
        (piece[:end], piece[end:])
        for piece in merged
        for end in range(1, len(piece))
        if piece[:end] in parts and piece[end:] in parts
    ]
    return {
        "type": "BPE",
        "vocab": ids,
        "merges": merges,
        "unk_token": training.unk_piece,
        "fuse_unk": True,
        "byte_fallback": training.byte_fallback,
        "ignore_merges": bool(_user_defined(proto)),
    }


def sentinels(settings: FolderSettings) -> list[str]:
    """T5's tokens for masked spans."""
    return [f"<extra_id_{number}>" for number in range(settings.options.extra_ids)]


def own_tokens(proto: Any, class_name: str | None) -> list[Token]:
    """The pieces that become added tokens."""
    tokens = [Token(each.piece, special=True) for each in proto.pieces if each.type == each.CONTROL]
    if class_name in CLASSES and proto.trainer_spec.model_type == proto.trainer_spec.BPE:
        tokens += [Token(piece, normalized=False) for piece in _user_defined(proto)]
    return tokens


def own_roles(proto: Any) -> dict[str, str]:
    training = proto.trainer_spec
    return {
        f"{role}_token": getattr(training, f"{role}_piece")
        for role in ("bos", "eos", "unk")
        if getattr(training, f"{role}_id") >= 0
    }


def own_stages(proto: Any, settings: FolderSettings) -> Stages:
    """For a folder that names no model's class."""
    rules = proto.normalizer_spec
    normalizers: list[Normalizer] = (
        [Precompiled(rules.precompiled_charsmap)] if rules.precompiled_charsmap else []
    )
    splits: list[PreTokenizer] = []
    if rules.remove_extra_whitespaces:
        normalizers += [Replace(Pattern(r"\A +| +\z"), ""), Replace(Pattern(" {2,}"), " ")]
    if rules.add_dummy_prefix and not settings.stored.get("legacy", True):
        splits.append(Metaspace(METASPACE, "first", False))
    else:
        normalizers += METASPACE_NORMALIZERS[not rules.add_dummy_prefix :]
    if symbols := sorted(_user_defined(proto), key=len, reverse=True):
        splits.append(Split(Pattern("|".join(map(re.escape, symbols)))))
    return Stages(tuple(normalizers), tuple(splits), metaspace_decoders(rules.add_dummy_prefix))


def _user_defined(proto: Any) -> list[str]:
    return [each.piece for each in proto.pieces if each.type == each.USER_DEFINED]
