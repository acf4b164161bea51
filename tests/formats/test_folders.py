"""A model's folder gives what transformers' AutoTokenizer gives."""

import json
import shutil

import pytest
from transformers import AutoTokenizer, PreTrainedTokenizerFast

import tokstudio
from tests.support.real import MODEL_FOLDERS

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

TEXTS = (
    "Hello",
    " Hello,  World ! It 's 12345 naïve Cafe\u0301s , do not .\n\n\tＡ½ 今天天气很好。🙂 ",
    "def f(x):\n        return x  # I'LL",
    "",
)
CHAT_TOKENS = {"<|im_end|>": 32000, "<|im_start|>": 32001}


def write(folder, **files):
    for name, content in files.items():
        (folder / f"{name}.json").write_text(json.dumps(content))


def copy_of(source, folder, without=(), **settings):
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns(*without), dirs_exist_ok=True)
    if settings:
        write(folder, tokenizer_config=json.loads((folder / "tokenizer_config.json").read_bytes()) | settings)
    return folder


def assert_as_transformers(folder):
    ours, theirs = tokstudio.load(folder), AutoTokenizer.from_pretrained(folder)
    assert ours.vocab_size == len(theirs)
    assert ours.spec.config.roles == {
        role: token for role, token in theirs.special_tokens_map.items() if role.endswith("_token")
    }
    assert ours.vocabulary.special_ids == theirs.get_added_vocab()
    added = list(theirs.get_added_vocab())
    for text in (*TEXTS, *(f"a {name} b{name}c" for name in added[:5] + added[-2:])):
        ids = theirs(text)["input_ids"]
        assert ours.encode(text, special=True, add_special=True).ids == ids, text
        # Whisper's class leaves timestamps out of a text, unless it is asked for them.
        assert ours.decode(ids) == PreTrainedTokenizerFast._decode(theirs, ids), text
    assert ours._encoder.can_encode(special=True)
    return ours


@pytest.fixture
def mistral(real_file, tmp_path):
    shutil.copy(real_file("mistral"), tmp_path / "tokenizer.model")
    write(tmp_path, added_tokens=CHAT_TOKENS)
    return tmp_path


@pytest.mark.parametrize("without", [(), ("tokenizer.json",)], ids=["whole", "older files"])
@pytest.mark.parametrize("repository", MODEL_FOLDERS)
def test_a_published_folder(real_folder, tmp_path, repository, without):
    assert_as_transformers(copy_of(real_folder(repository), tmp_path, without))


@pytest.mark.parametrize(
    ("repository", "settings"),
    [
        ("openai-community/gpt2", {"add_prefix_space": True, "add_bos_token": True, "pad_token": "[PAD]"}),
        ("openai-community/gpt2", {"tokenizer_class": "GPTNeoXTokenizer"}),
        (
            "google-bert/bert-base-uncased",
            {"do_lower_case": False, "added_tokens_decoder": {"30522": {"content": "World"}}},
        ),
    ],
)
def test_settings_overrule_the_tokenizer_json(real_folder, tmp_path, repository, settings):
    assert_as_transformers(copy_of(real_folder(repository), tmp_path, **settings))


@pytest.mark.parametrize(
    ("model_type", "settings"),
    [("llama", {}), ("llama", {"legacy": True, "add_eos_token": True}), ("mistral", {"legacy": False})],
)
def test_a_sentencepiece_model_with_added_tokens(mistral, model_type, settings):
    config = {"tokenizer_class": "LlamaTokenizer", "add_bos_token": True, **settings}
    write(mistral, tokenizer_config=config, config={"model_type": model_type})
    assert assert_as_transformers(mistral).vocab_size == 32002


def test_a_space_that_was_put_after_a_special_token_is_not_decoded(mistral):
    config = {"tokenizer_class": "LlamaTokenizer", "add_bos_token": True}
    write(mistral, tokenizer_config=config, config={"model_type": "mistral"})
    ours, theirs = tokstudio.load(mistral), AutoTokenizer.from_pretrained(mistral)
    for text in (*TEXTS, "a<|im_end|>b <|im_start|> c"):
        ids = ours.encode(text, special=True, add_special=True).ids
        assert ids == theirs(text)["input_ids"]
        assert ours.decode(ids) == "<s>" + text


