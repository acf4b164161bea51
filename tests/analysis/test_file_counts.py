import bz2
import json
import random
import statistics
import threading
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tokstudio
from tests.support.recipes import DEFAULTS, SPECIALS, Setup, trained
from tests.support.texts import PROSE
from tokstudio.analysis.file_counts import batches, counting, counting_files
from tokstudio.analysis.record_lengths import RecordLengths
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import finish
from tokstudio.utils.utf8 import chunks_of

BITS = [
    *PROSE.split()[:60],
    " ",
    " ",
    "  ",
    "\n",
    "\r\n",
    "你好，世界。",
    "é",
    "e\u0301",
    "😀",
    "1234567",
    *SPECIALS,
]


def text_of(bits, seed=0):
    return "".join(random.Random(seed).choices(BITS, k=bits))


@pytest.fixture
def model():
    return trained(Setup("byte-bpe"))


@pytest.fixture
def small_windows(monkeypatch):
    monkeypatch.setattr("tokstudio.tokenizer.tokenizer._COUNT_WINDOW", 40_000)
    monkeypatch.setattr(batches, "BATCH_BYTES", 5000)
    monkeypatch.setattr(counting, "BATCH_BYTES", 5000)


def streamed(tokenizer, text, special):
    counter = tokenizer.stream_counter(special)
    for chunk in chunks_of(text.encode(), 7001):
        finish(counter.feed(chunk))
    return finish(counter.total())


@pytest.mark.parametrize("setup", DEFAULTS, ids=str)
@pytest.mark.parametrize("special", [False, True])
def test_batches_and_windows_give_the_count_of_each_whole_text(setup, special, small_windows):
    tokenizer = trained(setup.with_options(special_tokens=SPECIALS))
    texts = [text_of(seed % 9, seed) for seed in range(60)]
    counts = finish(tokenizer.counting_each([text.encode() for text in texts], special))
    assert counts.tolist() == [tokenizer.count(text, special) for text in texts]
    assert streamed(tokenizer, text := text_of(30_000), special) == tokenizer.count(text, special)


@pytest.mark.parametrize("name", ["llama3", "mistral", "t5-spiece", "bert-base-uncased", "smollm2"])
def test_a_batch_of_several_blocks_gives_the_count_of_each_text(name, real_tokenizer):
    tokenizer = real_tokenizer(name)
    texts = ["", "\0", *(text_of(seed % 4 * 300 + seed % 3, seed) for seed in range(160)), " ", "\u0301", ""]
    counts = finish(tokenizer.counting_each([text.encode() for text in texts]))
    assert counts.tolist() == list(map(tokenizer.count, texts))


@pytest.mark.parametrize("name", ["llama3", "mistral", "t5-spiece"])
def test_long_runs_across_windows_are_counted_exactly(name, real_tokenizer, small_windows):
    tokenizer = real_tokenizer(name)
    text = text_of(5000).join(["", "1234567" * 9001, " " * 50_001, "你好" * 9000, "1,2\n" * 15_000, ""])
    assert streamed(tokenizer, text, False) == tokenizer.count(text)


