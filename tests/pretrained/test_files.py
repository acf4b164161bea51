import base64
import gzip
import json
from pathlib import Path

import pytest

import tokstudio
from tests.support.libraries import exported, exports
from tests.support.recipes import Setup, trained
from tests.support.texts import PROSE
from tokstudio import TokstudioError

VERSION_1 = Path(__file__).parent.parent / "samples" / "version-1.tiktoken.json"
TOKENS = [*(bytes([byte]) for byte in range(256)), b"12"]
RANKS = b"".join(b"%s %d\n" % (base64.b64encode(token), rank) for rank, token in enumerate(TOKENS))


@pytest.fixture
def model():
    return trained(Setup("byte-bpe"))


def ranks_file(folder, ranks=RANKS, **changes):
    (folder / "old.tiktoken.json").write_text(json.dumps(json.loads(VERSION_1.read_bytes()) | changes))
    (folder / "old.tiktoken").write_bytes(ranks)
    return folder / "old.tiktoken"


def test_settings_of_version_1_still_load(tmp_path):
    loaded = tokstudio.load(ranks_file(tmp_path))
    # GPT-4's pattern would end a word after three digits.
    assert loaded.encode("1212<|endoftext|>", special=True).ids == [256, 256, 257]


@pytest.mark.parametrize("changes", [{}, {"pattern": ["a later shape"]}], ids=["same", "changed"])
def test_settings_of_a_later_version_ask_for_an_upgrade(tmp_path, changes):
    with pytest.raises(TokstudioError, match=r"old\.tiktoken\.json was written by a newer"):
        tokstudio.load(ranks_file(tmp_path, version=2, **changes))


def test_ranks_without_their_settings_name_the_missing_file(tmp_path):
    (path := tmp_path / "bare.tiktoken").write_bytes(RANKS)
    with pytest.raises(TokstudioError, match=r"bare\.tiktoken\.json"):
        tokstudio.load(path)


def test_damaged_settings_are_named_and_not_the_ranks(tmp_path):
    with pytest.raises(TokstudioError, match=r"old\.tiktoken\.json is"):
        tokstudio.load(ranks_file(tmp_path, special_tokens=7))


def test_the_settings_opened_in_place_of_the_ranks_point_to_the_ranks(tmp_path):
    ranks_file(tmp_path)
    with pytest.raises(TokstudioError, match="settings of a tiktoken file"):
        tokstudio.load(tmp_path / "old.tiktoken.json")


def test_ranks_that_lack_a_byte_are_refused_when_loaded(tmp_path):
    with pytest.raises(TokstudioError, match=r"old\.tiktoken is cut off"):
        tokstudio.load(ranks_file(tmp_path, b"".join(RANKS.splitlines(keepends=True)[:100])))


def test_a_pattern_that_skips_text_is_reported(tmp_path):
    with pytest.raises(TokstudioError, match="skips"):
        tokstudio.load(ranks_file(tmp_path, pattern=r"\w+")).encode("a b")


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: gzip.compress(text.encode()),
    ],
    ids=["mark", "utf-16", "crlf", "gzip"],
)
def test_a_tokenizer_loads_however_it_was_saved(model, tmp_path, resave):
    for _, path in exports(model, tmp_path):
        path.write_bytes(resave(path.read_text(encoding="utf-8")))
        assert tokstudio.load(path).encode(PROSE).ids == model.encode(PROSE).ids


def test_a_format_is_told_by_content_and_not_by_name(model, tmp_path):
    tokstudio.export(model, tmp_path / "tokenizer.model", format="tiktoken")
    assert tokstudio.load(str(tmp_path / "tokenizer.model")).encode(PROSE).ids == model.encode(PROSE).ids


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (b"\n<!DOCTYPE html><title>Sign in</title>", "a web page"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "a Git LFS pointer"),
        (b" \n", "empty"),
        (b'{"version": "1.0", "model": {"vocab": {"a"', "cut off"),
        (b'{"hidden_size": 768}', "no tokenizer"),
        (b"Dear reader,", "neither"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither"),
    ],
)
def test_a_file_that_is_no_tokenizer_is_named_for_what_it_is(tmp_path, content, what):
    (path := tmp_path / "tokenizer.model").write_bytes(content)
    with pytest.raises(TokstudioError, match=rf"tokenizer\.model is .*{what}"):
        tokstudio.load(path)


def test_a_file_cut_off_inside_a_character_is_said_to_be_cut_off(model, tmp_path):
    path = exported(model, "huggingface", tmp_path)
    path.write_bytes(path.read_bytes().partition("Ġ".encode())[0] + "Ġ".encode()[:1])
    with pytest.raises(TokstudioError, match="cut off"):
        tokstudio.load(path)


@pytest.mark.parametrize("name", ["table.csv", "table.json"])
def test_a_table_of_pieces_is_not_taken_for_a_tokenizer(model, tmp_path, name):
    tokstudio.export(model, tmp_path / name, format="table")
    with pytest.raises(TokstudioError, match="table of pieces"):
        tokstudio.load(tmp_path / name)


@pytest.mark.parametrize("name", ["absent.json", "."])
def test_a_path_that_is_no_file_is_named(tmp_path, name):
    with pytest.raises(TokstudioError, match="Cannot read"):
        tokstudio.load(tmp_path / name)
