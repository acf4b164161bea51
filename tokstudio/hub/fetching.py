"""Gets a published tokenizer's file: from the cache if it is there, and else by downloading it."""

import dataclasses
import json
import os
import queue
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tokstudio.formats.opening import open_tokenizer
from tokstudio.formats.side_files import side_file
from tokstudio.formats.tiktoken import PatternNeededError
from tokstudio.hub.addresses import HubAddress
from tokstudio.hub.cache import complete_download, partial_download, record_of
from tokstudio.hub.failures import NEEDS_LOGIN, DownloadError
from tokstudio.tokenizer.provenance import Provenance
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils import paths
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.libraries import load_library
from tokstudio.utils.processes import start_module
from tokstudio.utils.progress import Progress, Stage, Work

_POLL_SECONDS = 0.05
_HUB_SILENCE_SECONDS = 90
_OPENAI_SILENCE_SECONDS = 600  # tiktoken reports no progress.
_HUB = "https://huggingface.co"


class Mirror(NamedTuple):
    """A server to ask in place of the Hub. Without an address, the Hub client's own settings apply."""

    address: str = ""
    gets_token: bool = False
    """Whether the user has agreed to send it their Hub token."""

    @property
    def withholds_token(self) -> bool:
        return self.address.rstrip("/") not in ("", _HUB) and not self.gets_token

    @property
    def environment(self) -> dict[str, str]:
        endpoint = {"HF_ENDPOINT": self.address.rstrip("/")} if self.address else {}
        return endpoint | ({"HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"} if self.withholds_token else {})


NO_MIRROR = Mirror()


class Fetched(NamedTuple):
    file: Path
    with_folder: bool = False
    """Whether the other files in its folder belong to it."""
    warning: Message | None = None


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


def _openai_file(encoding: str) -> Path:
    return openai_folder() / f"{encoding}.tiktoken"


def has_openai(encoding: str) -> bool:
    file = _openai_file(encoding)
    return all(map(os.path.isfile, (file, side_file(file))))


def fetch_openai(name: str, force: bool = False) -> Work[Fetched]:
    encoding = openai_encoding(name)
    if encoding is None:
        raise TokstudioError(
            "tiktoken knows no model or encoding called {name!r}. Try one such as gpt-4o or cl100k_base, "
            "or open a file instead.",
            name=name,
        )
    cached = _openai_file(encoding)
    if force or not has_openai(encoding):
        yield from _download(encoding, ["tiktoken", encoding, str(cached)], {}, _OPENAI_SILENCE_SECONDS)
    return Fetched(cached)


def fetch_from_hub(address: HubAddress, mirror: Mirror = NO_MIRROR, force: bool = False) -> Work[Fetched]:
    if not force and (cached := complete_download(address)):
        return Fetched(cached, with_folder=True)
    arguments = ["hf-force" if force else "hf", json.dumps(address), str(record_of(address))]
    environment = {"HF_HUB_DISABLE_TELEMETRY": "1"} | mirror.environment
    try:
        file = yield from _download(str(address), arguments, environment, _HUB_SILENCE_SECONDS)
    except DownloadError as error:
        if not force and (cached := partial_download(address)):
            warning = Message(
                "{name} was opened from the cache, which may hold only {file} and lack its other tokenizer "
                "files. Its ids may differ from the model's until a download succeeds. {reason}",
                name=str(address),
                file=cached.name,
                reason=error.message,
            )
            return Fetched(cached, with_folder=True, warning=warning)
        if mirror.withholds_token and error.cause in NEEDS_LOGIN:
            raise TokstudioError(
                "{reason} Your Hub token was not sent to the mirror. You can allow that in Add Model.",
                reason=error.message,
            ) from None
        raise
    return Fetched(file, with_folder=True)


def fetch_and_open(
    fetch: Callable[[bool], Work[Fetched]], name: str, pattern: str | None, warn: Callable[[Message], None]
) -> Work[Tokenizer]:
    """Downloads a file again if it does not open, or the cache would serve the damaged copy for ever."""
    for force in (False, True):
        file, with_folder, warning = yield from fetch(force)
        yield Progress(Stage.LOADING)
        try:
            tokenizer = (
                open_tokenizer(file.parent, pattern, main_file=file.name)
                if with_folder
                else open_tokenizer(file, pattern)
            )
        except PatternNeededError:
            raise
        except TokstudioError as error:
            reason = error.message
        else:
            if warning:
                warn(warning)
            # The Hub's cache keeps a repository's files under snapshots/COMMIT.
            commits = [each.name for each in file.parents if with_folder and each.parent.name == "snapshots"]
            return dataclasses.replace(tokenizer, provenance=Provenance(name, next(iter(commits), None)))
    raise TokstudioError(
        "The download of {name} is damaged or unusable. {reason} You can open a file instead.",
        name=name,
        reason=reason,
    )


def _download(
    name: str, arguments: list[str], environment: dict[str, str], silence_seconds: int
) -> Work[Path]:
    child = start_module("tokstudio.hub.downloader", arguments, environment, subprocess.PIPE)
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    reader = threading.Thread(target=_read_lines, args=(child, lines))
    reader.start()
    progress, last_message_at = Progress(Stage.DOWNLOADING), time.monotonic()
    try:
        while time.monotonic() - last_message_at < silence_seconds:
            yield progress
            try:
                kind, *values = json.loads(lines.get(timeout=_POLL_SECONDS))
            except queue.Empty:
                continue
            if kind == "done":
                return Path(values[0])
            if kind != "progress":
                raise DownloadError.of(kind, name, values[0])
            progress, last_message_at = Progress(Stage.DOWNLOADING, *values), time.monotonic()
        raise DownloadError.of("stalled", name)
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
    lines.put(b'["unknown", "ChildProcessError: exit status %d"]' % child.wait())
