"""Exporting into a folder that already holds a tokenizer, such as a model's own."""

import dataclasses
import os
from pathlib import Path

from tokstudio.formats.folder.settings import FolderSettings
from tokstudio.formats.format import Files, Replacement, SpecOpener, json_bytes
from tokstudio.formats.side_files import (
    ADDED_TOKENS_FILE,
    CHAT_TEMPLATE_FILE,
    MERGES_FILE,
    MODEL_CONFIG_FILE,
    OTHER_VOCABULARY_FILES,
)
from tokstudio.tokenizer.spec import ModelConfig, TokenizerSpec
from tokstudio.utils.errors import Message, TokstudioError


class OtherChatTemplateError(TokstudioError):
    """The folder has another chat template, and replacing it was not asked for."""


def check_chat_template(config: ModelConfig, folder: Path) -> None:
    if config.chat_templates and _differ(config, _config_in(folder)):
        raise OtherChatTemplateError(
            "{folder} has a different chat template. Choose another folder, or allow replacing it with "
            "--replace-chat-template.",
            folder=folder,
        )


def folder_replacement(
    spec: TokenizerSpec, folder: Path, replace_chat_template: bool, open_old: SpecOpener
) -> Replacement:
    if not os.path.isdir(folder):  # noqa: PTH112
        return Replacement(spec.config, {}, [], [])
    config, old = spec.config, _config_in(folder)
    files: Files = {}
    outdated, notes = [], []
    if not replace_chat_template:
        check_chat_template(config, folder)
        if old.chat_templates and not config.chat_templates:
            config = dataclasses.replace(
                config, chat_template=old.chat_template, named_chat_templates=old.named_chat_templates
            )
            notes.append(Message("The folder keeps its chat template, as this tokenizer has none."))
    elif _differ(config, old):
        outdated = list(FolderSettings.read(folder).template_files.values())
        if (
            config.chat_template
            and not config.named_chat_templates
            and folder / CHAT_TEMPLATE_FILE in outdated
        ):
            files[folder / CHAT_TEMPLATE_FILE] = config.chat_template.encode()
    if (folder / ADDED_TOKENS_FILE).is_file():
        files[folder / ADDED_TOKENS_FILE] = json_bytes(spec.vocabulary.special_ids)
    # Some programs prefer these to tokenizer.json.
    others = [folder / name for name in (*OTHER_VOCABULARY_FILES, MERGES_FILE) if (folder / name).is_file()]
    has_model = (folder / MODEL_CONFIG_FILE).is_file()
    if others or has_model:
        try:
            before = open_old(folder)
        except TokstudioError:
            before = None
        if not before or before.vocabulary.ordinary_ids != spec.vocabulary.ordinary_ids:
            outdated += others
        if has_model and before and _as_model_sees(before) != _as_model_sees(spec):
            notes.append(
                Message(
                    "The model's weights, config.json and generation_config.json were not changed. Update "
                    "their size and token ids to match."
                )
            )
    return Replacement(config, files, [path for path in outdated if path not in files], notes)


def _as_model_sees(spec: TokenizerSpec) -> object:
    return spec.vocabulary.pieces, spec.config.roles


def _config_in(folder: Path) -> ModelConfig:
    is_folder = os.path.isdir(folder)  # noqa: PTH112 (Path raises where it may not look)
    return FolderSettings.read(folder).model_config({}) if is_folder else ModelConfig()


def _differ(new: ModelConfig, old: ModelConfig) -> bool:
    """Whether there is an old template that is not the new one. Jinja ignores one final line end."""
    ours, theirs = (
        {name: text.replace("\r\n", "\n").removesuffix("\n") for name, text in each.chat_templates.items()}
        for each in (new, old)
    )
    return bool(theirs) and ours != theirs
