"""Finds a repository's tokenizer in the Hub's cache.

Other programs share that cache and fill it in part, so a file's absence there says nothing of the repository.
Each finished download therefore leaves a record of its files, and only a record counts as complete.
"""

import contextlib
import hashlib
import json
import os
from pathlib import Path

from tokstudio.hub.addresses import HubAddress
from tokstudio.utils import paths
from tokstudio.utils.atomic_files import write_files
from tokstudio.utils.libraries import load_library


def records_folder() -> Path:
    return paths.cache_folder() / "hub"


def record_of(address: HubAddress) -> Path:
    key = json.dumps([load_library("huggingface_hub.constants").HF_HUB_CACHE, *address])
    return records_folder() / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.json"


def write_record(record: Path, files: list[str]) -> None:
    """The main file comes first."""
    record.parent.mkdir(parents=True, exist_ok=True)
    write_files({record: json.dumps(files).encode()})


def complete_download(address: HubAddress) -> Path | None:
    """The main file, if it and all its companions are still there."""
    with contextlib.suppress(OSError, ValueError, TypeError, LookupError):
        files = json.loads(record_of(address).read_bytes())
        if all(map(os.path.isfile, files)):
            return Path(files[0])
    return None


def partial_download(address: HubAddress) -> Path | None:
    """The best main file in the cache. The repository may have a better one, or companions that it lacks."""
    find = load_library("huggingface_hub").try_to_load_from_cache
    with contextlib.suppress(OSError, ValueError):
        for name in address.main_files:
            if isinstance(found := find(address.repository, name, revision=address.revision), str):
                return Path(found)
    return None
