"""Real models are adapted, and then loaded in transformers."""

import json

import pytest
from transformers import AutoTokenizer

import tokstudio
from tokstudio.adapt.extending import extending
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.samples import SAMPLES
from tokstudio.utils.progress import finish

SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"
CHINESE, ENGLISH = SAMPLES["chinese"].read()[:5000], SAMPLES["english"].read()[:5000]
ASIDE = "“Zyzzyva” costs $1,024 — see sourceforge!!?? "
CHAT = [{"role": "user", "content": ASIDE + ENGLISH}, {"role": "assistant", "content": "It’s fine… 😀"}]


def in_transformers(tokenizer, folder):
    tokstudio.export(tokenizer, folder, "transformers")
    return AutoTokenizer.from_pretrained(folder)


def settings_of(library):
    return library.special_tokens_map, library.chat_template, library.model_max_length


def test_chinese_is_added_to_smollm2_and_english_chats_keep_their_ids(folder_tokenizers, tmp_path):
    base, before = folder_tokenizers(SMOLLM2)
    corpus = [CHINESE, ASIDE * 50]
    after = in_transformers(tokstudio.extend(base, corpus, 500, scripts=["Han"]), tmp_path)
    assert after.apply_chat_template(CHAT)["input_ids"] == before.apply_chat_template(CHAT)["input_ids"]
    assert settings_of(after) == settings_of(before) and after.eos_token == "<|im_end|>"
    assert len(after.encode(CHINESE)) < 0.7 * len(before.encode(CHINESE))
    assert tokstudio.extend(base, corpus, 500).encode_chat(CHAT).ids != base.encode_chat(CHAT).ids


def test_a_shrunk_smollm2_keeps_its_settings_and_its_templates_tokens(folder_tokenizers, tmp_path):
    base, before = folder_tokenizers(SMOLLM2)
    after = in_transformers(tokstudio.shrink(base, [CHINESE], 600), tmp_path)
    assert settings_of(after) == settings_of(before)
    chat = [{"role": "user", "content": "a"}]
    old, new = (
        each.convert_ids_to_tokens(each.apply_chat_template(chat, add_generation_prompt=True)["input_ids"])
        for each in (before, after)
    )
    assert new == old


def test_xlm_r_is_shrunk_below_its_alphabet_and_keeps_its_settings(real_folder, tmp_path):
    base = tokstudio.load(real_folder("FacebookAI/xlm-roberta-base"))
    after = in_transformers(tokstudio.shrink(base, [CHINESE, ENGLISH], 4000, drop_alphabet=True), tmp_path)
    assert (len(after), after.cls_token, after.sep_token, after.model_max_length) == (
        4000,
        "<s>",
        "</s>",
        512,
    )
    old = [base.vocabulary.pieces[index] for index in base.encode(ENGLISH, add_special=True).ids]
    assert after.convert_ids_to_tokens(after.encode(ENGLISH)) == old


@pytest.mark.filterwarnings("ignore:This GGUF file")
@pytest.mark.parametrize(("name", "needed"), [("smollm2", ["Ą", "ñ"]), ("gpt-neox", [])])
def test_only_the_missing_bytes_that_the_corpus_needs_are_added(
    name, needed, folder_tokenizers, llama_cpp_files, tmp_path
):
    """GPT-NeoX lacks only bytes that UTF-8 never uses."""
    is_gguf = name == "gpt-neox"
    neox = llama_cpp_files / "ggml-vocab-gpt-neox.gguf"
    base = tokstudio.load(neox) if is_gguf else folder_tokenizers(SMOLLM2)[0]
    text = CHINESE + "!\x04! \U00040000"
    extension = finish(extending(base, Corpus.of([text]), 50))
    extended, size = finish(extension.at_size(base.vocab_size + 50)), base.vocab_size
    added = extended.vocabulary.pieces[size:]
    assert [piece for piece in added if len(piece) == 1] == needed == list(added[: len(needed)])
    assert extended.decode(extended.encode(text).ids) == text
    assert (base.decode(base.encode(text).ids) != text) == bool(needed)
    assert extension.base_tokens == base.count(text)
    assert extension.base_tokens - extension.savings().y[50] == extended.count(text)
    files = tokstudio.export(extended, tmp_path / "out.json").files
    assert list(json.loads(files[-1].read_bytes())["new_ids"].values()).count([]) == len(needed)
