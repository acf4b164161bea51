"""Adds special tokens after a vocabulary's last id."""

import dataclasses
import itertools
from collections.abc import Iterable
from numbers import Integral

from tokstudio.tokenizer.spec import TOKEN_LIST_KEYS, TokenizerSpec
from tokstudio.tokenizer.vocabulary import AddedToken
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.utf8 import to_utf8

MOST_RESERVED = 65_536
"""The limit of both `reserved` and `multiple_of`."""


def with_special_tokens(
    spec: TokenizerSpec, tokens: Iterable[str], reserved: int, multiple_of: int
) -> TokenizerSpec:
    """The spec itself if nothing changes. A token that the vocabulary already has keeps its id."""
    check_padding(reserved, multiple_of)
    names, vocabulary = _checked(tokens), spec.vocabulary
    if not (names or reserved or len(vocabulary) % multiple_of):
        return spec
    ids = vocabulary.all_ids()
    new = [name for name in names if name not in ids]
    padding = reserved + -(len(vocabulary) + len(new) + reserved) % multiple_of
    numbered, taken = map("<|reserved_{}|>".format, itertools.count()), {*ids, *new}
    new += itertools.islice((name for name in numbered if name not in taken), padding)
    added = {token.content: token for token in spec.added_tokens}
    for name in filter(ids.__contains__, names):
        added[name] = added.get(name, AddedToken(ids[name], name, in_model=True))._replace(special=True)
    tokens_after = (*added.values(), *itertools.starmap(AddedToken, enumerate(new, len(vocabulary))))
    if tokens_after == spec.added_tokens:
        return spec
    grown = dataclasses.replace(
        vocabulary,
        pieces=(*vocabulary.pieces, *new),
        added_tokens=tuple(sorted(tokens_after, key=lambda token: token.id)),
    )
    settings = dict(spec.config.other_settings)
    for key in TOKEN_LIST_KEYS:
        if (listed := settings.get(key)) and isinstance(listed, list):
            settings[key] = [*listed, *(name for name in names if name not in vocabulary.special_ids)]
    config = dataclasses.replace(spec.config, other_settings=settings)
    return spec.edited(model=spec.model.with_added_tokens(grown), config=config)


def check_padding(reserved: int, multiple_of: int) -> None:
    for name, value, least in (("reserved", reserved, 0), ("multiple_of", multiple_of, 1)):
        if isinstance(value, bool) or not (isinstance(value, Integral) and least <= value <= MOST_RESERVED):
            raise TokstudioError(
                "{name} is a whole number from {least} to {most:,}, not {value!r}.",
                name=name,
                least=least,
                most=MOST_RESERVED,
                value=value,
            )


def _checked(tokens: Iterable[str]) -> list[str]:
    names = list(tokens) if isinstance(tokens, Iterable) and not isinstance(tokens, str) else [None]
    if not all(isinstance(name, str) and name.strip() and to_utf8(name).decode() == name for name in names):
        raise TokstudioError("Give the special tokens as a list of texts, none of them blank.")
    return list(dict.fromkeys(map(str, names)))
