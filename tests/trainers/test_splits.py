"""The named splits, the rules for digits, and whole characters."""

import random

import pytest

import tokstudio
from tests.reference.splitting import split
from tests.support.libraries import LIBRARIES, exported, unverified
from tests.support.recipes import Setup
from tests.support.slices import slices_of
from tokstudio.analysis.languages import bundled_passage
from tokstudio.formats import FORMATS
from tokstudio.formats.gguf.limits import split_name_of
from tokstudio.project.file.stored_options import restored_options, stored_options
from tokstudio.tokenizer.patterns import PATTERN_NAMES, PATTERNS, pattern_name
from tokstudio.tokenizer.pipeline.preprocessor import Preprocessor
from tokstudio.tokenizer.pipeline.scanners import CompiledScanner, LibraryScanner
from tokstudio.tokenizer.pipeline.windows import WindowedCounter, WindowedEncoder
from tokstudio.tokenizer.pre_tokenizers import Split
from tokstudio.tokenizer.tokenizer import EncodeOptions
from tokstudio.trainers.byte_bpe import ALGORITHM, ByteBpeOptions
from tokstudio.trainers.split_advice import breaks_many_words
from tokstudio.utils.progress import finish
from tokstudio.utils.utf8 import chunks_of

TEXT = "हिन्दी भाषा it's  1234567 or\n 89 ๑๒๓๔ ที่นี่ 你好，世界 camelCase 😀😁!\n"
GGUF_NAMES = {
    "gpt-4": "dbrx",
    "qwen": "qwen2",
    "multilingual": "qwen35",
    "gpt-2": "gpt-2",
    "gpt-2/single": "smollm",
}
WITH_A_RULE = [name for name in PATTERNS if "/" in name]


def words_of(scanner, text):
    return [word.decode() for batch in scanner.stream([text.encode()]) for word in batch.tolist()]


@pytest.mark.parametrize("name", PATTERN_NAMES)
@pytest.mark.parametrize(
    ("digits", "groups"), [("single", "1 2 3 4 5 6 7"), ("left", "123 456 7"), ("right", "1 234 567")]
)
def test_every_named_split_takes_every_rule_for_digits_on_a_scanner(name, digits, groups):
    options = ByteBpeOptions(split=name, digits=digits)
    scanner = options.preprocessor().plan.scanner
    assert isinstance(scanner, CompiledScanner)
    assert words_of(scanner, "1234567") == groups.split()
    assert restored_options(ALGORITHM, stored_options(options)) == options


@pytest.mark.parametrize("name", ["multilingual", *WITH_A_RULE])
def test_the_exported_pattern_splits_as_the_scanner_does(name):
    text = "".join(random.Random(0).choices("aB's 1111٣ \n\t/!\u0301你", k=3000))
    assert pattern_name(PATTERNS[name]) == name
    assert words_of(LibraryScanner((Split.by(name),)), text) == words_of(CompiledScanner(name), text)


@pytest.mark.parametrize("name", PATTERN_NAMES)
def test_classic_bpe_and_words_take_the_named_splits_between_white_space(name, tmp_path):
    text = TEXT + "".join(random.Random(0).choices("aB's 11٣ \u3000\r\n/<!\u0301你", k=2000))
    expected = [word for part in split(text, "whitespace") for word in split(part, PATTERN_NAMES[name])]
    assert Setup("word").with_options(split=name).train(text, 2000).encode(text).pieces == expected
    tokenizer = tokstudio.train(text, "bpe", merges=40, split=name)
    path, ids = unverified(tokenizer, "huggingface", tmp_path), tokenizer.encode(text).ids
    assert LIBRARIES["huggingface"](path)(text) == ids
    loaded = tokstudio.load(path).spec
    assert Preprocessor((), loaded.pre_tokenizers).plan.scanner == CompiledScanner(PATTERN_NAMES[name], True)


def test_multilingual_keeps_vowel_signs_in_their_words():
    assert words_of(CompiledScanner("multilingual"), "हिन्दी भाषा") == ["हिन्दी", " भाषा"]


