"""The blueprint of a tokenizer.json."""

import functools
import json
from typing import Any

from tokstudio.core.libraries import load_library
from tokstudio.core.vocabulary import BYTE_PIECE, Vocabulary
from tokstudio.pretrained.blueprints.blueprint import Blueprint, Method


class JsonBlueprint(Blueprint):
    def __init__(self, vocabulary: Vocabulary, description: dict[str, Any]) -> None:
        self.vocabulary, self._description, self._model = vocabulary, description, description["model"]
        # Older files do not name their model's type.
        self.longest_word = self._model.get("max_input_chars_per_word", 0)
        self.method = Method.LONGEST_MATCH if self.longest_word else Method.LOOK_UP
        if "merges" in self._model and not self._model.get("continuing_subword_prefix"):
            self.method = Method.MERGES
        elif isinstance(self._model["vocab"], list):
            self.method = Method.VITERBI

    def rank_of(self, left: str, right: str) -> int | None:
        return self._merges.get((left, right))

    def scores(self) -> dict[str, float]:
        return {
            piece: score
            for piece, score in self._model["vocab"]
            if piece in self.ids and not BYTE_PIECE.fullmatch(piece)
        }

    def normalized(self, text: str) -> str:
        stages = {
            "normalizer": self._description.get("normalizer"),
            "model": {"type": "BPE", "vocab": {}, "merges": []},
        }
        normalizer = load_library("tokenizers").Tokenizer.from_str(json.dumps(stages)).normalizer
        return str(normalizer.normalize_str(text)) if normalizer else text

    @functools.cached_property
    def _merges(self) -> dict[tuple[str, str], int]:
        pairs = (merge.split(" ") if isinstance(merge, str) else merge for merge in self._model["merges"])
        return {(left, right): rank for rank, (left, right) in enumerate(pairs)}
