"""A .gguf file, for llama.cpp: a whole model to read, or a vocabulary alone to read and write."""

import functools
import io
import os
import shutil
from pathlib import Path

from tokstudio.formats.format import ADDED_BOS_AND_EOS, CHAT_TEMPLATES, ROLES, Files, Format, LibraryCalls
from tokstudio.formats.gguf.header import MAGIC, has_tensors, header_bytes, read_header
from tokstudio.formats.gguf.keys import FORMAT_NAME
from tokstudio.formats.gguf.limits import why_not_gguf
from tokstudio.formats.gguf.llama_cpp import FLAGS, PROGRAM, TEXT_FILE, llama_cpp_ids
from tokstudio.formats.gguf.reading import read_spec
from tokstudio.formats.gguf.writing import values_of
from tokstudio.formats.input_file import InputFile
from tokstudio.tokenizer.byte_letters import BYTE_LETTERS
from tokstudio.tokenizer.models.unigram import Unigram
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.tokenizer.vocabulary import Notation
from tokstudio.utils.errors import Message, TokstudioError, phrase
from tokstudio.utils.text_files import unreadable

_BYTES_OF_UTF8 = (*range(0xC0), *range(0xC2, 0xF5))


class Gguf(Format):
    name = FORMAT_NAME
    title = phrase("GGUF vocabulary")
    suffixes = (".gguf",)
    library = "llama.cpp"
    holds = ROLES | ADDED_BOS_AND_EOS | CHAT_TEMPLATES | {"model_max_length"}

    def detect(self, file: InputFile) -> bool:
        with file.path.open("rb") as stream:
            return stream.read(len(MAGIC)) == MAGIC

    def read(self, file: InputFile, pattern: str | None) -> TokenizerSpec:
        with file.path.open("rb") as stream:
            return read_spec(read_header(stream))

    def parse(self, content: bytes, side_file: bytes = b"") -> TokenizerSpec:
        return read_spec(read_header(io.BytesIO(content)))

    def why_not(self, spec: TokenizerSpec) -> Message | None:
        return why_not_gguf(spec)

    def check_overwritable(self, path: Path) -> None:
        try:
            if not os.path.isfile(path):  # noqa: PTH113 (Path raises where it may not look)
                return
            with path.open("rb") as stream:
                start = stream.read(16)
        except OSError as error:
            raise unreadable(path, error) from None
        if has_tensors(start):
            raise TokstudioError(
                "Nothing was written: {name} holds a model's weights, which the export would destroy. "
                "Choose another name.",
                name=path.name,
            )

    def write(self, spec: TokenizerSpec, path: Path) -> Files:
        return {path: header_bytes(values_of(spec))}

    def in_library(self, files: Files) -> LibraryCalls | None:
        if not (program := shutil.which(PROGRAM)):
            return None
        (content,) = files.values()
        ids, added = functools.partial(llama_cpp_ids, program, content), self.parse(content).post_processor
        if added.after and not added.before:
            return LibraryCalls(ids)  # Unlike its library, llama-tokenize adds an EOS only along with a BOS.
        return LibraryCalls(ids, encode_with_added=lambda text: ids(text, False, True))

    def caveats(self, spec: TokenizerSpec) -> list[Message]:
        found, vocabulary = [], spec.vocabulary
        if not shutil.which(PROGRAM):
            found.append(Message("To verify it in llama.cpp, put llama-tokenize on the PATH."))
        if not spec.config.eos_token:
            found.append(
                Message("It has no eos_token, so llama.cpp would stop generating at a default id. Set one.")
            )
        if isinstance(model := spec.model, Unigram) and model.adds_in_float32 and not model.has_exact_sums:
            found.append(
                Message(
                    "Where two splits have the same score, as in a long run of dashes, llama.cpp may put the "
                    "same pieces in another order."
                )
            )
        if vocabulary.notation is Notation.BYTES and (
            lacking := sum(BYTE_LETTERS[byte] not in vocabulary.model_ids for byte in _BYTES_OF_UTF8)
        ):
            found.append(
                Message(
                    "It has no token for {count} of the bytes. llama.cpp drops such a byte too, but may then "
                    "give other ids for the rest of its word.",
                    count=lacking,
                )
            )
        return found

    def snippet(self, spec: TokenizerSpec, path: Path) -> str:
        return f"""\
import json, subprocess, tempfile
from pathlib import Path

command = [{PROGRAM!r}, "-m", {str(path)!r}, "--no-bos", "--no-parse-special"]
command += {list(FLAGS)!r}
with tempfile.TemporaryDirectory() as folder:  # On Windows, --stdin would change line ends.
    Path(folder, {TEXT_FILE!r}).write_bytes(text.encode())
    ids = json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)
"""
