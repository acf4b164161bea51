"""Mistral's tekken.json, for mistral-common: tiktoken ranks, whose ids follow those of the special tokens."""

import dataclasses
import re
from pathlib import Path
from typing import Annotated, Any

import msgspec

from tokstudio.formats.format import Files, Format, LibraryCalls, json_bytes, own_file
from tokstudio.formats.input_file import InputFile
from tokstudio.formats.side_files import CONFIG_FILE, SIDE_FILE_VERSION, RankSettings
from tokstudio.formats.tiktoken import spec_of_ranks, tiktoken_pattern, why_not_ranks
from tokstudio.tokenizer.byte_letters import BYTE_LETTERS
from tokstudio.tokenizer.post_processor import Template
from tokstudio.tokenizer.spec import ModelConfig, TokenizerFile, TokenizerSpec
from tokstudio.tokenizer.stages import Json
from tokstudio.utils.errors import Message, phrase
from tokstudio.utils.libraries import load_library

_ROLES = {"unk_token": "<unk>", "bos_token": "<s>", "eos_token": "</s>", "pad_token": "<pad>"}
"""The file has no roles: mistral-common looks for these names."""
_DEFAULT_SPECIAL_TOKENS = (
    *("<unk>", "<s>", "</s>", "[INST]", "[/INST]", "[AVAILABLE_TOOLS]", "[/AVAILABLE_TOOLS]"),
    *("[TOOL_RESULTS]", "[/TOOL_RESULTS]", "[TOOL_CALLS]", "[IMG]", "<pad>", "[IMG_BREAK]", "[IMG_END]"),
    *("[PREFIX]", "[MIDDLE]", "[SUFFIX]", "[SYSTEM_PROMPT]", "[/SYSTEM_PROMPT]", "[TOOL_CONTENT]"),
)
_LAST_VERSION_WITH_DEFAULTS = 7
_NEW_VERSION = "v3"
_SETTINGS_KEY = "tekken"
"""In `other_settings`, so that a trip through a transformers folder keeps what only this format uses."""
_MOST_SPECIAL_TOKENS = 100_000


class _Config(msgspec.Struct):
    pattern: str
    default_vocab_size: int
    default_num_special_tokens: Annotated[int, msgspec.Meta(ge=0, le=_MOST_SPECIAL_TOKENS)]
    version: Annotated[str, msgspec.Meta(pattern=r"^v[0-9]+$")]


class _Piece(msgspec.Struct, gc=False):
    rank: int
    token_bytes: bytes
    token_str: str | None = None


class _SpecialToken(msgspec.Struct):
    rank: int
    token_str: str
    is_control: bool = True


class _Document(msgspec.Struct):
    config: _Config
    vocab: list[_Piece]
    special_tokens: list[_SpecialToken] | None = None

    def special_ids(self) -> dict[str, int]:
        count, listed = self.config.default_num_special_tokens, self.special_tokens
        if listed is None and int(self.config.version[1:]) > _LAST_VERSION_WITH_DEFAULTS:
            raise ValueError("its version needs a list of special tokens")
        names = [*_DEFAULT_SPECIAL_TOKENS] if listed is None else [token.token_str for token in listed]
        names += [f"<SPECIAL_{rank}>" for rank in range(len(names), count)]
        is_in_order = all(token.rank == rank for rank, token in enumerate(listed or ()))
        if not (is_in_order and len(set(names) - {""}) == len(names) == count):
            raise ValueError("its special tokens are repeated, out of order or too many")
        return {name: rank for rank, name in enumerate(names)}

    def tokens(self) -> list[bytes]:
        """By rank. Mistral's files list more pieces than their models use."""
        count = self.config.default_vocab_size - self.config.default_num_special_tokens
        used = self.vocab[: max(0, count)]
        if not used or len(used) != count or any(piece.rank != rank for rank, piece in enumerate(used)):
            raise ValueError("its ranks are out of order, or fewer than its size")
        return [piece.token_bytes for piece in used]


class _Settings(msgspec.Struct, omit_defaults=True):
    """The parts of a tekken.json that a spec has no field for."""

    version: str | None = None
    not_control: list[str] = []
    other_config: Json = {}
    other: Json = {}
    """Such as the settings for images and audio."""