@pytest.mark.parametrize("length", [9000, 9001, 9002])
def test_a_number_longer_than_a_chunk_is_grouped_from_its_end(length):
    number = "1٣" * length
    groups = [number[max(0, end - 3) : end] for end in range(len(number), 0, -3)]
    with slices_of(4096):
        assert words_of(CompiledScanner("gpt-4/right"), f"a{number} b") == ["a", *groups[::-1], " b"]


@pytest.mark.parametrize("length", [30_000, 30_001, 30_002])
def test_a_number_longer_than_a_window_is_grouped_from_its_end(length):
    number = "".join(random.Random(0).choices("123", k=length))
    tokenizer = tokstudio.train(number[:900], merges=12, digits="right")
    text, ids = f"a {number} b", []

    def encode(window):
        return tokenizer.tokenize(window, EncodeOptions())

    encoder = WindowedEncoder(encode, 10_000, lambda _, new: ids.extend(new.ids), tokenizer.open_number_start)
    counter = WindowedCounter(encode, tokenizer.counting, 10_000, tokenizer.open_number_start)
    for chunk in chunks_of(text.encode(), 1000):
        finish(encoder.feed(chunk, ends_document=False))
        finish(counter.feed(chunk))
    finish(encoder.feed(b"", ends_document=True))
    assert ids == tokenizer.encode(text).ids
    assert finish(counter.total()) == len(ids)


def test_a_rule_for_digits_with_an_own_pattern_is_refused():
    with pytest.raises(tokstudio.TokstudioError, match="only with a named split"):
        tokstudio.train(TEXT, split=r"\S+", digits="left")


@pytest.mark.parametrize("name", ["multilingual", "gpt-4/right", "gpt-2/single", "tekken/right"])
def test_an_export_has_the_same_ids_and_loads_onto_the_scanner(name, tmp_path):
    base, _, digits = name.partition("/")
    tokenizer = tokstudio.train([TEXT] * 2, merges=60, split=base, digits=digits or None)
    formats = ["huggingface", "tiktoken", "tekken"]
    assert split_name_of(tokenizer.spec) == GGUF_NAMES.get(name)
    if name in GGUF_NAMES:
        formats.append("gguf")
    else:
        assert "multilingual" in str(FORMATS["gguf"].why_not(tokenizer.spec))
    for each in formats:
        (folder := tmp_path / each).mkdir()
        loaded = tokstudio.load(exported(tokenizer, each, folder))
        assert loaded.encode(TEXT).ids == tokenizer.encode(TEXT).ids
        assert Preprocessor((), loaded.spec.pre_tokenizers).plan.scanner == CompiledScanner(name)


@pytest.mark.parametrize("algorithm", ["byte-bpe", "super-bpe", "parity-bpe"])
@pytest.mark.parametrize("special_tokens_first", [False, True])
def test_with_whole_characters_a_piece_is_whole_or_the_start_of_one_character(
    algorithm, special_tokens_first
):
    def mixed(whole):
        options = {"special_tokens": ["<s>"], "special_tokens_first": special_tokens_first}
        tokenizer = (
            Setup(algorithm).with_options(whole_characters=whole, **options).train(TEXT * 2, learned=70)
        )
        starts = {each.encode()[:length] for each in TEXT for length in (2, 3)}
        return [
            piece
            for piece in tokenizer.vocabulary.piece_bytes.tolist()
            if len(piece) > 1 and piece not in starts and piece.decode(errors="ignore").encode() != piece
        ]

    assert mixed(False)
    assert mixed(True) == []


@pytest.mark.parametrize(
    ("language", "split", "advised"),
    [
        ("hi", "gpt-4", True),
        ("th", "qwen", True),
        ("hi", "multilingual", False),
        ("hi", "tekken", False),
        ("es", "gpt-4", False),
        ("zh", "gpt-4", False),
    ],
)
def test_multilingual_is_advised_where_the_split_breaks_many_words(language, split, advised):
    words = tokstudio.train(bundled_passage(language), merges=1, split=split).history.words
    assert breaks_many_words(ByteBpeOptions(split=split), words) == advised


def test_emoji_are_no_reason_for_the_multilingual_split():
    assert tokstudio.train("so so ❤️ ❤️ ❤️", merges=1).history.words.mark_share == 0
