import base64
import gzip
import json
import shutil
from pathlib import Path

import pytest

import tokstudio
from tests.support.libraries import exported, exports, files_in, unverified
from tests.support.recipes import Setup, trained
from tests.support.texts import PROSE
from tokstudio import TokstudioError

SAMPLES = Path(__file__).parent.parent / "samples"
VERSION_1 = SAMPLES / "version-1.tiktoken.json"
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
    with pytest.raises(TokstudioError, match=r"only the settings of a vocabulary\. Open the vocabulary"):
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
@pytest.mark.parametrize("algorithm", ["byte-bpe", "wordpiece"])
def test_a_tokenizer_loads_however_it_was_saved(algorithm, tmp_path, resave):
    model = trained(Setup(algorithm))
    found = exports(model, tmp_path, unverified)
    for path, content in files_in(tmp_path).items():
        (tmp_path / path).write_bytes(resave(content.decode()))
    for _, path in found:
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
        (b'{"model_type": "bert", "hidden_size": 768}', "neither"),
        (b'{"hidden_size": 768}', "neither"),
        (b"Dear reader,", "neither"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not UTF-8 text, nor a SentencePiece"),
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


@pytest.mark.parametrize(("name", "message"), [("absent.json", "Cannot read"), (".", "holds no tokenizer")])
def test_a_path_that_is_no_file_is_named(tmp_path, name, message):
    with pytest.raises(TokstudioError, match=message) as failure:
        tokstudio.load(tmp_path / name)
    assert str(tmp_path / name) in str(failure.value)


def test_a_word_list_with_a_pipeline_of_version_1_still_loads(tmp_path):
    shutil.copy(SAMPLES / "version-1.vocab.txt.json", tmp_path / "vocab.txt.json")
    (tmp_path / "vocab.txt").write_text("[CLS]\n[SEP]\n[UNK]\nlow\n##er\nLow\n")
    # Without its pipeline, a list with a capital in it would be taken as cased.
    assert tokstudio.load(tmp_path).encode("Lower x", add_special=True).ids == [0, 3, 4, 2, 1]


def test_merges_with_a_pipeline_of_version_1_still_load(tmp_path):
    shutil.copy(SAMPLES / "version-1.pipeline.json", tmp_path / "pipeline.json")
    (tmp_path / "vocab.json").write_text('{"[UNK]": 0, "a": 1, "</w>": 2, "a</w>": 3}')
    (tmp_path / "merges.txt").write_text("#version: 0.2\na </w>\n")
    assert tokstudio.load(tmp_path).encode("aa b").ids == [1, 3, 0, 2]


def test_bare_ranks_load_with_the_pattern_that_the_user_names(tmp_path):
    (path := tmp_path / "bare.tiktoken").write_bytes(RANKS)
    assert tokstudio.load(path, pattern="GPT-2").encode("1212").ids == [256, 256]
    assert tokstudio.load(path, pattern="gpt-4").encode("1212").ids == [256, *b"12"]
    assert tokstudio.load(path, pattern="(?s).").encode("12").ids == [*b"12"]


@pytest.mark.parametrize(("kept", "lost"), [("vocab.json", "merges.txt"), ("merges.txt", "vocab.json")])
def test_either_half_of_a_pair_opens_it_and_asks_for_the_other(model, tmp_path, kept, lost):
    folder = unverified(model, "vocab-merges", tmp_path)
    assert tokstudio.load(folder / kept).encode(PROSE).ids == model.encode(PROSE).ids
    (folder / lost).unlink()
    with pytest.raises(TokstudioError, match=f"{kept} is half of a tokenizer. Put its {lost}"):
        tokstudio.load(folder / kept)


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_a_sentencepiece_model_that_is_cut_off_is_named(tmp_path, share):
    path = unverified(trained(Setup("unigram")), "sentencepiece", tmp_path)
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(TokstudioError, match=r"sentencepiece\.model is cut off"):
        tokstudio.load(path)


@pytest.mark.parametrize("lines_kept", [0, 1, 60])
def test_a_list_of_merges_that_is_cut_off_is_refused(model, tmp_path, lines_kept):
    merges = unverified(model, "vocab-merges", tmp_path) / "merges.txt"
    merges.write_bytes(b"".join(merges.read_bytes().splitlines(keepends=True)[:lines_kept]))
    with pytest.raises(TokstudioError, match="merges is cut off"):
        tokstudio.load(merges.parent)


def test_a_blank_line_in_a_word_list_takes_an_id_as_in_the_library_except_at_the_end(tmp_path):
    (tmp_path / "vocab.txt").write_text("[UNK]\n\nlow\n  \n\n")
    loaded = tokstudio.load(tmp_path)
    assert (loaded.encode("low").ids, loaded.vocab_size) == ([2], 3)
