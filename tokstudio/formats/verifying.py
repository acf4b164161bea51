"""Checks an export: its library must give the same ids, and its settings must read back the same."""

import dataclasses
import functools
import itertools
import json
import math
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tokstudio.formats import FORMATS
from tokstudio.formats.folder.reading import read_in_folder
from tokstudio.formats.format import ADDED_BOS_AND_EOS, Files, Format, LibraryCalls
from tokstudio.formats.input_file import InputFile
from tokstudio.formats.side_files import CONFIG_FILE, MODEL_CONFIG_FILE
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.libraries import library_errors
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.utf8 import chunks_of

AWKWARD = (
    "",
    " ",
    "  two spaces, a tab\tand ends \r\n\r\n\n   indented  \n ",
    "I'll, he'S, 1234567 and x²=½",
    "naïve nai\u0308ve İSTANBUL ΟΔΟΣ ﬁ ＡＢ",
    "这是一段中文，。「略」𠀀 한글 かな ไทย עברית العربية",
    "👋🏻 👨‍👩‍👧 🇨🇳 ❤️",
    "\0\x1c\x7f\x85\xa0\xad\u200b\u2028\u3000\ufeff\ufffd\U0010ffff",
    "<|endoftext|> [CLS] [UNK] <unk> <s> </w> a</w>b <0x41> ##a ▁a Ġa",
    "a" * 101 + " " + "=" * 300,
)

_TEXT_BYTES = 4000
_MOST_TEXTS = 50
_CORPUS_WORDS = 3000


def verify(tokenizer: Tokenizer, chosen: Format, files: Files, text: bytes) -> Work[list[Message]]:
    """Raises TokstudioError if the ids, the added BOS and EOS, or a setting that the format holds differ."""

    def refused(reason: object) -> TokstudioError:
        return TokstudioError(
            "Nothing was written: {library} cannot run the export ({reason}). Try another format.",
            library=chosen.library,
            reason=reason,
        )

    yield Progress(Stage.VERIFYING)
    read_back = functools.cache(lambda: _read_back(chosen, files))
    with library_errors(refused):
        calls = chosen.in_library(files)
    library, notes = chosen.library, []
    if not calls:
        calls = LibraryCalls(lambda text, special: read_back().encode(text, special).ids, read_back().decode)
        library, notes = "tokstudio", [Message("{library} itself was not run.", library=chosen.library)]
    sentences = (yield from _compare_texts(tokenizer, calls, library, text, refused)) + notes
    unchecked = set(chosen.held(tokenizer.spec))
    if calls.encode_with_added:
        with library_errors(refused):
            theirs = calls.encode_with_added("a")
        if theirs != tokenizer.encode("a", add_special=True).ids:
            raise TokstudioError(
                "Nothing was written: {library} adds other tokens around a text. Try another format.",
                library=library,
            )
        sentences.append(Message("Its added BOS and EOS are the same in {library}.", library=library))
        unchecked -= ADDED_BOS_AND_EOS
    if unchecked:
        yield Progress(Stage.VERIFYING)
        wanted = settings_of(tokenizer.spec) | {"other_settings": chosen.stored_settings(tokenizer.spec)}
        sentences += _compare_settings(
            {name: wanted[name] for name in wanted if name in unchecked}, read_back().spec
        )
    if _model_config_beside(files):
        _compare_in_folder(tokenizer, read_back())
    return sentences


def _compare_texts(
    tokenizer: Tokenizer,
    calls: LibraryCalls,
    library: str,
    text: bytes,
    refused: Callable[[object], TokstudioError],
) -> Work[list[Message]]:
    specials, added_ids = tokenizer.vocabulary.special_ids, set(tokenizer.vocabulary.special_ids.values())
    parts = (" a".join(specials).encode(), text, _corpus_sample(tokenizer))
    texts = [*map(str.encode, AWKWARD), *itertools.chain.from_iterable(map(_parts, parts))]
    tokens, misdecoded = 0, None
    for number, sample in enumerate(texts):
        for special in (False, True):
            ours = (yield from tokenizer.tokenize(sample, EncodeOptions(special))).ids
            with library_errors(refused):
                theirs = calls.encode(sample.decode(), special)
            if ours != theirs:
                raise TokstudioError(
                    "Nothing was written: {library} gives other ids for “{text}”. Try another format.",
                    library=library,
                    text=one_line(sample.decode(), 60),
                )
        tokens += len(ours)
        if calls.decode and misdecoded is None:
            # Each library has its own way with the spaces beside a special token.
            ordinary = [each for each in ours if each not in added_ids]
            with library_errors(refused):
                decoded = calls.decode(ordinary)
            if decoded != tokenizer.decode(ordinary):
                misdecoded = one_line(sample.decode(), 60)
        yield Progress(Stage.VERIFYING, number, len(texts))
    same_ids = Message(
        "Verified: {library} loads it and gives the same ids, on {texts:,} texts with {tokens:,} tokens.",
        library=library,
        texts=len(texts),
        tokens=tokens,
    )
    if misdecoded is not None:
        return [same_ids, Message("But it decodes “{text}” to another text.", text=misdecoded)]
    if calls.decode:
        return [same_ids, Message("It decodes them to the same text, special tokens aside.")]
    return [same_ids]


