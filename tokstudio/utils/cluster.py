"""Runs a function on the workers of a Dask cluster. Results come in order, so the workers change nothing."""

import collections
import concurrent.futures
import contextlib
import functools
import hashlib
import pickle
import pkgutil
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from tokstudio.utils.errors import TokstudioError, reason_of
from tokstudio.utils.extras import install_command
from tokstudio.utils.libraries import load_library
from tokstudio.utils.progress import Progress, Work
from tokstudio.utils.text_files import unreadable
from tokstudio.utils.version import __version__

T = TypeVar("T")
R = TypeVar("R")

ANSWER_SECONDS = 4.0
RESTART_SECONDS = 30.0
"""How long a job waits when all its workers are gone."""
SMALLEST_TASK = 1 << 22
LARGEST_TASK = 1 << 27
"""In bytes. The larger a task, the fewer words there are to merge for each byte."""
_POLL_SECONDS = 0.1
_VERSION = "tokstudio.utils.version:__version__"
_FILES_CHECKED_FIRST = 200
_COMPARED_BYTES = 4096


class SharedFile(NamedTuple):
    """A file as this machine sees it. A worker must see the same."""

    path: Path
    size: int
    modified: int
    """In nanoseconds. Only the seconds are compared, as file systems round differently."""


class Task(NamedTuple, Generic[T]):
    argument: T
    files: Sequence[SharedFile]


@contextlib.contextmanager
def connected(address: str) -> Iterator["Cluster"]:
    """Raises TokstudioError unless the scheduler answers, and has workers with this version of tokstudio."""
    if not (isinstance(address, str) and address.strip()):
        raise _bad_address(address)
    try:
        dask = load_library("distributed")
    except ImportError:
        raise TokstudioError(
            "To use a cluster, install Dask with this command: {command}", command=install_command("cluster")
        ) from None
    try:
        # On another thread, since this one may have an event loop already, as in a notebook.
        with concurrent.futures.ThreadPoolExecutor(1) as pool:
            pool.submit(load_library("asyncio").run, _greet(address.strip())).result()
        client = dask.Client(address.strip(), timeout=ANSWER_SECONDS, set_as_default=False)
    except (ValueError, TypeError):
        raise _bad_address(address) from None
    except Exception:  # Another kind of server can fail the handshake in any way.
        raise TokstudioError(
            "No Dask scheduler answers at {address}. Check the address and port, or start one with: dask "
            "scheduler",
            address=address,
        ) from None
    with client:
        cluster = Cluster(client, address)
        cluster.check_workers()
        yield cluster


