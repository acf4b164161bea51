"""A tokenizer as plain data. Trainers and file readers make one, and `Tokenizer` runs it."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from tokstudio.tokenizer.decoders import USUAL_DECODERS, Decoder
from tokstudio.tokenizer.models.model import Model
from tokstudio.tokenizer.normalizers import Normalizer
from tokstudio.tokenizer.post_processor import Template
from tokstudio.tokenizer.pre_tokenizers import PreTokenizer
from tokstudio.tokenizer.vocabulary import ROLE_NAMES, AddedToken, Vocabulary
from tokstudio.utils.errors import Message

MODEL_NAME_KEY = "name_or_path"
"""The key of `other_settings` that names the model, as in tokenizer_config.json."""
ADDED_TOKENS_KEY = "added_tokens_decoder"
TOKEN_LIST_KEYS = ("extra_special_tokens", "additional_special_tokens")
"""The newer and the older key for the special tokens that have no role."""
_ID_KEYS = ("_token_id", "_token_ids")


class Library(Protocol):
    """A tokenizer as the tokenizers or sentencepiece library runs it."""

    name: str
    needs_whole_text: bool

    def encode(self, text: str, special: bool) -> tuple[list[int], list[tuple[int, int]]]:
        """The ids, and their offsets in characters."""

    def decode(self, ids: list[int]) -> str: ...


@dataclass(frozen=True, eq=False)
class TokenizerFile:
    """The file that a spec was read from. An export copies from it the parts that a spec has no field for."""

    format: str
    content: bytes
    side_file: bytes = b""
    open_in_library: "Callable[[TokenizerSpec], Library] | None" = None
    """Runs a spec that has a stage which the kernels lack."""
    has_opaque_model: bool = False
    """Whether the model has rules that the spec leaves out, so that only the library encodes rightly."""


@dataclass(frozen=True)
class ModelConfig:
    """The special token in each role, and a model folder's settings, by the names that transformers uses."""

    unk_token: str | None = None
    bos_token: str | None = None
    eos_token: str | None = None
    cls_token: str | None = None
    sep_token: str | None = None
    pad_token: str | None = None
    mask_token: str | None = None
    chat_template: str | None = None
    """The default one, as Jinja."""
    named_chat_templates: dict[str, str] = field(default_factory=dict)
    """The others, such as tool_use."""
    model_max_length: int | None = None
    other_settings: dict[str, Any] = field(default_factory=dict)
    """The rest of tokenizer_config.json, as it was read. Shrinking renumbers the ids in it."""

    @classmethod
    def guessed(cls, vocabulary: Vocabulary) -> "ModelConfig":
        """From the names of the special tokens."""
        ids = {role: vocabulary.id_of_any(names) for role, names in ROLE_NAMES.items()}
        roles: dict[str, Any] = {
            role: vocabulary.pieces[index] for role, index in ids.items() if index is not None
        }
        return cls(**roles)

    @property
    def roles(self) -> dict[str, str]:
        """The token of each role that is set."""
        return {role: token for role in ROLE_NAMES if (token := getattr(self, role)) is not None}

    @property
    def chat_templates(self) -> dict[str, str]:
        """All of them by name, with "default"."""
        return ({"default": self.chat_template} if self.chat_template else {}) | self.named_chat_templates

    @property
    def ids_in_settings(self) -> set[int]:
        """The values of keys such as image_token_id."""
        values = (value for key, value in self.other_settings.items() if key.endswith(_ID_KEYS))
        listed = (each for value in values for each in (value if isinstance(value, list) else [value]))
        return {each for each in listed if type(each) is int}

    def renumbered(self, new_ids: Mapping[int, int]) -> "ModelConfig":
        def moved(value: object) -> object:
            if isinstance(value, list):
                return list(map(moved, value))
            return new_ids.get(value, value) if type(value) is int else value

        settings = {
            key: moved(value) if key.endswith(_ID_KEYS) else value
            for key, value in self.other_settings.items()
        }
        if listed := self.other_settings.get(ADDED_TOKENS_KEY):
            settings[ADDED_TOKENS_KEY] = {str(moved(int(old))): token for old, token in listed.items()}
        return dataclasses.replace(self, other_settings=settings)


@dataclass(frozen=True, eq=False)
class TokenizerSpec:
    """The stages, in the order in which text passes through them."""

    normalizers: tuple[Normalizer, ...]
    pre_tokenizers: tuple[PreTokenizer, ...]
    model: Model
    post_processor: Template
    decoders: tuple[Decoder, ...]
    config: ModelConfig
    file: TokenizerFile | None = None
    is_edited: bool = False
    """Whether it differs from its file."""
    warnings: tuple[Message, ...] = ()
    """Shown on loading, where its files did not say how to encode and a rule had to be assumed."""

    @classmethod
    def around(
        cls,
        model: Model,
        normalizers: tuple[Normalizer, ...],
        pre_tokenizers: tuple[PreTokenizer, ...],
        file: TokenizerFile | None = None,
    ) -> "TokenizerSpec":
        """With the usual decoder, and with roles that are guessed from the names of the special tokens."""
        vocabulary = model.vocabulary
        added, config = Template.guessed(vocabulary), ModelConfig.guessed(vocabulary)
        return cls(
            normalizers, pre_tokenizers, model, added, USUAL_DECODERS[vocabulary.notation], config, file
        )

    @property
    def vocabulary(self) -> Vocabulary:
        return self.model.vocabulary

    @property
    def added_tokens(self) -> tuple[AddedToken, ...]:
        return self.model.vocabulary.added_tokens

    @property
    def has_opaque_model(self) -> bool:
        return bool(self.file and self.file.has_opaque_model)

    def edited(self, **changes: Any) -> "TokenizerSpec":
        return dataclasses.replace(self, is_edited=True, **changes)

    def keeping(self, kept: Sequence[int]) -> "TokenizerSpec":
        """Only these ids, numbered anew from 0."""
        template = self.post_processor
        before, after = (tuple(map(kept.index, ids)) for ids in (template.before, template.after))
        return self.edited(
            model=self.model.keeping(kept),
            post_processor=Template(before, after, template.settings),
            config=self.config.renumbered({old: new for new, old in enumerate(kept)}),
        )
