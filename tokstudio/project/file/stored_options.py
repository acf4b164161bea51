"""Training options as a project stores them.

In a project, byte-level BPE's `split` is gpt-2, gpt-4 or a regular expression, even one that looks like a
name: a stored "qwen" matches those four letters. Other named patterns are stored as their regular expression.
"""

import dataclasses
from pathlib import Path
from typing import Any

import msgspec

from tokstudio.project.file import layout
from tokstudio.project.file.source_locations import located, stored_path
from tokstudio.tokenizer.patterns import NAME_LIKE, PATTERN_NAMES, PATTERNS
from tokstudio.trainers.algorithm import Algorithm
from tokstudio.trainers.byte_bpe import ByteBpeOptions
from tokstudio.trainers.options import Options

_STORED_BY_NAME = ("gpt-2", "gpt-4")
_STORED_IF_SET = ("special_tokens_first", "digits", "whole_characters")
"""So that a release without these options opens the project."""
_REGEXES = {name: PATTERNS[name] for name in PATTERN_NAMES.values() if name not in _STORED_BY_NAME}
_NAMES = {regex: name for name, regex in _REGEXES.items()}


def stored_options(options: Options, folder: Path = Path()) -> dict[str, Any]:
    """Dev files are also stored relative to `folder`, which holds the project."""
    values = dataclasses.asdict(options)
    if isinstance(options, ByteBpeOptions):
        values["split"] = _REGEXES.get(options.split, options.split)
        for name in _STORED_IF_SET:
            if not values[name]:
                del values[name]
    if dev := options.dev_texts():
        values["dev"] = [stored_path(text, folder) if isinstance(text, Path) else text for text in dev]
    return values


def restored_options(algorithm: Algorithm[Any], values: dict[str, Any], folder: Path = Path()) -> Options:
    split = values.get("split")
    is_byte_level = issubclass(algorithm.options, ByteBpeOptions)
    if is_byte_level and isinstance(split, str) and split not in _STORED_BY_NAME:
        values = values | {
            "split": f"(?:{split})" if NAME_LIKE.fullmatch(split) else _NAMES.get(split, split)
        }
    if isinstance(dev := values.get("dev"), list):
        values = values | {
            "dev": [
                located(msgspec.convert(each, layout.StoredPath), folder) if isinstance(each, dict) else each
                for each in dev
            ]
        }
    options: Options = algorithm.options_from(values)
    return options
