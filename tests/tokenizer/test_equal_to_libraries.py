"""The kernels give the ids that tokenizers, tiktoken and sentencepiece give."""

import base64
import itertools
import json
import os
import random

import pytest
import sentencepiece
import tiktoken
import tokenizers
from tokenizers import normalizers, pre_tokenizers

import tokstudio
from tests.formats.test_real_tokenizers import in_its_library
from tests.support.checks import assert_same, assert_sane_spans
from tests.support.libraries import ranks_in, unverified
from tests.support.real import REAL
from tests.support.recipes import DEFAULTS, SPECIALS, Setup, trained
from tests.support.slices import slices_of
from tests.support.texts import PROSE, between_neighbours, mixed_text, telling_characters
from tokstudio.tokenizer.patterns import PATTERNS
from tokstudio.tokenizer.pre_tokenizers import Split, TiktokenSplit

SEEDS = range(int(os.environ.get("TOKSTUDIO_TEST_SEEDS", 150)))


def assert_runs_on_kernels(tokenizer):
    assert tokenizer._encoder.can_encode(special=False) and tokenizer._encoder.can_encode(special=True)


@pytest.mark.parametrize("name", REAL)
def test_a_published_tokenizer_runs_on_the_kernels_with_its_librarys_ids(name, real_file, real_tokenizer):
    tokenizer, encode = real_tokenizer(name), in_its_library(name, real_file(name))
    assert_runs_on_kernels(tokenizer)
    texts = list(map(mixed_text, SEEDS))
    for text in (*texts, "".join(texts), between_neighbours(telling_characters())):
        tokens = tokenizer.encode(text)
        assert_same(tokens.ids, encode(text))
        assert_sane_spans(tokens, text)


@pytest.mark.parametrize("name", ["bert-base-uncased", "bert-multilingual", "t5", "gpt-2"])
def test_decoding_is_the_librarys(name, real_file, real_tokenizer):
    tokenizer, library = real_tokenizer(name), tokenizers.Tokenizer.from_file(str(real_file(name)))
    for seed in SEEDS:
        ids = tokenizer.encode(mixed_text(seed) + " do n't , i 'm .").ids[seed % 3 :]
        assert tokenizer.decode(ids) == library.decode(ids, skip_special_tokens=False)


def test_sentencepiece_unigram_agrees_on_a_text_whose_sums_start_again(real_file, real_tokenizer):
    text = " ".join(f"{'-' * (number % 13)} {number * 111}00000 aaaaa" for number in range(15_000))
    library = sentencepiece.SentencePieceProcessor(model_proto=real_file("t5-spiece").read_bytes())
    assert_same(real_tokenizer("t5-spiece").encode(text).ids, library.encode(text))


def _metaspace(scheme, split):
    return {"normalizer": None, "pre_tokenizer": pre_tokenizers.Metaspace(prepend_scheme=scheme, split=split)}


def _splits(*stages, use_regex=False):
    return {
        "pre_tokenizer": pre_tokenizers.Sequence(
            [*stages, pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=use_regex)]
        )
    }


VARIANTS = {
    "prefix space": ("byte-bpe", {"pre_tokenizer": pre_tokenizers.ByteLevel(add_prefix_space=True)}),
    "no split": ("byte-bpe", _splits()),
    "digits": ("byte-bpe", _splits(pre_tokenizers.Digits(True), use_regex=True)),
    "several splits": (
        "byte-bpe",
        _splits(
            *(
                pre_tokenizers.Split(tokenizers.Regex(each), "isolated")
                for each in (r"\p{N}{1,3}", "[一-龥]+", r" ?\w+")
            )
        ),
    ),
    "nfc": ("byte-bpe", {"normalizer": normalizers.NFC()}),
    "lower, then nfkc": (
        "byte-bpe",
        {"normalizer": normalizers.Sequence([normalizers.Lowercase(), normalizers.NFKC()])},
    ),
    "no accents": (
        "wordpiece",
        {"normalizer": normalizers.Sequence([normalizers.NFD(), normalizers.StripAccents()])},
    ),
    "bert": ("wordpiece", {"normalizer": normalizers.BertNormalizer()}),
    "bert, by spaces": (
        "wordpiece",
        {"normalizer": normalizers.BertNormalizer(), "pre_tokenizer": pre_tokenizers.Whitespace()},
    ),
    **{
        f"{algorithm} {scheme} {split}": (algorithm, _metaspace(scheme, split))
        for algorithm in ("unigram", "sentencepiece-bpe")
        for scheme, split in (("always", True), ("first", False), ("never", True))
    },
}
ADDED = ("<a>", "<a>b", "low", "  ", "É", "<m>", "x y", "\n<n>")


