"""An export has the same bytes in every release, and on every system."""

import hashlib
import json
from pathlib import Path

import pytest

import tokstudio
from tests.support.libraries import accepting, files_in, target, unverified
from tests.support.recipes import DEFAULTS, SPECIALS, VARIATIONS, trained
from tests.support.texts import PROSE, TRICKY
from tokstudio.formats import FORMATS
from tokstudio.tokenizer.completion import Completion

HASHES = json.loads((Path(__file__).parent.parent / "samples" / "export-hashes.json").read_bytes())
SETUPS = VARIATIONS + [setup.with_options(special_tokens=SPECIALS, lowercase=True) for setup in DEFAULTS]
WITH_SIDE_FILES = {
    "huggingface": "f10de3f17ae3",
    "transformers": "c38b1d35fc7d",
    "tiktoken": "1e0b1d8ed63a",
    "tekken": "92460336359e",
    "gguf": "eb5874824b8e",
    "sentencepiece": "ec95deadf3ef",
    "vocab-merges": "400011679460",
    "vocab-txt": "fb631d877e05",
    "table": "c10af28830d0",
}
ALGORITHMS = {"sentencepiece": "sentencepiece-bpe", "vocab-txt": "wordpiece"}


def hash_of(folder):
    listing = sorted((path.as_posix(), content) for path, content in files_in(folder).items())
    return hashlib.sha256(repr(listing).encode()).hexdigest()[:12]


def hashes_of(tokenizer, formats, folder):
    found = {}
    for name in formats:
        (own := folder / name).mkdir()
        unverified(tokenizer, name, own)
        found[name] = hash_of(own)
    return found


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_a_trained_tokenizer_exports_the_same_bytes_as_ever(setup, tmp_path):
    expected = HASHES[str(setup)]
    assert set(expected) <= {*accepting(trained(setup)), "table"}
    assert hashes_of(trained(setup), expected, tmp_path) == expected


@pytest.mark.parametrize("name", FORMATS)
def test_the_manifest_and_the_id_tables_have_the_same_bytes_as_ever(name, tmp_path, monkeypatch):
    monkeypatch.setattr("tokstudio.formats.manifest.__version__", "1.0")
    corpus, out = tmp_path / "语料", tmp_path / "out"
    (corpus / "inner").mkdir(parents=True)
    out.mkdir()
    # Windows would sort the first two the other way round.
    for file, text in {"B.txt": PROSE * 3, "a.txt": TRICKY, "inner/文.txt": "one\r\ntwo\r\n"}.items():
        (corpus / file).write_bytes(text.encode())
    algorithm = ALGORITHMS.get(name, "byte-bpe")
    options = {"special_tokens_first": True, "special_tokens": ["<s>"]} if name == "tekken" else {}
    model = tokstudio.train(corpus, algorithm, merges=60, **options)
    if algorithm != "wordpiece":
        extended = tokstudio.extend(model, corpus, add=10)
        tokstudio.export(extended, target(name, out).with_stem("extended"), name, manifest=True)
    model = tokstudio.shrink(model, corpus, model.vocab_size - 10)
    if name != "tekken":
        model = Completion(model_max_length=99).with_chatml().apply(model)
    tokstudio.export(model, target(name, out), name, manifest=True)
    assert hash_of(out) == WITH_SIDE_FILES[name]


@pytest.mark.parametrize(
    ("name", "format_name"),
    [
        ("cl100k", "tiktoken"),
        ("llama3", "tiktoken"),
        ("mistral", "sentencepiece"),
        ("t5-spiece", "sentencepiece"),
        ("gpt-2", "huggingface"),
        ("t5", "huggingface"),
    ],
)
def test_a_loaded_tokenizer_exports_as_the_file_that_it_came_from(
    name, format_name, real_file, real_tokenizer, tmp_path
):
    path = unverified(real_tokenizer(name), format_name, tmp_path)
    assert path.read_bytes() == real_file(name).read_bytes()
