"""Lines of `base64 rank`, for tiktoken."""

import base64
import itertools
from pathlib import Path

import msgspec

from tokstudio.core import rank_settings
from tokstudio.core.anatomy import Anatomy
from tokstudio.core.errors import Message, phrase
from tokstudio.core.rank_settings import RankSettings
from tokstudio.core.splitting import PATTERNS, PatternSplitter
from tokstudio.core.vocabulary import Notation
from tokstudio.core.work import Progress, Stage, Work
from tokstudio.formats.format import NOT_TRAINED_HERE, Files, Format, json_bytes


def objection(anatomy: Anatomy) -> Message | None:
    if anatomy.model is None:
        return NOT_TRAINED_HERE
    if anatomy.vocabulary.notation is not Notation.BYTES:
        return Message("tiktoken holds only byte-level BPE.")
    if anatomy.model.pretokenizer.normalizer.changes_text:
        return Message("tiktoken cannot lower-case or normalise text.")
    if isinstance(anatomy.model.pretokenizer.splitter, PatternSplitter):
        return Message("tiktoken would drop the text between the matches of your own pattern.")
    for shorter, longer in itertools.pairwise(sorted(anatomy.vocabulary.special_ids)):
        if longer.startswith(shorter):
            return Message(
                "tiktoken could read the special token {longer} as {shorter}. Rename one of them.",
                longer=longer,
                shorter=shorter,
            )
    return None


def files(anatomy: Anatomy, path: Path) -> Work[Files]:
    vocabulary = anatomy.vocabulary
    assert anatomy.model
    pattern = PATTERNS[anatomy.model.pretokenizer.splitter.name]
    yield Progress(Stage.WRITING)
    ranks = range(len(vocabulary) - len(vocabulary.special_ids))
    lines = [b"%s %d\n" % (base64.b64encode(vocabulary.bytes_of(rank)), rank) for rank in ranks]
    settings = RankSettings(rank_settings.VERSION, pattern, dict(vocabulary.special_ids))
    return {path: b"".join(lines), RankSettings.path_beside(path): json_bytes(msgspec.to_builtins(settings))}


FORMAT = Format("tiktoken", phrase("tiktoken ranks"), (".tiktoken",), objection, files)