@pytest.mark.parametrize("variant", VARIANTS)
def test_stages_and_added_tokens_with_any_flags_give_the_librarys_ids(variant, tmp_path):
    algorithm, stages = VARIANTS[variant]
    document = json.loads(unverified(trained(Setup(algorithm)), "huggingface", tmp_path).read_bytes())
    for number in range(len(SEEDS) // 30):
        draws = random.Random(f"{variant} {number}")
        if document["model"]["type"] != "WordPiece" and algorithm != "byte-bpe":
            document["model"] |= {"byte_fallback": number % 2 == 0, "fuse_unk": draws.random() < 0.5}
        document["model"]["ignore_merges"] = draws.random() < 0.5
        library = tokenizers.Tokenizer.from_str(json.dumps(document))
        for kind, stage in stages.items():
            setattr(library, kind, stage)
        flags = ("single_word", "lstrip", "rstrip", "normalized", "special")
        library.add_tokens(
            [
                tokenizers.AddedToken(token, **{flag: draws.random() < 0.4 for flag in flags})
                for token in draws.sample(ADDED, 3)
            ]
        )
        library.save(str(path := tmp_path / "variant.json"))
        tokenizer = tokstudio.load(path)
        added = tokenizer.spec.added_tokens
        if not (any(token.rstrip for token in added) and any(token.content[0].isspace() for token in added)):
            assert_runs_on_kernels(tokenizer)
        for seed, special in itertools.product(range(20), (False, True)):
            text, library.encode_special_tokens = mixed_text(f"{number} {seed}", 30, ADDED), not special
            try:
                expected = library.encode(text, add_special_tokens=False).ids
            except BaseException as error:  # It panics where two tokens strip the same white space.
                assert "bad split" in str(error)
                continue
            tokens = tokenizer.encode(text, special)
            assert tokens.ids == expected, ascii((text, special, added[-3:]))
            assert_sane_spans(tokens, text)
            if seed < 3:
                with slices_of(17):
                    assert [each.ids for each in tokenizer.encode_batch([text] * 2, special)] == [
                        expected
                    ] * 2


@pytest.mark.parametrize(
    ("regex", "name"),
    [
        (r"'(?:[sdmt]|ll|ve|re)| ?\p{L}++| ?\p{N}++| ?[^\s\p{L}\p{N}]++|\s++$|\s+(?!\S)|\s", "gpt-2"),
        (
            r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+| ?[^\s\p{L}\p{N}]++[\r\n]*+"
            r"|\s++$|\s*[\r\n]|\s+(?!\S)|\s",
            "cl100k",
        ),
        (
            r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]++[\r\n]*"
            r"|\s*[\r\n]|\s+(?!\S)|\s+",
            "gpt-4",
        ),
        (PATTERNS["qwen"].replace(r"\r", "\r").replace(r"\n", "\n"), "qwen"),
        (PATTERNS["tekken"], "tekken"),
        (r"\pN{2}+|^\s|\s+$|[\p{Han}&&\p{L}]+|(?s).", None),
        (r"(?m)^ +| ?[\p{L}$^]{1,4}+|[\s\S]", None),
    ],
)
def test_ranks_with_any_pattern_give_tiktokens_ids(regex, name, tmp_path):
    path = tmp_path / "bare.tiktoken"
    pieces = trained(Setup("byte-bpe").with_options(split=r"[\s\S]+")).vocabulary.piece_bytes.tolist()
    path.write_bytes(
        b"".join(b"%s %d\n" % (base64.b64encode(piece), rank) for rank, piece in enumerate(pieces))
    )
    tokenizer = tokstudio.load(path, pattern=regex)
    assert tokenizer.spec.pre_tokenizers[0] == (Split.by(name) if name else TiktokenSplit(regex))
    library = tiktoken.Encoding("", pat_str=regex, mergeable_ranks=ranks_in(path), special_tokens={})
    for text in map(mixed_text, SEEDS):
        assert_same(tokenizer.encode(text).ids, library.encode_ordinary(text))


@pytest.mark.parametrize("name", [*REAL, *DEFAULTS], ids=str)
def test_blocks_batches_and_counts_equal_encoding_each_text_whole(name, real_tokenizer):
    tokenizer = real_tokenizer(name) if name in REAL else trained(name.with_options(special_tokens=SPECIALS))
    texts = [
        "",
        *(
            mixed_text(seed, extra=list(tokenizer.vocabulary.special_ids)[:5]) + PROSE[: seed * 9]
            for seed in range(20)
        ),
        "",
    ]
    for special in (False, True):
        expected = [tokenizer.encode(text, special, add_special=special) for text in texts]
        with slices_of(41):
            found, counts = (
                tokenizer.encode_batch(iter(texts), special, special),
                [tokenizer.count(text, special) for text in texts],
            )
        assert [(each.ids, each.byte_spans.tolist()) for each in found] == [
            (each.ids, each.byte_spans.tolist()) for each in expected
        ]
        assert counts == [len(tokenizer.encode(text, special)) for text in texts]
    assert tokenizer.encode_batch([]) == []
    with pytest.raises(tokstudio.TokstudioError, match="list of texts"):
        tokenizer.encode_batch("one text")
