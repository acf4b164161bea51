"""Checks that the roles, the post-processor and the chat templates name tokens that exist."""

import re
from collections.abc import Iterator

from tokstudio.analysis.audit.findings import Finding, merged
from tokstudio.tokenizer.chat.templates import literals_of
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message

# Markers such as [INST] and <tools> are plain text in published templates, so they do not count.
_TOKEN_NAME = re.compile(r"<[|｜][^<>|｜\s]+[|｜]>|<(?:start|end)_of_turn>|</?s>|<[be]os>")


def roles(spec: TokenizerSpec) -> Finding | None:
    return merged(_problems(spec))


def _problems(spec: TokenizerSpec) -> Iterator[Finding]:
    config, vocabulary = spec.config, spec.vocabulary

    def id_of(name: str) -> int | None:
        return vocabulary.special_ids.get(name, vocabulary.model_ids.get(name))

    if missing := [f"{role}={name}" for role, name in config.roles.items() if id_of(name) is None]:
        message = Message(
            "Roles name tokens that the vocabulary lacks: {names}. The model has no embedding for them. Add "
            "them as special tokens, or choose others.",
            names=one_line(", ".join(missing), 200),
        )
        yield Finding("roles", "error", message)
    added = (*spec.post_processor.before, *spec.post_processor.after)
    if gaps := [each for each in added if not (0 <= each < len(vocabulary) and vocabulary.pieces[each])]:
        message = Message(
            "The post-processor adds ids that no token has: {ids}. The model has no embedding for them. "
            "Correct them in the file.",
            ids=", ".join(map(str, gaps)),
        )
        yield Finding("roles", "error", message)
    literals = "\n".join(text for each in config.chat_templates.values() for text in literals_of(each))
    if missing := [
        name
        for name in dict.fromkeys(_TOKEN_NAME.findall(literals))
        if id_of(name) is None and not any(name in token for token in vocabulary.special_ids)
    ]:
        message = Message(
            "The chat template names tokens that the vocabulary lacks: {names}. They are encoded as ordinary "
            "text, so any message can imitate them. Add them as special tokens.",
            names=one_line(", ".join(missing), 200),
        )
        yield Finding("roles", "error", message)
    if config.pad_token == config.eos_token and (eos := id_of(config.eos_token or "")) is not None:
        message = Message(
            "Padding and EOS are both {name}. Training that masks padding by its id masks EOS too, and the "
            "model never learns to stop. Give padding a token of its own.",
            name=one_line(vocabulary.pieces[eos]),
        )
        yield Finding("roles", "warning", message, (eos,))
