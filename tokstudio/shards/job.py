"""Checks a job's options, and computes the fingerprints of its tokenizer and corpus."""

import dataclasses
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

import msgspec
import numpy as np

from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.files import SourceFile
from tokstudio.corpus.readers.count_tables import PastedCounts
from tokstudio.corpus.sources import Source, Texts
from tokstudio.shards.layouts import LARGEST_INT32, LAYOUTS
from tokstudio.shards.manifest import Job
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work
from tokstudio.utils.text_files import unreadable

DEFAULT_SHARD_TOKENS = 100_000_000
_SAMPLE_BYTES = 1 << 16
_STEPS_PER_YIELD = 100


@dataclass(frozen=True)
class ShardOptions:
    layout: str = "npy"
    shard_tokens: int = DEFAULT_SHARD_TOKENS
    separator: str | None = None
    """None for the EOS token, if there is one, and an empty string for no separator."""

    def __post_init__(self) -> None:
        if not (isinstance(self.layout, str) and self.layout in LAYOUTS):
            raise TokstudioError(
                "The layout is one of {known}, not {value!r}.", known=", ".join(LAYOUTS), value=self.layout
            )
        if not (isinstance(self.shard_tokens, Integral) and 0 < self.shard_tokens <= LARGEST_INT32):
            raise TokstudioError(
                "A shard holds a whole number of tokens from 1 to {most:,}, not {value!r}.",
                most=LARGEST_INT32,
                value=self.shard_tokens,
            )

    def dtype_for(self, tokenizer: Tokenizer) -> str:
        """Raises TokstudioError if the layout cannot hold the tokenizer's ids."""
        if dtype := LAYOUTS[self.layout].dtype_for(size := len(tokenizer.vocabulary)):
            return dtype
        raise TokstudioError(
            "The {layout} layout has 16 bits for an id, which hold up to 65,535, but this tokenizer's ids "
            "run to {last:,}. Choose another layout, such as npy.",
            layout=self.layout,
            last=size - 1,
        )

    def separator_for(self, tokenizer: Tokenizer) -> tuple[str, int] | tuple[None, None]:
        """The token and its id. Raises TokstudioError if the tokenizer lacks it."""
        token = tokenizer.config.eos_token if self.separator is None else self.separator
        if token is None or token == "":
            return None, None
        if isinstance(token, str):
            vocabulary = tokenizer.vocabulary
            if added := [each.id for each in vocabulary.added_tokens if each.content == token]:
                return token, int(added[0])
            if token in vocabulary.pieces:
                return token, vocabulary.pieces.index(token)
        raise TokstudioError(
            "The separator {token!r} is not a token of this tokenizer. Give one as the vocabulary spells "
            "it, or an empty one for none.",
            token=token,
        )


def describing_job(tokenizer: Tokenizer, corpus: Corpus, options: ShardOptions) -> Work[Job]:
    dtype = options.dtype_for(tokenizer)
    token, token_id = options.separator_for(tokenizer)
    _check_corpus(corpus)
    fingerprints = _tokenizer_fingerprint(tokenizer), (yield from _corpus_fingerprint(corpus.sources))
    size = len(tokenizer.vocabulary)
    return Job(options.layout, dtype, int(options.shard_tokens), token, token_id, size, *fingerprints)


def _check_corpus(corpus: Corpus) -> None:
    if corpus.is_mixed or corpus.sample < 1 or any(source.weight != 1 for source in corpus.sources):
        raise TokstudioError(
            "Shards hold each document once, so weights, shares, a temperature and a sample do not apply. "
            "Remove them, and mix the sources when you train the model."
        )
    for source in corpus.sources:
        if isinstance(source, SourceFile) and source.kind == "counts":
            raise TokstudioError(
                "{name} is a table of word counts, which has no documents. Leave it out, or read it as "
                "plain text.",
                name=source.path.name,
            )
        if isinstance(source, PastedCounts) or (isinstance(source, Texts) and source.counts is not None):
            raise TokstudioError("Word counts have no documents to tokenize. Give texts or files.")


def _tokenizer_fingerprint(tokenizer: Tokenizer) -> str:
    spec, vocabulary = tokenizer.spec, tokenizer.vocabulary
    digest = hashlib.sha256(msgspec.json.encode(vocabulary.pieces))
    stages = spec.normalizers, spec.pre_tokenizers, type(spec.model).__name__, vocabulary.notation.name
    digest.update(ascii((stages, vocabulary.added_tokens, vocabulary.unknown_id)).encode())
    for field in dataclasses.fields(spec.model):
        if (value := getattr(spec.model, field.name)) is not vocabulary:
            digest.update(value.tobytes() if isinstance(value, np.ndarray) else ascii(value).encode())
    if spec.file and spec.file.has_opaque_model:
        digest.update(spec.file.content)
    return digest.hexdigest()


def _corpus_fingerprint(sources: Sequence[Source]) -> Work[str]:
    """Of a file, only the size and both ends are read. Its modification time is checked separately."""
    digest = hashlib.sha256()
    for number, source in enumerate(sources):
        if isinstance(source, SourceFile):
            digest.update(ascii((source.size, source.kind, source.encoding, source.field)).encode())
            digest.update(_ends_of(source))
        else:
            for index, chunk in enumerate(source.chunks(), 1):
                digest.update(chunk.text.encode(errors="surrogatepass") + b"\xff" * chunk.ends_document)
                if index % _STEPS_PER_YIELD == 0:
                    yield Progress(Stage.PREPARING, number, len(sources))
        if number % _STEPS_PER_YIELD == 0:
            yield Progress(Stage.PREPARING, number, len(sources))
    return digest.hexdigest()


def _ends_of(file: SourceFile) -> bytes:
    try:
        with file.path.open("rb") as stream:
            start = stream.read(_SAMPLE_BYTES)
            stream.seek(max(len(start), file.size - _SAMPLE_BYTES))
            return start + stream.read(_SAMPLE_BYTES)
    except OSError as error:
        raise unreadable(file.path, error) from None


def checking_unchanged(files: Sequence[SourceFile]) -> Work[None]:
    for number, file in enumerate(files, 1):
        if file.has_changed():
            raise TokstudioError(
                "{name} has changed since it was opened. Open it again, and write to an empty folder.",
                name=file.path.name,
            )
        if number % _STEPS_PER_YIELD == 0:
            yield Progress(Stage.VERIFYING, number, len(files))
