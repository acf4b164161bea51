"""Each format, opened by the library that it is for and by nothing of ours."""

import base64
import json

import tiktoken
import tokenizers

import tokstudio
from tokstudio.formats import FORMATS


def _huggingface(path):
    tokenizer = tokenizers.Tokenizer.from_file(str(path))

    def encode(text, special=False, add_special=False):
        tokenizer.encode_special_tokens = not special
        return tokenizer.encode_batch_fast([text], add_special_tokens=add_special)[0].ids

    return encode


def _tiktoken(path):
    settings = json.loads(path.with_name(path.name + ".json").read_bytes())
    lines = map(bytes.split, path.read_bytes().splitlines())
    encoding = tiktoken.Encoding(
        "exported",
        pat_str=settings["pattern"],
        mergeable_ranks={base64.b64decode(token): int(rank) for token, rank in lines},
        special_tokens=settings["special_tokens"],
    )

    def encode(text, special=False):
        return encoding.encode(text, allowed_special="all") if special else encoding.encode_ordinary(text)

    return encode


LIBRARIES = {"huggingface": _huggingface, "tiktoken": _tiktoken}
"""From the path of an export to a function that gives ids."""
ONLY_FOR_READING = {"table"}
ADD_START_AND_END = {"huggingface"}


def exported(model, name, folder):
    path = folder / f"{name}{FORMATS[name].suffixes[0]}"
    tokstudio.export(model, path, format=name)
    return path


def exports(model, folder):
    """The name and the path of each export that a library can run."""
    accepting = [name for name in LIBRARIES if FORMATS[name].objection(model.anatomy) is None]
    assert accepting
    return [(name, exported(model, name, folder)) for name in accepting]
