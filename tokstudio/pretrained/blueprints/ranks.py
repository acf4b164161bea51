"""The blueprint of tiktoken ranks. Any two neighbours that spell a piece merge, the lowest id first."""

from tokstudio.core.side_files import RankSettings
from tokstudio.core.vocabulary import Vocabulary
from tokstudio.pretrained.blueprints.blueprint import Blueprint, Method

_BYTES = 256


class RanksBlueprint(Blueprint):
    method = Method.MERGES

    def __init__(self, vocabulary: Vocabulary, settings: RankSettings) -> None:
        self.vocabulary, self._settings = vocabulary, settings

    def rank_of(self, left: str, right: str) -> int | None:
        place = self.ids.get(left + right)
        return None if place is None else place - _BYTES
