"""Lines of `base64 rank`, for tiktoken."""

import base64
import itertools
from pathlib import Path

import msgspec

from tokstudio.formats.format import NOT_TRAINED_HERE, Files, Format, json_bytes
from tokstudio.tokenizer.pre_tokenizers import PATTERNS, PatternSplitter
from tokstudio.tokenizer.side_files import VERSION, RankSettings, side_file
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.vocabulary import Notation
from tokstudio.utils.errors import Message, phrase
from tokstudio.utils.progress import Progress, Stage, Work


def why_not(spec: TokenizerSpec) -> Message | None:
    if spec.model is None:
        return None if spec.published and spec.published.rank_settings else NOT_TRAINED_HERE
    if spec.vocabulary.notation is not Notation.BYTES:
        return Message("tiktoken holds only byte-level BPE.")
    if spec.model.preprocessor.normalizer.changes_text:
        return Message("tiktoken cannot lower-case or normalise text.")
    if isinstance(spec.model.preprocessor.splitter, PatternSplitter):
        return Message("tiktoken would drop the text between the matches of your own pattern.")
    for shorter, longer in itertools.pairwise(sorted(spec.vocabulary.special_ids)):
        if longer.startswith(shorter):
            return Message(
                "tiktoken could read the special token {longer} as {shorter}. Rename one of them.",
                longer=longer,
                shorter=shorter,
            )
    return None


def files(spec: TokenizerSpec, path: Path) -> Work[Files]:
    yield Progress(Stage.WRITING)
    vocabulary = spec.vocabulary
    ranks = [
        rank for rank, piece in enumerate(vocabulary.pieces) if piece and piece not in vocabulary.special_ids
    ]
    lines = [b"%s %d\n" % (base64.b64encode(vocabulary.bytes_of(rank)), rank) for rank in ranks]
    return {path: b"".join(lines), side_file(path): json_bytes(msgspec.to_builtins(_settings(spec)))}


def _settings(spec: TokenizerSpec) -> RankSettings:
    if spec.model:
        pattern = PATTERNS[spec.model.preprocessor.splitter.name]
        return RankSettings(VERSION, pattern, dict(spec.vocabulary.special_ids))
    assert spec.published and spec.published.rank_settings
    return spec.published.rank_settings


def snippet(spec: TokenizerSpec, path: Path) -> str:
    form = _settings(spec).normalization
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


FORMAT = Format("tiktoken", phrase("tiktoken ranks"), (".tiktoken",), why_not, files, snippet)
