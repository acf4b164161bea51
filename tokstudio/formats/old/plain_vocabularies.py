"""Makes a tokenizer.json of vocab.txt, or of vocab.json with merges.txt."""

import json
import re
from collections.abc import Iterable
from typing import Any

from tokstudio.tokenizer.side_files import Pipeline
from tokstudio.tokenizer.vocabulary import (
    BYTE_LETTERS,
    BYTE_PIECES,
    END_MARK,
    END_NAMES,
    PAD_NAMES,
    START_NAMES,
    UNKNOWN_NAMES,
)
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.libraries import load_library

_USUAL_SPECIALS = (*UNKNOWN_NAMES, *START_NAMES, *END_NAMES, *PAD_NAMES, "[MASK]", "<mask>")
_MOST_ADDED_PIECES = 0.01
"""The share of a published vocabulary that may have been added later, without merges."""


def lines_of(content: str) -> list[str]:
    """Only CR and LF end a line: a piece can be any other of the characters at which Python splits."""
    lines = re.split(r"\r\n|\r|\n", content)
    while lines and not lines[-1].strip(" "):
        lines.pop()
    return lines


def from_merges(vocabulary: dict[str, int], merges: str, pipeline: Pipeline | None) -> str:
    """Without a pipeline, the files are taken as GPT-2 and RoBERTa take them."""
    library = load_library("tokenizers")
    lines = [line.strip(" ") for line in lines_of(merges) if not line.startswith("#version")]
    pairs = [(left, right) for left, right in (line.split(" ") for line in lines if line)]
    _check_whole(vocabulary, pairs, pipeline.special_tokens if pipeline else _USUAL_SPECIALS)
    if pipeline:
        return _assembled(pipeline, library.models.BPE(vocabulary, pairs, **pipeline.model_options))
    if not all(letter in vocabulary for letter in BYTE_LETTERS[9:11] + BYTE_LETTERS[32:127]):
        raise ValueError("it is not byte-level, and nothing says how text is split for it")
    if any(piece.endswith("</w>") for piece in vocabulary):
        raise ValueError("it has end marks, and nothing says how text is split for it")
    tokenizer = library.Tokenizer(library.models.BPE(vocabulary, pairs))
    tokenizer.pre_tokenizer = library.pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = library.decoders.ByteLevel()
    return _finished(library, tokenizer, vocabulary)


def _check_whole(vocabulary: dict[str, int], pairs: list[tuple[str, str]], specials: Iterable[str]) -> None:
    """The library takes a list of merges that is cut off, and then gives other ids without a word."""
    unmade = vocabulary.keys() - map("".join, pairs) - {*specials, *BYTE_PIECES, END_MARK}
    lacking = sum(
        any(piece[:cut] in vocabulary and piece[cut:] in vocabulary for cut in range(1, len(piece)))
        for piece in unmade
    )
    if lacking > _MOST_ADDED_PIECES * len(vocabulary):
        raise TokstudioError(
            "The list of merges is cut off, or is another vocabulary's: {count:,} pieces have no merge. "
            "Fetch or export both files again.",
            count=lacking,
        )


def from_word_list(content: str, pipeline: Pipeline | None, config: dict[str, Any]) -> str:
    """Without a pipeline, the file is taken as BERT takes it. One without capitals is uncased."""
    library = load_library("tokenizers")
    vocabulary = {line.rstrip(" \t"): place for place, line in enumerate(lines_of(content))}
    if pipeline:
        return _assembled(pipeline, library.models.WordPiece(vocabulary, **pipeline.model_options))
    unknown = next(name for name in UNKNOWN_NAMES if name in vocabulary)
    tokenizer = library.Tokenizer(library.models.WordPiece(vocabulary, unk_token=unknown))
    has_capitals = any(re.match(r"(##)?[A-Z]", piece) for piece in vocabulary)
    tokenizer.normalizer = library.normalizers.BertNormalizer(
        handle_chinese_chars=config.get("tokenize_chinese_chars", True),
        strip_accents=config.get("strip_accents"),
        lowercase=config.get("do_lower_case", not has_capitals),
    )
    tokenizer.pre_tokenizer = library.pre_tokenizers.BertPreTokenizer()
    tokenizer.decoder = library.decoders.WordPiece()
    return _finished(library, tokenizer, vocabulary)


def _assembled(pipeline: Pipeline, model: Any) -> str:
    tokenizer = load_library("tokenizers").Tokenizer.from_str(json.dumps(pipeline.stages))
    tokenizer.model = model
    tokenizer.add_special_tokens(pipeline.special_tokens)
    return str(tokenizer.to_str())


def _finished(library: Any, tokenizer: Any, vocabulary: dict[str, int]) -> str:
    tokenizer.add_special_tokens([name for name in _USUAL_SPECIALS if name in vocabulary])
    for start, end in (("[CLS]", "[SEP]"), ("<s>", "</s>")):
        if start in vocabulary and end in vocabulary:
            frame = ((end, vocabulary[end]), (start, vocabulary[start]))
            tokenizer.post_processor = library.processors.BertProcessing(*frame)
            break
    return str(tokenizer.to_str())
