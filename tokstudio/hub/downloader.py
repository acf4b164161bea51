"""The child process that downloads. The libraries' own downloads cannot be interrupted, but a process can.

usage: python -m tokstudio.hub.downloader hf[-force] ADDRESS_AS_JSON RECORD | tiktoken ENCODING TARGET
Each line that it prints is a JSON list: ["progress", done, total], ["done", path] or [failure, reason].
"""

import base64
import io
import json
import sys
from pathlib import Path
from typing import Any

import msgspec

from tokstudio.formats.opening import FOLDER_FILES
from tokstudio.formats.side_files import SIDE_FILE_VERSION, TEMPLATE_FOLDER, RankSettings, side_file
from tokstudio.hub.addresses import HubAddress
from tokstudio.hub.cache import write_record
from tokstudio.hub.failures import cause_of
from tokstudio.utils.atomic_files import write_files

TIMEOUT_SECONDS = 8
LARGEST_DOWNLOAD = 200_000_000
_HIDDEN_REPOSITORY = "Invalid username or password."
"""The Hub's answer for a repository that is private or does not exist."""
_NO_LISTING = (400, 401, 403, 404, 405, 501)
"""The folder does not exist, or the server is a mirror that serves only files."""


class _FailureError(Exception):
    """Its arguments are the line to print."""


def _report(*values: object) -> None:
    print(json.dumps(values), flush=True)


def _from_hub(address: HubAddress, record: Path, force: bool) -> str:
    import huggingface_hub as hub
    from huggingface_hub import errors
    from tqdm import tqdm

    repository, revision = address.repository, address.revision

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
                hub.hf_hub_url(repository, name, revision=revision), timeout=TIMEOUT_SECONDS
            ).size
        except errors.RevisionNotFoundError:
            raise _FailureError("no revision", "") from None
        except errors.GatedRepoError:
            raise _FailureError("gated", "") from None
        except errors.RepositoryNotFoundError as error:
            # The client takes nearly every 401 for this, also one from a proxy or for an expired token.
            if error.response.status_code == 401 and "X-Error-Code" not in error.response.headers:
                is_hidden = error.response.headers.get("X-Error-Message") == _HIDDEN_REPOSITORY
                raise _FailureError("missing" if is_hidden else "unauthorized", "") from None
            raise _FailureError("missing", "") from None
        except (errors.DisabledRepoError, errors.HFValidationError):
            raise _FailureError("missing", "") from None
        except errors.HfHubHTTPError as error:
            if error.response.status_code == 404:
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
                revision=revision,
                etag_timeout=TIMEOUT_SECONDS,
                tqdm_class=Reporter,
                force_download=force,
            )
        )

    def named_templates() -> list[str]:
        try:
            entries = hub.list_repo_tree(repository, address.path_of(TEMPLATE_FOLDER), revision=revision)
            return [entry.path for entry in entries if entry.path.endswith(".jinja")]
        except errors.HfHubHTTPError as error:
            if error.response.status_code in _NO_LISTING:
                return []
            raise

    main_file = next(filter(exists, address.main_files), None)
    if main_file is None:
        raise _FailureError("no tokenizer", ", ".join(address.main_files))
    companions = map(address.path_of, [*FOLDER_FILES, side_file(Path(main_file)).name])
    # The companions come first, so that a stopped download does not leave the main file without them.
    files = [download(name) for name in [*filter(exists, [*companions, *named_templates()]), main_file]][::-1]
    write_record(record, files)
    return files[0]


def _from_openai(encoding: str, target: Path) -> str:
    from tiktoken_ext.openai_public import ENCODING_CONSTRUCTORS

    try:
        parts = ENCODING_CONSTRUCTORS[encoding]()
    except ValueError as error:
        if str(error).startswith("Hash mismatch"):
            raise _FailureError("damaged", "") from None
        raise
    ranks = b"".join(
        b"%s %d\n" % (base64.b64encode(token), rank) for token, rank in parts["mergeable_ranks"].items()
    )
    settings = RankSettings(SIDE_FILE_VERSION, parts["pat_str"], parts["special_tokens"])
    target.parent.mkdir(parents=True, exist_ok=True)
    write_files({side_file(target): msgspec.json.encode(settings), target: ranks})
    return str(target)


def main(service: str, name: str, target: str) -> None:
    try:
        if service == "tiktoken":
            _report("done", _from_openai(name, Path(target)))
        else:
            _report(
                "done", _from_hub(HubAddress(*json.loads(name)), Path(target), force=service == "hf-force")
            )
    except _FailureError as failure:
        _report(*failure.args)
    except Exception as error:
        _report(*cause_of(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
