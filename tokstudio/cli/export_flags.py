"""How train, extend, shrink and convert export their result: the flags, the format and the messages."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from tokstudio.cli.output import notify
from tokstudio.cli.progress import with_progress
from tokstudio.formats import FORMATS, format_for, own_format
from tokstudio.formats.exporting import check_folder, check_format, exporting
from tokstudio.formats.format import ADDED_BOS_AND_EOS, ROLES, Format
from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.config import read_chat_template
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import ROLE_NAMES

_AMBIGUOUS_SUFFIXES = {".model", ".txt"}
"""Llama 3 uses .model for tiktoken ranks, and .txt can hold anything."""
_ROLES = {
    "unk_token": "stands for unknown text",
    "bos_token": "begins a text",
    "eos_token": "ends a text",
    "cls_token": "starts a classifier's input",
    "sep_token": "separates two texts",
    "pad_token": "pads a batch",
    "mask_token": "hides a token in masked training",
}


def _flag(kind: Any, default: object, text: str, *names: str) -> tuple[Any, object]:
    return Annotated[kind, typer.Option(*names, help=text, show_default=False)], default


EXPORT_FLAGS = {
    "special_tokens": _flag(
        list[str] | None, None, "Special tokens to add. Separate them by commas, or repeat the flag."
    ),
    **{
        role: _flag(str | None, None, f'The special token that {_ROLES[role]}, or "" for none.')
        for role in ROLE_NAMES
    },
    "add_bos": _flag(bool | None, None, "Put the BOS token before each text."),
    "add_eos": _flag(bool | None, None, "Put the EOS token after each text."),
    "chat_template": _flag(
        str | None, None, "A Jinja file, or the word chatml, which adds ChatML's template and tokens."
    ),
    "model_max_length": _flag(int | None, None, "The most tokens that the model takes, or 0 for no limit."),
    "reserved": _flag(int, 0, "Add this many special tokens for later use."),
    "multiple_of": _flag(int, 1, "Add reserved tokens until the vocabulary size is a multiple of this."),
    "manifest": _flag(bool, False, "Also write a record of how the export was made.", "--manifest"),
    "replace_chat_template": _flag(
        bool, False, "Overwrite a different chat template in the output folder.", "--replace-chat-template"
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
        """Rejects wrong flags before the slow work, given a tokenizer with the result's special tokens."""
        completed = self.completion.apply(tokenizer)
        if not self.replace_chat_template:
            check_folder(completed, output, chosen)


def export_and_report(tokenizer: Tokenizer, path: Path, chosen: Format, flags: ExportFlags) -> None:
    tokenizer = flags.completion.apply(tokenizer)
    written = with_progress(
        exporting(
            tokenizer,
            path,
            chosen,
            manifest=flags.manifest,
            replace_chat_template=flags.replace_chat_template,
        )
    )
    notify(f"Wrote {tokenizer.vocab_size:,} pieces to {', '.join(map(str, written.files))}")
    config, held = tokenizer.config, sorted(chosen.holds & (ROLES | ADDED_BOS_AND_EOS))
    if shown := [f"{name}={value}" for name in held if (value := getattr(config, name)) is not None]:
        notify(f"It has {', '.join(shown)}.")
    if not written.snippet:
        notify(written.verification)
    else:
        notify(f"{written.verification} To load it:")
        for line in ["", *written.snippet.splitlines()]:
            notify(f"    {line}".rstrip())


def adapted_format(base: Tokenizer, output: Path, name: str | None) -> Format:
    """The format named or implied, or else the base's own. Raises if it cannot hold the base."""
    implying = {entry.suffixes[0] for entry in FORMATS.values() if entry.suffixes}
    if not name and output.is_dir():
        name = "transformers"
    if not name and output.suffix.lower() not in implying - _AMBIGUOUS_SUFFIXES:
        name = own_format(base.spec).name
    chosen = format_for(output, name or None)
    check_format(base, chosen)
    return chosen


def split_tokens(entries: list[str]) -> list[str]:
    return [name for entry in entries for name in entry.split(",") if name]
