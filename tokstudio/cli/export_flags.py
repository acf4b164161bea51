"""The flags with which train, extend, shrink and convert complete and export their result."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from tokstudio.formats.exporting import check_folder
from tokstudio.formats.format import Format
from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.config import read_chat_template
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import ROLE_NAMES


def _flag(kind: Any, default: object, text: str, *names: str) -> tuple[Any, object]:
    return Annotated[kind, typer.Option(*names, help=text, show_default=False)], default


EXPORT_FLAGS = {
    "special_tokens": _flag(
        list[str] | None, None, "Special tokens to add. Separate them by commas, or repeat the flag."
    ),
    **{
        role: _flag(
            str | None, None, f'The special token that is {role.split("_")[0].upper()}, or "" for none.'
        )
        for role in ROLE_NAMES
    },
    "add_bos": _flag(bool | None, None, "Whether BOS is put before a text."),
    "add_eos": _flag(bool | None, None, "Whether EOS is put after a text."),
    "chat_template": _flag(
        str | None, None, "A Jinja file, or chatml for ChatML with its tokens and <|im_end|> as EOS."
    ),
    "model_max_length": _flag(int | None, None, "The most tokens that the model takes, or 0 for no limit."),
    "reserved": _flag(int, 0, "Adds this many special tokens for later use."),
    "multiple_of": _flag(int, 1, "Adds reserved tokens until the size is a multiple of this."),
    "manifest": _flag(bool, False, "Also write a record of how the export was made.", "--manifest"),
    "replace_chat_template": _flag(
        bool, False, "Allow replacing another chat template in the output folder.", "--replace-chat-template"
    ),
}
"""The annotation and the default of each."""


@dataclass(frozen=True)
class ExportFlags:
    completion: Completion
    manifest: bool
    replace_chat_template: bool

    @classmethod
    def pop_from(cls, keywords: dict[str, Any]) -> "ExportFlags":
        given = {name: keywords.pop(name) for name in EXPORT_FLAGS if name in keywords}
        roles = {role: token or None for role in ROLE_NAMES if (token := given.pop(role)) is not None}
        tokens, template = split_tokens(given.pop("special_tokens", None) or []), given.pop("chat_template")
        switches = given.pop("manifest"), given.pop("replace_chat_template")
        is_chatml = template and template.lower() == "chatml"
        if template and not is_chatml:
            template = read_chat_template(Path(template))
        completion = Completion(roles, chat_template=template, special_tokens=tuple(tokens), **given)
        return cls(completion.with_chatml() if is_chatml else completion, *switches)

    def check(self, tokenizer: Tokenizer, output: Path, chosen: Format) -> None:
        """Rejects wrong flags before the slow work. `tokenizer` has the special tokens of its result."""
        completed = self.completion.apply(tokenizer)
        if not self.replace_chat_template:
            check_folder(completed, output, chosen)


def split_tokens(entries: list[str]) -> list[str]:
    return [name for entry in entries for name in entry.split(",") if name]
