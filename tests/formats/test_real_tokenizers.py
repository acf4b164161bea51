"""Published tokenizers give here what they give in their own libraries."""

import itertools
import json

import pytest
import sentencepiece
import tiktoken
import tokenizers

import tokstudio
from tests.support.checks import assert_only_spaces_are_in_no_token, assert_same, assert_sane_spans
from tests.support.libraries import LIBRARIES, ranks_in, target
from tests.support.real import REAL
from tests.support.texts import PROSE, TRICKY
from tokstudio.formats import own_format
from tokstudio.hub.presets import PRESETS
from tokstudio.tokenizer.pipeline.library import WINDOW

CHINESE = "这是一段关于大语言模型的中文文本"
COUNTS = {
    "cl100k": 16,
    "o200k": 10,
    "qwen": 10,
    "llama3": 11,
    "mistral": 17,
    "gpt-2": 31,
    "smollm2": 23,
    "bert-multilingual": 16,
    "xlm-r": 10,
    "bert-base-uncased": 16,
    "t5": 2,
    "t5-spiece": 2,
}
LONG_TEXT = TRICKY * (2 * WINDOW // len(TRICKY.encode())) + " " * 3000 + "1234567" * 500 + PROSE + "\n \n "
LLAMA_3_PATTERN = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*"
    r"|\s*[\r\n]+|\s+(?!\S)|\s+"
)
BYTE_LEVEL = ["cl100k", "o200k", "qwen", "llama3", "gpt-2"]


def in_its_library(name, path):
    if name in ("cl100k", "o200k"):
        return tiktoken.get_encoding(f"{name}_base").encode_ordinary
    if name in ("llama3", "qwen"):
        pattern = LLAMA_3_PATTERN.replace("{1,3}", "") if name == "qwen" else LLAMA_3_PATTERN
        encoding = tiktoken.Encoding(name, pat_str=pattern, mergeable_ranks=ranks_in(path), special_tokens={})
        # Qwen's own tokenizer.json normalizes with this library, whose Unicode is older than Python's.
        return lambda text: encoding.encode(
            tokenizers.normalizers.NFC().normalize_str(text) if name == "qwen" else text
        )
    return LIBRARIES["huggingface" if path.suffix == ".json" else "sentencepiece"](path)


@pytest.mark.parametrize("name", REAL)
def test_the_count_for_a_chinese_sentence(name, real_tokenizer):
    tokenizer = real_tokenizer(name)
    ids = tokenizer.encode(CHINESE).ids
    unknown = {"bert-base-uncased": 9, "t5": 1, "t5-spiece": 1}.get(name, 0)
    assert (len(ids), ids.count(tokenizer.vocabulary.unknown_id)) == (COUNTS[name], unknown)


@pytest.mark.parametrize("name", REAL)
def test_ids_are_the_librarys_own_however_long_the_text(name, real_file, real_tokenizer):
    encode = in_its_library(name, real_file(name))
    for text in ("", " ", TRICKY, LONG_TEXT):
        tokens = real_tokenizer(name).encode(text)
        assert_same(tokens.ids, encode(text))
        assert_sane_spans(tokens, text)


@pytest.mark.parametrize("name", REAL)
def test_each_token_covers_the_text_that_it_spells(name, real_tokenizer):
    tokenizer, text = real_tokenizer(name), "the unbelievably slow tokenizer, again"
    tokens = tokenizer.encode(text)
    spelled = [tokenizer.vocabulary.bytes_of(token).decode().strip() for token in tokens.ids]
    assert [text[start:end].strip() for start, end in tokens.spans] == spelled
    assert_only_spaces_are_in_no_token(tokenizer.encode(PROSE), PROSE)


@pytest.mark.parametrize("name", [*BYTE_LEVEL, "mistral"])
def test_a_split_character_is_shared_out_by_bytes_and_decodes_whole(name, real_tokenizer):
    tokenizer, text = real_tokenizer(name), " 略𠀀👋🏻 a\r\n"
    tokens = tokenizer.encode(text)
    spelled = [tokenizer.vocabulary.bytes_of(token) for token in tokens.ids]
    if name == "mistral":
        spelled[0] = spelled[0].removeprefix(b" ")
    assert [text.encode()[start:end] for start, end in tokens.byte_spans.tolist()] == spelled
    assert tokenizer.decode(tokens.ids) == text


