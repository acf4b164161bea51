"""The older plain files: vocab.json with merges.txt for BPE, and vocab.txt for WordPiece.

They hold only the model. An export puts the other stages in a side file, and without one they are taken to be
GPT-2's or BERT's. Either way, reading makes a tokenizer.json of them.
"""

import dataclasses
import json
import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar

import msgspec

from tokstudio.formats.format import Files, LibraryCalls, json_bytes, why_not_names_alone
from tokstudio.formats.huggingface.files import ENCODING_LINES, TokenizerJson
from tokstudio.formats.huggingface.library import TokenizersLibrary
from tokstudio.formats.huggingface.reading import with_overridden
from tokstudio.formats.huggingface.writing import describe
from tokstudio.formats.input_file import InputFile
from tokstudio.formats.side_files import (
    CONFIG_FILE,
    MERGES_FILE,
    SIDE_FILE_VERSION,
    VOCABULARY_FILE,
    WORD_LIST_FILE,
    Pipeline,
    side_file,
)
from tokstudio.tokenizer.byte_letters import BYTE_LETTERS
from tokstudio.tokenizer.models.bpe import BPE
from tokstudio.tokenizer.models.wordpiece import WordPiece
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.stages import Json
from tokstudio.tokenizer.vocabulary import BYTE_PIECES, END_MARK, ROLE_NAMES, UNKNOWN_NAMES
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.errors import Message, TokstudioError, phrase
from tokstudio.utils.libraries import load_library

_MERGES_HEADER = "#version: 0.2"
_UNKNOWN_LINE = re.compile(r"(?:^|[\r\n])(?:\[UNK\]|<unk>) *(?:[\r\n]|$)")
_USUAL_SPECIALS = tuple(dict.fromkeys(name for names in ROLE_NAMES.values() for name in names))
_MOST_ADDED_PIECES = 0.01
"""The share of a published vocabulary that may have been added later, without merges."""


class _PlainVocabulary(TokenizerJson):
    takes_folder = True
    model_type: ClassVar[str]

    def why_not(self, spec: TokenizerSpec) -> Message | None:
        return why_not_names_alone(spec) or super().why_not(spec)

    def in_library(self, files: Files) -> LibraryCalls:
        with tempfile.TemporaryDirectory() as scratch:
            write_files(copies := {Path(scratch, path.name): content for path, content in files.items()})
            *paths, beside = copies
            pipeline = msgspec.json.decode(copies[beside], type=Pipeline)
            kind = getattr(load_library("tokenizers").models, self.model_type)
            model = kind.from_file(*map(str, paths), **pipeline.model_options)
        return TokenizersLibrary(_assembled(pipeline, model)).calls

    def snippet(self, spec: TokenizerSpec, path: Path) -> str:
        paths = [path, path.with_name(MERGES_FILE)] if self.model_type == "BPE" else [path]
        names = ", ".join(repr(str(each)) for each in paths)
        return f"""\
import json
from pathlib import Path

from tokenizers import Tokenizer, models

pipeline = json.loads(Path({str(side_file(path))!r}).read_bytes())
tokenizer = Tokenizer.from_str(json.dumps(pipeline["stages"]))
tokenizer.model = models.{self.model_type}.from_file({names}, **pipeline["model_options"])
tokenizer.add_special_tokens(pipeline["special_tokens"])
{ENCODING_LINES}"""


