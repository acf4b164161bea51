"""The count of one file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tokstudio.analysis.record_lengths import RecordLengths
from tokstudio.utils.errors import Message


@dataclass(slots=True)
class TokenCount:
    """One file under one tokenizer."""

    tokens: int | None = 0
    """None if there is a problem."""
    problem: Message | None = None
    """The file's problem, or else this tokenizer's."""
    lengths: RecordLengths | None = None
    """Only for a file of records, each of which is counted by itself."""
    is_estimate: bool = False
    notes: tuple[Message, ...] = ()
    """For a chat request: why it is an estimate, and each part that is not counted."""

    @property
    def longest_request(self) -> int:
        """The tokens of the largest record, or else of the file."""
        return self.lengths.largest if self.lengths else self.tokens or 0

    @property
    def requests(self) -> Mapping[int, int]:
        """The number of requests of each length. A file is one request, and so is each record."""
        if self.lengths:
            return self.lengths.frequencies
        return {} if self.tokens is None else {self.tokens: 1}

    def add(self, counts: Sequence[int]) -> None:
        if self.tokens is not None:
            self.tokens += sum(counts)
        if self.lengths is not None:
            self.lengths.frequencies.update(counts)

    def fail(self, problem: Message) -> None:
        self.tokens, self.problem, self.lengths = None, problem, None


@dataclass(slots=True)
class FileCount:
    path: Path
    counts: list[TokenCount]
    """In the order of the tokenizers."""
    bytes: int | None = 0
    """The size of the counted text in UTF-8. None if the file could not be read."""
    problem: Message | None = None
    """Why the file could not be read."""
    notes: tuple[Message, ...] = ()
    """Notes on parts that gave no text, such as a PDF's scanned pages."""
    field: str = ""
    """The column or field that was counted."""

    def fail(self, problem: Message) -> None:
        self.bytes, self.problem = None, problem
        for count in self.counts:
            count.fail(problem)
