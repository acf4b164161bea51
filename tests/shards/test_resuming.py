import contextlib
import os
import pickle
import subprocess
import sys

import pytest

import tokstudio
from tests.support.shards import DOCUMENTS, contents, text_of, write_records
from tokstudio.corpus.corpus import Corpus
from tokstudio.shards import units, writer
from tokstudio.shards.job import ShardOptions
from tokstudio.shards.tokenizing import tokenizing
from tokstudio.tokenizer.tokenizer import Tokenizer
from tokstudio.utils.progress import finish

CHILD = """
import pickle, sys
from tokstudio.shards import units, writer
from tokstudio.shards.tokenizing import tokenizing
from tokstudio.utils.errors import TokstudioError

units.BATCH_BYTES, writer.CHECKPOINT_SECONDS = 20_000, 0
model, corpus, folder, options, limit = pickle.load(sys.stdin.buffer)
model.encode("Loads the kernels.")
if limit:
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
try:
    for _ in tokenizing(model, corpus, folder, options):
        if not limit and (folder / "shard_000000.bin").exists():
            print("waiting", flush=True)
            sys.stdin.buffer.read()
except TokstudioError as error:
    print(error)
"""


@pytest.fixture
def paths(tmp_path):
    (plain := tmp_path / "a.txt").write_bytes(text_of(20_000).encode())
    return [write_records(tmp_path / "a.jsonl", DOCUMENTS * 2), plain]


def stop_after_a_shard(model, paths, folder):
    with contextlib.closing(tokenizing(model, Corpus.of(paths), folder, ShardOptions("npy", 9000))) as work:
        next(step for step in work if (folder / "shard_000000.npy").exists())


