"""A record of how an export was made. It names files without their folders, and holds no text of theirs."""

import contextlib
import dataclasses
import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.sources import Source
from tokstudio.formats.format import Files, Format
from tokstudio.tokenizer.config import ConfigChanges
from tokstudio.tokenizer.provenance import CorpusPart, Step
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.version import __version__

MANIFEST_VERSION = 1
_BLOCK_BYTES = 1 << 22


def with_step(tokenizer: Tokenizer, action: str, options: Mapping[str, object], corpus: Corpus) -> Tokenizer:
    """Notes that it was trained, extended or shrunk on this corpus."""
    settings = {**options, "keep_crlf": corpus.keep_crlf, "sample": corpus.sample}
    if isinstance(dev := options.get("dev"), tuple):
        settings["dev"] = [text.name if isinstance(text, Path) else None for text in dev]
    if corpus.temperature is not None:
        settings["temperature"] = corpus.temperature
    step = Step(action, settings, tuple(_part(source) for source in corpus.sources if source.size))
    provenance = dataclasses.replace(tokenizer.provenance, steps=(*tokenizer.provenance.steps, step))
    return dataclasses.replace(tokenizer, provenance=provenance)


def manifest_of(tokenizer: Tokenizer, chosen: Format, files: Files) -> Work[bytes]:
    origin, config, steps = tokenizer.provenance, tokenizer.config, []
    for action, options, parts in origin.steps:
        corpus = []
        for part in parts:
            digest = part.sha256 or (yield from _hash_of_file(part))
            name = part.path and Path(part.path).name
            corpus.append({"name": name, "bytes": part.size, "sha256": digest, **part.reading})
        steps.append({"action": action, "options": options, "corpus": corpus})
    document = {
        "version": MANIFEST_VERSION,
        "tokstudio": __version__,
        "format": chosen.name,
        "vocab_size": tokenizer.vocab_size,
        "base": origin.source and {"source": origin.source, "revision": origin.revision},
        "steps": steps,
        "config": {name: getattr(config, name) for name in ConfigChanges.__annotations__},
        "files": {path.name: hashlib.sha256(content).hexdigest() for path, content in files.items()},
    }
    # Unlike msgspec, json can write a file name that is not valid Unicode. An option may be a NumPy number.
    return json.dumps(document, indent=2, default=lambda number: number.item()).encode() + b"\n"


def _part(source: Source) -> CorpusPart:
    mixing = {"weight": source.weight} | ({} if source.share is None else {"share": source.share})
    if isinstance(source, SourceFile):
        reading = mixing | {name: getattr(source, name) for name in ("encoding", "kind", "field")}
        return CorpusPart(str(source.path.absolute()), source.size, source.modified, None, reading)
    digest, separator = hashlib.sha256(), b""
    for chunk in source.chunks():
        digest.update(separator + chunk.text.encode(errors="surrogatepass"))
        digest.update(b"\xfe%d" % chunk.times if chunk.times != 1 else b"")
        separator = b"\xff" * chunk.ends_document
    return CorpusPart(None, source.size, None, digest.hexdigest(), mixing)


def _hash_of_file(part: CorpusPart) -> Work[str | None]:
    """None if the file is gone or has changed, as its hash would not be that of what was read."""
    with contextlib.suppress(OSError), Path(part.path or "").open("rb") as stream:
        status, digest = os.fstat(stream.fileno()), hashlib.sha256()
        if (status.st_size, status.st_mtime_ns) == (part.size, part.modified):
            while block := stream.read(_BLOCK_BYTES):
                digest.update(block)
                yield Progress(Stage.READING, stream.tell(), part.size)
            return digest.hexdigest()
    return None
