"""GGUF, against llama.cpp's own vocabularies and its llama-tokenize."""

import contextlib
import io
import os
import random
import re
import struct
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

import tokstudio
from tests.support.checks import assert_same
from tests.support.libraries import accepting
from tests.support.recipes import DEFAULTS, SPECIALS, VARIATIONS, Setup, trained
from tests.support.texts import PROSE, TRICKY
from tokstudio import TokstudioError
from tokstudio.analysis.costs import Pricing
from tokstudio.corpus.corpus import Corpus
from tokstudio.corpus.sources import Utf8Text
from tokstudio.formats import FORMATS
from tokstudio.formats.gguf.header import header_bytes, read_header
from tokstudio.formats.gguf.llama_cpp import llama_cpp_ids
from tokstudio.formats.gguf.splits import SPLITS
from tokstudio.formats.verifying import AWKWARD
from tokstudio.project.file.writing import saving
from tokstudio.project.project import Entry, Loaded, Project
from tokstudio.tokenizer.chat.chatml import CHATML_TEMPLATE, CHATML_TOKENS
from tokstudio.utils.progress import finish

pytestmark = pytest.mark.filterwarnings("ignore:.*llama.cpp")
GGUF = FORMATS["gguf"]
TEXT = " ".join(
    (*AWKWARD, TRICKY, "हिन्दी भाषा, Tiếng Việt, ПриВет 12345678 a/b`c\r\n\n  x", *SPECIALS, "\n  ")
)
WITH_EXPECTED_IDS = (
    "bert-bge command-r deepseek-coder deepseek-llm falcon gemma-4 gpt-2 llama-bpe llama-spm mpt phi-3 qwen2 "
    "qwen35 refact starcoder"
)
END = "\n__ggml_vocab_test__\n"
SETUPS = [each for each in VARIATIONS if each in DEFAULTS or each.algorithm.endswith("-bpe")]
HUGE = 40 * 10**9


def content_of(tokenizer):
    return GGUF.write(tokenizer.spec, Path())[Path()]


def values_in(content):
    return read_header(io.BytesIO(content)).values


def with_values(path, tokenizer, **changes):
    changed = {f"tokenizer.ggml.{key}": value for key, value in changes.items()}
    path.write_bytes(header_bytes(values_in(content_of(tokenizer)) | changed))
    return path


def huge_model(path, content):
    """A sparse file that claims to have tensors."""
    with path.open("wb") as stream:
        stream.write(content[:8] + struct.pack("<Q", 291) + content[16:])
        stream.truncate(HUGE)
    return path


def assert_same_in_llama_cpp(program, tokenizer, content, switches=(False, True)):
    for special in switches:
        ours = tokenizer.encode(TEXT, special=special, add_special=special).ids
        assert_same(llama_cpp_ids(program, content, TEXT, special, special), ours)


@pytest.fixture(scope="module")
def chat():
    tokenizer = tokstudio.train([PROSE], merges=20, special_tokens=["<s>", *CHATML_TOKENS])
    return tokenizer.with_config(
        eos_token="<|im_end|>", add_bos=True, chat_template=CHATML_TEMPLATE, model_max_length=2048
    )


@pytest.fixture(scope="module")
def across_words():
    """Its merges cross the ends of words, so that any other split gives other ids."""
    return tokstudio.train([TEXT] * 2, merges=600, split=r"[\s\S]+")


@pytest.mark.parametrize("name", WITH_EXPECTED_IDS.split())
def test_a_vocabulary_of_llama_cpp_gives_its_expected_ids(name, llama_cpp_files):
    path = llama_cpp_files / f"ggml-vocab-{name}.gguf"
    texts = Path(f"{path}.inp").read_bytes().decode().removesuffix(END).split(END)
    expected = [list(map(int, line.split())) for line in Path(f"{path}.out").read_text().splitlines()]
    assert [each.ids for each in tokstudio.load(path).encode_batch(texts)] == expected


@pytest.mark.parametrize("name", ["aquila", "baichuan", "gpt-neox", "nomic-bert-moe", "phi-3"])
def test_the_other_vocabularies_give_the_ids_of_llama_tokenize(name, llama_cpp_files, llama_tokenize):
    path = llama_cpp_files / f"ggml-vocab-{name}.gguf"
    assert_same_in_llama_cpp(llama_tokenize, tokstudio.load(path), path.read_bytes(), [True])


