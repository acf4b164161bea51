"""The replay of parity-aware BPE: a step shows the words and pairs of the language that chose its merge."""

import dataclasses

from tokstudio.explain.piece_names import pair_name, piece_name
from tokstudio.explain.replay.frames import Frame
from tokstudio.explain.replay.merges import MergeReplay
from tokstudio.trainers.parity_bpe.history import ParityHistory
from tokstudio.utils.arrays import Int64Array
from tokstudio.utils.errors import Message, phrase
from tokstudio.utils.progress import Work

_SENTENCES = {
    (False, False): phrase(
        "{language} is worst off, with {tokens:,} tokens. In its corpus {pair} occurs {count:,} times, more "
        "than any other pair, so it becomes {piece}."
    ),
    (False, True): phrase(
        "{language} is worst off, with {tokens:,} tokens. In its corpus {pair} occurs {count:,} times, and "
        "sorts last among the tied pairs, so it becomes {piece}."
    ),
    (True, False): phrase(
        "{other} has no pair left, so the merge goes to {language}, with {tokens:,} tokens. In its corpus "
        "{pair} occurs {count:,} times, more than any other pair, so it becomes {piece}."
    ),
    (True, True): phrase(
        "{other} has no pair left, so the merge goes to {language}, with {tokens:,} tokens. In its corpus "
        "{pair} occurs {count:,} times, and sorts last among the tied pairs, so it becomes {piece}."
    ),
}
"""Keyed by (a language with more tokens was passed over, there is a tie)."""


class ParityReplay(MergeReplay):
    def __init__(self, history: ParityHistory, size: int) -> None:
        super().__init__(history, size)
        self._parity = history
        self._compared: list[Int64Array] = []
        self._replays: dict[int, MergeReplay] = {}

    def frame(self, step: int) -> Work[Frame]:
        if not step:
            return (yield from super().frame(step))
        history, language = self._parity, int(self._parity.chosen[step - 1])
        if not self._compared:
            self._compared = [curve.y for curve in (yield from history.language_curves())]
        frame = yield from (yield from self._replay_in(language)).frame(step)
        tokens = [int(curve[step - 1]) for curve in self._compared]
        worst = tokens.index(max(tokens))
        sentence = Message(
            _SENTENCES[tokens[worst] > tokens[language], any(each.is_tied for each in frame.candidates)],
            language=history.languages[language].name,
            other=history.languages[worst].name,
            tokens=tokens[language],
            pair=pair_name(self._vocabulary, *history.pairs[step - 1].tolist()),
            count=int(history.counts[step - 1]),
            piece=piece_name(self._vocabulary, self._first_id + step - 1),
        )
        return frame._replace(sentence=sentence)

    def _replay_in(self, language: int) -> Work[MergeReplay]:
        if language not in self._replays:
            words = self._parity.languages[language].words
            curve = yield from self._parity.token_curve(words)
            history = dataclasses.replace(self._parity, words=words, tokens=curve.y)
            self._replays[language] = MergeReplay(history, self.size_at(self.steps))
        return self._replays[language]
