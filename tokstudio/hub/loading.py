"""Loads a tokenizer from a path, a preset, `hf:OWNER/MODEL` or `tiktoken:NAME`."""

import dataclasses
import difflib
import os
import re
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tokstudio.formats.opening import open_tokenizer
from tokstudio.hub.addresses import HubAddress
from tokstudio.hub.cache import complete_download
from tokstudio.hub.fetching import (
    NO_MIRROR,
    Fetched,
    Mirror,
    fetch_and_open,
    fetch_from_hub,
    fetch_openai,
    has_openai,
    openai_encoding,
)
from tokstudio.hub.presets import PRESETS
from tokstudio.tokenizer.patterns import named_pattern
from tokstudio.tokenizer.spec import MODEL_NAME_KEY
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work


def _warn(message: Message) -> None:
    warnings.warn(str(message), stacklevel=2)


def loading(
    source: str | Path,
    pattern: str | None = None,
    mirror: Mirror = NO_MIRROR,
    warn: Callable[[Message], None] = _warn,
) -> Work[Tokenizer]:
    yield Progress(Stage.LOADING)
    resolved = source if isinstance(source, Path) else _resolve(source, mirror)
    if isinstance(resolved, Path):
        return open_tokenizer(resolved, pattern)
    if pattern:
        named_pattern(pattern)  # An unknown name would otherwise be reported as a damaged download.
    tokenizer = yield from fetch_and_open(resolved, str(source), pattern, warn)
    return _with_model_name(tokenizer, str(source)) if resolved.func is fetch_openai else tokenizer


def _with_model_name(tokenizer: Tokenizer, name: str) -> Tokenizer:
    """OpenAI's models share tokenizers, but not the rule for counting a chat."""
    config = dataclasses.replace(tokenizer.spec.config, other_settings={MODEL_NAME_KEY: name})
    return dataclasses.replace(tokenizer, given_spec=dataclasses.replace(tokenizer.spec, config=config))


def cached_presets() -> Work[set[str]]:
    """The names of the presets that load without a download."""
    found = set()
    for name, preset in PRESETS.items():
        yield Progress(Stage.READING)
        service, _, rest = preset.source.partition(":")
        address = HubAddress(rest, file=preset.file)
        if complete_download(address) if service == "hf" else has_openai(rest):
            found.add(name)
    return found


def title_of(source: str | Path) -> str:
    """A short name to show."""
    if isinstance(source, Path):
        is_generic = source.stem in ("tokenizer", "vocab", "merges", "spiece")
        return source.absolute().parent.name if is_generic else source.stem
    if preset := PRESETS.get(source.lower()):
        return preset.title
    return HubAddress.parse(source.split(":", 1)[-1]).repository.split("/")[-1]


def _resolve(name: str, mirror: Mirror) -> Path | partial[Work[Fetched]]:
    """The local path that a name refers to, or a function that fetches the file."""
    file = None
    if preset := PRESETS.get(name.lower()):
        name, file = preset.source, preset.file
    service, _, rest = name.partition(":")
    if service == "hf":
        address = HubAddress.parse(rest)
        return partial(fetch_from_hub, address._replace(file=file or address.file), mirror)
    if service == "tiktoken":
        return partial(fetch_openai, rest.strip().lower())
    # What looks like a file's name is never sent to a server.
    if os.path.lexists(name) or re.search(r"[/\\]|\.[a-z]+$", name.lower()):
        if not os.path.lexists(name) and re.fullmatch(r"[\w-]+/[\w-]+(\.\d[\w-]*)*", name):
            raise TokstudioError(
                "There is no file {name}. For a Hugging Face repository, say hf:{name}.", name=name
            )
        return Path(name)
    if openai_encoding(model := "-".join(name.lower().split())):
        return partial(fetch_openai, model)
    if similar := difflib.get_close_matches(model, PRESETS, 1, cutoff=0.75):
        raise TokstudioError(
            "{name!r} is neither a file nor a known model. Did you mean {similar}? "
            "For another model, give a path or hf:OWNER/MODEL.",
            name=name,
            similar=similar[0],
        )
    raise TokstudioError(
        "{name!r} is neither a file nor a known model. "
        "Give a path, tiktoken:NAME, hf:OWNER/MODEL or one of {known}.",
        name=name,
        known=", ".join(PRESETS),
    )
