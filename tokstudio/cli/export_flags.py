"""How train, extend, shrink and convert export their result: the flags, the format and the messages."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from tokstudio.cli.output import notify
from tokstudio.cli.progress import with_progress
from tokstudio.formats import FORMATS, format_for, names_a_folder, own_format
from tokstudio.formats.exporting import check_format, exporting, left_out
from tokstudio.formats.format import ADDED_BOS_AND_EOS, ROLES, Format
from tokstudio.tokenizer.completion import Completion
from tokstudio.tokenizer.config import read_chat_template
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import ROLE_NAMES

_FOLDER = FORMATS["transformers"]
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
        return cls(
            with_template(Completion(roles, special_tokens=tuple(tokens), **given), template), *switches
        )

    def check(self, tokenizer: Tokenizer, output: Path, chosen: Format) -> None:
        """Rejects wrong flags before the slow work, given a tokenizer with the result's special tokens."""
        completed = self.completion.apply(tokenizer)
        if not self.replace_chat_template:
            chosen.check_chat_template(completed.spec.config, output)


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
    for sentence in (*_special_token_settings(tokenizer, chosen), *map(str, written.sentences)):
        notify(sentence)
    lost = set(written.left_out) - ROLES
    if lost and not _FOLDER.why_not(tokenizer.spec) and lost.isdisjoint(left_out(tokenizer.spec, _FOLDER)):
        notify("To keep them, export a folder with --format transformers.")
    if written.snippet:
        for line in ["", "To load it:", "", *textwrap.indent(written.snippet, "    ").splitlines()]:
            notify(line)


def _special_token_settings(tokenizer: Tokenizer, chosen: Format) -> Iterator[str]:
    held, added = chosen.held(tokenizer.spec), tokenizer.spec.post_processor
    if roles := [f"{role} is {token}" for role, token in tokenizer.spec.config.roles.items() if role in held]:
        yield f"Roles: {', '.join(roles)}."
    if held >= ADDED_BOS_AND_EOS:
        places = [
            f"{' '.join(map(tokenizer.vocabulary.readable, ids))} {place}"
            for place, ids in (("before", added.before), ("after", added.after))
            if ids
        ]
        yield f"It adds {' and '.join(places) or 'no BOS or EOS token to'} a text."


def adapted_format(base: Tokenizer, output: Path, name: str | None) -> Format:
    """The format named or implied, or else the base's own. Raises if it cannot hold the base."""
    own = own_format(base.spec)
    implying = {entry.suffixes[0] for entry in FORMATS.values() if entry.suffixes} - _AMBIGUOUS_SUFFIXES
    is_new_folder = names_a_folder(output) and not (output.is_file() or _FOLDER.why_not(base.spec))
    is_implied = (
        output.suffix.lower() in implying or output.is_dir() or (is_new_folder and not own.takes_folder)
    )
    chosen = format_for(output, name or (None if is_implied else own.name))
    check_format(base, chosen)
    return chosen


def with_template(completion: Completion, flag: str | None) -> Completion:
    """Applies --chat-template: a file, the word chatml, or "" for no template."""
    if flag and flag.lower() == "chatml":
        return completion.with_chatml()
    return replace(completion, chat_template=flag and read_chat_template(Path(flag)))


def split_tokens(entries: list[str]) -> list[str]:
    return [name for entry in entries for name in entry.split(",") if name]
