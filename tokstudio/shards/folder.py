"""Locks an output folder for one job, and finds what that job has already written there."""

import contextlib
import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import filelock
import msgspec

from tokstudio.corpus.files import SourceFile
from tokstudio.shards.manifest import MANIFEST_NAME, MANIFEST_VERSION, Job, Manifest
from tokstudio.shards.writer import CHECKPOINT_NAME, DRAFTS_NAME, Checkpoint, check_shards, damaged
from tokstudio.utils.errors import Message, TokstudioError

_SHARD_SUFFIXES = (".npy", ".bin", ".idx")


def check_outside_corpus(folder: Path, files: Sequence[SourceFile]) -> None:
    for added in {file.folder for file in files if file.folder}:
        if added.is_dir() and folder.resolve().is_relative_to(added.resolve()):
            raise TokstudioError(
                "{path} is part of the corpus. Choose another name for the output.", path=folder
            )


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock of a process that is killed. Drafts stay only if they can be resumed."""
    drafts = folder / DRAFTS_NAME
    drafts.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(drafts / "lock", thread_local=False)
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise TokstudioError(
            "Another job is writing to {folder}. Wait for it, or choose another folder.", folder=folder
        ) from None
    try:
        yield
    finally:
        if (folder / MANIFEST_NAME).exists() or not (drafts / CHECKPOINT_NAME).exists():
            shutil.rmtree(drafts, ignore_errors=True)
        lock.release()
        with contextlib.suppress(OSError):  # Windows could not remove it while the lock was open.
            drafts.rmdir()


def finished_manifest(folder: Path, job: Job, files: Sequence[SourceFile]) -> Manifest | None:
    """None if no job has finished here. Raises TokstudioError if another has."""
    if not (path := folder / MANIFEST_NAME).exists():
        return None
    try:
        manifest = msgspec.json.decode(path.read_bytes(), type=Manifest)
    except msgspec.DecodeError:
        raise _foreign(folder, MANIFEST_NAME) from None
    if manifest.version != MANIFEST_VERSION:
        raise _foreign(folder, MANIFEST_NAME)
    written = path.stat().st_mtime_ns
    _check_same(folder, manifest.job, job, any(file.modified > written for file in files))
    check_shards(folder, job, manifest.shards)
    return manifest


def date_manifest(folder: Path, files: Sequence[SourceFile]) -> None:
    """Dates the manifest no earlier than any corpus file, or one dated ahead would count as modified."""
    path, newest = folder / MANIFEST_NAME, max((file.modified for file in files), default=0)
    if newest > path.stat().st_mtime_ns:
        os.utime(path, ns=(newest, newest))


def last_checkpoint(folder: Path, job: Job, inputs: str) -> Checkpoint:
    """A new checkpoint for a job that has not begun. Raises TokstudioError if the folder is another job's."""
    if not (path := folder / DRAFTS_NAME / CHECKPOINT_NAME).exists():
        if found := sorted(each.name for each in folder.iterdir() if each.suffix in _SHARD_SUFFIXES):
            raise _foreign(folder, found[0])
        return Checkpoint(job, inputs)
    try:
        checkpoint = msgspec.json.decode(path.read_bytes(), type=Checkpoint)
    except msgspec.DecodeError:
        raise damaged(folder, CHECKPOINT_NAME) from None
    _check_same(folder, checkpoint.job, job, checkpoint.inputs != inputs)
    return checkpoint


def _check_same(folder: Path, found: Job, job: Job, is_modified: bool) -> None:
    if found.tokenizer_fingerprint != job.tokenizer_fingerprint:
        difference = Message("Its tokenizer is different.")
    elif found.corpus_fingerprint != job.corpus_fingerprint or is_modified:
        difference = Message("Its corpus is different, or has been modified since.")
    elif found != job:
        difference = Message(
            "It has the layout {layout}, {tokens:,} tokens a shard and the separator {separator!r}.",
            layout=found.layout,
            tokens=found.shard_tokens,
            separator=found.separator or "",
        )
    else:
        return
    raise TokstudioError(
        "{folder} holds the shards of another job. {difference} Choose another folder, or delete this one.",
        folder=folder,
        difference=difference,
    )


def _foreign(folder: Path, name: str) -> TokstudioError:
    return TokstudioError(
        "{folder} already holds {name}, which another job wrote. Choose an empty folder.",
        folder=folder,
        name=name,
    )