class VocabMerges(_PlainVocabulary):
    name = "vocab-merges"
    title = phrase("Folder of vocab.json and merges.txt")
    suffixes = ()
    model_type = "BPE"

    def detect(self, file: InputFile) -> bool:
        return bool(file.json_keys) or file.start.startswith("#version")

    def model_in(self, file: InputFile) -> Json:
        """The part of a tokenizer.json's model that these files hold."""
        ids, pairs, _ = self._contents(file)
        return {"type": self.model_type, "vocab": ids, "merges": pairs}

    def _contents(self, file: InputFile) -> tuple[dict[str, int], list[tuple[str, str]], Pipeline | None]:
        listing = file if file.json_keys else _companion(file.path, VOCABULARY_FILE)
        try:
            ids = msgspec.json.decode(listing.text, type=dict[str, int])
        except msgspec.ValidationError:
            raise listing.of_no_format() from None
        if min(ids.values(), default=1) >= len(ids):
            raise listing.of_no_format()  # A model's settings, or its added tokens, can be all numbers too.
        merges = _companion(file.path, MERGES_FILE) if file.json_keys else file
        pipeline = listing.side_file(Pipeline)
        lines = [line.strip(" ") for line in _lines_of(merges.text) if not line.startswith("#version")]
        pairs = [(left, right) for left, right in (line.split(" ") for line in lines if line)]
        _check_whole(ids, pairs, pipeline.special_tokens if pipeline else _USUAL_SPECIALS)
        return ids, pairs, pipeline

    def read(self, file: InputFile, pattern: str | None) -> TokenizerSpec:
        ids, pairs, pipeline = self._contents(file)
        options = pipeline.model_options if pipeline else {}
        model = load_library("tokenizers").models.BPE(ids, pairs, **options)
        tokenizer = _assembled(pipeline, model) if pipeline else _as_gpt2(model, ids)
        return self.parse(tokenizer.to_str().encode())

    def why_not(self, spec: TokenizerSpec) -> Message | None:
        if not isinstance(spec.model, BPE):
            return Message("These files hold only BPE.")
        # A merged piece is spelled as its line is, less the space.
        merged = "\0".join(piece for piece in spec.vocabulary.ordinary_ids if len(piece) > 1)
        if re.search(r"[ \n\r]|(?:^|\0)#version.", merged):
            return Message(
                "A merge holds a line end or starts with #version, and would be misread as a line."
            )
        return super().why_not(spec)

    def write(self, spec: TokenizerSpec, path: Path) -> Files:
        path = path if path.suffix.lower() == ".json" else path / VOCABULARY_FILE
        model, pipeline = _taken_apart(spec)
        merges = _joined([_MERGES_HEADER, *map(" ".join, model["merges"])])
        return {
            path: json_bytes(model["vocab"]),
            path.with_name(MERGES_FILE): merges,
            side_file(path): pipeline,
        }


class VocabTxt(_PlainVocabulary):
    name = "vocab-txt"
    title = phrase("vocab.txt")
    suffixes = (".txt",)
    model_type = "WordPiece"

    def detect(self, file: InputFile) -> bool:
        return bool(_UNKNOWN_LINE.search(file.text))

    def model_in(self, file: InputFile) -> Json:
        """The part of a tokenizer.json's model that this file holds."""
        ids = {word: index for index, word in enumerate(_listed_words(file))}
        return {"type": self.model_type, "vocab": ids}

    def read(self, file: InputFile, pattern: str | None) -> TokenizerSpec:
        ids = self.model_in(file)["vocab"]
        if pipeline := file.side_file(Pipeline):
            model = load_library("tokenizers").models.WordPiece(ids, **pipeline.model_options)
            tokenizer = _assembled(pipeline, model)
        else:
            config = InputFile(file.path.with_name(CONFIG_FILE))
            tokenizer = _as_bert(ids, config.decoded(dict[str, Any]) if config.path.is_file() else {})
        spec = self.parse(tokenizer.to_str().encode())
        vocabulary = with_overridden(spec.vocabulary, enumerate(_listed_words(file)))
        return dataclasses.replace(spec, model=dataclasses.replace(spec.model, vocabulary=vocabulary))

    def why_not(self, spec: TokenizerSpec) -> Message | None:
        if not isinstance(spec.model, WordPiece):
            return Message("This file holds only WordPiece.")
        if any(re.search(r"^\ufeff|[\r\n]|\s\Z", name) for name in spec.vocabulary.special_ids):
            return Message(
                "A special token holds a line end or ends in a space, and would be misread as a line."
            )
        return super().why_not(spec)

    def write(self, spec: TokenizerSpec, path: Path) -> Files:
        path = path / WORD_LIST_FILE if os.path.isdir(path) else path  # noqa: PTH112 (Path may raise)
        return {path: _joined(spec.vocabulary.pieces), side_file(path): _taken_apart(spec)[1]}


def _listed_words(file: InputFile) -> list[str]:
    return [line.rstrip(" \t") for line in _lines_of(file.text)]


