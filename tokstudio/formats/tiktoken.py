"""Lines of `base64 rank`, for tiktoken."""

import base64
import itertools
from pathlib import Path

import msgspec

from tokstudio.core.anatomy import Anatomy
from tokstudio.core.errors import Message, phrase
from tokstudio.core.side_files import VERSION, RankSettings, side_file
from tokstudio.core.splitting import PATTERNS, PatternSplitter
from tokstudio.core.vocabulary import Notation
from tokstudio.core.work import Progress, Stage, Work
from tokstudio.formats.format import NOT_TRAINED_HERE, Files, Format, json_bytes


def objection(anatomy: Anatomy) -> Message | None:
    if anatomy.model is None:
        return None if anatomy.published and anatomy.published.rank_settings else NOT_TRAINED_HERE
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
    yield Progress(Stage.WRITING)
    vocabulary = anatomy.vocabulary
    ranks = [
        rank for rank, piece in enumerate(vocabulary.pieces) if piece and piece not in vocabulary.special_ids
    ]
    lines = [b"%s %d\n" % (base64.b64encode(vocabulary.bytes_of(rank)), rank) for rank in ranks]
    return {path: b"".join(lines), side_file(path): json_bytes(msgspec.to_builtins(_settings(anatomy)))}


def _settings(anatomy: Anatomy) -> RankSettings:
    if anatomy.model:
        pattern = PATTERNS[anatomy.model.pretokenizer.splitter.name]
        return RankSettings(VERSION, pattern, dict(anatomy.vocabulary.special_ids))
    assert anatomy.published and anatomy.published.rank_settings
    return anatomy.published.rank_settings


def snippet(anatomy: Anatomy, path: Path) -> str:
    form = _settings(anatomy).normalization
    text = f"unicodedata.normalize({form!r}, text)" if form else "text"
    return f"""\
import base64, json{", unicodedata" * bool(form)}
from pathlib import Path

import tiktoken

# tiktoken's own load_tiktoken_bpe caches by path, and would miss a later export to the same file.
lines = Path({str(path)!r}).read_bytes().splitlines()
ranks = {{base64.b64decode(token): int(rank) for token, rank in map(bytes.split, lines)}}
settings = json.loads(Path({str(side_file(path))!r}).read_bytes())
tokenizer = tiktoken.Encoding(
    "mine", pat_str=settings["pattern"], mergeable_ranks=ranks, special_tokens=settings["special_tokens"]
)
ids = tokenizer.encode_ordinary({text})
"""


FORMAT = Format("tiktoken", phrase("tiktoken ranks"), (".tiktoken",), objection, files, snippet)
