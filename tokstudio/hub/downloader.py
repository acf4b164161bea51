"""The child process that downloads. The libraries' own downloads cannot be interrupted, but a process can.

usage: python -m tokstudio.hub.downloader hf[-force] REPOSITORY FILE... | tiktoken ENCODING TARGET
Each line that it prints is a JSON list: ["progress", done, total], ["done", path] or [failure, reason].
"""

import base64
import io
import json
import sys
from pathlib import Path
from typing import Any

import msgspec

from tokstudio.formats.side_files import (
    MERGES_FILE,
    SIDE_FILE_VERSION,
    VOCABULARY_FILE,
    WORD_LIST_FILE,
    RankSettings,
    side_file,
)
from tokstudio.utils.atomic_files import write_files

TIMEOUT_SECONDS = 8
LARGEST_DOWNLOAD = 200_000_000
COMPANIONS = {
    VOCABULARY_FILE: (MERGES_FILE, side_file(Path(VOCABULARY_FILE)).name),
    WORD_LIST_FILE: ("tokenizer_config.json", side_file(Path(WORD_LIST_FILE)).name),
}


class _FailureError(Exception):
    """Its arguments are the line to print."""


def _report(*values: object) -> None:
    print(json.dumps(values), flush=True)


def _from_hub(repository: str, names: list[str], force: bool) -> str:
    import huggingface_hub as hub
    from huggingface_hub import errors
    from tqdm import tqdm

    repository, _, revision = repository.partition("@")

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, **settings: Any) -> None:
            super().__init__(
                total=settings.get("total"), initial=settings.get("initial", 0), file=io.StringIO()
            )

        def update(self, more: float = 1) -> None:
            self.n += more
            _report("progress", int(self.n), self.total or 0)

    def exists(name: str) -> bool:
        """Checked first, because a failed download hides its cause and retries for a long time."""
        try:
            size = hub.get_hf_file_metadata(
                hub.hf_hub_url(repository, name, revision=revision or None), timeout=TIMEOUT_SECONDS
            ).size
        except errors.RevisionNotFoundError:
            raise _FailureError("no revision", "") from None
        except errors.GatedRepoError:
            raise _FailureError("gated", "") from None
        except (errors.RepositoryNotFoundError, errors.DisabledRepoError, errors.HFValidationError):
            raise _FailureError("missing", "") from None
        except errors.HfHubHTTPError as error:
            if error.response.status_code in (401, 403, 404):
                return False
            raise
        if (size or 0) > LARGEST_DOWNLOAD:
            raise _FailureError("too large", "")
        return True

    def download(name: str) -> str:
        return str(
            hub.hf_hub_download(
                repository,
                name,
                revision=revision or None,
                etag_timeout=TIMEOUT_SECONDS,
                tqdm_class=Reporter,
                force_download=force,
            )
        )

    for name in filter(exists, names):
        # The companions come first, so that a file in the cache is never there without them.
        for companion in filter(exists, COMPANIONS.get(name, ())):
            download(companion)
        return download(name)
    raise _FailureError("no tokenizer", "")


def _from_openai(encoding: str, target: Path) -> str:
    import requests
    import tiktoken.load
    from tiktoken_ext.openai_public import ENCODING_CONSTRUCTORS

    def read_file(url: str) -> bytes:
        with requests.get(url, stream=True, timeout=TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            content = bytearray()
            for chunk in response.iter_content(1 << 16):
                content += chunk
                _report("progress", len(content), int(response.headers.get("content-length", 0)))
        return bytes(content)

    # tiktoken's own reader has no time-out and reports no progress. Its cache and its hash check still apply.
    tiktoken.load.read_file = read_file  # type: ignore[assignment]
    try:
        parts = ENCODING_CONSTRUCTORS[encoding]()
    except requests.RequestException:
        raise
    except ValueError:
        raise _FailureError("damaged", "") from None
    ranks = b"".join(
        b"%s %d\n" % (base64.b64encode(token), rank) for token, rank in parts["mergeable_ranks"].items()
    )
    settings = RankSettings(SIDE_FILE_VERSION, parts["pat_str"], parts["special_tokens"])
    target.parent.mkdir(parents=True, exist_ok=True)
    write_files({side_file(target): msgspec.json.encode(settings), target: ranks})
    return str(target)


def main(service: str, name: str, *rest: str) -> None:
    try:
        if service == "tiktoken":
            _report("done", _from_openai(name, Path(rest[0])))
        else:
            _report("done", _from_hub(name, list(rest), force=service == "hf-force"))
    except _FailureError as failure:
        _report(*failure.args)
    except Exception as error:
        if isinstance(error, OSError) and error.errno and error.filename:
            _report("not saved", error.strerror)
        else:
            _report("no network", type(error).__name__)


if __name__ == "__main__":
    main(*sys.argv[1:])
