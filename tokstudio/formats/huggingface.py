"""tokenizer.json, for the tokenizers library."""

from pathlib import Path

from tokstudio.formats.format import NOT_TRAINED_HERE, Files, Format, json_bytes
from tokstudio.formats.tokenizer_json import describe
from tokstudio.kernels.models.viterbi import Viterbi
from tokstudio.tokenizer.dictionary import DictionarySplitter
from tokstudio.tokenizer.spec import TokenizerSpec
from tokstudio.utils.errors import Message, phrase
from tokstudio.utils.progress import Progress, Stage, Work

ENCODING_LINES = """\
tokenizer.encode_special_tokens = True  # Text that spells a special token stays ordinary text.
ids = tokenizer.encode(text, add_special_tokens=False).ids
"""


def why_not(spec: TokenizerSpec) -> Message | None:
    if spec.model is None:
        return None if spec.file_as("huggingface") else NOT_TRAINED_HERE
    if isinstance(spec.model.preprocessor.splitter, DictionarySplitter):
        return Message("The library cannot split by dictionary.")
    if isinstance(spec.model.rule, Viterbi) and spec.vocabulary.first_byte_id is None:
        return Message("The library would break the textbook form's ties differently.")
    return None


def files(spec: TokenizerSpec, path: Path) -> Work[Files]:
    yield Progress(Stage.WRITING)
    content = json_bytes(describe(spec.model)) if spec.model else spec.file_as("huggingface")
    assert content
    return {path: content}


def snippet(spec: TokenizerSpec, path: Path) -> str:
    return f"""\
from tokenizers import Tokenizer

tokenizer = Tokenizer.from_file({str(path)!r})
{ENCODING_LINES}"""


FORMAT = Format("huggingface", phrase("Hugging Face tokenizer.json"), (".json",), why_not, files, snippet)
