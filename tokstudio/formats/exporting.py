"""Writing a tokenizer to a file, once its library has shown that the file works."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from tokstudio.formats import FORMATS
from tokstudio.formats.format import ROLES, Format
from tokstudio.formats.manifest import manifest_of
from tokstudio.formats.opening import USUAL_NAMES, open_spec
from tokstudio.formats.side_files import CONFIG_FILE, SIDE_FILE_VERSION
from tokstudio.formats.verifying import settings_of, verify
from tokstudio.tokenizer.spec import ADDED_TOKENS_KEY, MODEL_NAME_KEY, TokenizerSpec
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import AddedToken
from tokstudio.utils.atomic_files import set_aside, write_files
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message, TokstudioError, joined
from tokstudio.utils.progress import Progress, Stage, Work

_DESCRIPTIVE_KEYS = {"tokenizer_class", "vocab_size", ADDED_TOKENS_KEY, "additional_special_tokens"}
"""Keys of a folder that only repeat what the tokenizer is, so an export without them loses nothing."""


@dataclass(frozen=True)
class Export:
    files: list[Path]
    snippet: str
    """Python that loads it. Empty for a table."""
    sentences: list[Message]
    """How it was checked, and what it leaves out or changes."""
    left_out: list[str]
    """The settings that the format cannot hold."""

    @property
    def verdict(self) -> Message:
        return joined(*self.sentences)

    @property
    def verification(self) -> str:
        """A sentence on how it was checked."""
        return str(self.verdict)


def check_format(tokenizer: Tokenizer, chosen: Format) -> None:
    if reason := chosen.why_not(tokenizer.spec):
        raise TokstudioError(
            "This tokenizer cannot be exported as {format}. {reason}", format=chosen.name, reason=reason
        )


def left_out(spec: TokenizerSpec, chosen: Format) -> list[str]:
    """The settings that have a value, and that a format cannot hold. Other keys of a folder come last."""
    held = chosen.held(spec)
    names = [name for name, value in settings_of(spec).items() if value and name not in held]
    kept = {MODEL_NAME_KEY, *_DESCRIPTIVE_KEYS, *chosen.stored_settings(spec)}
    given = spec.config.other_settings
    others = [one_line(key, 60) for key, value in given.items() if value and key not in kept]
    return [name for name in names if name != "other_settings"] + others


def limits_of(spec: TokenizerSpec, chosen: Format) -> list[Message]:
    """A sentence on each thing that an export in this format would leave out or change."""
    limits = list(chosen.caveats(spec))
    omitted = left_out(spec, chosen)
    if names := ", ".join(name for name in omitted if name in ROLES):
        limits.append(
            Message("This format keeps the special tokens, but not these roles: {names}.", names=names)
        )
    if names := ", ".join(name for name in omitted if name not in ROLES):
        limits.append(Message("This format leaves out these settings: {names}.", names=names))
    if not chosen.holds_aliases and (aliases := spec.vocabulary.aliases):
        names = ", ".join(token.content for token in aliases)
        limits.append(
            Message("This format holds one name for each id, so it leaves out {names}.", names=names)
        )
    return limits


def exporting(
    tokenizer: Tokenizer,
    path: Path,
    chosen: Format,
    text: bytes = b"",
    *,
    manifest: bool = False,
    replace_chat_template: bool = False,
) -> Work[Export]:
    """`text` is checked too, beside a sample of the corpus and some awkward strings.

    Raises OtherChatTemplateError for a folder with another template, unless `replace_chat_template` is set.
    """
    check_format(tokenizer, chosen)
    if not chosen.takes_folder and os.path.isdir(path):  # noqa: PTH112 (Path raises where it may not look)
        raise TokstudioError(
            "{path} is a folder, and this format is a file. Add a file name, such as {name}.",
            path=path,
            name=f"tokenizer{chosen.suffixes[0]}",
        )
    for each in FORMATS.values():
        each.check_overwritable(path)
    limits = limits_of(tokenizer.spec, chosen)
    if not chosen.holds_aliases and (aliases := tokenizer.vocabulary.aliases):
        tokenizer = _without(tokenizer, aliases)
    yield Progress(Stage.PREPARING)
    existing = chosen.replacement(tokenizer.spec, path, replace_chat_template, open_spec)
    if existing.config is not tokenizer.spec.config:
        tokenizer = replace(tokenizer, given_spec=replace(tokenizer.spec, config=existing.config))
    files = (yield from chosen.files(tokenizer, path)) | existing.files
    first = next(iter(files))
    sentences = [Message("A table is for reading. No library runs it, so there was nothing to verify.")]
    if chosen.library:
        sentences = yield from verify(tokenizer, chosen, files, text)
    sentences += limits + existing.notes
    if path.name in USUAL_NAMES and os.path.isfile(path.with_name(CONFIG_FILE)):  # noqa: PTH113
        note = Message(
            "The tokenizer_config.json beside it was not changed, and may override it. To replace both, "
            "export to the folder as transformers."
        )
        sentences.append(note)
    if path.name.lower() == "tekken.json" and chosen.name == "huggingface":
        sentences.append(
            Message(
                "This is a tokenizer.json despite its name. For mistral-common, choose the format tekken."
            )
        )
    if table := tokenizer.id_table:
        name = f"{first.stem}.{table.name}.json" if first == path else f"{table.name}.json"
        files[first.with_name(name)] = msgspec.json.encode(
            {"version": SIDE_FILE_VERSION, table.name: table.rows}
        )
    if manifest:
        content = yield from manifest_of(tokenizer, chosen, files)
        files[first.with_name(f"{first.stem}.manifest.json")] = content
    yield Progress(Stage.WRITING)
    write_files(files, folder=None if first == path else path)
    if existing.outdated:
        names = ", ".join(set_aside(each).name for each in existing.outdated)
        sentences.append(Message("Outdated files were renamed to {names}.", names=names))
    omitted = left_out(tokenizer.spec, chosen)
    return Export(list(files), chosen.snippet(tokenizer.spec, first.absolute()), sentences, omitted)


def _without(tokenizer: Tokenizer, aliases: list[AddedToken]) -> Tokenizer:
    spec = tokenizer.spec
    kept = tuple(token for token in spec.added_tokens if token not in aliases)
    model = replace(spec.model, vocabulary=replace(spec.vocabulary, added_tokens=kept))
    return replace(tokenizer, given_spec=spec.edited(model=model))