@pytest.mark.parametrize(
    ("name", "token", "token_id"),
    [
        ("cl100k", "<|endoftext|>", 100257),
        ("o200k", "<|endoftext|>", 199999),
        ("qwen", "<|im_start|>", 151644),
        ("llama3", "<|eot_id|>", 128009),
        ("mistral", "</s>", 2),
        ("gpt-2", "<|endoftext|>", 50256),
        ("smollm2", "<|im_end|>", 2),
        ("bert-base-uncased", "[MASK]", 103),
    ],
)
def test_a_special_token_is_ordinary_text_until_it_is_switched_on(name, token, token_id, real_tokenizer):
    tokenizer, text = real_tokenizer(name), f"a{token}b"
    assert token_id not in tokenizer.encode(text).ids
    tokens = tokenizer.encode(text, special=True)
    assert tokens.spans[tokens.ids.index(token_id)] == (1, 1 + len(token))
    assert token in tokenizer.decode(tokens.ids)


@pytest.mark.parametrize(("name", "token", "token_id"), [("xlm-r", "<mask>", 250001), ("t5", "</s>", 1)])
def test_a_special_token_that_is_also_a_unigram_piece_is_matched_as_its_library_does(
    name, token, token_id, real_tokenizer
):
    """These files score it like any piece, so no switch of the library can turn it off."""
    for special in (False, True):
        assert token_id in real_tokenizer(name).encode(f"a{token}b", special).ids


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("cl100k", [], []),
        ("gpt-2", [], []),
        ("llama3", [128000], []),
        ("mistral", [1], []),
        ("bert-base-uncased", [101], [102]),
        ("xlm-r", [0], [2]),
        ("t5", [], [1]),
        ("t5-spiece", [], [1]),
    ],
)
def test_start_and_end_tokens_are_added_on_request(name, before, after, real_tokenizer):
    tokenizer = real_tokenizer(name)
    assert tokenizer.encode(PROSE, add_special=True).ids == before + tokenizer.encode(PROSE).ids + after


def test_a_space_after_an_unknown_token_is_decoded(real_tokenizer):
    for tokenizer in map(real_tokenizer, ("t5", "t5-spiece")):
        assert tokenizer.decode(tokenizer.encode("a 中 house").ids).endswith(" house")


@pytest.mark.parametrize("name", ["llama3", "mistral", "gpt-2"])
def test_a_real_file_is_told_by_content_under_a_misleading_name(name, real_file, tmp_path):
    (tmp_path / "vocab.txt").write_bytes(real_file(name).read_bytes())
    assert len(tokstudio.load(tmp_path / "vocab.txt").encode(CHINESE)) == COUNTS[name]


@pytest.mark.parametrize("name", ["gpt-2", "bert-base-uncased", "bert-multilingual"])
def test_bare_vocabulary_files_cut_as_their_tokenizer_json_does(name, real_file, real_tokenizer, tmp_path):
    tokenizers.Tokenizer.from_file(str(real_file(name))).model.save(str(tmp_path))
    bare = tokstudio.load(tmp_path)
    for switches in ((False, False), (True, True)):
        assert_same(bare.encode(TRICKY, *switches).ids, real_tokenizer(name).encode(TRICKY, *switches).ids)


def test_an_openai_model_loads_by_any_of_its_names_and_is_kept(real_file, own_openai_folder):
    real_file("cl100k")
    for source in ("gpt-4", "tiktoken:GPT-3.5-turbo"):
        assert tokstudio.load(source).encode("Hello, how are you?").ids == [9906, 11, 1268, 527, 499, 30]
    kept = json.loads((own_openai_folder / "cl100k_base.tiktoken.json").read_bytes())
    assert kept["special_tokens"]["<|endoftext|>"] == 100257


def test_a_preset_loads_from_the_hub_by_name(real_file):
    real_file("gpt-2")
    assert len(tokstudio.load("GPT-2").encode(CHINESE)) == COUNTS["gpt-2"]