class Tekken(Format):
    name = "tekken"
    title = phrase("Mistral tekken.json")
    suffixes = (".json",)
    library = "tiktoken"

    def detect(self, file: InputFile) -> bool:
        return "config" in file.json_keys and file.has_json_value("vocab", b"[")

    def read(self, file: InputFile, pattern: str | None) -> TokenizerSpec:
        return self.parse(file.text.lstrip().encode())

    def parse(self, content: bytes, side_file: bytes = b"") -> TokenizerSpec:
        document = msgspec.json.decode(content, type=_Document)
        specials, tokens = document.special_ids(), document.tokens()
        spec = spec_of_ranks(
            tokens,
            list(range(len(specials), len(specials) + len(tokens))),
            RankSettings(SIDE_FILE_VERSION, document.config.pattern, specials),
            TokenizerFile(self.name, content),
        )
        roles: dict[str, Any] = {role: name for role, name in _ROLES.items() if name in specials}
        settings = msgspec.to_builtins(_settings_in(content))
        config = ModelConfig(**roles, other_settings={_SETTINGS_KEY: settings})
        # The file does not say, and Mistral's models take a BOS and no EOS.
        added = Template((specials[config.bos_token],) if config.bos_token else ())
        return dataclasses.replace(spec, post_processor=added, config=config)

    def why_not(self, spec: TokenizerSpec) -> Message | None:
        if reason := why_not_ranks(spec):
            return Message("mistral-common encodes with tiktoken. {reason}", reason=reason)
        vocabulary, count = spec.vocabulary, len(set(spec.vocabulary.special_ids.values()))
        first = next(iter(vocabulary.ordinary_ids.values()))
        if (
            vocabulary.pieces[first : first + len(BYTE_LETTERS)] != tuple(BYTE_LETTERS)
            or "" in vocabulary.pieces
        ):
            return Message(
                "tekken.json needs the 256 bytes in order before the other pieces, and no unused id. "
                "Export as tiktoken or huggingface instead."
            )
        if first < count and spec.file:
            return Message(
                "tekken.json needs every special token before the bytes, and moving them would change "
                "the ids. Export as tiktoken or huggingface instead."
            )
        if first < count:
            return Message(
                "tekken.json needs every special token before the bytes. Train with “Special tokens first” "
                "(--special-tokens-first), and add or reserve none afterwards."
            )
        return None

    def held(self, spec: TokenizerSpec) -> frozenset[str]:
        roles = {role for role, name in spec.config.roles.items() if _ROLES.get(role) == name}
        adds_bos = spec.post_processor.before == (spec.vocabulary.special_ids.get(_ROLES["bos_token"]),)
        return frozenset([*roles, *["add_bos"] * adds_bos])

    def stored_settings(self, spec: TokenizerSpec) -> Json:
        return {_SETTINGS_KEY: msgspec.to_builtins(_settings_of(spec))}

    def write(self, spec: TokenizerSpec, path: Path) -> Files:
        file, vocabulary = own_file(spec, self.name), spec.vocabulary
        if file and not spec.is_edited:
            return {path: file.content}
        settings, count = _settings_of(spec), len(vocabulary.added_tokens)
        config = {
            "pattern": tiktoken_pattern(spec),
            "num_vocab_tokens": len(vocabulary) - count,
            "default_vocab_size": len(vocabulary),
            "default_num_special_tokens": count,
            "version": settings.version or _NEW_VERSION,
        }
        document = {
            "config": config | settings.other_config,
            "vocab": [
                _Piece(rank, token, _as_text(token))
                for rank, token in enumerate(vocabulary.piece_bytes.tolist()[count:])
            ],
            "special_tokens": [
                _SpecialToken(rank, name, name not in settings.not_control)
                for rank, name in enumerate(vocabulary.pieces[:count])
            ],
        }
        return {path: json_bytes(document | settings.other)}

    def in_library(self, files: Files) -> LibraryCalls:
        """Calls tiktoken as mistral-common does. Depending on that package would limit NumPy's version."""
        document = msgspec.json.decode(next(iter(files.values())), type=_Document)
        specials = document.special_ids()
        encoding = load_library("tiktoken").Encoding(
            "exported",
            pat_str=document.config.pattern,
            mergeable_ranks={token: rank for rank, token in enumerate(document.tokens())},
            special_tokens={},
        )
        names = "|".join(map(re.escape, sorted(specials, key=len, reverse=True)))

        def encode(text: str, special: bool) -> list[int]:
            # The library knows special tokens only as ids, so the text between them is encoded by itself.
            ids: list[int] = []
            for index, part in enumerate(re.split(f"({names})", text) if special and names else [text]):
                if index % 2:
                    ids.append(specials[part])
                else:
                    ids += [len(specials) + rank for rank in encoding.encode_ordinary(part)]
            return ids

        return LibraryCalls(encode, lambda ids: encoding.decode([each - len(specials) for each in ids]))

    def caveats(self, spec: TokenizerSpec) -> list[Message]:
        caveat = Message(
            "The file says version {version}, from which mistral-common takes its chat format.",
            version=_NEW_VERSION,
        )
        return [] if _settings_of(spec).version else [caveat]

    def snippet(self, spec: TokenizerSpec, path: Path) -> str:
        return f"""\
from mistral_common.tokens.tokenizers.tekken import Tekkenizer

tokenizer = Tekkenizer.from_file({str(path)!r})
ids = tokenizer.encode(text, bos=False, eos=False)
"""


def _settings_in(content: bytes) -> _Settings:
    parts = msgspec.json.decode(content, type=dict[str, msgspec.Raw])
    other = {key: msgspec.json.decode(part) for key, part in parts.items() if key != "vocab"}
    config, specials = other.pop("config"), other.pop("special_tokens", None) or ()
    known = (*_Config.__struct_fields__, "num_vocab_tokens")
    return _Settings(
        config["version"],
        [token["token_str"] for token in specials if not token.get("is_control", True)],
        {key: value for key, value in config.items() if key not in known},
        other,
    )


def _settings_of(spec: TokenizerSpec) -> _Settings:
    if file := own_file(spec, Tekken.name):
        return _settings_in(file.content)
    try:
        return msgspec.convert(spec.config.other_settings.get(_SETTINGS_KEY, {}), _Settings)
    except msgspec.ValidationError as error:
        raise InputFile(Path(CONFIG_FILE)).damaged(error) from None


def _as_text(token: bytes) -> str | None:
    try:
        return token.decode()
    except UnicodeDecodeError:
        return None
