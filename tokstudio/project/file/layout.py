"""The schema of project.json. A Part is the name of another entry of the archive."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from tokstudio.adapt.adaptation import NO_OPTIONS, AdaptationOptions
from tokstudio.analysis.costs import Pricing
from tokstudio.corpus.corpus import LARGEST_BUDGET, LARGEST_TEMPERATURE, LARGEST_WEIGHT
from tokstudio.formats.side_files import RankSettings
from tokstudio.project.project import FileStamp
from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.spec import ModelConfig
from tokstudio.trainers.algorithm import LARGEST_VOCABULARY

VERSION = 1

Part: TypeAlias = str
Count: TypeAlias = Annotated[int, Meta(ge=0)]
Size: TypeAlias = Annotated[int, Meta(ge=0, le=LARGEST_VOCABULARY)]
Weight: TypeAlias = Annotated[float, Meta(gt=0, le=LARGEST_WEIGHT)]
Share: TypeAlias = Annotated[float, Meta(gt=0, le=1)]
SourceShare: TypeAlias = Annotated[float, Meta(ge=0, le=1)]


class VersionHeader(Struct):
    """Read first, as a later version may have another schema."""

    version: int
    written_by: str = "?"


class WordList(Struct):
    text: Part
    lengths: Part


class Counts(Struct):
    words: WordList
    counts: Part
    text_bytes: Count


class Language(Struct):
    name: str | None
    """None for the pasted text."""
    words: Counts
    dev: Counts | None


class Parity(Struct):
    languages: Annotated[list[Language], Meta(min_length=1)]
    chosen: Part


class Merges(Struct, tag_field="kind", tag="merges"):
    alphabet: list[str]
    notation: str
    by_longest_match: bool
    min_frequency: Count
    max_length: Count | None
    scoring: Literal[0, 1, 2]
    pairs: Part
    counts: Part
    scores: Part
    tokens: Part
    parity: Parity | UnsetType = UNSET


class Round(Struct):
    pieces: Part
    scores: Part
    costs: Part
    loss: float


class Prunings(Struct, tag_field="kind", tag="prunings"):
    alphabet: list[str]
    notation: str
    pool: WordList
    rounds: list[Round]
    largest: Size


class Ranking(Struct, tag_field="kind", tag="ranking"):
    pieces: list[str]
    notation: str


class History(Struct):
    words: Counts
    steps: Merges | Prunings | Ranking
    exhausted: bool
    characters_left_out: Count
    within_words: "History | UnsetType" = UNSET
    """The first stage of SuperBPE."""


class Run(Struct):
    options: dict[str, Any]
    size: Size
    seconds: float
    is_current: bool
    sample: Share
    history: History


class Library(Struct):
    format: str
    content: Part
    ranks: RankSettings | None
    config: ModelConfig | None = None
    warnings: list[tuple[str, str]] = []
    """Each as its key in DOUBTS, and the name that it speaks of."""
    adds_eos: bool = True
    """For a SentencePiece model, whose file does not say. In projects without this key, each did."""
    source: str | None = None
    revision: str | None = None


class Trained(Struct, tag_field="kind", tag="trained"):
    algorithm: str
    options: dict[str, Any]
    size: Size
    run: Run | None


class Loaded(Struct, tag_field="kind", tag="loaded"):
    source: str
    is_path: bool
    pattern: str | None
    tokenizer: Library | None


class Adapted(Struct, tag_field="kind", tag="adapted"):
    way: Literal["extend", "shrink"]
    base: Library
    size: Size
    is_current: bool
    extension: History | None = None
    dropping_order: Part | None = None
    options: AdaptationOptions = NO_OPTIONS
    planned_options: AdaptationOptions = NO_OPTIONS
    """Those that the extension or the dropping order was made with."""


class Panel(Struct):
    name: str
    colour: Count
    hidden: bool
    terms: Pricing
    content: Trained | Loaded | Adapted
    completion: Completion = Completion()


class File(Struct):
    path: str
    relative_path: str | None
    size: Count
    modified: int
    encoding: str
    kind: Literal["text", "jsonl", "parquet", "counts", "csv", "html", "pdf", "docx", "notebook"]
    field: str
    weight: Weight
    folder: str | None
    share: SourceShare | None = None


class Corpus(Struct):
    text: Part
    weight: Weight
    sample_name: str | None
    sample_was_chosen: bool
    files: list[File]
    keep_crlf: bool
    sample: Share
    memory_budget: Annotated[int, Meta(gt=0, le=LARGEST_BUDGET)]
    text_kind: Literal["text", "counts"] = "text"
    share: SourceShare | None = None
    temperature: Annotated[float, Meta(gt=0, le=LARGEST_TEMPERATURE)] | None = None


class StoredPath(Struct):
    path: str
    relative_path: str | None = None


class Counted(Struct):
    paths: list[StoredPath] = []
    field: str | None = None
    includes_ignored: bool = False
    encoding: str = "utf-8"


class Chat(Struct):
    request: Part
    add_generation_prompt: bool


class Document(Struct):
    version: int
    written_by: str
    corpus: Corpus
    text: Part
    panels: list[Panel]
    home: FileStamp | None = None
    is_unsaved: bool = False
    counted: Counted | None = None
    chat: Chat | None = None