@pytest.mark.parametrize("pre", sorted({split: name for name, split in reversed(SPLITS.items())}.values()))
def test_each_named_split_is_llama_cpps(pre, across_words, llama_tokenize):
    vocabulary = across_words.vocabulary
    merges = [" ".join(pair) for pair in across_words.merges]
    values = {"model": "gpt2", "pre": pre, "tokens": list(vocabulary.pieces), "merges": merges}
    content = header_bytes(
        {"general.architecture": "llama"} | {f"tokenizer.ggml.{key}": value for key, value in values.items()}
    )
    loaded = tokstudio.Tokenizer.of(GGUF.parse(content), pre)
    assert_same_in_llama_cpp(llama_tokenize, loaded, content, [True])


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_an_export_gives_the_same_ids_in_llama_cpp_or_names_what_would_work(setup, llama_tokenize):
    tokenizer = trained(setup)
    if reason := GGUF.why_not(tokenizer.spec):
        assert "For GGUF, train " in str(reason)
        named = re.findall(r"export it as (\w+)", str(reason))
        assert bool(named) == bool(accepting(tokenizer)) and set(named) <= set(accepting(tokenizer))
    else:
        assert_same_in_llama_cpp(llama_tokenize, tokenizer, content_of(tokenizer))


def test_the_algorithms_and_splits_that_gguf_holds():
    setups = [*DEFAULTS, *(Setup("byte-bpe", (("split", s),)) for s in ("gpt-2", "qwen", "gpt-4o", "tekken"))]
    held = {str(setup) for setup in setups if not GGUF.why_not(trained(setup).spec)}
    assert held == {
        "byte-bpe",
        "parity-bpe",
        "sentencepiece-bpe",
        "byte-bpe,split=gpt-2",
        "byte-bpe,split=qwen",
    }


def test_t5s_unigram_is_exported_with_a_note_on_ties(real_tokenizer, llama_tokenize):
    t5 = real_tokenizer("t5-spiece")
    assert_same_in_llama_cpp(llama_tokenize, t5, content := content_of(t5), [False])
    assert GGUF.parse(content).normalizers == t5.spec.normalizers
    assert any("another order" in str(each) for each in GGUF.caveats(t5.spec))


def test_wordpiece_is_declined_as_llama_cpp_differs_even_for_uncased_bert(llama_cpp_files, llama_tokenize):
    bert = tokstudio.load(path := llama_cpp_files / "ggml-vocab-bert-bge.gguf")
    assert llama_cpp_ids(llama_tokenize, path.read_bytes(), "한글", False) != bert.encode("한글").ids
    assert "export it as huggingface" in str(GGUF.why_not(bert.spec))


@pytest.mark.parametrize(
    ("merges", "cause"),
    [(["a b c", "ab"], "not a pair"), (["a b", "a ☃"], "needs '☃'"), (["a "], "needs ''")],
)
def test_a_damaged_merge_is_named(merges, cause, tmp_path):
    tokenizer = tokstudio.train(["ab ab"], merges=1)
    with pytest.raises(TokstudioError, match=cause):
        tokstudio.load(with_values(tmp_path / "a.gguf", tokenizer, merges=merges))


def test_a_token_that_llama_cpp_reads_by_its_name_is_declined(chat):
    assert "<|start|>" in str(GGUF.why_not(chat.with_special_tokens(["<|start|>"]).spec))


def test_the_verdict_says_whether_llama_cpp_ran(chat, llama_tokenize, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    verdict = tokstudio.export(chat, path := tmp_path / "chat.gguf").verification
    assert "llama.cpp itself was not run" in verdict and "llama.cpp loads" not in verdict
    monkeypatch.setenv("PATH", str(Path(llama_tokenize).parent))
    export = tokstudio.export(chat, path := tmp_path / "it's 词表.gguf")
    assert "llama.cpp loads it" in export.verification and "not run" not in export.verification
    exec(export.snippet, found := {"text": TRICKY})
    assert found["ids"] == chat.encode(TRICKY).ids
    assert tokstudio.load(path).config == chat.config
    conversation = chat.encode_chat([{"role": "user", "content": "Hello, 世界"}])
    assert llama_cpp_ids(llama_tokenize, path.read_bytes(), conversation.text, True) == conversation.ids


def test_an_eos_without_a_bos_is_verified_by_reading_back(chat, llama_tokenize, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(llama_tokenize).parent))
    monkeypatch.setattr("tokstudio.formats.verifying.AWKWARD", ())
    verdict = tokstudio.export(
        chat.with_config(add_bos=False, add_eos=True), tmp_path / "a.gguf"
    ).verification
    assert "add_eos" in verdict.partition("Read back")[2] and "EOS are the same" not in verdict


