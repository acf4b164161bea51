"""The older plain files: vocab.json with merges.txt for BPE, and vocab.txt for WordPiece."""

import re
from pathlib import Path

import msgspec

from tokstudio.formats.format import NOT_TRAINED_HERE, Files, Format, json_bytes
from tokstudio.formats.huggingface import ENCODING_LINES
from tokstudio.formats.tokenizer_json import Json, describe
from tokstudio.kernels.models.bpe import RankedMerges
from tokstudio.kernels.models.wordpiece import LongestMatch
from tokstudio.tokenizer.side_files import (
    MERGES_FILE,
    VERSION,
    VOCABULARY_FILE,
    WORD_LIST_FILE,
    Pipeline,
    side_file,
)
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.utils.errors import Message, phrase
from tokstudio.utils.progress import Progress, Stage, Work

_MERGES_HEADER = "#version: 0.2"


def _merges_objection(spec: TokenizerSpec) -> Message | None:
    if spec.model is None:
        return NOT_TRAINED_HERE
    if not isinstance(rule := spec.model.rule, RankedMerges):
        return Message("These files hold only BPE.")
    # A learned piece is spelled as its line is, less the space.
    learned = "\0".join(spec.vocabulary.pieces[rule.first_id : rule.first_id + len(rule.pairs)])
    if re.search(r"[ \n\r]|(?:^|\0)#version.", learned):
        return Message("A merge holds a line end or starts with #version, and would be misread as a line.")
    return None


def _merges_files(spec: TokenizerSpec, path: Path) -> Work[Files]:
    yield Progress(Stage.WRITING)
    path = path if path.suffix.lower() == ".json" else path / VOCABULARY_FILE
    rule, pipeline = _taken_apart(spec)
    lines = [_MERGES_HEADER, *map(" ".join, rule["merges"])]
    return {
        path: json_bytes(rule["vocab"]),
        path.with_name(MERGES_FILE): _lines(lines),
        side_file(path): pipeline,
    }


def _merges_snippet(spec: TokenizerSpec, path: Path) -> str:
    return _snippet(path, f"BPE.from_file({str(path)!r}, {str(path.with_name(MERGES_FILE))!r}")


def _word_list_objection(spec: TokenizerSpec) -> Message | None:
    if spec.model is None:
        return NOT_TRAINED_HERE
    if not isinstance(spec.model.rule, LongestMatch):
        return Message("This file holds only WordPiece.")
    if any(re.search(r"^\ufeff|[\r\n]|\s\Z", name) for name in spec.vocabulary.special_ids):
        return Message("A special token holds a line end or ends in a space, and would be misread as a line.")
    return None


def _word_list_files(spec: TokenizerSpec, path: Path) -> Work[Files]:
    yield Progress(Stage.WRITING)
    path = path / WORD_LIST_FILE if path.is_dir() else path
    rule, pipeline = _taken_apart(spec)
    return {path: _lines(list(rule["vocab"])), side_file(path): pipeline}


def _word_list_snippet(spec: TokenizerSpec, path: Path) -> str:
    return _snippet(path, f"WordPiece.from_file({str(path)!r}")


def _taken_apart(spec: TokenizerSpec) -> tuple[Json, bytes]:
    """The library's description of the model's rule, and the file of all the rest."""
    assert spec.model
    stages = describe(spec.model)
    rule = stages["model"]
    options = {key: value for key, value in rule.items() if key not in ("type", "vocab", "merges") and value}
    stages |= {"added_tokens": [], "model": {"type": "BPE", "vocab": {}, "merges": []}}
    pipeline = Pipeline(VERSION, stages, options, list(spec.vocabulary.special_ids))
    return rule, json_bytes(msgspec.to_builtins(pipeline))


def _lines(lines: list[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode()


def _snippet(path: Path, reading: str) -> str:
    return f"""\
import json
from pathlib import Path

from tokenizers import Tokenizer, models

pipeline = json.loads(Path({str(side_file(path))!r}).read_bytes())
tokenizer = Tokenizer.from_str(json.dumps(pipeline["stages"]))
tokenizer.model = models.{reading}, **pipeline["model_options"])
tokenizer.add_special_tokens(pipeline["special_tokens"])
{ENCODING_LINES}"""


MERGES_FORMAT = Format(
    "vocab-merges",
    phrase("Folder of vocab.json and merges.txt"),
    (),
    _merges_objection,
    _merges_files,
    _merges_snippet,
)
WORD_LIST_FORMAT = Format(
    "vocab-txt", phrase("vocab.txt"), (".txt",), _word_list_objection, _word_list_files, _word_list_snippet
)