def test_the_presets_keep_their_meaning():
    assert {name: (preset.source, preset.is_gated) for name, preset in PRESETS.items()} == {
        "gpt-2": ("hf:openai-community/gpt2", False),
        "gpt-4": ("tiktoken:cl100k_base", False),
        "gpt-4o": ("tiktoken:o200k_base", False),
        "bert-base-uncased": ("hf:google-bert/bert-base-uncased", False),
        "bert-multilingual": ("hf:google-bert/bert-base-multilingual-cased", False),
        "t5": ("hf:google-t5/t5-small", False),
        "xlm-r": ("hf:FacebookAI/xlm-roberta-base", False),
        "llama-2": ("hf:meta-llama/Llama-2-7b-hf", True),
        "llama-3": ("hf:meta-llama/Meta-Llama-3-8B", True),
        "mistral-v1": ("hf:mistralai/Mistral-7B-v0.1", False),
        "qwen-2.5": ("hf:Qwen/Qwen2.5-7B", False),
        "deepseek-v3": ("hf:deepseek-ai/DeepSeek-V3", False),
        "gpt-5": ("tiktoken:o200k_base", False),
        "gpt-4.1": ("tiktoken:o200k_base", False),
        "o3": ("tiktoken:o200k_base", False),
        "gpt-3.5-turbo": ("tiktoken:cl100k_base", False),
        "qwen-3": ("hf:Qwen/Qwen3-8B", False),
        "llama-3.1": ("hf:meta-llama/Llama-3.1-8B-Instruct", True),
        "llama-3.2": ("hf:meta-llama/Llama-3.2-3B-Instruct", True),
        "llama-3.3": ("hf:meta-llama/Llama-3.3-70B-Instruct", True),
    }


@pytest.mark.parametrize(
    ("name", "format_name"),
    [("qwen", "tiktoken"), ("mistral", "sentencepiece"), ("t5", "huggingface")],
)
def test_a_real_tokenizer_exports_for_its_own_library(name, format_name, real_tokenizer, tmp_path):
    tokenizer = real_tokenizer(name)
    assert own_format(tokenizer.spec).name == format_name
    export = tokstudio.export(tokenizer, target(format_name, tmp_path))
    exec(export.snippet, names := {"text": TRICKY})
    assert_same(names["ids"], tokenizer.encode(TRICKY).ids)


def offsets_in_its_library(name, path, text):
    if path.suffix == ".json":
        tokenizer = tokenizers.Tokenizer.from_file(str(path))
        tokenizer.post_processor = None  # It could trim spaces off the offsets.
        return tokenizer.encode(text).offsets
    if name in ("mistral", "t5-spiece"):
        processor = sentencepiece.SentencePieceProcessor(model_proto=path.read_bytes())
        return processor.encode(text, return_type="offset_mapping")["offsets"]
    encoding = tiktoken.Encoding(name, pat_str=".", mergeable_ranks=ranks_in(path), special_tokens={})
    ids = in_its_library(name, path)(text)
    # Each token starts in the character that holds its first byte, and ends with that of its last.
    ends = itertools.accumulate(map(len, encoding.decode_tokens_bytes(ids)))
    character_at = [index for index, character in enumerate(text) for _ in character.encode()]
    starts = encoding.decode_with_offsets(ids)[1]
    return [(start, character_at[end - 1] + 1) for start, end in zip(starts, ends, strict=True)]


@pytest.mark.parametrize("name", REAL)
def test_offsets_are_the_librarys_own(name, real_file, real_tokenizer):
    text = "The Café sells 1,024 naïve\tcrêpes,  doesn't it?\nЭто просто текст. 我们的中文 is short."
    if name == "mistral":
        text = text.replace("\t", " ").replace("\n", " ")  # The library gives a fallback byte no text.
    found, expected = (
        real_tokenizer(name).encode(text).spans,
        offsets_in_its_library(name, real_file(name), text),
    )
    assert len(found) == len(expected)
    for (start, end), library_span in zip(found, expected, strict=True):
        # A lone ▁ that was put in front of a word covers no text here, and its first letter in tokenizers.
        assert (start, end) == tuple(library_span) or start == end == library_span[0]
