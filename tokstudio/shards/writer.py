"""Writes batches of ids to shards, in order, so that a job can resume wherever it was stopped.

Shards grow as drafts in a hidden folder. A checkpoint says how much of the drafts is on disk for certain, and
which position in the corpus follows. A full draft gets its final name only after a checkpoint lists it.
"""

import os
import time
from pathlib import Path

import msgspec
import numpy as np

from tokstudio.shards.layouts import LAYOUTS, megatron_index, stored_type
from tokstudio.shards.manifest import MANIFEST_NAME, MANIFEST_VERSION, Job, Manifest, Shard
from tokstudio.shards.units import Batch, Position
from tokstudio.utils.arrays import Int32Array, Int64Array
from tokstudio.utils.errors import TokstudioError

DRAFTS_NAME = ".unfinished"
CHECKPOINT_NAME = "checkpoint"
CHECKPOINT_SECONDS = 2.0
MOST_SHARDS = 1_000_000
"""Their numbers have six digits, so that they sort by name."""


class Checkpoint(msgspec.Struct):
    job: Job
    inputs: str
    """A digest of the files' modification times, and of the units that `position` refers to."""
    position: Position = Position()
    shards: list[Shard] = []
    """The shards that are full."""
    tokens: int = 0
    """In the shard that is being written, as are `documents`."""
    documents: int = 0
    is_inside_document: bool = False


def file_names(job: Job, shard: Shard) -> list[str]:
    """The index comes first, so that the ids never appear without it."""
    return [f"{Path(shard.name).stem}.idx"] * LAYOUTS[job.layout].has_index + [shard.name]


class ShardWriter:
    """Raises OSError. After any error it must not be used again."""

    def __init__(self, folder: Path, state: Checkpoint) -> None:
        self._folder, self._drafts, self._state, self._job = folder, folder / DRAFTS_NAME, state, state.job
        self._layout, self._type = LAYOUTS[state.job.layout], stored_type(state.job.dtype)
        self._published, self._saved_at = 0, time.monotonic()
        self._publish()
        self._open_draft()

    def write(self, batch: Batch) -> None:
        ids, ends, state = batch.ids, batch.ends, self._state
        if self._job.separator_id is not None:
            ids, ends = np.insert(ids, ends, self._job.separator_id), ends + np.arange(1, len(ends) + 1)
        while (cut := self._cut(len(ids), ends)) is not None:
            ended = int(np.searchsorted(ends, cut, "right"))
            self._append(ids[:cut], ends[:ended])
            self._close_draft()
            self._open_draft()
            ids, ends = ids[cut:], ends[ended:] - cut
        self._append(ids, ends)
        state.position = batch.following
        if len(state.shards) > self._published or time.monotonic() - self._saved_at >= CHECKPOINT_SECONDS:
            self.save()

    def save(self) -> None:
        """Writes a checkpoint."""
        for path in self._open_files():
            _write(path, b"", "ab")
        self._replace(self._drafts / CHECKPOINT_NAME, msgspec.json.encode(self._state))
        self._publish()
        self._saved_at = time.monotonic()

    def finish(self) -> Manifest:
        shards = self._state.shards
        if self._state.tokens:
            self._close_draft()
            self._open_draft()
            self.save()
        if not shards:
            raise TokstudioError("The corpus has no text to tokenize.")
        tokens, documents = sum(each.tokens for each in shards), sum(each.documents for each in shards)
        manifest = Manifest(MANIFEST_VERSION, tokens, documents, self._job, shards)
        self._replace(self._folder / MANIFEST_NAME, manifest.to_json())
        return manifest

    def _cut(self, count: int, ends: Int64Array) -> int | None:
        """Where the next shard starts among `count` more ids. It never starts without an id."""
        cut = self._job.shard_tokens - self._state.tokens
        if self._layout.has_index and (cut > 0 or self._state.is_inside_document):
            index = np.searchsorted(ends, cut)
            cut = int(ends[index]) if index < len(ends) else count
        return max(cut, 0) if max(cut, 0) < count else None

    def _append(self, ids: Int32Array, ends: Int64Array) -> None:
        state = self._state
        arrays = ids.astype(self._type), (state.tokens + ends).astype("<i8")
        for path, array in zip(self._open_files(), arrays, strict=False):
            with path.open("ab") as stream:
                stream.write(array.data)
        state.tokens += len(ids)
        state.documents += len(ends)
        if len(ids) or len(ends):
            state.is_inside_document = not len(ends) or int(ends[-1]) < len(ids)

    @property
    def _name(self) -> str:
        return f"shard_{len(self._state.shards):06}{self._layout.suffix}"

    def _draft(self, name: str) -> Path:
        return self._drafts / f"{name}.part"

    def _open_files(self) -> list[Path]:
        """The draft, and for a layout with an index, the ends of its documents."""
        return [self._draft(self._name)] + [self._draft(f"{self._name}.ends")] * self._layout.has_index

    def _open_draft(self) -> None:
        """Creates the draft, or cuts off whatever was written after the checkpoint."""
        state, header = self._state, self._layout.header(self._job.dtype, 0)
        sizes = len(header) + state.tokens * self._type.itemsize, 8 * state.documents
        for path, size in zip(self._open_files(), sizes, strict=False):
            with path.open("ab") as stream:
                if state.tokens and stream.tell() < size:
                    raise damaged(self._folder, path.name)
                stream.truncate(size)

    def _close_draft(self) -> None:
        state = self._state
        if len(state.shards) >= MOST_SHARDS:
            raise TokstudioError("A job writes at most {most:,} shards. Make them larger.", most=MOST_SHARDS)
        shard, (draft, *ends) = Shard(self._name, state.tokens, state.documents), self._open_files()
        _write(draft, self._layout.header(self._job.dtype, state.tokens), "r+b")
        if ends:
            index = megatron_index(self._job.dtype, np.diff(np.fromfile(ends[0], "<i8"), prepend=0))
            _write(self._draft(file_names(self._job, shard)[0]), index, "wb")
        state.shards.append(shard)
        state.tokens = state.documents = 0

    def _publish(self) -> None:
        for shard in self._state.shards[self._published :]:
            for name in file_names(self._job, shard):
                if self._draft(name).exists():
                    self._draft(name).replace(self._folder / name)
            self._draft(f"{shard.name}.ends").unlink(missing_ok=True)
        check_shards(self._folder, self._job, self._state.shards[self._published :])
        self._published = len(self._state.shards)

    def _replace(self, path: Path, content: bytes) -> None:
        _write(self._draft(path.name), content, "wb")
        self._draft(path.name).replace(path)


def _write(path: Path, content: bytes, mode: str) -> None:
    """Returns once the whole file is on disk."""
    with path.open(mode) as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def check_shards(folder: Path, job: Job, shards: list[Shard]) -> None:
    """Checks that their files exist, and that the ids have the right size."""
    header, width = len(LAYOUTS[job.layout].header(job.dtype, 0)), stored_type(job.dtype).itemsize
    for shard in shards:
        if missing := [name for name in file_names(job, shard) if not (folder / name).is_file()]:
            raise damaged(folder, missing[0])
        if (folder / shard.name).stat().st_size != header + width * shard.tokens:
            raise damaged(folder, shard.name)


def damaged(folder: Path, name: str) -> TokstudioError:
    return TokstudioError(
        "{name} in {folder} is missing or damaged. Delete the folder to start again, or choose another.",
        name=name,
        folder=folder,
    )
