"""The blueprint of tiktoken ranks. Any two neighbours that spell a piece merge, the lowest id first."""

import base64

import msgspec

from tokstudio.formats.old.blueprint import Addition, Blueprint, Growth, Method
from tokstudio.formats.old.known_ranks import splitter_for
from tokstudio.tokenizer.normalizers import Normalizer
from tokstudio.tokenizer.preprocessor import Preprocessor
from tokstudio.tokenizer.side_files import RankSettings
from tokstudio.tokenizer.spec import Published
from tokstudio.tokenizer.vocabulary import Vocabulary, spelled_bytes


class RanksBlueprint(Blueprint):
    method = Method.MERGES

    def __init__(self, vocabulary: Vocabulary, content: bytes, settings: RankSettings) -> None:
        self.vocabulary, self._content, self._settings = vocabulary, content, settings
        self._first_merged = next((place for piece, place in self.ids.items() if len(piece) > 1), 0)

    def rank_of(self, left: str, right: str) -> int | None:
        place = self.ids.get(left + right)
        return None if place is None else max(0, place - self._first_merged)

    def growth(self) -> Growth:
        splitting = Preprocessor(
            splitter_for(self._settings.pattern), Normalizer(self._settings.normalization)
        )
        return Growth(splitting, takes_whole_words=True)

    def with_added(self, additions: list[Addition]) -> Published:
        lines = [_line(each.piece, place) for place, each in enumerate(additions, len(self.vocabulary))]
        return Published("tiktoken", b"".join([self._content.rstrip(), b"\n", *lines]), self._settings)

    def with_only(self, kept: list[int]) -> Published:
        ids = {self.vocabulary.pieces[old]: new for new, old in enumerate(kept)}
        specials = {name: ids.pop(name) for name in self._settings.special_tokens}
        settings = msgspec.structs.replace(self._settings, special_tokens=specials)
        return Published("tiktoken", b"".join(map(_line, ids, ids.values())), settings)


def _line(piece: str, rank: int) -> bytes:
    return b"%s %d\n" % (base64.b64encode(spelled_bytes(piece)), rank)
