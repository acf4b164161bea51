"""An export carries the whole configuration, and says what it checked."""

import copy
import hashlib
import json
import pickle

import pytest
from transformers import AutoTokenizer

import tokstudio
from tests.support.libraries import files_in
from tests.support.real import MODEL_FOLDERS
from tests.support.recipes import DEFAULTS, Setup, trained
from tests.support.texts import PROSE
from tokstudio import TokstudioError
from tokstudio.cli.app import run
from tokstudio.formats import FORMATS
from tokstudio.formats.exporting import exporting
from tokstudio.tokenizer.completion import Completion
from tokstudio.utils.progress import finish

CHAT = [{"role": "user", "content": "hi"}]


@pytest.fixture(scope="module")
def chat():
    return Completion(model_max_length=99).with_chatml().apply(trained(Setup("byte-bpe")))


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
def test_special_tokens_come_after_the_old_ids(setup):
    old = trained(setup)
    new = old.with_special_tokens(["<tool>"], reserved=2, multiple_of=64)
    assert new.encode(PROSE).ids == old.encode(PROSE).ids
    assert new.encode("<tool>", special=True).ids == [old.vocab_size]
    assert new.vocab_size % 64 == 0 and new.vocab_size >= old.vocab_size + 3


@pytest.mark.parametrize("repository", [name for name in MODEL_FOLDERS if "xlm" not in name])
def test_a_converted_folder_is_the_same_in_transformers(repository, folder_tokenizers, tmp_path):
    ours, old = folder_tokenizers(repository)
    export = tokstudio.export(ours, tmp_path, "transformers")
    new = AutoTokenizer.from_pretrained(tmp_path)
    assert new(PROSE[:300])["input_ids"] == old(PROSE[:300])["input_ids"]
    for name in ("special_tokens_map", "model_max_length", "chat_template", "padding_side"):
        assert getattr(new, name) == getattr(old, name)
    assert "decodes them to the same text" in export.verification


def test_shrinking_into_a_models_own_folder_keeps_its_settings_and_leaves_nothing_stale(chat, tmp_path):
    tokstudio.export(chat, folder := tmp_path / "model", "transformers")
    config, last = folder / "tokenizer_config.json", chat.vocab_size - 1
    own = {"mine": [1], "turn_token_id": last, "added_tokens_decoder": {last: {"content": "<|im_end|>"}}}
    config.write_text(json.dumps(json.loads(config.read_bytes()) | own))
    for name in ("model.safetensors", "merges.txt"):
        (folder / name).write_text("old")
    small = pickle.loads(pickle.dumps(tokstudio.shrink(tokstudio.load(folder), [PROSE], 300)))
    assert "merges.txt.old" in tokstudio.export(small, folder, "transformers").verification
    written, theirs = json.loads(config.read_bytes()), AutoTokenizer.from_pretrained(folder)
    assert (written["mine"], written["turn_token_id"], theirs.eos_token_id) == ([1], 299, 299)
    assert (
        theirs.apply_chat_template(CHAT, add_generation_prompt=True)["input_ids"]
        == small.encode_chat(CHAT).ids
    )
    assert (folder / "model.safetensors").read_text() == "old" and not (folder / "merges.txt").exists()
    assert {"chat_template", "mine"} <= set(tokstudio.export(small, tmp_path / "a.json").left_out)


def test_an_old_tekken_json_is_renamed_once(chat, tmp_path):
    (tmp_path / "tekken.json").write_bytes(b"old")
    assert tokstudio.export(chat, tmp_path, "transformers").verification.endswith("to tekken.json.old.")


def test_named_chat_templates_are_in_the_same_order_on_every_system(chat, tmp_path):
    tokstudio.export(chat, tmp_path, "transformers")
    (folder := tmp_path / "additional_chat_templates").mkdir()
    for name in ("a.jinja", "B.jinja"):
        (folder / name).write_bytes(b"{{ 1 }}")
    assert list(tokstudio.load(tmp_path).config.named_chat_templates) == ["B", "a"]


def test_another_chat_template_is_replaced_only_on_request(chat, tmp_path):
    (tmp_path / "chat_template.jinja").write_text("{{ 'old' }}")
    before = files_in(tmp_path)
    with pytest.raises(TokstudioError, match="different chat template"):
        tokstudio.export(chat, tmp_path, "transformers")
    assert files_in(tmp_path) == before
    tokstudio.export(chat, tmp_path, "transformers", replace_chat_template=True)
    assert AutoTokenizer.from_pretrained(tmp_path).chat_template == chat.config.chat_template


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"eos_token": "<|im_start|>"}, "another eos_token"),
        ({"chat_template": "{{ 1 }}"}, "another chat_template"),
        ({"model_max_length": 5}, "another model_max_length"),
        ({"add_eos": True}, "adds other tokens"),
    ],
)
def test_an_export_with_another_setting_is_refused(chat, fault, message, tmp_path):
    faulty = copy.copy(FORMATS["transformers"])
    faulty.write = lambda _, path: FORMATS["transformers"].write(chat.with_config(**fault).spec, path)
    with pytest.raises(TokstudioError, match=message):
        finish(exporting(chat, tmp_path, faulty))


def test_an_export_that_decodes_differently_says_so(chat, tmp_path):
    faulty = copy.copy(FORMATS["huggingface"])
    faulty.write = lambda spec, path: FORMATS["huggingface"].write(spec.edited(decoders=()), path)
    verification = finish(exporting(chat, tmp_path / "a.json", faulty)).verification
    assert "to another text" in verification and "the same text" not in verification


def test_the_commands_complete_a_tokenizer_and_record_how(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus.txt").write_bytes(PROSE.encode())
    for command, step in (
        ("train corpus.txt --vocab-size 275 --chat-template chatml --format transformers -o a", "train"),
        ("extend a corpus.txt --add 5 --format transformers -o b", "extend"),
        ("shrink b corpus.txt --vocab-size 272 --reserved 1 --format transformers -o c", "shrink"),
        ("convert c --special-tokens <pad> --pad-token <pad> --multiple-of 64 -o d", None),
    ):
        assert run([*command.split(), "--manifest"]) == 0
        steps = json.loads((tmp_path / command[-1] / "tokenizer.manifest.json").read_bytes())["steps"]
        found = [(each["action"], each["corpus"][0]["sha256"]) for each in steps]
        assert found == [(step, hashlib.sha256(PROSE.encode()).hexdigest())] * bool(step)
    theirs = AutoTokenizer.from_pretrained(tmp_path / "d")
    assert (len(theirs), theirs.eos_token, theirs.pad_token) == (320, "<|im_end|>", "<pad>")


def test_llama_3_ranks_add_a_bos_and_no_eos(real_tokenizer):
    assert real_tokenizer("llama3").encode("Hello", add_special=True).ids == [128000, 9906]
