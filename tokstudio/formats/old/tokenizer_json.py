"""The blueprint of a tokenizer.json."""

import functools
import json
import re
from dataclasses import dataclass
from typing import Any, TypeAlias

import msgspec
import numpy as np

from tokstudio.formats.old.blueprint import (
    CANNOT_GROW,
    OWN_NORMALIZATION,
    SPACE_MARKED,
    Addition,
    Blueprint,
    Growth,
    Method,
)
from tokstudio.formats.old.known_ranks import splitter_for
from tokstudio.tokenizer.normalizers import FORMS, METASPACE, Normalizer
from tokstudio.tokenizer.pre_tokenizers import PatternSplitter, Splitter
from tokstudio.tokenizer.preprocessor import Preprocessor
from tokstudio.tokenizer.spec import Published
from tokstudio.tokenizer.vocabulary import BYTE_PIECE, Notation, Vocabulary
from tokstudio.utils.arrays import Int32Array
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.libraries import load_library

Json: TypeAlias = dict[str, Any]


class JsonBlueprint(Blueprint):
    def __init__(self, vocabulary: Vocabulary, description: Json) -> None:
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
        normalizer = _stage("normalizer", json.dumps(self._description.get("normalizer")))
        return str(normalizer.normalize_str(text)) if normalizer else text

    def growth(self) -> Growth:
        notation, is_bpe = self.vocabulary.notation, self.method is Method.MERGES
        marks_spaces = notation is Notation.METASPACE and bool(self._model.get("byte_fallback"))
        if not (is_bpe and (notation is Notation.BYTES or marks_spaces)) or self._model.get(
            "end_of_word_suffix"
        ):
            raise TokstudioError(CANNOT_GROW)
        steps = [
            step["type"]
            for step in _steps(self._description.get("normalizer"))
            if METASPACE not in step.values()
        ]
        forms = [step for step in steps if step in FORMS]
        if len(forms) > 1 or set(steps) - {*FORMS, "Lowercase"}:
            raise TokstudioError(OWN_NORMALIZATION)
        normalizer = Normalizer(next(iter(forms), None), "Lowercase" in steps, marks_spaces)
        takes_whole_words = bool(self._model.get("ignore_merges"))
        if not marks_spaces:
            return Growth(Preprocessor(self._splitter(), normalizer), takes_whole_words)
        # The file does not say how it was trained, so SentencePiece's defaults hold.
        parts_digits = not any(
            re.search(r"\d\d", piece) for piece in self.ids if not BYTE_PIECE.fullmatch(piece)
        )
        return Growth(
            Preprocessor(SPACE_MARKED.splitter, normalizer), takes_whole_words, 16, True, parts_digits
        )

    def merge_table(self) -> tuple[Int32Array, Int32Array]:
        ids = {piece: place for place, piece in enumerate(self.vocabulary.pieces)}
        rows = [
            (ids[left], ids[right], rank, ids[left + right]) for (left, right), rank in self._merges.items()
        ]
        table = np.array(rows, np.int32).reshape(-1, 4)
        return table[:, :2], table[:, 2:]

    def with_added(self, additions: list[Addition]) -> Published:
        # Added tokens go into the model too, or the library would number them after the new pieces.
        pieces = [*self.vocabulary.pieces, *(each.piece for each in additions)]
        merges = [*self._merges, *(each.parts for each in additions if each.parts)]
        vocabulary = {piece: place for place, piece in enumerate(pieces) if piece}
        return _published(
            self._description | {"model": self._model | {"vocab": vocabulary, "merges": merges}}
        )

    def with_only(self, kept: list[int]) -> Published:
        ids, model = {self.vocabulary.pieces[old]: new for new, old in enumerate(kept)}, dict(self._model)
        if self.method is Method.VITERBI:
            model["vocab"] = [entry for entry in model["vocab"] if entry[0] in ids]
            if model.get("unk_id") is not None:
                model["unk_id"] = ids[self.vocabulary.pieces[model["unk_id"]]]
        else:
            model["vocab"] = ids
        if self.method is Method.MERGES:
            model["merges"] = [
                pair for pair in self._merges if all(piece in ids for piece in (*pair, "".join(pair)))
            ]
        renumbered = {
            key: _renumbered(self._description.get(key), ids)
            for key in ("added_tokens", "post_processor", "padding")
        }
        return _published(self._description | renumbered | {"model": model})

    @functools.cached_property
    def _merges(self) -> dict[tuple[str, str], int]:
        pairs = (merge.split(" ") if isinstance(merge, str) else merge for merge in self._model["merges"])
        return {(left, right): rank for rank, (left, right) in enumerate(pairs)}

    def _splitter(self) -> Splitter:
        match _steps(stage := self._description["pre_tokenizer"]):
            case [{"type": "ByteLevel"} as only] if only.get("use_regex", True):
                return Splitter("gpt-2")
            case [{"pattern": {"Regex": pattern}, "behavior": "Isolated"}, {"use_regex": False}]:
                return splitter_for(pattern)
        return _LibrarySplitter("library", json.dumps(stage))


@dataclass(frozen=True)
class _LibrarySplitter(PatternSplitter):
    """Its expression is a whole pre-tokenizer, as the file describes it."""

    @property
    def _splitting(self) -> Any:
        return _stage("pre_tokenizer", self.expression)


@functools.lru_cache(maxsize=8)
def _stage(name: str, description: str) -> Any:
    stages = {name: json.loads(description), "model": {"type": "BPE", "vocab": {}, "merges": []}}
    return getattr(load_library("tokenizers").Tokenizer.from_str(json.dumps(stages)), name)


def _steps(stage: Json | None) -> list[Json]:
    if stage is None or stage["type"] != "Sequence":
        return [stage] if stage else []
    inners = stage.get("normalizers") or stage.get("pretokenizers") or []
    return [step for inner in inners for step in _steps(inner)]


def _renumbered(part: Any, ids: dict[str, int]) -> Any:
    """Wherever the file names a token beside its id."""
    match part:
        case [str(token), int()]:
            return [token, ids[token]]
        case list():
            return [_renumbered(inner, ids) for inner in part]
        case {"content": token, "id": int()}:
            return part | {"id": ids[token]}
        case {"tokens": tokens, "ids": list()}:
            return part | {"ids": [ids[token] for token in tokens]}
        case {"pad_token": token}:
            return part | {"pad_id": ids.get(token, 0)}
        case dict():
            return {key: _renumbered(inner, ids) for key, inner in part.items()}
    return part


def _published(description: Json) -> Published:
    return Published("huggingface", msgspec.json.encode(description))
