"""Parity-aware BPE, held equal to the tokenizers library's trainer."""

import json
import random

import pytest

import tokstudio
from tests.support.parity import library_merges
from tokstudio import TokstudioError
from tokstudio.analysis.curves import run_curves
from tokstudio.analysis.held_out import DividedCorpus
from tokstudio.cli.app import run
from tokstudio.corpus.corpus import Corpus
from tokstudio.explain.replay import replay_of
from tokstudio.tokenizer.patterns import PATTERNS
from tokstudio.trainers.training import Recipe
from tokstudio.utils.progress import finish

pytestmark = pytest.mark.filterwarnings("ignore:Training stopped")

SOURCES, DEV = ["ab ab ab ab", "xyz xyz"], ["ab", "xyz"]


def train(sources=SOURCES, merges=3, **options):
    return tokstudio.train(sources, "parity-bpe", merges=merges, **options)


def random_documents(rng, letters, most):
    """Few letters and a long shared stem give many ties, also between long pieces."""
    words = [
        rng.choice(["", "", "ab" * 4]) + "".join(rng.choices(letters, k=rng.randint(1, 6)))
        for _ in range(rng.randint(1, most))
    ]
    return [" ".join(rng.choices(words, k=most)) for _ in range(2)]


@pytest.mark.filterwarnings("ignore:With")
@pytest.mark.parametrize("seed", range(60))
def test_the_merges_equal_those_of_tokenizers(seed):
    rng = random.Random(seed)
    alphabets = rng.choices(["a", "ab", "abc\n", "aé!", "你好们a", "กาน"], k=rng.randint(1, 4))
    sources = [random_documents(rng, letters, rng.choice([3, 40])) for letters in alphabets]
    dev = [random_documents(rng, letters, 6) for letters in alphabets] if seed % 4 else None
    least, first = rng.randint(1, 3), {"special_tokens": ["<s>"], "special_tokens_first": bool(seed % 2)}
    expected = library_merges(sources, dev, 200, PATTERNS["gpt-4"], least)
    assert train(sources, 200, dev=dev, min_frequency=least, **first).merges == expected


def test_files_folders_and_texts_keep_their_order(tmp_path):
    (tmp_path / "first").mkdir()
    for name, text in {"first/a.txt": "ab ab", "first/b.txt": "ab ab", "dev.txt": "\ufeffab"}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    model = train([tmp_path / "first", "xyz xyz"], dev=[tmp_path / "dev.txt", "xyz"])
    assert model.merges == train(dev=DEV).merges
    assert [language.name for language in model.history.languages] == ["first", "#2"]


@pytest.mark.parametrize(
    ("sources", "dev", "cause"),
    [
        (SOURCES, ["ab"], r"Sources: 2 \(#1, #2\). Dev texts: 1"),
        (SOURCES, ["ab", ""], "dev text for #2 has no words"),
        (SOURCES, "ab", "dev is a list"),
        (SOURCES, ["ab", 3], "not int"),
        (["a"] * 501, None, "500 at most"),
        ([""], None, "no words"),
    ],
)
def test_a_mistake_is_named(sources, dev, cause):
    with pytest.raises(TokstudioError, match=cause):
        train(sources, dev=dev)


@pytest.mark.parametrize(("sources", "cause"), [(SOURCES, "Without dev texts"), (["ab ab"], "one source")])
def test_training_warns_if_it_cannot_balance(sources, cause):
    with pytest.warns(UserWarning, match=cause):
        train(sources, 1)


def test_a_source_with_a_share_of_0_is_left_out_with_its_dev_text():
    model = train(["qq qq", *SOURCES], dev=["qqqqqq", *DEV], shares=[0, 11, 7])
    assert model.merges == train(dev=DEV).merges


def test_the_command_never_writes_over_a_dev_text(tmp_path, capsys):
    (source := tmp_path / "ab.txt").write_text("ab ab")
    (dev := tmp_path / "dev.json").write_text("ab")
    assert run(["train", str(source), "--algorithm", "parity-bpe", "--dev", str(dev), "-o", str(dev)])
    assert "is a dev text" in capsys.readouterr().err
    assert dev.read_text() == "ab"


def test_the_replay_says_which_language_got_a_merge_and_why():
    model = train(merges=4, dev=["ab", "xyz."])
    replay = replay_of(model.history, model.vocab_size)
    frames = [finish(replay.frame(step)) for step in range(5)]
    assert str(frames[1].sentence).startswith("#2 is worst off, with 4 tokens.")
    assert "sorts last" in str(frames[1].sentence)
    assert [(each.pieces, each.amount) for each in frames[1].candidates] == [(("y", "z"), 2), (("x", "y"), 2)]
    assert frames[1].totals == (7, 5)
    assert str(frames[4].sentence).startswith("#2 has no pair left, so the merge goes to #1")


def test_the_curves_count_each_dev_text_at_each_size():
    model = train(dev=DEV)
    for text, (_, points) in zip(DEV, finish(run_curves(model.history, b"")).languages, strict=True):
        assert points.y.tolist() == [model.at_size(size).count(text) for size in range(256, 260)]
    assert model.history.tokens[-1] == sum(map(model.count, SOURCES))


def test_holding_out_keeps_the_languages_apart():
    recipe = Recipe.of("parity-bpe", 300, None, {"dev": DEV})
    corpus = Corpus.of(["ab " * 10_000, "xyz " * 10_000], keep_apart=True)
    training, held_out = finish(DividedCorpus(corpus).count(recipe))
    assert training.text_bytes + held_out.text_bytes == corpus.size
    assert finish(recipe.learn(training)).chosen[:2].tolist() == [1, 0]


def test_an_export_is_verified_and_its_manifest_holds_no_dev_text(tmp_path):
    (path := tmp_path / "dev.txt").write_text("ab")
    export = tokstudio.export(train(dev=[path, "xyz"]), tmp_path / "tokenizer.json", manifest=True)
    assert tokstudio.load(export.files[0]).merges == train(dev=DEV).merges
    assert json.loads(export.files[-1].read_bytes())["steps"][0]["options"]["dev"] == ["dev.txt", None]
