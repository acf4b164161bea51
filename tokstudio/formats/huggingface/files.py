"""tokenizer.json, for the tokenizers library."""

from pathlib import Path
from typing import ClassVar

from tokstudio.formats.format import ADDED_BOS_AND_EOS, Files, Format, LibraryCalls, json_bytes, own_file
from tokstudio.formats.huggingface.library import TokenizersLibrary
from tokstudio.formats.huggingface.reading import read_spec
from tokstudio.formats.huggingface.writing import describe_with_run_settings, run_settings, why_not_json
from tokstudio.formats.input_file import InputFile
from tokstudio.tokenizer.pre_tokenizers import ByteLevel
from tokstudio.tokenizer.spec import Library, TokenizerFile, TokenizerSpec
from tokstudio.tokenizer.stages import library_stage
from tokstudio.utils.display import one_line
from tokstudio.utils.errors import Message, phrase

ENCODING_LINES = """\
tokenizer.encode_special_tokens = True  # Text that spells a special token stays ordinary text.
ids = tokenizer.encode(text, add_special_tokens=False).ids
"""


class TokenizerJson(Format):
    name = "huggingface"
    title = phrase("Hugging Face tokenizer.json")
    suffixes: ClassVar[tuple[str, ...]] = (".json",)
    library = "tokenizers"
    holds = ADDED_BOS_AND_EOS

    def detect(self, file: InputFile) -> bool:
        return file.has_json_value("model", b"{")

    def read(self, file: InputFile, pattern: str | None) -> TokenizerSpec:
        return self.parse(file.text.lstrip().encode())

    def parse(self, content: bytes, side_file: bytes = b"") -> TokenizerSpec:
        return read_spec(TokenizerFile(TokenizerJson.name, content, open_in_library=_in_library))

    def why_not(self, spec: TokenizerSpec) -> Message | None:
        return why_not_json(spec)

    def write(self, spec: TokenizerSpec, path: Path) -> Files:
        return {path: _content(spec)}

    def in_library(self, files: Files) -> LibraryCalls:
        return TokenizersLibrary.of(next(iter(files.values()))).calls

    def snippet(self, spec: TokenizerSpec, path: Path) -> str:
        stored = run_settings(spec)
        switched_off = (
            "tokenizer.no_truncation()  # The file stores a maximum length.\n" * bool(stored.truncation)
            + "tokenizer.no_padding()  # The file stores padding.\n" * bool(stored.padding)
            + "tokenizer.model.dropout = None  # The file stores dropout.\n" * bool(stored.model.dropout)
        )
        return f"""\
from tokenizers import Tokenizer

tokenizer = Tokenizer.from_file({str(path)!r})
{switched_off}{ENCODING_LINES}"""

    def caveats(self, spec: TokenizerSpec) -> list[Message]:
        if not any(isinstance(each, ByteLevel) for each in spec.decoders):
            return []
        decoder = library_stage("decoder", (ByteLevel(),))
        garbled = [name for name in spec.vocabulary.special_ids if decoder.decode([name]) != name]
        caveat = Message(
            "But tokenizers does not decode {names} to itself, as it reads accented letters as bytes. "
            "Use ASCII names.",
            names=one_line(", ".join(garbled), 200),
        )
        return [caveat] if garbled else []


def _content(spec: TokenizerSpec) -> bytes:
    file = own_file(spec, TokenizerJson.name)
    return file.content if file and not spec.is_edited else json_bytes(describe_with_run_settings(spec))


def _in_library(spec: TokenizerSpec) -> Library:
    return TokenizersLibrary.of(_content(spec))
