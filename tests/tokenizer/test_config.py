import pickle

import pytest
import tokenizers

import tokstudio


@pytest.fixture(scope="module")
def plain():
    return tokstudio.train(["low lower lowest"], merges=3, special_tokens=["<s>", "</s>", "<a>", "<b>"])


def around(tokenizer):
    return tokenizer.encode("x", add_special=True).pieces


def test_config_shows_the_roles_and_what_is_added(plain):
    config = plain.config
    assert (config.bos_token, config.eos_token, config.pad_token) == ("<s>", "</s>", None)
    assert (config.add_bos, config.add_eos, config.chat_template) == (True, True, None)


@pytest.mark.parametrize(
    ("changes", "pieces"),
    [
        ({"add_bos": False}, ["x", "</s>"]),
        ({"add_bos": False, "add_eos": False}, ["x"]),
        ({"eos_token": "<a>"}, ["<s>", "x", "<a>"]),
        ({"bos_token": None}, ["x", "</s>"]),
        ({"pad_token": "<b>", "model_max_length": 9}, ["<s>", "x", "</s>"]),
    ],
)
def test_a_change_holds_in_encoding_pickles_smaller_sizes_and_exports(plain, changes, pieces, tmp_path):
    changed = plain.with_config(**changes)
    assert {name: getattr(changed.config, name) for name in changes} == changes
    assert around(changed) == around(pickle.loads(pickle.dumps(changed))) == pieces
    assert around(changed.at_size(changed.vocab_size - 1)) == pieces
    assert around(plain) == ["<s>", "x", "</s>"]
    tokstudio.export(plain, tmp_path / "plain.json")
    tokstudio.export(tokstudio.load(tmp_path / "plain.json").with_config(**changes), tmp_path / "new.json")
    assert tokenizers.Tokenizer.from_file(str(tmp_path / "new.json")).encode("x").tokens == pieces


def test_a_template_comes_from_a_file_and_goes_into_an_exported_folder(plain, tmp_path):
    (tmp_path / "chat.jinja").write_bytes(b"\xef\xbb\xbf{{ bos_token }}\r\n{{ messages[0].content }}")
    changed = plain.with_config(chat_template=tmp_path / "chat.jinja", bos_token="<a>")
    tokstudio.export(changed, tmp_path / "out", format="transformers")
    assert tokstudio.load(tmp_path / "out").encode_chat([{"role": "user", "content": "x"}]).text == "<a>\nx"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"eos": "<a>"}, "not a setting"),
        ({"eos_token": "<c>"}, "special tokens"),
        ({"add_bos": "no"}, "True or False"),
        ({"add_bos": True, "bos_token": None}, "no bos_token"),
        ({"model_max_length": 0}, "above 0"),
        ({"chat_template": 3}, "not int"),
        ({"chat_template": "chat.jinja"}, "give a Path"),
    ],
)
def test_a_wrong_setting_is_named(plain, changes, message):
    with pytest.raises(tokstudio.TokstudioError, match=message):
        plain.with_config(**changes)
