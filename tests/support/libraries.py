"""Each format, opened by the library that it is for and by nothing of ours."""

import base64
import json

import sentencepiece
import tiktoken
import tokenizers

import tokstudio
from tests.support.mistral import tekkenizer
from tokstudio.formats import FORMATS
from tokstudio.utils.progress import finish


def _encoder_of(tokenizer):
    def encode(text, special=False, add_special=False):
        tokenizer.encode_special_tokens = not special
        return tokenizer.encode_batch_fast([text], add_special_tokens=add_special)[0].ids

    return encode


def _huggingface(path):
    return _encoder_of(tokenizers.Tokenizer.from_file(str(path)))


def _with_pipeline(path, kind, *files):
    pipeline = json.loads(path.read_bytes())
    tokenizer = tokenizers.Tokenizer.from_str(json.dumps(pipeline["stages"]))
    tokenizer.model = kind.from_file(*map(str, files), **pipeline["model_options"])
    tokenizer.add_special_tokens(pipeline["special_tokens"])
    return _encoder_of(tokenizer)


def _vocab_merges(path):
    return _with_pipeline(
        path.with_name("pipeline.json"), tokenizers.models.BPE, path, path.with_name("merges.txt")
    )


def _vocab_txt(path):
    return _with_pipeline(path.with_name(path.name + ".json"), tokenizers.models.WordPiece, path)


def _sentencepiece(path):
    processor = sentencepiece.SentencePieceProcessor(model_proto=path.read_bytes())

    def encode(text, special=False, add_special=False):
        assert not special, "the library reads no text as a special token"
        return processor.encode(
            text,
            add_bos=add_special and processor.bos_id() >= 0,
            add_eos=add_special and processor.eos_id() >= 0,
        )

    return encode


def ranks_in(path):
    lines = map(bytes.split, path.read_bytes().splitlines())
    return {base64.b64decode(token): int(rank) for token, rank in lines}


def _tiktoken(path):
    settings = json.loads(path.with_name(path.name + ".json").read_bytes())
    encoding = tiktoken.Encoding(
        "exported",
        pat_str=settings["pattern"],
        mergeable_ranks=ranks_in(path),
        special_tokens=settings["special_tokens"],
    )

    def encode(text, special=False):
        return encoding.encode(text, allowed_special="all") if special else encoding.encode_ordinary(text)

    return encode


def _tekken(path):
    tokenizer = tekkenizer(path)
    return lambda text: tokenizer.encode(text, bos=False, eos=False)


LIBRARIES = {
    "huggingface": _huggingface,
    # transformers runs this file in tokenizers. .ci/check-exports tries transformers itself.
    "transformers": _huggingface,
    "tiktoken": _tiktoken,
    "tekken": _tekken,
    "sentencepiece": _sentencepiece,
    "vocab-merges": _vocab_merges,
    "vocab-txt": _vocab_txt,
}
"""From the path of an export to a function that gives ids."""
_MAIN_FILES = {"transformers": "tokenizer.json", "vocab-merges": "vocab.json"}
ONLY_FOR_READING = {"table"}
ADD_START_AND_END = set(LIBRARIES) - {"tiktoken", "tekken"}
READ_SPECIAL_TOKENS = set(LIBRARIES) - {"sentencepiece", "tekken"}


def main_file(name, path):
    return path / _MAIN_FILES.get(name, "")


def target(name, folder):
    return folder / "".join([name, *FORMATS[name].suffixes[:1]])


def exported(model, name, folder):
    tokstudio.export(model, target(name, folder), format=name)
    return target(name, folder)


def unverified(model, name, folder):
    """For tests that do their own comparing, as verifying takes most of an export's time."""
    for path, content in finish(FORMATS[name].files(model, target(name, folder))).items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    return target(name, folder)


def accepting(model):
    return [name for name in LIBRARIES if FORMATS[name].why_not(model.spec) is None]


def is_only_for_a_table(setup):
    options = dict(setup.options)
    return bool(options.get("textbook")) or options.get("split") == "dictionary"


def exports(model, folder, write=exported, leave_out=None):
    """The name and the main file of each export that a library can run."""
    names = [name for name in accepting(model) if name != leave_out]
    assert names
    return [(name, main_file(name, write(model, name, folder))) for name in names]


def distinct_exports(model, folder):
    """Without the folder for transformers, whose tokenizer.json is that of `huggingface`."""
    return exports(model, folder, unverified, leave_out="transformers")


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
