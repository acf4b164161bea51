"""The replay of SuperBPE: of its words up to the transition, and of its phrases after it."""

from tokstudio.explain.replay.frames import Frame
from tokstudio.explain.replay.merges import MergeReplay
from tokstudio.trainers.super_bpe.history import SuperBpeHistory
from tokstudio.trainers.super_bpe.phrases import may_be_learned
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Work


class SuperBpeReplay(MergeReplay):
    _LEADING_PIECES = 0  # They are whole words, and would push the new piece out of sight.

    def __init__(self, history: SuperBpeHistory, size: int) -> None:
        super().__init__(history, size)
        self._within_words = MergeReplay(history.within_words, size)

    def frame(self, step: int) -> Work[Frame]:
        if self._within_words.steps and step <= self._within_words.steps:
            return (yield from self._within_words.frame(step))
        frame = (yield from super().frame(step))._replace(has_phrases=True)
        if step != self._within_words.steps + 1:
            return frame
        sentence = Message("From this step on, pairs may cross spaces. {step}", step=frame.sentence)
        return frame._replace(sentence=sentence)

    def _is_reserved(self, left: int, right: int) -> bool:
        piece = self._vocabulary.bytes_of(left) + self._vocabulary.bytes_of(right)
        return not may_be_learned(piece) or super()._is_reserved(left, right)
