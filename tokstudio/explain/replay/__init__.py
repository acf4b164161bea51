"""A training run, step by step. Every frame is worked out from the run's history when it is asked for."""

from tokstudio.explain.replay.frames import Replay
from tokstudio.explain.replay.merges import MergeReplay
from tokstudio.explain.replay.parity import ParityReplay
from tokstudio.explain.replay.pruning import PruningReplay
from tokstudio.explain.replay.super_bpe import SuperBpeReplay
from tokstudio.trainers.history import History
from tokstudio.trainers.merging.history import MergeHistory
from tokstudio.trainers.parity_bpe.history import ParityHistory
from tokstudio.trainers.super_bpe.history import SuperBpeHistory
from tokstudio.trainers.unigram.history import UnigramHistory


def replay_of(history: History, size: int) -> Replay | None:
    """The replay of training up to this size. None for word and character models, which have no steps."""
    if isinstance(history, ParityHistory):
        return ParityReplay(history, size)
    if isinstance(history, SuperBpeHistory):
        return SuperBpeReplay(history, size)
    if isinstance(history, MergeHistory):
        return MergeReplay(history, size)
    return PruningReplay(history, size) if isinstance(history, UnigramHistory) else None
