"""The blueprint of a SentencePiece model. Under BPE, any two neighbours that spell a piece merge, by score."""

import functools

from tokstudio.core.libraries import load_library
from tokstudio.core.vocabulary import Vocabulary
from tokstudio.pretrained.blueprints.blueprint import Blueprint, Method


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

    @functools.cached_property
    def _ranks(self) -> dict[str, int]:
        """Equal scores have one rank."""
        scores = self.scores()
        ranks = {score: rank for rank, score in enumerate(sorted(set(scores.values()), reverse=True))}
        return {piece: ranks[score] for piece, score in scores.items()}