def _taken_apart(spec: TokenizerSpec) -> tuple[Json, bytes]:
    """The model as tokenizer.json describes it, and the side file with all the rest."""
    stages = describe(spec)
    model = stages["model"]
    options = {key: value for key, value in model.items() if key not in ("type", "vocab", "merges") and value}
    stages |= {"added_tokens": [], "model": {"type": "BPE", "vocab": {}, "merges": []}}
    return model, json_bytes(Pipeline(SIDE_FILE_VERSION, stages, options, list(spec.vocabulary.special_ids)))


def _assembled(pipeline: Pipeline, model: Any) -> Any:
    tokenizer = load_library("tokenizers").Tokenizer.from_str(json.dumps(pipeline.stages))
    tokenizer.model = model
    tokenizer.add_special_tokens(pipeline.special_tokens)
    return tokenizer


def _as_gpt2(model: Any, ids: dict[str, int]) -> Any:
    if not all(letter in ids for letter in BYTE_LETTERS[9:11] + BYTE_LETTERS[32:127]):
        raise ValueError("it is not byte-level, and nothing says how text is split for it")
    if any(piece.endswith(END_MARK) for piece in ids):
        raise ValueError("it has end marks, and nothing says how text is split for it")
    library = load_library("tokenizers")
    tokenizer = library.Tokenizer(model)
    tokenizer.pre_tokenizer = library.pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = library.decoders.ByteLevel()
    return _with_special_tokens(tokenizer, ids)


def _as_bert(ids: dict[str, int], config: Json) -> Any:
    """A vocabulary without capitals is uncased."""
    library = load_library("tokenizers")
    tokenizer = library.Tokenizer(
        library.models.WordPiece(ids, unk_token=next(filter(ids.__contains__, UNKNOWN_NAMES)))
    )
    tokenizer.normalizer = library.normalizers.BertNormalizer(
        handle_chinese_chars=config.get("tokenize_chinese_chars", True),
        strip_accents=config.get("strip_accents"),
        lowercase=config.get("do_lower_case", not any(re.match(r"(##)?[A-Z]", piece) for piece in ids)),
    )
    tokenizer.pre_tokenizer = library.pre_tokenizers.BertPreTokenizer()
    tokenizer.decoder = library.decoders.WordPiece()
    return _with_special_tokens(tokenizer, ids)


def _with_special_tokens(tokenizer: Any, ids: dict[str, int]) -> Any:
    tokenizer.add_special_tokens([name for name in _USUAL_SPECIALS if name in ids])
    for bos, eos in (("<s>", "</s>"), ("[CLS]", "[SEP]")):
        if bos in ids and eos in ids:
            tokenizer.post_processor = load_library("tokenizers").processors.BertProcessing(
                (eos, ids[eos]), (bos, ids[bos])
            )
    return tokenizer


def _check_whole(ids: dict[str, int], pairs: list[tuple[str, str]], specials: Iterable[str]) -> None:
    """The library takes a list of merges that is cut off, and then silently gives other ids."""
    unmade = ids.keys() - map("".join, pairs) - {*specials, *BYTE_PIECES, END_MARK}
    lacking = sum(
        any(piece[:end] in ids and piece[end:] in ids for end in range(1, len(piece))) for piece in unmade
    )
    if lacking > _MOST_ADDED_PIECES * len(ids):
        raise TokstudioError(
            "The list of merges is cut off, or is another vocabulary's: {count:,} pieces have no merge. "
            "Fetch or export both files again.",
            count=lacking,
        )


def _companion(path: Path, name: str) -> InputFile:
    """gpt2-vocab.json goes with gpt2-merges.txt, and encoder.json with vocab.bpe."""
    prefix = re.sub(r"(?i)(vocab\.json|merges\.txt)$", "", path.name)
    old_name = "vocab.bpe" if name == MERGES_FILE else "encoder.json"
    for found in map(path.with_name, (prefix + name, name, old_name)):
        if found.is_file():
            return InputFile(found)
    raise TokstudioError(
        "{name} is half of a tokenizer. Put its {other} in the same folder.", name=path.name, other=name
    )


def _lines_of(content: str) -> list[str]:
    """Only CR and LF end a line: a piece can be any other of the characters at which Python splits."""
    lines = re.split(r"\r\n|\r|\n", content)
    while lines and not lines[-1].strip(" "):
        lines.pop()
    return lines


def _joined(lines: Iterable[str]) -> bytes:
    return "".join(line + "\n" for line in lines).encode()
