"""Counts a file of chat requests."""

from collections.abc import Iterator, Sequence

from tokstudio.analysis.chat import counting_chat, parse_requests
from tokstudio.analysis.file_counts.results import FileCount
from tokstudio.analysis.record_lengths import RecordLengths
from tokstudio.corpus.documents import Document
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work, as_part
from tokstudio.utils.text_files import read_lines

_MOST_NOTES = 20


def counting_requests(document: Document, file: FileCount, tokenizers: Sequence[Tokenizer]) -> Work[None]:
    """Adds the requests' tokens to `file`. If there are several, each counts as a record."""
    position = number = 0

    def lines() -> Iterator[str]:
        nonlocal position
        for line, position in read_lines(document.file.path, document.file.encoding):  # noqa: B007
            yield line + "\n"

    for count in file.counts:
        count.lengths = RecordLengths()
    reasons: list[dict[str, Message]] = [{} for _ in tokenizers]
    parts: list[list[tuple[int, Message]]] = [[] for _ in tokenizers]
    unlisted = [0] * len(tokenizers)
    for number, request in enumerate(parse_requests(lines()), 1):
        for index, (tokenizer, count) in enumerate(zip(tokenizers, file.counts, strict=True)):
            if count.problem:
                continue
            try:
                chat = yield from as_part(counting_chat(tokenizer, request), position, document.size, 0)
            except TokstudioError as error:
                count.fail(error.message if number == 1 else _in_request(number, error.message))
                continue
            count.add([chat.total])
            if chat.estimate_reason:
                reasons[index][chat.estimate_reason.template] = chat.estimate_reason
            room = _MOST_NOTES - len(parts[index])
            parts[index] += [(number, part) for part in chat.uncounted[:room]]
            unlisted[index] += len(chat.uncounted[room:])
        yield Progress(Stage.ENCODING, position, document.size)
    file.bytes = document.size
    for count, why, listed, more in zip(file.counts, reasons, parts, unlisted, strict=True):
        if number == 1:
            count.lengths = None
        if not count.problem:
            notes = [(each, Message("Not counted: {part}", part=part)) for each, part in listed]
            count.is_estimate = bool(why)
            count.notes = (
                *(Message("An estimate. {reason}", reason=reason) for reason in why.values()),
                *(note if number == 1 else _in_request(each, note) for each, note in notes),
                *([Message("Further parts that are not counted: {count:,}", count=more)] if more else []),
            )


def _in_request(number: int, message: Message) -> Message:
    return Message("Request {number:,}: {message}", number=number, message=message)
