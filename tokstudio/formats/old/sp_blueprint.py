"""The blueprint of a SentencePiece model. Under BPE, any two neighbours that spell a piece merge."""

import copy
import functools
from typing import Any

from tokstudio.formats.old.blueprint import (
    CANNOT_GROW,
    OWN_NORMALIZATION,
    SPACE_MARKED,
    Addition,
    Blueprint,
    Growth,
    Method,
)
from tokstudio.tokenizer.spec import Published
from tokstudio.tokenizer.vocabulary import Vocabulary
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.libraries import load_library


class SentencePieceBlueprint(Blueprint):
    def __init__(self, vocabulary: Vocabulary, content: bytes) -> None:
        self.vocabulary = vocabulary
        self._proto = load_library("sentencepiece.sentencepiece_model_pb2").ModelProto.FromString(content)
        spec = self._proto.trainer_spec
        self.method = {spec.BPE: Method.MERGES, spec.UNIGRAM: Method.VITERBI}.get(
            spec.model_type, Method.LOOK_UP
        )

    def rank_of(self, left: str, right: str) -> int | None:
        return self._ranks.get(left + right)

    def scores(self) -> dict[str, float]:
        return {entry.piece: entry.score for entry in self._proto.pieces if entry.type == entry.NORMAL}

    def growth(self) -> Growth:
        spec, rules = self._proto.trainer_spec, self._proto.normalizer_spec
        if self.method is not Method.MERGES or not spec.byte_fallback:
            raise TokstudioError(CANNOT_GROW)
        if rules.precompiled_charsmap or rules.remove_extra_whitespaces or spec.treat_whitespace_as_suffix:
            raise TokstudioError(OWN_NORMALIZATION)
        return Growth(
            SPACE_MARKED,
            False,
            spec.max_sentencepiece_length,
            spec.split_by_unicode_script,
            spec.split_digits,
        )

    def with_added(self, additions: list[Addition]) -> Published:
        """All are scored again by rank, as some files have scores too low for 32 bits to count on from."""
        proto, first = copy.deepcopy(self._proto), max(self._ranks.values()) + 1
        for entry in proto.pieces:
            if entry.type == entry.NORMAL:
                entry.score = -self._ranks[entry.piece]
        for rank, addition in enumerate(additions, first):
            proto.pieces.add(piece=addition.piece, score=-rank)
        return _published(proto)

    def with_only(self, kept: list[int]) -> Published:
        proto, new_ids = copy.deepcopy(self._proto), {old: new for new, old in enumerate(kept)}
        del proto.pieces[:]
        proto.pieces.extend(self._proto.pieces[place] for place in kept)
        for role in ("unk_id", "bos_id", "eos_id", "pad_id"):
            setattr(proto.trainer_spec, role, new_ids.get(getattr(proto.trainer_spec, role), -1))
        return _published(proto)

    @functools.cached_property
    def ids(self) -> dict[str, int]:
        """A user-defined symbol is matched whole, as a special token is."""
        kinds = self._proto.SentencePiece
        entries = enumerate(self._proto.pieces)
        return {entry.piece: place for place, entry in entries if entry.type in (kinds.NORMAL, kinds.BYTE)}

    @functools.cached_property
    def _ranks(self) -> dict[str, int]:
        """Equal scores have one rank."""
        scores = self.scores()
        ranks = {score: rank for rank, score in enumerate(sorted(set(scores.values()), reverse=True))}
        return {piece: ranks[score] for piece, score in scores.items()}


def _published(proto: Any) -> Published:
    proto.trainer_spec.vocab_size = len(proto.pieces)
    # Older files hold sample cuts, to which an older library would hold the new model too.
    proto.DiscardUnknownFields()
    return Published("sentencepiece", proto.SerializeToString(deterministic=True))