def test_a_bare_model_adds_only_its_bos(real_tokenizer):
    assert real_tokenizer("mistral").encode("Hello", add_special=True).ids == [1, 22557]


def test_qwens_older_files_split_as_qwen_does(real_tokenizer, tmp_path):
    qwen = real_tokenizer("qwen")
    tokstudio.export(qwen, tmp_path / "tokenizer.json")
    model = json.loads((tmp_path / "tokenizer.json").read_bytes())["model"]
    (tmp_path / "tokenizer.json").unlink()
    (tmp_path / "merges.txt").write_text("\n".join(map(" ".join, model["merges"])), "utf-8")
    write(tmp_path, vocab=model["vocab"], tokenizer_config={"tokenizer_class": "Qwen2Tokenizer"})
    assert assert_as_transformers(tmp_path).encode(TEXTS[2]).ids == qwen.encode(TEXTS[2]).ids


def test_added_tokens_survive_adapting_and_export(mistral):
    base, corpus = tokstudio.load(mistral / "tokenizer.model"), ["鼹鼠挖洞 zyzzyva"] * 20
    assert base.encode("<|im_end|>", special=True, add_special=True).ids == [1, 32000]
    extended = tokstudio.extend(base, corpus, 3)
    assert extended.vocab_size == 32005
    assert extended.vocabulary.pieces[:32002] == base.vocabulary.pieces
    for name, adapted in (("more", extended), ("fewer", tokstudio.shrink(base, corpus, 4000))):
        tokstudio.export(adapted, mistral / name, "transformers")
        text = "鼹鼠<|im_end|> digs"
        ids = AutoTokenizer.from_pretrained(mistral / name)(text)["input_ids"]
        assert ids == adapted.encode(text, special=True, add_special=True).ids
        assert adapted.vocabulary.special_ids["<|im_end|>"] in ids


@pytest.fixture
def small(tmp_path):
    (tmp_path / "vocab.txt").write_text("[UNK]\n[CLS]\n[SEP]\n[PAD]\n[MASK]\na\n")
    write(tmp_path, config={"model_type": "bert"})
    return tmp_path


def test_templates_and_other_settings_are_kept(small):
    listed = [{"name": "default", "template": "A"}, {"name": "rag", "template": "B"}]
    write(small, tokenizer_config={"chat_template": listed, "model_max_length": 1e30, "padding_side": "left"})
    config = tokstudio.load(small).spec.config
    assert (config.chat_template, config.named_chat_templates) == ("A", {"rag": "B"})
    assert (config.model_max_length, config.other_settings) == (None, {"padding_side": "left"})
    (small / "additional_chat_templates").mkdir()
    (small / "additional_chat_templates" / "tool_use.jinja").write_text("D")
    (small / "chat_template.jinja").write_text("C")
    config = tokstudio.load(small).spec.config
    assert (config.chat_template, config.named_chat_templates) == ("C", {"tool_use": "D"})


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        ({"tokenizer_config": {"tokenizer_class": "BertJapaneseTokenizer"}}, "BertJapaneseTokenizer"),
        ({"config": {}}, "Nothing says how text is split"),
        ({"added_tokens": {"<new>": 9}}, "<new> does not get the id"),
    ],
)
def test_what_cannot_be_known_is_warned_of(small, files, warning):
    write(small, **files)
    with pytest.warns(UserWarning, match=warning):
        tokstudio.load(small)


@pytest.mark.parametrize("name", ["tokenizer_config", "added_tokens", "special_tokens_map", "config"])
def test_a_damaged_companion_is_named(small, name):
    (small / f"{name}.json").write_text('{"a": ')
    with pytest.raises(tokstudio.TokstudioError, match=rf"^{name}\.json is cut off"):
        tokstudio.load(small)


def test_an_unknown_failure_is_not_called_damage(real_file, monkeypatch):
    def fail():
        raise ImportError("protobuf is too old")

    monkeypatch.setattr("tokstudio.formats.sentencepiece._schema", fail)
    with pytest.raises(tokstudio.TokstudioError, match=r"unexpected error.*ImportError: protobuf is too old"):
        tokstudio.load(real_file("mistral"))
