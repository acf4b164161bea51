import dataclasses
from collections import Counter

import pytest

import tokstudio
from tokstudio.analysis.sweep import Sweep, all_splits, parse_sizes, sweeping
from tokstudio.corpus.corpus import Corpus, Reading
from tokstudio.corpus.held_out import held_out_part, training_part
from tokstudio.corpus.samples import SAMPLES
from tokstudio.trainers import ALGORITHMS
from tokstudio.trainers.training import Recipe
from tokstudio.utils.progress import finish

TEXT = SAMPLES["mixed"].read()
CORPUS = Corpus.of([TEXT])


def divided(corpus):
    return training_part(corpus), finish(held_out_part(corpus))


def text_of(corpus):
    return "".join(chunk.text * chunk.times for source in corpus.sources for chunk in source.chunks())


def swept(algorithms, splits, sizes, corpus=CORPUS):
    return finish(sweeping(Sweep.of(algorithms, splits, sizes), corpus))


@pytest.mark.parametrize(
    "given",
    [[TEXT], TEXT.splitlines(), [SAMPLES["chinese"].read().replace("\n", "") * 3], [TEXT * 20]],
    ids=["text", "lines", "no spaces", "several chunks"],
)
def test_each_character_is_in_one_part(given):
    training, held_out = map(text_of, divided(Corpus.of(given)))
    assert Counter(training) + Counter(held_out) == Counter("".join(given))
    assert len(held_out) / len("".join(given)) == pytest.approx(0.1, abs=0.025)


def test_a_sample_holds_out_less_of_the_same_text():
    whole, thinned = (text_of(divided(dataclasses.replace(CORPUS, sample=each))[1]) for each in (1, 0.25))
    assert not Counter(thinned) - Counter(whole)
    assert len(thinned) / len(whole) == pytest.approx(0.25, abs=0.05)


@pytest.mark.parametrize("algorithm", sorted(set(ALGORITHMS) - {"unigram"}))
def test_a_row_equals_training_alone_and_encoding_the_held_out_text(algorithm):
    training, held_out = divided(CORPUS)
    for row in swept([algorithm], [], [700, 2400]):
        tokenizer = finish(row.candidate.recipe(row.size).run(training))
        tokens = tokenizer.count(text_of(held_out))
        assert row.measured[:3] == (tokenizer.vocab_size, tokens, len(text_of(held_out).encode()) / tokens)


def test_the_best_is_of_its_size_and_never_loses_text():
    rows = swept(["word", "bpe", "byte-bpe"], ["gpt-2", "gpt-4"], [600, 1200])
    for size in (600, 1200):
        words, _, _, _, *exact = (row for row in rows if row.size == size)
        best = min(exact, key=lambda row: row.measured.tokens)
        assert [row for row in rows if row.best and row.size == size] == [best]
        assert words.measured.tokens < best.measured.tokens
    assert not any(row.best for row in swept(["word"], [], [600]))


def test_runs_share_word_counts_and_serve_smaller_sizes(monkeypatch):
    calls = Counter()
    for name in ("count", "learn"):
        real = getattr(Recipe, name)
        monkeypatch.setattr(Recipe, name, lambda *given, n=name, f=real: calls.update([n]) or f(*given))
    rows = swept(["bpe", "byte-bpe", "word"], [], [800, 1000, 1200], Corpus.of([SAMPLES["english"].read()]))
    assert all(row.measured for row in rows)
    assert calls == {"count": 2, "learn": 3}


def test_splits_that_do_not_apply_are_neither_run_twice_nor_lost():
    sweep = Sweep.of(["byte-bpe", "wordpiece", "unigram"], ["gpt-2", "qwen", "dictionary"], [500, 500])
    assert [each.split for each in sweep.candidates] == ["gpt-2", "qwen", "bert", None]
    assert (sweep.sizes, sweep.unused_splits) == ((500,), ("dictionary",))
    assert Sweep.of(list(ALGORITHMS), list(all_splits()), [500]).unused_splits == ()


def test_sources_with_shares_each_give_a_tenth_and_a_short_one_stays_in_training():
    corpus = Corpus.of([TEXT, TEXT[:9000], "a few words"], Reading(shares=[2, 1, 1]))
    training, held_out = divided(corpus)
    held = [len(text_of(Corpus((source,)))) for source in held_out.sources]
    assert held == pytest.approx([len(TEXT) / 10, 900, 0], rel=0.2)
    assert len(text_of(training)) + sum(held) == corpus.size
    assert swept(["byte-bpe"], [], [300], corpus)[0].best


def test_a_size_that_fails_leaves_the_others():
    large, small = swept(["byte-bpe"], [], [100, 300])
    assert large.best
    assert "smallest size that works is 256" in str(small.problem)


def test_rows_arrive_with_the_progress():
    steps = sweeping(Sweep.of(["byte-bpe"], ["gpt-2", "gpt-4"], [300]), CORPUS)
    assert {sum(bool(row.measured) for row in step.rows) for step in steps} == {0, 1}


@pytest.mark.parametrize("text", ["1000,8000", "1,000, 8,000", " 1k;8K ", "１０００，8000", "1000、8000"])
def test_sizes_are_read_as_people_type_them(text):
    assert parse_sizes(text) == [1000, 8000]


@pytest.mark.parametrize("text", ["", "1.5k", "-3", "many", "3000k", " ".join(map(str, range(13)))])
def test_bad_sizes_are_refused(text):
    with pytest.raises(tokstudio.TokstudioError, match="size"):
        Sweep.of(["bpe"], [], parse_sizes(text))