@pytest.mark.parametrize("layout", ["npy", "megatron"])
def test_a_job_stopped_at_each_checkpoint_gives_the_same_bytes_without_redoing_work(
    model, paths, tmp_path, small_batches, monkeypatch, layout
):
    tokstudio.tokenize(model, paths, tmp_path / "whole", layout, 30_000)
    whole, folder, encoded = contents(tmp_path / "whole"), tmp_path / "out", []
    checkpoint = folder / writer.DRAFTS_NAME / writer.CHECKPOINT_NAME
    monkeypatch.setattr(writer, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(units, "UNIT_BYTES", 100_000)
    one, each = Tokenizer.tokenize, Tokenizer.encoding_each
    monkeypatch.setattr(
        Tokenizer, "tokenize", lambda self, text, options: encoded.append(text) or one(self, text, options)
    )
    monkeypatch.setattr(
        Tokenizer, "encoding_each", lambda self, texts: encoded.extend(texts) or each(self, texts)
    )
    runs = 0
    while not (folder / "manifest.json").exists():
        before, runs = checkpoint.exists() and checkpoint.read_bytes(), runs + 1
        work = tokenizing(model, Corpus.of(paths), folder, ShardOptions(layout, 30_000))
        any(checkpoint.exists() and checkpoint.read_bytes() != before for _ in work)
        work.close()
        assert contents(folder).items() <= whole.items()
    assert runs > 8
    assert sorted(os.listdir(folder)) == sorted(whole)  # noqa: PTH208
    assert contents(folder) == whole
    size = len("".join(DOCUMENTS * 2).encode()) + paths[1].stat().st_size
    assert size <= sum(map(len, encoded)) < 1.5 * size  # Windows overlap.


@pytest.mark.parametrize("limit", [0, 100_000], ids=["killed", "full disk"])
def test_a_process_that_fails_is_resumed(model, paths, tmp_path, limit):
    if limit and sys.platform == "win32":
        pytest.skip("Windows has no limit on the size of a file.")
    folder, job = tmp_path / "out", (Corpus.of(paths), ShardOptions("megatron", 20_000))
    finish(tokenizing(model, job[0], tmp_path / "whole", job[1]))
    whole = contents(tmp_path / "whole")
    with subprocess.Popen(
        [sys.executable, "-c", CHILD], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        try:
            pickle.dump((model, job[0], folder, job[1], limit), child.stdin)
            child.stdin.flush()
            assert (b"File too large" if limit else b"waiting") in child.stdout.readline()
            if not limit:
                with pytest.raises(tokstudio.TokstudioError, match="Another job is writing"):
                    finish(tokenizing(model, job[0], folder, job[1]))
        finally:
            child.kill()
    assert contents(folder).items() < whole.items()
    result = finish(tokenizing(model, job[0], folder, job[1]))
    assert 0 < result.earlier_tokens < result.manifest.tokens
    assert contents(folder) == whole


@pytest.mark.parametrize("failing", range(12))
def test_ctrl_c_between_any_two_steps_of_the_writer_is_resumed(model, tmp_path, monkeypatch, failing):
    texts, calls = DOCUMENTS[1:4], iter(range(1000))
    tokstudio.tokenize(model, texts, tmp_path / "whole", "megatron", 1)

    def interrupted(function):
        def call(*arguments):
            if next(calls) == failing + 3:
                raise KeyboardInterrupt
            return function(*arguments)

        return call

    monkeypatch.setattr(os, "fsync", interrupted(lambda descriptor: None))
    monkeypatch.setattr(type(tmp_path), "replace", interrupted(type(tmp_path).replace))
    with pytest.raises(KeyboardInterrupt):
        tokstudio.tokenize(model, texts, tmp_path / "out", "megatron", 1)
    assert contents(tmp_path / "out").items() < contents(tmp_path / "whole").items()
    tokstudio.tokenize(model, texts, tmp_path / "out", "megatron", 1)
    assert contents(tmp_path / "out") == contents(tmp_path / "whole")


def test_a_finished_job_is_not_run_again_even_if_the_corpus_is_dated_ahead(model, paths, tmp_path):
    os.utime(paths[0], (4e9, 4e9))
    manifest = tokstudio.tokenize(model, paths, folder := tmp_path / "out")
    assert finish(tokenizing(model, Corpus.of(paths), folder, ShardOptions(), None)).manifest == manifest
    (folder / "shard_000000.npy").write_bytes(b"cut")
    with pytest.raises(tokstudio.TokstudioError, match="missing or damaged"):
        tokstudio.tokenize(model, paths, folder)


@pytest.mark.parametrize("is_finished", [False, True])
def test_the_folder_of_another_job_is_refused(model, paths, tmp_path, is_finished):
    stop_after_a_shard(model, paths, folder := tmp_path / "out")
    if is_finished:
        tokstudio.tokenize(model, paths, folder, "npy", 9000)
    before = contents(folder)

    def assert_refused(reason, tokenizer=model, corpus=paths, shard_tokens=9000):
        with pytest.raises(tokstudio.TokstudioError, match=f"another job. .*{reason}"):
            tokstudio.tokenize(tokenizer, corpus, folder, "npy", shard_tokens)
        assert contents(folder) == before

    assert_refused("tokenizer", tokenizer=model.with_special_tokens(["<new>"]))
    assert_refused("corpus", corpus=paths[::-1])
    assert_refused("9,000 tokens a shard", shard_tokens=10)
    os.utime(paths[0], (4e9, 4e9))
    assert_refused("modified")


@pytest.mark.parametrize("name", ["train.bin", "manifest.json"])
def test_the_files_of_another_program_are_left_alone(model, tmp_path, name):
    (tmp_path / name).write_bytes(b"{}")
    with pytest.raises(tokstudio.TokstudioError, match=f"already holds {name}"):
        tokstudio.tokenize(model, ["a"], tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_folder_inside_the_corpus_is_refused(model, paths, tmp_path):
    with pytest.raises(tokstudio.TokstudioError, match="part of the corpus"):
        tokstudio.tokenize(model, tmp_path, tmp_path / "out")


def test_a_file_that_changes_during_the_job_gets_no_manifest(model, paths, tmp_path):
    with pytest.raises(tokstudio.TokstudioError, match="has changed"):
        work = tokenizing(model, Corpus.of(paths), tmp_path / "out", ShardOptions())
        finish(work, lambda _: os.utime(paths[0], (1, 1)))
    assert not contents(tmp_path / "out")
