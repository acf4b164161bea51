"""An export has the same bytes in every release."""

import hashlib
import json
from pathlib import Path

import pytest

from tests.support.libraries import accepting, files_in, unverified
from tests.support.recipes import DEFAULTS, SPECIALS, VARIATIONS, trained

HASHES = json.loads((Path(__file__).parent.parent / "samples" / "export-hashes.json").read_bytes())
SETUPS = VARIATIONS + [setup.with_options(special_tokens=SPECIALS, lowercase=True) for setup in DEFAULTS]


def hashes_of(tokenizer, formats, folder):
    found = {}
    for name in formats:
        (own := folder / name).mkdir()
        unverified(tokenizer, name, own)
        listing = sorted((path.as_posix(), content) for path, content in files_in(own).items())
        found[name] = hashlib.sha256(repr(listing).encode()).hexdigest()[:12]
    return found


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_a_trained_tokenizer_exports_the_same_bytes_as_ever(setup, tmp_path):
    expected = HASHES[str(setup)]
    assert set(expected) <= {*accepting(trained(setup)), "table"}
    assert hashes_of(trained(setup), expected, tmp_path) == expected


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
