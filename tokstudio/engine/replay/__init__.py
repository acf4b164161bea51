"""A training run, step by step. Every frame is worked out from the run's history when it is asked for."""

from tokstudio.algorithms.merging.history import MergeHistory
from tokstudio.algorithms.unigram.history import UnigramHistory
from tokstudio.core.history import History
from tokstudio.engine.replay.frames import Replay
from tokstudio.engine.replay.merges import MergeReplay
from tokstudio.engine.replay.pruning import PruningReplay


def replay_of(history: History, size: int) -> Replay | None:
    """Of the way to this size. Keeping the most frequent words or characters has no steps."""
    if isinstance(history, MergeHistory):
        return MergeReplay(history, size)
    return PruningReplay(history, size) if isinstance(history, UnigramHistory) else None
