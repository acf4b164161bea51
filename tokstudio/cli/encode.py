"""tokstudio encode"""

import io
from typing import Annotated

import typer

from tokstudio.analysis.chat import can_count_chat, count_chat, parse_requests
from tokstudio.cli.arguments import (
    EncodingFlag,
    GivenText,
    Pattern,
    Special,
    TextFile,
    TokenizerSource,
    field_option,
)
from tokstudio.cli.export_flags import with_template
from tokstudio.cli.inputs import check_text_flag, input_text, record_texts
from tokstudio.cli.output import notify
from tokstudio.cli.output_flag import with_output_flag
from tokstudio.cli.progress import with_progress
from tokstudio.cli.token_output import print_tokens
from tokstudio.project.opened import loading_any
from tokstudio.tokenizer.chat.templates import has_chat_template
from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import TokstudioError

EXAMPLE = "gpt-4 prompt.txt"


@with_output_flag
def command(
    tokenizer: TokenizerSource,
    file: TextFile = None,
    text: GivenText = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print ids, pieces and spans as JSON.")] = False,
    special: Special = False,
    add_special: Annotated[
        bool, typer.Option("--add-special", help="Add the tokens that begin and end a text (BOS, EOS).")
    ] = False,
    pattern: Pattern = None,
    encoding: EncodingFlag = "utf-8",
    field: Annotated[
        str | None, field_option("Encode this field of each record of JSON Lines or Parquet.")
    ] = None,
    chat: Annotated[
        bool, typer.Option("--chat", help="Read chat requests as JSON, and apply the chat template.")
    ] = False,
    chat_template: Annotated[
        str | None, typer.Option(help="With --chat, the template to use: a Jinja file, or the word chatml.")
    ] = None,
) -> None:
    if chat and (field or add_special):
        raise TokstudioError(
            "--chat takes neither --field nor --add-special: the template decides the tokens."
        )
    if chat_template and not chat:
        raise TokstudioError("--chat-template needs --chat.")
    if field and text is not None:
        raise TokstudioError("--field reads records from a file. Leave out --field or --text.")
    check_text_flag([file] if file else [], text)
    loaded = with_progress(loading_any(tokenizer, pattern))
    if text is None and not field:
        text = input_text(file, encoding, notes_records=not chat)
    if chat:
        loaded = with_template(Completion(), chat_template).apply(loaded) if chat_template else loaded
        _print_chats(loaded, text or "", as_json)
        return
    for each in record_texts(file, encoding, field) if field else [text or ""]:
        print_tokens(
            loaded.encode(each, special), loaded.spec.post_processor if add_special else None, as_json
        )


def _print_chats(tokenizer: Tokenizer, text: str, as_json: bool) -> None:
    if not has_chat_template(tokenizer.spec.config):
        if can_count_chat(tokenizer):
            raise TokstudioError(
                "OpenAI's models have no chat template, so a request has no ids. "
                "tokstudio count --chat gives its number of tokens."
            )
        raise TokstudioError(
            "This tokenizer has no chat template. Load the folder or Hub repository of an instruct model, or "
            "give --chat-template FILE."
        )
    for request in parse_requests(io.StringIO(text, newline=None)):
        count = count_chat(tokenizer, request)
        uncounted = list(map(str, count.uncounted))
        for part in uncounted:
            notify(f"Not counted: {part}")
        details = {
            "text": count.text,
            "content_tokens": count.content,
            "overhead_tokens": count.overhead,
            "uncounted": uncounted,
        }
        print_tokens(count.encoding, None, as_json, details)