async def _greet(address: str) -> None:
    """Dask's client would wait for ever on a port that accepts a connection and then says nothing."""
    dask = load_library("distributed")
    security = dask.Security().get_connection_args("client")
    async with (
        load_library("asyncio").timeout(ANSWER_SECONDS),
        dask.rpc(address, connection_args=security) as server,
    ):
        if (await server.identity())["type"] != "Scheduler":
            raise ConnectionError(address)


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self.threads = 0
        """Of all its workers, when they were last counted."""
        self._counted = self._had_workers = time.monotonic()

    def check_workers(self) -> None:
        with self._explained():
            while not self._count_threads():
                if time.monotonic() - self._had_workers > ANSWER_SECONDS:
                    raise self._no_workers()
                time.sleep(_POLL_SECONDS)
            # A function of the standard library runs even where tokstudio is missing.
            versions = self._client.run(pkgutil.resolve_name, _VERSION, on_error="return")
            try:
                versions[self._address] = self._client.run_on_scheduler(pkgutil.resolve_name, _VERSION)
            except ImportError as error:
                versions[self._address] = error
        for address, version in versions.items():
            if not isinstance(version, OSError):  # That worker has just died.
                _check_version(address, version if isinstance(version, str) else None, __version__)

    def check_files(self, files: Sequence[SharedFile]) -> None:
        """Has every worker look at a spread of the files now. Each task checks its own files later."""
        spread = files[:: len(files) // _FILES_CHECKED_FIRST + 1]
        digests = []
        for file in spread:
            try:
                digests.append(_digest(file))
            except OSError as error:
                raise unreadable(file.path, error) from None
        with self._explained():
            found = self._client.run(_compare_files, pickle.dumps((spread, digests)), on_error="return")
        for answer in found.values():
            if isinstance(answer, TokstudioError):
                raise answer

    def task_size(self, total: int) -> int:
        """The bytes for one task, out of `total`, that keep all workers busy."""
        return min(max(SMALLEST_TASK, total // (4 * self.threads or 1)), LARGEST_TASK)

    def map(
        self, function: Callable[[T], R], tasks: Iterable[Task[T]]
    ) -> Iterator[Callable[[Progress], Work[R]]]:
        """Gives a function for each task, in order, that waits for its result and yields the progress given.

        Each worker loads `function` once. At most two tasks for each thread are in flight. Results
        wait on the workers until their turn.
        """
        with self._explained(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            # Unlike scattered data, a task's result is made again if its worker dies.
            loaded = self._client.submit(pickle.loads, pickle.dumps(function), pure=False)
        pending: collections.deque[Any] = collections.deque()
        for argument, files in tasks:
            with self._explained():
                task = pickle.dumps((argument, files))
                pending.append(self._client.submit(_run, loaded, __version__, task, pure=False))
            while len(pending) >= 2 * max(1, self.threads):
                yield functools.partial(self._result, pending.popleft())
        while pending:
            yield functools.partial(self._result, pending.popleft())

    def _result(self, submitted: Any, progress: Progress) -> Work[Any]:
        with self._explained():
            # Unlike Dask's own future, this one can be polled without starting the transfer again.
            fetching = self._client.gather(submitted, asynchronous=True)
            future = load_library("asyncio").run_coroutine_threadsafe(
                fetching, self._client.loop.asyncio_loop
            )
            while True:
                if time.monotonic() - self._counted > 1:
                    self._count_threads()
                if self._counted - self._had_workers > RESTART_SECONDS:
                    raise self._no_workers()
                if concurrent.futures.wait([future], _POLL_SECONDS).done:
                    break
                yield progress
            result = pickle.loads(future.result())
        if isinstance(result, TokstudioError):
            raise result
        return result

    def _count_threads(self) -> int:
        self.threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        if self.threads:
            self._had_workers = self._counted
        return self.threads

    def _no_workers(self) -> TokstudioError:
        return TokstudioError(
            "The scheduler at {address} has no workers. Start some with: dask worker {address}",
            address=self._address,
        )

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except TokstudioError:
            raise
        except load_library("distributed").KilledWorker:
            raise TokstudioError(
                "Several workers died on the same part of the corpus, probably for lack of memory. Raise "
                "their --memory-limit, and run this again."
            ) from None
        except Exception as error:  # Dask passes on whatever a worker or a connection raises.
            if self._client.status != "running" or isinstance(
                error, OSError | concurrent.futures.CancelledError
            ):
                raise TokstudioError(
                    "The connection to the scheduler at {address} was lost. Run this again once it is back.",
                    address=self._address,
                ) from error
            raise TokstudioError(
                "The cluster at {address} failed: {reason}. Check that all its machines have the same "
                "versions of Python, Dask and tokstudio.",
                address=self._address,
                reason=repr(error),
            ) from error


def _bad_address(address: object) -> TokstudioError:
    return TokstudioError("A scheduler's address looks like tcp://HOST:8786, not {value!r}.", value=address)


def _check_version(address: str, found: str | None, wanted: str) -> None:
    if found is None:
        raise TokstudioError(
            "The Dask process at {address} cannot import tokstudio. Install tokstudio {wanted} there, and "
            "restart it.",
            address=address,
            wanted=wanted,
        )
    if found != wanted:
        raise TokstudioError(
            "The Dask process at {address} has tokstudio {found}. Install tokstudio {wanted} there, and "
            "restart it.",
            address=address,
            found=found,
            wanted=wanted,
        )


def _run(function: Callable[[Any], object], version: str, task: bytes) -> bytes:
    """Runs on a worker, which may have joined after the first checks.

    Tasks and results travel as bytes, because Dask would rebuild tuples and make arrays read-only.
    """
    worker = load_library("distributed").get_worker().address
    try:
        _check_version(worker, pkgutil.resolve_name(_VERSION), version)
        argument, files = pickle.loads(task)
        for file in files:
            _check_file(worker, file)
        return pickle.dumps(function(argument))
    except TokstudioError as error:
        return pickle.dumps(error)


def _compare_files(expected: bytes, dask_worker: Any) -> TokstudioError | None:
    try:
        for file, digest in zip(*pickle.loads(expected), strict=True):
            _check_file(dask_worker.address, file, digest)
    except TokstudioError as error:
        return error
    return None


def _check_file(worker: str, file: SharedFile, digest: bytes | None = None) -> None:
    try:
        status = file.path.stat()
        is_same = (status.st_size, status.st_mtime_ns // 10**9) == (file.size, file.modified // 10**9)
        is_same = is_same and (digest is None or _digest(file) == digest)
    except OSError as error:
        raise TokstudioError(
            "The worker at {address} cannot read {path}: {reason}. Put the corpus on storage that every "
            "worker sees at the same path.",
            address=worker,
            path=file.path,
            reason=reason_of(error),
        ) from None
    if not is_same:
        raise TokstudioError(
            "The worker at {address} sees another file at {path}: its size, time of change or content "
            "differs. Put the corpus on storage that every worker shares, and do not change it meanwhile.",
            address=worker,
            path=file.path,
        )


def _digest(file: SharedFile) -> bytes:
    """Of the file's start, middle and end."""
    digest = hashlib.sha256()
    with file.path.open("rb") as stream:
        for position in (0, file.size // 2, max(0, file.size - _COMPARED_BYTES)):
            stream.seek(position)
            digest.update(stream.read(_COMPARED_BYTES))
    return digest.digest()
