"""tokenizer.json, for the tokenizers library."""

from pathlib import Path

from tokstudio.core.anatomy import Anatomy
from tokstudio.core.dictionary import DictionarySplitter
from tokstudio.core.encoders.viterbi import Viterbi
from tokstudio.core.errors import Message, phrase
from tokstudio.core.work import Progress, Stage, Work
from tokstudio.formats.format import NOT_TRAINED_HERE, Files, Format, json_bytes
from tokstudio.formats.tokenizer_json import describe

ENCODING_LINES = """\
tokenizer.encode_special_tokens = True  # Text that spells a special token stays ordinary text.
ids = tokenizer.encode(text, add_special_tokens=False).ids
"""


def objection(anatomy: Anatomy) -> Message | None:
    if anatomy.model is None:
        return None if anatomy.file_as("huggingface") else NOT_TRAINED_HERE
    if isinstance(anatomy.model.pretokenizer.splitter, DictionarySplitter):
        return Message("The library cannot split by dictionary.")
    if isinstance(anatomy.model.rule, Viterbi) and anatomy.vocabulary.first_byte_id is None:
        return Message("The library would break the textbook form's ties differently.")
    return None


def files(anatomy: Anatomy, path: Path) -> Work[Files]:
    yield Progress(Stage.WRITING)
    content = json_bytes(describe(anatomy.model)) if anatomy.model else anatomy.file_as("huggingface")
    assert content
    return {path: content}


def snippet(anatomy: Anatomy, path: Path) -> str:
    return f"""\
from tokenizers import Tokenizer

tokenizer = Tokenizer.from_file({str(path)!r})
{ENCODING_LINES}"""


FORMAT = Format("huggingface", phrase("Hugging Face tokenizer.json"), (".json",), objection, files, snippet)
