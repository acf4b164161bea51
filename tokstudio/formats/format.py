"""A format owns everything about one kind of file: detecting, reading, writing and verifying it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeAlias

import msgspec

from tokstudio.formats.input_file import InputFile
from tokstudio.tokenizer.spec import ModelConfig, TokenizerFile, TokenizerSpec
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.tokenizer.vocabulary import ROLE_NAMES
from tokstudio.utils.errors import Message
from tokstudio.utils.progress import Progress, Stage, Work

Files: TypeAlias = dict[Path, bytes]
"""The first is the one to load."""
IdEncoder: TypeAlias = Callable[[str, bool], list[int]]
"""From a text, and whether special tokens are read as such, to its ids."""
SpecOpener: TypeAlias = Callable[[Path], TokenizerSpec]
ROLES = frozenset(ROLE_NAMES)
ADDED_BOS_AND_EOS = frozenset({"add_bos", "add_eos"})
CHAT_TEMPLATES = frozenset({"chat_template", "named_chat_templates"})


class LibraryCalls(NamedTuple):
    """An export as its library runs it. A call that is None is neither checked nor claimed."""

    encode: IdEncoder
    decode: Callable[[list[int]], str] | None = None
    encode_with_added: Callable[[str], list[int]] | None = None
    """With the BOS and EOS that the library adds."""


class Replacement(NamedTuple):
    """How an export changes because of the files that are already at its path."""

    config: ModelConfig
    """The config to export, which may keep the old chat template."""
    files: Files
    """More files to write, as their old content would override the export."""
    outdated: list[Path]
    """Files to rename."""
    notes: list[Message]


class Format:
    name: ClassVar[str]
    title: ClassVar[str]
    suffixes: ClassVar[tuple[str, ...]] = ()
    """The first is the one that implies this format. A folder has none."""
    library: ClassVar[str] = ""
    """The library that runs its files, if any does."""
    takes_folder: ClassVar[bool] = False
    """Whether the path of an export can be a folder."""
    holds_aliases: ClassVar[bool] = False
    """Whether two added tokens can share an id."""
    holds: ClassVar[frozenset[str]] = frozenset()
    """The fields of TokenizerConfig that its files store. An export reads them back to verify them, and lists
    the others as left out."""

    def detect(self, file: InputFile) -> bool:
        """Whether a file's content is of this format."""
        return False

    def read(self, file: InputFile, pattern: str | None) -> TokenizerSpec:
        """`pattern` is the user's choice of split, for a format that does not store one."""
        raise NotImplementedError

    def parse(self, content: bytes, side_file: bytes = b"") -> TokenizerSpec:
        """From the bytes that a project keeps. Raises ValueError or LookupError if they are damaged."""
        raise ValueError(f"a project cannot hold {self.name}")

    def why_not(self, spec: TokenizerSpec) -> Message | None:
        """Why this format cannot hold a spec."""
        return None

    def held(self, spec: TokenizerSpec) -> frozenset[str]:
        """`holds`, for a format where that depends on the values."""
        return self.holds

    def check_overwritable(self, path: Path) -> None:
        """Raises TokstudioError for a file of this format that no export, of any format, may replace."""

    def check_chat_template(self, config: ModelConfig, path: Path) -> None:
        """Raises OtherChatTemplateError if an export would replace a different chat template."""

    def replacement(
        self, spec: TokenizerSpec, path: Path, replace_chat_template: bool, open_old: SpecOpener
    ) -> Replacement:
        """`open_old` reads the tokenizer that is at the path now, whatever its format."""
        return Replacement(spec.config, {}, [], [])

    def write(self, spec: TokenizerSpec, path: Path) -> Files:
        raise NotImplementedError

    def files(self, tokenizer: Tokenizer, path: Path) -> Work[Files]:
        yield Progress(Stage.WRITING)
        return self.write(tokenizer.spec, path)

    def in_library(self, files: Files) -> LibraryCalls | None:
        """Loads what was written into the real library, to verify it.

        None if the library cannot run in this process. tokstudio's own reader is then used, and named.
        """
        return None

    def stored_settings(self, spec: TokenizerSpec) -> dict[str, Any]:
        """The config's `other_settings` as this format writes them."""
        return {}

    def caveats(self, spec: TokenizerSpec) -> list[Message]:
        """What the user should know of an export that is written all the same."""
        return []

    def snippet(self, spec: TokenizerSpec, path: Path) -> str:
        """Python that loads the export and sets `ids` to those of `text`."""
        return ""


def own_file(spec: TokenizerSpec, format_name: str) -> TokenizerFile | None:
    """The file that a spec was read from, if it has this format."""
    return spec.file if spec.file and spec.file.format == format_name else None


def why_not_names_alone(spec: TokenizerSpec) -> Message | None:
    """For the formats that store only the name of an added token."""
    if all(token.is_plain_special for token in spec.added_tokens):
        return None
    return Message("These files cannot hold the settings of this tokenizer's added tokens.")


def json_bytes(document: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document), indent=2) + b"\n"
