"""Why a download failed: each cause with its message, and the cause of a library's exception."""

import errno
import socket
from collections.abc import Iterator

from tokstudio.utils.errors import TokstudioError, phrase

FAILURES = {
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
    "unauthorized": phrase(
        "The server asks for a valid login to download {name} (HTTP 401). Log in with `hf auth login`, "
        "or open a file instead."
    ),
    "forbidden": phrase(
        "The server refuses access to {name} (HTTP 403). Check your token's permissions, the proxy or the "
        "Hub mirror, or open a file instead."
    ),
    "rate limit": phrase(
        "The server has had too many requests to send {name} (HTTP 429). Wait a few minutes and try again."
    ),
    "no tokenizer": phrase(
        "{name} has no tokenizer file (looked for {reason}). Check the name, or open a file instead."
    ),
    "too large": phrase("The tokenizer file of {name} is implausibly large. Open a file instead."),
    "damaged": phrase("The download of {name} arrived damaged. Try again, or open a file instead."),
    "not saved": phrase(
        "{name} could not be saved ({reason}). Check that the cache folder can be written and has room, "
        "or open a file instead."
    ),
    "stalled": phrase("The download of {name} timed out. Try again, or open a file instead."),
    "unknown": phrase("{name} could not be downloaded ({reason}). You can open a file instead."),
}
NEEDS_LOGIN = ("missing", "gated", "unauthorized", "forbidden")
_BY_STATUS = {401: "unauthorized", 403: "forbidden", 429: "rate limit"}
_NO_ROUTE = (errno.ENETDOWN, errno.ENETUNREACH, errno.EHOSTUNREACH)
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class DownloadError(TokstudioError):
    cause = "unknown"

    @classmethod
    def of(cls, cause: str, name: object, reason: str = "") -> "DownloadError":
        error = cls(FAILURES[cause], name=str(name), reason=reason)
        error.cause = cause
        return error


def cause_of(error: BaseException) -> tuple[str, str]:
    """A key of FAILURES and its details. The libraries wrap the exception that tells the cause."""
    for each in _chain(error):
        status = getattr(getattr(each, "response", None), "status_code", None)
        if status in _BY_STATUS:
            return _BY_STATUS[status], ""
        if not isinstance(each, OSError):
            continue
        if isinstance(each, ConnectionError | TimeoutError | socket.gaierror) or each.errno in _NO_ROUTE:
            return "no network", each.strerror or str(each)
        if each.errno in _NO_ROOM or (each.errno and each.filename):
            return "not saved", ": ".join(str(part) for part in (each.filename, each.strerror) if part)
    return "unknown", " ".join(f"{type(error).__name__}: {error}".split())


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = []
    while error is not None and error not in seen:
        seen.append(error)
        yield error
        error = error.__cause__ or error.__context__
