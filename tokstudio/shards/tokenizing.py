"""Plans a corpus into units, encodes them, and hands their ids to one writer, in order."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from tokstudio.corpus.corpus import Corpus
from tokstudio.shards.folder import (
    check_outside_corpus,
    date_manifest,
    finished_manifest,
    last_checkpoint,
    locked,
)
from tokstudio.shards.job import ShardOptions, checking_unchanged, describing_job
from tokstudio.shards.manifest import Manifest
from tokstudio.shards.units import UnitEncoder, encoding_units, units_of
from tokstudio.shards.writer import DRAFTS_NAME, ShardWriter
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Work


class Tokenized(NamedTuple):
    manifest: Manifest
    earlier_tokens: int
    """The tokens that an earlier run of the job had written."""

    @property
    def caution(self) -> Message | None:
        if self.manifest.job.layout == "llm.c" and self.manifest.job.dtype != "uint16":
            return Message("These ids take 32 bits, which llm.c reads in Python but not in its C loader.")
        return None


def tokenizing(
    tokenizer: Tokenizer,
    corpus: Corpus,
    folder: Path,
    options: ShardOptions,
    encode: UnitEncoder = encoding_units,
) -> Work[Tokenized]:
    """Starts or resumes a job. In the stage ENCODING, progress is in bytes of the corpus as it is stored."""
    files = corpus.files
    check_outside_corpus(folder, files)
    yield from checking_unchanged(files)
    job = yield from describing_job(tokenizer, corpus, options)
    units = units_of(corpus.sources)
    inputs = repr(([file.modified for file in files], [unit.start for unit in units]))
    try:
        # Without the lock, so that a finished folder may be read-only.
        if not (folder / DRAFTS_NAME).exists() and (manifest := finished_manifest(folder, job, files)):
            return Tokenized(manifest, manifest.tokens)
        with locked(folder):
            if manifest := finished_manifest(folder, job, files):
                return Tokenized(manifest, manifest.tokens)
            state = last_checkpoint(folder, job, hashlib.sha256(inputs.encode()).hexdigest())
            earlier_tokens = state.tokens + sum(shard.tokens for shard in state.shards)
            writer = ShardWriter(folder, state)
            yield from encode(tokenizer, units, state.position, writer.write)
            yield from checking_unchanged(files)
            manifest = writer.finish()
            date_manifest(folder, files)
            return Tokenized(manifest, earlier_tokens)
    except OSError as error:
        raise TokstudioError(
            "Cannot write to {folder}: {reason}. Put that right and run the job again to resume it, or "
            "choose another folder.",
            folder=folder,
            reason=error.strerror or error,
        ) from None