def _compare_settings(ours: dict[str, Any], theirs: TokenizerSpec) -> list[Message]:
    """Only the settings that have a value are compared, and whether BOS and EOS are added."""
    found = settings_of(theirs)
    wanted = {name: value for name, value in ours.items() if value or name in ADDED_BOS_AND_EOS}
    if others := wanted.get("other_settings"):
        # An export may add keys. They are compared as text, since NaN does not equal itself.
        wanted["other_settings"] = json.dumps(others)
        found["other_settings"] = json.dumps({key: theirs.config.other_settings.get(key) for key in others})
    if differing := [name for name, value in wanted.items() if found[name] != value]:
        raise TokstudioError(
            "Nothing was written: when it is read back, the export has another {names}. Try another format.",
            names=", ".join(differing),
        )
    same = Message("Read back by tokstudio, it has the same {names}.", names=", ".join(wanted))
    return [same] if wanted else []


def _compare_in_folder(ours: Tokenizer, theirs: Tokenizer) -> None:
    """For some kinds of model, transformers overrules the class that the export names."""
    if any(ours.encode(text, True, True).ids != theirs.encode(text, True, True).ids for text in AWKWARD):
        raise TokstudioError(
            "Nothing was written: the config.json in this folder makes transformers use that model's own "
            "rules, which give other ids. Choose another folder."
        )


def _model_config_beside(files: Files) -> Path | None:
    path = next(iter(files)).with_name(MODEL_CONFIG_FILE)
    return path if path.with_name(CONFIG_FILE) in files and path.is_file() else None


def settings_of(spec: TokenizerSpec) -> dict[str, object]:
    """By the names of TokenizerConfig's fields, but with the ids that `add_bos` and `add_eos` stand for."""
    added = spec.post_processor
    return dataclasses.asdict(spec.config) | {"add_bos": added.before, "add_eos": added.after}


def _read_back(chosen: Format, files: Files) -> Tokenizer:
    first = next(iter(files))
    with tempfile.TemporaryDirectory() as scratch:
        if model_config := _model_config_beside(files):
            files = files | {model_config: InputFile(model_config).stored}
        for path, content in files.items():
            copy = Path(scratch, path.relative_to(first.parent))
            copy.parent.mkdir(exist_ok=True)
            copy.write_bytes(content)
        with (file := InputFile(Path(scratch, first.name))).reading():
            if first.with_name(CONFIG_FILE) in files:
                spec = read_in_folder(FORMATS["huggingface"], file, None, is_named=False)
            else:
                spec = chosen.read(file, None)
    return Tokenizer.of(spec, chosen.name)


def _parts(text: bytes) -> list[bytes]:
    """The whole of a short text, and evenly spaced parts of a long one."""
    parts = list(chunks_of(text, _TEXT_BYTES))
    return parts[:: math.ceil(len(parts) / _MOST_TEXTS) or 1]


def _corpus_sample(tokenizer: Tokenizer) -> bytes:
    """The corpus's first words, and as many from all over it. Without a corpus, pieces stand in for words."""
    counted, vocabulary = tokenizer.corpus_words, tokenizer.vocabulary
    if counted is None:
        ids = range(0, len(vocabulary), 1 + len(vocabulary) // (2 * _CORPUS_WORDS))
        return b" ".join(map(vocabulary.bytes_of, ids)).decode(errors="ignore").encode()
    step = 1 + len(counted.counts) // _CORPUS_WORDS
    words = [
        *counted.words.select(slice(_CORPUS_WORDS)).tolist(),
        *counted.words.select(slice(0, None, step)).tolist(),
    ]
    return b"".join(word if word[:1].isspace() else b" " + word for word in words)
