"""The tokens that a tokenizer's configuration names, which shrinking must keep."""

import re
from collections.abc import Iterator

from tokstudio.tokenizer.chat.templates import literals_of
from tokstudio.tokenizer.tokenizer import Tokenizer

_MARKER = re.compile(r"<[^<>\s]+>|\[[^\[\]\s]+\]")
_CHAT_ROLES = ("system", "user", "assistant")


def named_ids(tokenizer: Tokenizer) -> set[int]:
    """The ids of the roles and the post-processor, and the ids that spell a chat template's own text."""
    spec, config, ids = tokenizer.spec, tokenizer.spec.config, tokenizer.vocabulary.model_ids
    settings = [value for key, value in config.other_settings.items() if key.endswith(("_token", "_tokens"))]
    names = {*config.roles.values(), *_strings_in(settings)}
    named = {*spec.post_processor.before, *spec.post_processor.after, *config.ids_in_settings}
    if templates := config.chat_templates.values():
        literals = {*_CHAT_ROLES, *(text for template in templates for text in literals_of(template))}
        names.update(literals, _MARKER.findall("\n".join(literals)))
        # SentencePiece spells a word differently at the start of a text and within it.
        texts = [before + literal for literal in literals for before in ("", "\n")]
        named.update(index for each in tokenizer.encode_batch(texts, special=True) for index in each.ids)
    if spec.vocabulary.unknown_id is not None:
        named.add(spec.vocabulary.unknown_id)
    return named | {ids[name] for name in names if name in ids}


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(each)
