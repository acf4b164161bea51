import gzip
import itertools
import json
import math
import random

import pytest

import tokstudio
from tests.support.corpora import counted
from tokstudio.analysis.languages import gini
from tokstudio.cli.app import run
from tokstudio.corpus.samples import SAMPLES
from tokstudio.trainers import ALGORITHMS

LATIN = SAMPLES["english"].read()[:4000].lower()
CYRILLIC = LATIN.translate({ord("a") + index: ord("а") + index for index in range(26)})


def cyrillic_pieces(tokenizer):
    texts = (tokenizer.vocabulary.bytes_of(i).decode(errors="ignore") for i in range(tokenizer.vocab_size))
    return sum(any("а" <= letter <= "я" for letter in text) for text in texts)


@pytest.mark.parametrize(
    ("mix", "expected"),
    [
        ({"weights": [1, 0.01]}, {"a": 1600, "b": 1}),
        ({"shares": [0.5, 0.5]}, {"a": 16, "b": 16}),
        ({"shares": [1, 99]}, {"a": 16, "b": 1584}),
        ({"shares": [0.99, 0.01]}, {"a": 99, "b": 1}),
        ({"shares": [1e308, 1e308]}, {"a": 16, "b": 16}),
        ({"shares": [0, 1]}, {"b": 1}),
        ({"temperature": 1}, {"a": 16, "b": 1}),
        ({"temperature": 2}, {"a": 16, "b": 4}),
        ({"temperature": 0.5}, {"a": 256, "b": 1}),
        ({"temperature": 1e-9}, {"a": 16 * 10**8, "b": 1}),
    ],
)
def test_the_counts_follow_the_mix(mix, expected):
    assert counted(["a " * 16, "b "], **mix) == expected


def test_a_share_is_of_a_whole_folders_text_and_not_of_its_files_sizes(tmp_path):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"a\r\n" * 900))
    (tmp_path / "b.txt").write_text("b " * 100)
    assert counted([tmp_path, {"cc": 10}], shares=[1, 1]) == {"a": 900, "b": 100, "cc": 1000}


def test_a_fractional_weight_counts_for_words_that_occur_once():
    counts = counted([" ".join(map(str, range(1000)))], weights=[1.4])
    assert (sum(counts.values()), set(counts.values())) == (1400, {1, 2})


@pytest.mark.parametrize("algorithm", sorted(set(ALGORITHMS) - {"parity-bpe"}))
def test_a_share_works_in_both_directions(algorithm):
    size = {"character": 40, "bpe": 200, "wordpiece": 250, "word": 200}.get(algorithm, 500)
    few, even, many = (
        cyrillic_pieces(tokstudio.train([LATIN, CYRILLIC], algorithm, size, shares=[1 - share, share]))
        for share in (0.01, 0.5, 0.99)
    )
    assert few < even < many


def test_extending_and_shrinking_follow_the_shares():
    corpus = [LATIN, CYRILLIC]
    small, large = tokstudio.train("a", merges=0), tokstudio.train(corpus, vocab_size=600)
    for adapt, base, size in ((tokstudio.extend, small, 100), (tokstudio.shrink, large, 350)):
        few, many = (cyrillic_pieces(adapt(base, corpus, size, shares=each)) for each in ([99, 1], [1, 99]))
        assert 5 * few < many


def test_advice_follows_the_shares_but_does_not_take_repeats_for_more_text():
    corpus = [SAMPLES["english"].read(), SAMPLES["chinese"].read()]
    english, chinese = (tokstudio.advise(corpus, shares=each) for each in ([99, 1], [1, 99]))
    assert english.vocab_size != chinese.vocab_size
    with pytest.raises(tokstudio.TokstudioError, match="too small"):
        tokstudio.advise([LATIN, CYRILLIC], shares=[99, 1])


@pytest.mark.parametrize(
    ("mix", "message"),
    [
        ({"shares": [1]}, "one share for each"),
        ({"shares": 0.5}, "one share for each"),
        ({"shares": [1, -1]}, "0 or more"),
        ({"shares": [1, math.nan]}, "0 or more"),
        ({"shares": [1, math.inf]}, "0 or more"),
        ({"shares": [1, None]}, "0 or more"),
        ({"shares": [0, 0]}, "At least one"),
        ({"temperature": 0}, "above 0"),
        ({"temperature": math.nan}, "above 0"),
        ({"shares": [1, 1], "weights": [1, 1]}, "only one of"),
        ({"shares": [1, 1], "temperature": 2}, "only one of"),
        ({"weights": [1, 1], "temperature": 2}, "only one of"),
    ],
)
def test_a_bad_mix_is_refused(mix, message):
    with pytest.raises(tokstudio.TokstudioError, match=message):
        tokstudio.train(["a", "b"], **mix)


def test_a_share_for_an_empty_or_repeated_source_is_refused(tmp_path):
    (path := tmp_path / "a.txt").touch()
    for corpus, message in ((["a", ""], "empty text"), (["a", path], "no text"), ([path, path], "twice")):
        with pytest.raises(tokstudio.TokstudioError, match=message):
            counted(corpus, shares=[1, 1])


def test_the_manifest_records_the_mix(tmp_path):
    (path := tmp_path / "a.txt").write_text(LATIN, encoding="utf-8")
    (other := tmp_path / "b.txt").write_text(CYRILLIC, encoding="utf-8")
    command = [
        "train",
        str(path),
        str(other),
        "--vocab-size",
        "300",
        "--manifest",
        "-o",
        f"{tmp_path}/t.json",
    ]

    def step(*flags):
        assert not run([*command, *flags])
        return json.loads(next(tmp_path.glob("*manifest*")).read_bytes())["steps"][0]

    assert [source["share"] for source in step("--shares", "3, 1")["corpus"]] == [0.75, 0.25]
    assert step("--temperature", "3")["options"]["temperature"] == 3


def test_the_gini_coefficient_is_half_the_relative_mean_difference():
    for count in range(1, 12):
        costs = random.Random(count).choices(range(1, 500), k=count)
        differences = sum(abs(a - b) for a, b in itertools.product(costs, repeat=2))
        assert gini(costs) == pytest.approx(differences / (2 * count * sum(costs)))
