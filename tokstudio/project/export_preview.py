"""What a panel would export: its completed tokenizer, two examples, and the formats that can hold it."""

import contextlib
from typing import NamedTuple

from tokstudio.formats import FORMATS
from tokstudio.formats.exporting import limits_of
from tokstudio.formats.format import Format
from tokstudio.project.completed import Completed
from tokstudio.tokenizer.chat.templates import render_chat
from tokstudio.tokenizer.config import TokenizerConfig
from tokstudio.tokenizer.tokenizer import EncodeOptions, Tokenizer
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message, TokstudioError
from tokstudio.utils.progress import Progress, Stage, Work

EXAMPLE_TEXT = "Hello"
EXAMPLE_CHAT = [
    {"role": "user", "content": "Hello!"},
    {"role": "assistant", "content": "Hi. How can I help?"},
    {"role": "user", "content": "What is a token?"},
]


class FormatFit(NamedTuple):
    format: Format
    why_not: Message | None
    limits: list[Message]
    is_partial: bool
    """Whether one of the limits is that something is left out."""


class ExportPreview(NamedTuple):
    completed: Completed
    tokenizer: Tokenizer
    """If there is a problem, with only the changes that could be made."""
    problem: Message | None
    defaults: TokenizerConfig
    """The settings that hold where the user has chosen nothing."""
    token_titles: dict[str, str]
    """The tokens that can take a role, each with its text as one short line."""
    example: list[str]
    """The pieces of EXAMPLE_TEXT, with the added BOS and EOS."""
    chat: str | Message | None
    """EXAMPLE_CHAT as the template renders it, or why it does not. None without a template."""
    fits: list[FormatFit]


def previewing_export(completed: Completed) -> Work[ExportPreview]:
    yield Progress(Stage.PREPARING)
    completion, tokenizer, problem = completed.completion, completed.original, None
    try:
        tokenizer = completed.tokenizer
    except TokstudioError as error:
        problem = error.message
        # The user needs the list of special tokens to correct a role.
        with contextlib.suppress(TokstudioError):
            tokenizer = tokenizer.with_special_tokens(
                completion.special_tokens, completion.reserved, completion.multiple_of
            )
    # The new tokens play no part in the example, and the original has already built its tables.
    encoding = yield from completed.original.tokenize(EXAMPLE_TEXT.encode(), EncodeOptions())
    added, readable = tokenizer.spec.post_processor, tokenizer.vocabulary.readable
    example = list(map(readable, (*added.before, *encoding.ids, *added.after)))
    fits: list[FormatFit] = []
    for entry in FORMATS.values():
        yield Progress(Stage.PREPARING, len(fits), len(FORMATS))
        why_not = entry.why_not(tokenizer.spec)
        limits = [] if why_not else limits_of(tokenizer.spec, entry)
        is_partial = bool(limits) and len(limits) > len(entry.caveats(tokenizer.spec))
        fits.append(FormatFit(entry, why_not, limits, is_partial))
    defaults = completed.original.config
    titles = {token: one_line(token, 60) for token in tokenizer.vocabulary.special_ids}
    return ExportPreview(completed, tokenizer, problem, defaults, titles, example, _rendered(tokenizer), fits)


def _rendered(tokenizer: Tokenizer) -> str | Message | None:
    if not tokenizer.spec.config.chat_template:
        return None
    try:
        return render_chat(tokenizer.spec.config, EXAMPLE_CHAT, None, True)
    except TokstudioError as error:
        return error.message
