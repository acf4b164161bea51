"""The public functions. docs/reference.md describes them, and they keep working in later releases."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias, TypedDict, Unpack

from tokstudio.adapt.adaptation import AdaptationOptions
from tokstudio.adapt.extending import extending
from tokstudio.adapt.shrinking import shrinking
from tokstudio.analysis.audit import auditing
from tokstudio.analysis.comparing import Record
from tokstudio.analysis.costs import rate_of
from tokstudio.analysis.count_rows import rows_of
from tokstudio.analysis.file_counts import CountOptions, FileCount, counting_files
from tokstudio.analysis.per_file import comparing_to_baseline
from tokstudio.analysis.size_advice import DEFAULT_MAX_SIZE, DEFAULT_SHARE, DEFAULT_WIDTH, advising
from tokstudio.analysis.text.chunking import ChunkSize, chunking
from tokstudio.corpus.corpus import Corpus, CorpusLike, Reading
from tokstudio.formats import format_for
from tokstudio.formats.exporting import Export, exporting
from tokstudio.formats.manifest import with_step
from tokstudio.project.opened import OpenedProject, loading_any, opening_project
from tokstudio.shards.job import DEFAULT_SHARD_TOKENS, ShardOptions
from tokstudio.shards.manifest import Manifest
from tokstudio.shards.on_cluster import tokenizing_with
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.trainers.algorithm import Goal
from tokstudio.trainers.training import Recipe
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import finish

Source: TypeAlias = str | os.PathLike[str]


class ReadingOptions(TypedDict, total=False):
    """How a corpus is read."""

    encoding: str
    read_as: str | None
    field: str | None
    keep_crlf: bool
    weights: Sequence[float] | None
    shares: Sequence[float] | None
    temperature: float | None
    sample: float
    memory_budget: int


class TrainingOptions(ReadingOptions, total=False):
    """The options of the algorithms, which docs/algorithms.md describes."""

    special_tokens: Iterable[str]
    special_tokens_first: bool
    digits: str | None
    whole_characters: bool
    min_frequency: int
    max_piece_length: int | None
    lowercase: bool
    normalization: str | None
    character_coverage: float | None
    split: str
    end_mark: bool
    score: str
    textbook: bool
    space_mark: bool
    dev: Sequence[str | Path | Sequence[str]] | None
    transition: float


def train(
    corpus: CorpusLike,
    algorithm: str = "byte-bpe",
    vocab_size: int | None = None,
    *,
    merges: int | None = None,
    scheduler: str | None = None,
    **options: Unpack[TrainingOptions],
) -> Tokenizer:
    """Trains a tokenizer to `vocab_size` pieces (8,000 by default), or for `merges` merges.

    The corpus is a Path, an iterable of Paths or of texts, a mapping of word to count, or one text. One that
    yields fewer pieces gives a warning. Raises TokstudioError for a bad option or an unreadable corpus.
    With `scheduler`, the address of a Dask scheduler, its workers count the words of the files.

    >>> train({"low": 5, "lower": 2, "newest": 6, "widest": 3}, "bpe", merges=2).merges
    [('e', 's'), ('es', 't')]
    """
    reading = Reading.pop_from(keywords := dict(options))
    recipe = Recipe.of(algorithm, vocab_size, merges, keywords)
    sources = Corpus.of(corpus, reading, keep_apart=recipe.has_languages)
    history = finish(recipe.learn(finish(recipe.count(sources, scheduler))))
    for warning in filter(None, (recipe.shortfall(history), history.caution)):
        warnings.warn(str(warning), stacklevel=2)
    return with_step(
        Tokenizer.trained(algorithm, history, history.largest), "train", recipe.settings, sources
    )


def load(source: Source, *, pattern: str | None = None) -> Tokenizer:
    """Opens a preset such as "gpt-4", a file or folder, "tiktoken:NAME", "hf:OWNER/MODEL[@REVISION]", or
    "work.tokstudio#PANEL". It downloads what is not cached. `pattern` is for a bare file of tiktoken ranks.

    Raises TokstudioError if the source cannot be found, fetched or read.

    >>> load("gpt-4").encode("Hello, world").ids  # doctest: +SKIP
    [9906, 11, 1917]
    """
    if not isinstance(source, str | os.PathLike):
        raise TokstudioError(
            "A tokenizer is named by a str or a Path, not by {kind}.", kind=type(source).__name__
        )
    return finish(loading_any(source if isinstance(source, str) else Path(source), pattern))


def open_project(path: Source) -> OpenedProject:
    """Reads a .tokstudio file, for its `tokenizers` by panel name and its `text`.

    It trains and downloads nothing. Raises TokstudioError if the file is damaged or from a newer version.

    >>> list(open_project("work.tokstudio").tokenizers)  # doctest: +SKIP
    ['Byte-level BPE', 'GPT-4']
    """
    return finish(opening_project(_path(path)))


def export(
    model: Tokenizer,
    path: Source,
    format: str | None = None,
    *,
    manifest: bool = False,
    replace_chat_template: bool = False,
) -> Export:
    """Writes a tokenizer in a format, by default the one that the name implies. No suffix means a folder.

    The result has the `files`, their `verification`, the settings `left_out`, and a `snippet` to load them.
    `manifest` also writes a record of how it was made. Raises TokstudioError, and writes nothing, if the
    format cannot hold it, if verifying fails, or if a folder has another chat template and
    `replace_chat_template` is not set.

    >>> export(load("gpt-4"), "tokenizer.json").files  # doctest: +SKIP
    [PosixPath('tokenizer.json')]
    """
    if not isinstance(model, Tokenizer):
        raise TokstudioError("Only a tokenizer can be exported, not {kind}.", kind=type(model).__name__)
    chosen = format_for(_path(path), format)
    return finish(
        exporting(model, Path(path), chosen, manifest=manifest, replace_chat_template=replace_chat_template)
    )


def compare(
    tokenizers: Iterable[Tokenizer | Source] | Mapping[str, Tokenizer | Source],
    text: CorpusLike,
    *,
    special: bool = False,
    encoding: str = "utf-8",
    read_as: str | None = None,
    field: str | None = None,
    per_file: bool = False,
    baseline: Source | None = None,
) -> list[Record]:
    """A row of measures for each tokenizer, in order, on a text, a Path, or several of them.

    A tokenizer may be given as anything that `load` takes. A mapping gives the rows their names. `per_file`
    gives each file its own rows, with a `path`. `baseline` names a tokenizer, or with `per_file` a file, and
    adds the `ratio` to its tokens. Raises TokstudioError if a tokenizer or a file cannot be read.

    >>> compare([train(["low low"], merges=2)], "low")[0].tokens
    1
    """
    entries = _with_names(tokenizers)
    named = [(name, _loaded(each)) for name, each in entries]
    texts = Corpus.of(
        [text] if isinstance(text, str) else text, Reading(encoding, read_as=read_as, field=field)
    )
    name = None if baseline is None else str(baseline)
    rows = finish(comparing_to_baseline(named, texts, special, per_file, name))
    return [each.record() if per_file or name else each.row.record() for each in rows]


def count(
    tokenizers: Iterable[Tokenizer | Source] | Mapping[str, Tokenizer | Source],
    paths: Source | Iterable[Source],
    *,
    chat: bool = False,
    special: bool = False,
    encoding: str = "utf-8",
    read_as: str | None = None,
    field: str | None = None,
    include_ignored: bool = False,
) -> list[Record]:
    """A row for each file and tokenizer, with `path`, `name`, `tokens`, `bytes` and `problem`.

    Tokenizers are given as for `compare`, and `paths` are files and folders. With `chat`, each file holds
    chat requests. `field` is the column of records to count, and `include_ignored` counts what .gitignore
    names too. A file that cannot be read has a `problem`, and None for its `tokens`. Raises
    TokstudioError for a bad option, or if a tokenizer cannot be read.

    >>> Path("hello.txt").write_text("Hello, world")  # doctest: +SKIP
    12
    >>> count(["gpt-4"], ["hello.txt"])[0].tokens  # doctest: +SKIP
    3
    """
    entries = _with_names(tokenizers)
    given = list(map(_path, paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]))
    loaded = [_loaded(each) for _, each in entries]
    sources = ["" if isinstance(each, Tokenizer) else os.fspath(each) for _, each in entries]
    rates = [rate_of(source, tokenizer=each) for source, each in zip(sources, loaded, strict=True)]
    files: list[FileCount] = []
    options = CountOptions(special, encoding, read_as, field, include_ignored, chat)
    finish(counting_files(loaded, given, files.append, options))
    return [row for file in files for row in rows_of(file, [name for name, _ in entries], rates)]


def advise(
    corpus: CorpusLike,
    algorithm: str = "byte-bpe",
    *,
    share: float = DEFAULT_SHARE,
    max_vocab_size: int = DEFAULT_MAX_SIZE,
    width: int = DEFAULT_WIDTH,
    **options: Unpack[TrainingOptions],
) -> Record:
    """Recommends the smallest `vocab_size` that reaches `share` of the best compression on unseen text.

    `width` is the model's embedding size. Raises TokstudioError for a corpus of under 40 KB.

    >>> advise(Path("corpus.txt")).vocab_size  # doctest: +SKIP
    4210
    """
    reading = Reading.pop_from(keywords := dict(options))
    recipe = Recipe.of(algorithm, max_vocab_size, None, keywords)
    sources = Corpus.of(corpus, reading, keep_apart=recipe.has_languages)
    return finish(advising(recipe, sources, share, width))


def audit(
    tokenizer: Tokenizer | Source,
    corpus: CorpusLike | None = None,
    *,
    encoding: str = "utf-8",
    read_as: str | None = None,
    field: str | None = None,
) -> list[Record]:
    """A row for each check that found something, with `check`, `severity`, `ids`, `message` and `bytes`.

    Errors come first, then warnings and notes. With a corpus, it also finds `unused` and `under-trained`
    pieces. Raises TokstudioError if the tokenizer or the corpus cannot be read.

    >>> [(row.check, row.ids) for row in audit(train({"low": 20}, merges=2), {"low": 20})]
    [('unused', [256])]
    """
    loaded = _loaded(tokenizer)
    texts = None if corpus is None else Corpus.of(corpus, Reading(encoding, read_as=read_as, field=field))
    return [finding.record() for finding in finish(auditing(loaded, texts)).findings]


def chunk(
    tokenizer: Tokenizer | Source,
    text: str,
    max_tokens: int,
    overlap: int = 0,
    *,
    special: bool = False,
    add_special: bool = False,
) -> list[str]:
    """Splits a text into parts of at most `max_tokens` tokens, each counted as it encodes alone.

    A part ends with a paragraph if it can, or else with a sentence, or else with a word. It repeats up to
    `overlap` tokens of the part before; without overlap, the parts join to the text. `special` and
    `add_special` count as in `encode`. Raises TokstudioError if one character takes more than `max_tokens`,
    or if `overlap` is not less than it.

    >>> chunk(train(["low"], merges=0), "One. Two and three.", 12)
    ['One. ', 'Two and ', 'three.']
    """
    size, options = ChunkSize(max_tokens, overlap), EncodeOptions(special, add_special)
    parts = finish(chunking(_loaded(tokenizer), text, size, options))
    return [text[part.start : part.end] for part in parts]


def tokenize(
    tokenizer: Tokenizer | Source,
    corpus: CorpusLike,
    out: Source,
    layout: str = "npy",
    shard_tokens: int = DEFAULT_SHARD_TOKENS,
    separator: str | None = None,
    scheduler: str | None = None,
    *,
    encoding: str = "utf-8",
    read_as: str | None = None,
    field: str | None = None,
) -> Manifest:
    """Writes a corpus's token ids to the folder `out`, as shards of `shard_tokens` tokens and manifest.json.

    `layout` is "npy", "nanogpt", "llm.c" or "megatron". `separator` follows each document: by default the
    EOS token, and nothing if it is "". Calling it again resumes a job that was stopped. The result has the
    manifest's `tokens`, `documents` and `shards`. Raises TokstudioError if the layout cannot hold the ids,
    if the folder is another job's, or if a file cannot be read or written. With `scheduler`, the address
    of a Dask scheduler, its workers encode the files.

    >>> tokenize("gpt-2", ["Hello, world", "Hi"], "shards").tokens  # doctest: +SKIP
    6
    """
    options = ShardOptions(layout, shard_tokens, separator)
    loaded = _loaded(tokenizer)
    sources = Corpus.of(corpus, Reading(encoding, read_as=read_as, field=field), keep_apart=True)
    result = finish(tokenizing_with(scheduler, loaded, sources, _path(out), options))
    if result.caution:
        warnings.warn(str(result.caution), stacklevel=2)
    return result.manifest


def extend(
    tokenizer: Tokenizer | Source,
    corpus: CorpusLike,
    add: int = 8000,
    *,
    scripts: Iterable[str] | None = None,
    **reading: Unpack[ReadingOptions],
) -> Tokenizer:
    """Adds the `add` pieces that save most on a corpus. Every old id keeps its meaning.

    Bytes that the tokenizer lacks and the corpus needs come first. With `scripts`, such as ["Han"], only
    pieces of those Unicode scripts are learned, so text in other scripts keeps its ids.

    A corpus that yields fewer pieces gives a warning. Raises TokstudioError for an unknown script, and
    unless the tokenizer is byte-level BPE, or SentencePiece BPE with byte fallback.

    >>> extend(train(["low"], merges=0), {"low": 2}, add=2).encode("low").ids
    [257]
    """
    options, sources = AdaptationOptions.of(scripts), Corpus.of(corpus, Reading.of(dict(reading)))
    extension = finish(extending(_loaded(tokenizer), sources, add, options))
    if shortfall := extension.shortfall(add):
        warnings.warn(str(shortfall), stacklevel=2)
    return finish(extension.result(extension.smallest + add, sources))


def shrink(
    tokenizer: Tokenizer | Source,
    corpus: CorpusLike,
    vocab_size: int,
    *,
    scripts: Iterable[str] | None = None,
    drop_alphabet: bool = False,
    **reading: Unpack[ReadingOptions],
) -> Tokenizer:
    """Keeps the `vocab_size` pieces that a corpus needs most, with the special tokens and the alphabet.

    Tokens that a role or the chat template names stay too. With `scripts`, such as ["Latin", "Han"], the
    unused pieces and characters of other Unicode scripts go first. With `drop_alphabet`, any character that
    the corpus lacks goes before a piece that it uses. Bytes always stay.

    Raises TokstudioError if the pieces that must stay are more, for an unknown script, or if the tokenizer
    looks words up whole.

    >>> shrink(train({"low": 3, "hi": 2}, merges=3), ["hi"], 257).encode("hi").ids
    [256]
    """
    Goal(vocab_size)  # Rejects a bad size before the slow work.
    options = AdaptationOptions.of(scripts, drop_alphabet)
    sources = Corpus.of(corpus, Reading.of(dict(reading)))
    return finish(finish(shrinking(_loaded(tokenizer), sources, options)).result(vocab_size, sources))


def _path(given: object) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise TokstudioError("A file is named by a str or a Path, not by {kind}.", kind=type(given).__name__)
    return Path(given)


def _loaded(tokenizer: Tokenizer | Source) -> Tokenizer:
    return tokenizer if isinstance(tokenizer, Tokenizer) else load(tokenizer)


def _with_names(
    tokenizers: Iterable[Tokenizer | Source] | Mapping[str, Tokenizer | Source],
) -> list[tuple[str, Tokenizer | Source]]:
    if isinstance(tokenizers, str | os.PathLike) or not isinstance(tokenizers, Iterable):
        raise TokstudioError("Give a list of tokenizers to compare.")
    if isinstance(tokenizers, Mapping):
        return list(tokenizers.items())
    return [(str(each), each) for each in tokenizers]
