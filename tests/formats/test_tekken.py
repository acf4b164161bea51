"""Mistral's tekken.json, beside mistral-common."""

import json

import pytest

import tokstudio
from tests.support.checks import assert_same
from tests.support.libraries import exported, unverified
from tests.support.mistral import tekkenizer
from tests.support.recipes import Setup, trained
from tests.support.texts import PROSE, TRICKY
from tokstudio import TokstudioError
from tokstudio.project.file.stored_options import stored_options

LAST = Setup("byte-bpe").with_options(special_tokens=("<unk>", "<s>", "</s>", "<s>x"))
FIRST = LAST.with_options(special_tokens_first=True)


@pytest.fixture
def path(tmp_path):
    return unverified(trained(FIRST), "tekken", tmp_path)


def edit(path, change):
    change(document := json.loads(path.read_bytes()))
    path.write_text(json.dumps(document))


@pytest.mark.parametrize("name", ["tekken_240718.json", "tekken_240911.json"])
def test_mistrals_files_load_as_in_mistral_common(name, mistral_files, tmp_path):
    ours, theirs = tokstudio.load(mistral_files / name), tekkenizer(mistral_files / name)
    assert ours.encode("Hello world", add_special=True).ids == [1, 22177, 4304]
    assert_same(ours.encode(TRICKY).ids, theirs.encode(TRICKY, bos=False, eos=False))
    assert (ours.vocab_size, ours.vocabulary.pieces[:1000]) == (theirs.n_words, tuple(theirs.vocab()[:1000]))
    assert (ours.config.eos_token, ours.config.pad_token) == ("</s>", "<pad>")
    assert unverified(ours, "tekken", tmp_path).read_bytes() == (mistral_files / name).read_bytes()


def test_the_refusal_names_an_option_that_works(tmp_path, importable_tekken):
    with pytest.raises(TokstudioError, match="--special-tokens-first"):
        exported(trained(LAST), "tekken", tmp_path)
    tokenizer = trained(FIRST)
    assert tokenizer.merges == trained(LAST).merges
    export = tokstudio.export(tokenizer, tmp_path / "tekken.json", "tekken")
    assert export.left_out == ["add_eos"]
    exec(export.snippet, names := {"text": TRICKY})
    assert_same(names["ids"], tokenizer.encode(TRICKY).ids)
    assert (
        names["tokenizer"].encode(PROSE, bos=True, eos=True) == tokenizer.encode(PROSE, add_special=True).ids
    )


def test_a_project_stores_the_option_only_when_it_is_on():
    assert stored_options(FIRST.recipe().options)["special_tokens_first"] is True
    assert "special_tokens_first" not in stored_options(LAST.recipe().options)


def test_a_role_under_another_name_is_listed_as_left_out(tmp_path):
    tokenizer = trained(FIRST).with_config(eos_token="<s>x", add_eos=False)
    assert tokstudio.export(tokenizer, tmp_path / "tekken.json", "tekken").left_out == ["eos_token"]


def test_a_token_added_after_the_pieces_is_declined(path, tmp_path):
    with pytest.raises(TokstudioError, match="moving them would change the ids"):
        exported(tokstudio.load(path).with_special_tokens(["<new>"]), "tekken", tmp_path)


def test_the_version_and_other_settings_survive_a_transformers_folder(path, tmp_path):
    def change(document):
        document["config"] |= {"version": "v11", "later": 1}
        document["special_tokens"][3]["is_control"] = False
        document["image"] = {"image_patch_size": 16, "max_image_size": 1024}

    edit(path, change)
    folder = exported(tokstudio.load(path), "transformers", tmp_path)
    export = tokstudio.export(tokstudio.load(folder), tmp_path / "back.json", "tekken")
    assert json.loads(export.files[0].read_bytes()) == json.loads(path.read_bytes())
    assert "tekken" not in export.left_out


def test_an_extended_or_shrunk_tokenizer_is_written_as_tekken(path, tmp_path):
    loaded, text = tokstudio.load(path.parent), "你们好 " * 9 + PROSE
    for adapted in (tokstudio.extend(loaded, [text], 5), tokstudio.shrink(loaded, [text], 300)):
        written = tekkenizer(exported(adapted, "tekken", tmp_path))
        assert written.n_words == adapted.vocab_size != loaded.vocab_size
        assert written.encode(text, bos=False, eos=False) == adapted.encode(text).ids


def test_a_pattern_of_its_own_is_kept(path, tmp_path):
    edit(path, lambda document: document["config"].update(pattern=r"\s+|\S+"))
    loaded = tokstudio.load(path)
    assert_same(loaded.encode(PROSE).ids, tekkenizer(path).encode(PROSE, bos=False, eos=False))
    shrunk = tokstudio.shrink(loaded, [PROSE], 300)
    assert json.loads(exported(shrunk, "tekken", tmp_path).read_bytes())["config"]["pattern"] == r"\s+|\S+"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda document: document["vocab"].pop(), "fewer than its size"),
        (lambda document: document["vocab"].reverse(), "out of order"),
        (lambda document: document["special_tokens"].reverse(), "out of order"),
        (lambda document: document["special_tokens"][0].update(token_str="<s>"), "repeated"),
        (lambda document: document["config"].update(default_num_special_tokens=10**12), "special_tokens"),
        (lambda document: document["config"].update(default_vocab_size=4), "fewer than its size"),
        (lambda document: document["config"].pop("pattern"), "pattern"),
        (
            lambda document: (document.pop("special_tokens"), document["config"].update(version="v11")),
            "needs a list",
        ),
    ],
)
def test_a_damaged_file_names_the_cause(change, cause, path):
    edit(path, change)
    with pytest.raises(TokstudioError, match=rf"tekken\.json is cut off, damaged.*{cause}"):
        tokstudio.load(path)