def test_every_file_has_its_count_or_its_reason_in_order(tmp_path, model, small_windows):
    texts = {
        f"{number:02}.txt": text_of(30_000 if number == 7 else 50 * number, number) for number in range(20)
    }
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode())
    (tmp_path / "05.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    (tmp_path / "09.log").write_bytes(b"word " * 80_000 + b"\xff")
    named = {"a": model, "b": trained(Setup("wordpiece"))}
    rows = tokstudio.count(named, [tmp_path, tmp_path / "missing"])
    assert [(row.path, row.name, row.tokens, row.bytes) for row in rows if not row.problem] == [
        ((tmp_path / file).as_posix(), name, tokenizer.count(text), len(text.encode()))
        for file, text in texts.items()
        for name, tokenizer in named.items()
    ]
    image, broken, missing = [row for row in rows if row.problem and row.name == "a"]
    assert "image" in image.problem
    assert "not utf-8" in broken.problem
    assert "Cannot read" in missing.problem
    assert image.tokens is broken.tokens is missing.tokens is None


def test_each_record_is_counted_by_itself(tmp_path, model, small_windows):
    texts = [text_of(20_000 if seed == 90 else 1 + seed % 40, seed) + "." for seed in range(300)]
    (path := tmp_path / "a.jsonl").write_text("".join(json.dumps({"x": text}) + "\n" for text in texts))
    [row], lengths = tokstudio.count([model], path, field="x"), list(map(model.count, texts))
    assert (row.records, row.tokens, row.largest) == (300, sum(lengths), max(lengths))
    assert row.median == statistics.median(lengths)
    assert sum(each["records"] for each in row.histogram) == 300


@given(st.lists(st.integers(0, 300), min_size=1), st.integers(1, 30))
def test_the_statistics_of_lengths_equal_numpys(lengths, most_bins):
    found = RecordLengths(lengths)
    assert found.median == np.median(lengths)
    assert found.p95 == np.percentile(lengths, 95, method="inverted_cdf")
    bins = found.histogram(most_bins)
    assert len(bins) <= most_bins
    assert sum(each.records for each in bins) == len(lengths)
    assert all(each.records == sum(each.low <= length <= each.high for length in lengths) for each in bins)


def test_a_tokenizer_that_fails_on_one_file_counts_the_others(tmp_path, model):
    class Picky(Tokenizer):
        def counting_each(self, texts, special=False):
            if b"bad" in texts:
                raise TokstudioError("It gave up.")
            return super().counting_each(texts, special)

    for name in ("a", "bad", "c"):
        (tmp_path / name).write_text(name)
    rows = tokstudio.count([Picky.of(model.spec, "picky"), model], tmp_path)
    assert [row.problem for row in rows] == [None, None, "It gave up.", None, None, None]
    assert [row.tokens for row in rows] == [1, 1, None, model.count("bad"), 1, 1]


def test_files_are_handed_out_early_and_stopping_leaves_no_thread(tmp_path, model, small_windows):
    for number in range(50):
        (tmp_path / f"{number:02}").write_text("low " * 500)
    threads, files = set(threading.enumerate()), []
    work = counting_files([model], [tmp_path], files.append)
    while not files:
        progress = next(work)
    work.close()
    assert len(files) < 50
    assert 0 < progress.share < 1
    assert set(threading.enumerate()) <= threads


def test_a_long_file_is_never_held_whole(tmp_path, model, small_windows):
    (path := tmp_path / "long.txt").write_text(text := "the lowest tower\n" * 1_200_000)
    expected = model.count(text)
    tracemalloc.start()
    try:
        assert tokstudio.count([model], path)[0].tokens == expected
        assert tracemalloc.get_traced_memory()[1] < len(text) / 2
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "options", [{"encoding": "utf-9"}, {"read_as": "counts"}, {"chat": True, "field": "text"}]
)
def test_a_bad_option_is_one_error(tmp_path, model, options):
    with pytest.raises(TokstudioError):
        tokstudio.count([model], tmp_path, **options)


def test_a_baseline_is_a_file_or_a_tokenizer(tmp_path, model):
    texts = {"en": "the lowest tower", "zh": "最低的塔"}
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_bytes(text.encode())
    named = {"large": model, "small": model.at_size(260)}
    tokens = {(file, name): named[name].count(text) for file, text in texts.items() for name in named}

    def ratios(baseline, per_file=True):
        return [row.ratio for row in tokstudio.compare(named, tmp_path, per_file=per_file, baseline=baseline)]

    for baseline in ("en", "EN", "en.txt", tmp_path / "en.txt"):
        assert ratios(baseline) == [count / tokens["en", name] for (_, name), count in tokens.items()]
    assert ratios("small") == [count / tokens[file, "small"] for (file, _), count in tokens.items()]
    assert ratios("large", False)[1] > ratios("large", False)[0] == 1
    with pytest.raises(TokstudioError, match=r"large, small, en\.txt, zh\.txt"):
        ratios("fr")
    (tmp_path / "en.md").write_text("low")
    with pytest.raises(TokstudioError, match="several files"):
        ratios("en")


@pytest.mark.parametrize(
    "data",
    [
        b"a\r\nb",
        b"\xef\xbb\xbf" * 2 + b"a",
        "低".encode("utf-16"),
        b"a\0b",
        b"a\0" * 9,
        b"\xb5\xcd",
        bz2.compress(b"a"),
    ],
)
def test_the_quick_read_of_a_short_file_gives_what_streaming_does(data, tmp_path, model):
    (path := tmp_path / "a.txt").write_bytes(data)
    assert tokstudio.count([model], path) == tokstudio.count([model], path, read_as="text")
