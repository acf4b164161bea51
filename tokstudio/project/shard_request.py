"""A job that the window asks for: a panel's tokenizer, a corpus and a folder for the shards."""

import dataclasses
from pathlib import Path
from typing import NamedTuple

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.sources import Source, Utf8Text
from tokstudio.project.calls.corpus_arguments import corpus_arguments, pasted_text
from tokstudio.project.calls.writing import SHELL, command_line
from tokstudio.shards.job import ShardOptions
from tokstudio.shards.manifest import MANIFEST_NAME
from tokstudio.shards.on_cluster import tokenizing_with
from tokstudio.shards.tokenizing import Tokenized
from tokstudio.shards.writer import file_names
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work


class WrittenShards(NamedTuple):
    folder: Path
    tokenized: Tokenized
    size: int
    """In bytes, with the manifest."""


class ShardRequest(NamedTuple):
    tokenizer: Tokenizer
    sources: tuple[Source, ...]
    folder: Path
    options: ShardOptions
    scheduler: str | None

    def writing(self) -> Work[WrittenShards]:
        corpus = yield from self._documents()
        done = yield from tokenizing_with(self.scheduler, self.tokenizer, corpus, self.folder, self.options)
        names = [name for shard in done.manifest.shards for name in file_names(done.manifest.job, shard)]
        size = sum((self.folder / name).stat().st_size for name in (MANIFEST_NAME, *names))
        return WrittenShards(self.folder, done, size)

    def command(self, source: str | Path, pattern: str | None) -> Work[str]:
        """The command loads the tokenizer from `source`."""
        corpus = yield from self._documents()
        if pasted_text(corpus):
            raise TokstudioError(
                "A command cannot read the text in the corpus editor. Save it as a file, and choose that."
            )
        paths, reading, _ = yield from corpus_arguments(corpus, None)
        flags = dataclasses.asdict(self.options) | reading | {"pattern": pattern, "scheduler": self.scheduler}
        given = {name: value for name, value in flags.items() if value is not None}
        return command_line(["tokenize", source, *paths, "-o", self.folder], given, SHELL)

    def _documents(self) -> Work[Corpus]:
        """The files as they are now, without the weights and shares that only training uses."""
        sources: list[Source] = []
        for source in self.sources:
            yield Progress(Stage.PREPARING)
            if isinstance(source, SourceFile):
                now = SourceFile.at(source.path, source.encoding, source.kind, source.field)
                sources.append(dataclasses.replace(now, folder=source.folder))
            elif isinstance(source, Utf8Text) and source.data:
                sources.append(dataclasses.replace(source, weight=1.0, share=None))
        return Corpus(tuple(sources))