def test_shrinking_keeps_the_other_keys_and_renumbers_their_ids(chat, tmp_path):
    end = np.uint32(chat.vocabulary.special_ids["<|im_end|>"])
    loaded = tokstudio.load(with_values(tmp_path / "a.gguf", chat, eot_token_id=end, other="kept"))
    values = values_in(content_of(tokstudio.shrink(loaded, [PROSE], chat.vocab_size - 10)))
    assert values["tokenizer.ggml.eot_token_id"] == values["tokenizer.ggml.eos_token_id"] == end - 10
    assert (values["tokenizer.ggml.other"], values["tokenizer.chat_template"]) == ("kept", CHATML_TEMPLATE)


def test_named_templates_are_read_and_written(chat, tmp_path):
    named = {"tokenizer.chat_template.tool_use": "{{ tools }}", "tokenizer.chat_templates": ["tool_use"]}
    (path := tmp_path / "a.gguf").write_bytes(header_bytes(values_in(content_of(chat)) | named))
    assert tokstudio.load(path).config.named_chat_templates == {"tool_use": "{{ tools }}"}
    written = values_in(content_of(tokstudio.load(path)))
    assert {key: written[key] for key in named} == named


@pytest.mark.parametrize("key", ["pre", "model"])
def test_an_unknown_name_is_refused(key, chat, tmp_path):
    with pytest.raises(TokstudioError, match=f"{key} is 'next-year'"):
        tokstudio.load(with_values(tmp_path / "a.gguf", chat, **{key: "next-year"}))


@pytest.mark.skipif(os.name == "nt", reason="NTFS would fill the file with zeros")
def test_only_the_header_of_a_model_is_read_and_its_weights_are_never_replaced(chat, tmp_path):
    path = huge_model(tmp_path / "model.gguf", content_of(chat))
    loaded = tokstudio.load(path)
    assert loaded.spec.file.content == content_of(chat) == tokstudio.load(tmp_path).spec.file.content
    entry, corpus = Entry("model", 0, False, Pricing(), Loaded(path, None, loaded)), Corpus((Utf8Text(b""),))
    finish(
        saving(Project(corpus, corpus.memory_budget, None, b"", (entry,)), work := tmp_path / "a.tokstudio")
    )
    kept = tokstudio.open_project(work).tokenizers["model"]
    assert (kept.encode(TEXT).ids, kept.config) == (chat.encode(TEXT).ids, chat.config)
    for name in ("gguf", "huggingface"):
        with pytest.raises(TokstudioError, match="weights"):
            tokstudio.export(loaded, path, name)
    assert path.stat().st_size == HUGE
    with pytest.raises(TokstudioError, match="over 200 MB"):
        tokstudio.load(huge_model(path, b"GGUF" + struct.pack("<IQQQ", 3, 0, 1, HUGE // 2)))
    path.unlink()


@pytest.mark.parametrize("algorithm", ["byte-bpe", "sentencepiece-bpe"])
def test_a_damaged_header_is_refused_without_allocating_for_it(algorithm, tmp_path):
    content, chance = content_of(trained(Setup(algorithm))), random.Random(1)
    path, refused = tmp_path / "damaged.gguf", 0
    for trial in range(100):
        damaged = bytearray(content)
        at = chance.randrange(4, chance.choice([260, len(content) - 40]))
        damaged[at : at + 4] = struct.pack("<I", chance.choice([0, 1, 9, 2**23, 2**27, 2**32 - 1]))
        path.write_bytes(damaged if trial % 5 else content[:at])
        tracemalloc.start()
        with contextlib.suppress(ValueError), path.open("rb") as stream:
            read_header(stream)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 10**6
        try:
            tokstudio.load(path).encode("a b", add_special=True)
        except TokstudioError as error:
            refused += 1
            assert "unexpected error" not in str(error)
    assert refused > 50
