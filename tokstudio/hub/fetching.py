"""Gets a published tokenizer's file: from the cache if it is there, and else by downloading it."""

import json
import queue
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path

from tokstudio.formats.opening import USUAL_NAMES, open_tokenizer
from tokstudio.formats.side_files import side_file
from tokstudio.formats.tiktoken import PatternNeededError
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils import paths
from tokstudio.utils.errors import TokstudioError, phrase
from tokstudio.utils.libraries import load_library
from tokstudio.utils.processes import start_module
from tokstudio.utils.progress import Progress, Stage, Work

_POLL_SECONDS = 0.05
_SILENCE_SECONDS = 90
_FAILURES = {
    "no network": phrase(
        "{name} could not be downloaded, as its server cannot be reached ({reason}). Check the network "
        "or the Hub mirror, or open a file instead."
    ),
    "missing": phrase(
        "The Hub has no repository {name}, or it is private. Check the name, which looks like owner/model, "
        "log in with `hf auth login`, or open a file instead."
    ),
    "no revision": phrase("The Hub has no revision {name}. Check the branch, tag or commit after the @."),
    "gated": phrase(
        "{name} is gated. Accept its terms on its Hugging Face page and log in with `hf auth login`, "
        "or open a file instead."
    ),
    "no tokenizer": phrase(
        "{name} has no tokenizer file, or this server does not offer it. "
        "Check the name, or open a file instead."
    ),
    "too large": phrase("The tokenizer file of {name} is implausibly large. Open a file instead."),
    "damaged": phrase("The download of {name} arrived damaged. Try again, or open a file instead."),
    "not saved": phrase(
        "{name} could not be saved ({reason}). Free the cache folder, or open a file instead."
    ),
}


def openai_encoding(name: str) -> str | None:
    """The encoding of this name, or that of the OpenAI model of this name."""
    if name in load_library("tiktoken_ext.openai_public").ENCODING_CONSTRUCTORS:
        return name
    try:
        return str(load_library("tiktoken").encoding_name_for_model(name))
    except KeyError:
        return None


def openai_folder() -> Path:
    return paths.cache_folder() / "openai"


def fetch_openai(name: str, force: bool = False) -> Work[Path]:
    encoding = openai_encoding(name)
    if encoding is None:
        raise TokstudioError(
            "tiktoken knows no model or encoding called {name!r}. Try one such as gpt-4o or cl100k_base, "
            "or open a file instead.",
            name=name,
        )
    cached = openai_folder() / f"{encoding}.tiktoken"
    if not force and cached.is_file() and side_file(cached).is_file():
        return cached
    return (yield from _download(["tiktoken", encoding, str(cached)], {}))


def fetch_from_hub(repository: str, file: str | None, mirror: str, force: bool = False) -> Work[Path]:
    """`repository` is OWNER/MODEL, or OWNER/MODEL@REVISION."""
    names, (model, _, revision) = [file] if file else list(USUAL_NAMES), repository.partition("@")
    try:
        for name in [] if force else names:
            hub = load_library("huggingface_hub")
            cached = hub.try_to_load_from_cache(model, name, revision=revision or None)
            if isinstance(cached, str):
                return Path(cached)
    except ValueError:
        raise TokstudioError(_FAILURES["missing"], name=repository) from None
    settings = {"HF_HUB_DISABLE_TELEMETRY": "1"} | ({"HF_ENDPOINT": mirror.rstrip("/")} if mirror else {})
    return (yield from _download(["hf-force" if force else "hf", repository, *names], settings))


def fetch_and_open(fetch: Callable[[bool], Work[Path]], name: str, pattern: str | None) -> Work[Tokenizer]:
    """Downloads a file again if it does not open, or the cache would serve the damaged copy for ever."""
    for force in (False, True):
        path = yield from fetch(force)
        yield Progress(Stage.LOADING)
        try:
            return open_tokenizer(path, pattern)
        except PatternNeededError:
            raise
        except TokstudioError as error:
            reason = error.message
    raise TokstudioError(
        "The download of {name} is damaged or unusable. {reason} You can open a file instead.",
        name=name,
        reason=reason,
    )


def _download(arguments: list[str], environment: dict[str, str]) -> Work[Path]:
    child = start_module("tokstudio.hub.downloader", arguments, environment, subprocess.PIPE)
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    reader = threading.Thread(target=_read_lines, args=(child, lines))
    reader.start()
    progress, last_message_at = Progress(Stage.DOWNLOADING), time.monotonic()
    try:
        while time.monotonic() - last_message_at < _SILENCE_SECONDS:
            yield progress
            try:
                kind, *values = json.loads(lines.get(timeout=_POLL_SECONDS))
            except queue.Empty:
                continue
            if kind == "done":
                return Path(values[0])
            if kind != "progress":
                raise TokstudioError(_FAILURES[kind], name=arguments[1], reason=values[0])
            progress, last_message_at = Progress(Stage.DOWNLOADING, *values), time.monotonic()
        raise TokstudioError(_FAILURES["no network"], name=arguments[1], reason="TimeoutError")
    finally:
        child.kill()
        reader.join()
        child.wait()


def _read_lines(child: subprocess.Popen[bytes], lines: queue.SimpleQueue[bytes]) -> None:
    assert child.stdout
    with child.stdout:
        for line in child.stdout:
            if line.startswith(b'["'):
                lines.put(line)
    lines.put(b'["no network", "ChildProcessError"]')
