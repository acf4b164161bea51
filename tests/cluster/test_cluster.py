"""One real cluster with two worker processes serves all these tests."""

import contextlib
import gzip
import json
import os
import random
import socket
import sys
from pathlib import Path

import distributed
import psutil
import pyarrow
import pyarrow.parquet
import pytest

import tokstudio
from tokstudio.corpus import cluster_counting
from tokstudio.corpus.corpus import Corpus, Reading
from tokstudio.corpus.file_parts import divided
from tokstudio.corpus.samples import SAMPLES
from tokstudio.shards import units, writer
from tokstudio.shards.job import ShardOptions
from tokstudio.shards.on_cluster import tokenizing_with
from tokstudio.trainers import ALGORITHMS
from tokstudio.trainers.training import Recipe
from tokstudio.utils import cluster as cluster_module
from tokstudio.utils.cluster import Task, connected
from tokstudio.utils.errors import TokstudioError
from tokstudio.utils.progress import Progress, Stage, finish

LOOPBACK = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
NO_WEB_PAGES = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}


@pytest.fixture(scope="module")
def client():
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK, **NO_WEB_PAGES) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def address(client, monkeypatch):
    monkeypatch.setattr(cluster_module, "SMALLEST_TASK", 1)
    monkeypatch.setattr(cluster_module, "LARGEST_TASK", 40_000)
    monkeypatch.setattr(units, "UNIT_BYTES", 40_000)
    return client.scheduler.address


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder, lines = tmp_path_factory.mktemp("corpus"), SAMPLES["mixed"].read().splitlines()
    rng = random.Random(0)

    def some(count):
        return rng.choices([*lines, *["<|end|>", " ﬁ É e\u0301 1234567  "] * 40], k=count)

    (folder / "plain.txt").write_bytes("\r\n".join(some(3000)).encode("utf-8-sig"))
    (folder / "a.jsonl").write_text("".join(json.dumps({"text": line}) + "\n" for line in some(1200)))
    pyarrow.parquet.write_table(
        pyarrow.table({"text": some(1500)}), folder / "a.parquet", row_group_size=200, compression="none"
    )
    (folder / "small").mkdir()
    (folder / "small/empty.txt").touch()
    for number in range(3):
        (folder / f"small/{number}.txt.gz").write_bytes(gzip.compress("\n".join(some(50)).encode()))
    (folder / "counts.tsv").write_text("word\tcount\nlow\t50\nlower\t21\n")
    return [folder / name for name in ("counts.tsv", "plain.txt", "a.jsonl", "small", "a.parquet")]


def counted(corpus, address, algorithm="byte-bpe", on_progress=lambda _: None, **options):
    reading = Reading.pop_from(options)
    recipe = Recipe.of(algorithm, 2000, None, options)
    sources = Corpus.of(corpus, reading, keep_apart=recipe.has_languages)
    whole = finish(recipe.count(sources, address), on_progress)
    parts = [whole, *(language.words for language in getattr(whole, "languages", ()))]
    return [(each.words.tolist(), each.counts.tolist(), each.text_bytes) for each in parts]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_gets_the_same_words_in_the_same_order(address, files, algorithm):
    options = {"special_tokens": ["<|end|>"]}
    assert counted(files, address, algorithm, **options) == counted(files, None, algorithm, **options)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_algorithm_lets_a_plain_file_be_divided(files, algorithm):
    corpus, preprocessor = Corpus.of(files[1]), Recipe.of(algorithm, 2000, None, {}).options.preprocessor()
    parts = divided(
        corpus.sources[-1], 40_000, lambda *sides: cluster_counting._can_cut(corpus, preprocessor, *sides)
    )
    assert len(parts) > 2


@pytest.mark.parametrize(
    "options",
    [
        {"weights": [1, 1.5, 1.4, 0.7, 2.5, 1], "keep_crlf": True, "split": "gpt-2"},
        {"shares": [1, 1, 2, 3, 4, 0], "digits": "right"},
        {"algorithm": "parity-bpe", "temperature": 3.0},
        {"algorithm": "unigram", "sample": 0.3, "normalization": "nfkc", "special_tokens": ["<|end|>"]},
        {"split": r"[\s\S]{1,7}"},
    ],
    ids=lambda options: "-".join(options),
)
def test_options_act_as_on_one_machine(address, files, options):
    corpus = [{"new": 40, "newest": 7}, *files]
    assert counted(corpus, address, **options) == counted(corpus, None, **options)


def test_the_exported_model_is_the_same_bytes(address, files, tmp_path, monkeypatch):
    monkeypatch.chdir(files[0].parent)
    for name, scheduler in (("here.json", None), ("there.json", address)):
        model = tokstudio.train([Path(file.name) for file in files], vocab_size=600, scheduler=scheduler)
        tokstudio.export(model, tmp_path / name)
    assert (tmp_path / "here.json").read_bytes() == (tmp_path / "there.json").read_bytes()


def test_the_memory_budget_holds(address, files):
    with pytest.raises(TokstudioError, match="too many distinct words for a memory budget"):
        counted(files, address, memory_budget=0.1)


def test_a_fault_in_a_file_comes_back_as_its_message(address, tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"text": "a"}\n' * 60 + "{broken\n")
    with pytest.raises(TokstudioError, match=r"of a\.jsonl is not a JSON record"):
        counted(path, address)


def test_few_tasks_are_in_flight(address):
    taken = []
    with connected(address) as cluster:
        tasks = (Task(taken.append(number) or number, []) for number in range(12))
        for number, result in enumerate(cluster.map(str, tasks)):
            assert finish(result(Progress(Stage.READING))) == str(number)
            assert len(taken) <= number + 4


@pytest.mark.skipif(sys.platform != "linux", reason="needs a path that differs between processes")
def test_a_worker_must_see_the_same_file(address, client, tmp_path, monkeypatch):
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
    client.run(os.chdir, str(tmp_path / "there"))
    monkeypatch.chdir(tmp_path / "here")
    (path := Path("/proc/self/cwd/a.txt")).write_text("one text")
    with pytest.raises(TokstudioError, match=r"The worker at tcp://127.* cannot read .*a\.txt"):
        counted(path, address)
    (other := tmp_path / "there/a.txt").write_text("two text")
    os.utime(other, ns=(0, path.stat().st_mtime_ns))
    with pytest.raises(TokstudioError, match="sees another file"):
        counted(path, address)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("version.__version__ = '0.0.1'", r"has tokstudio 0\.0\.1"),
        ("sys.modules['tokstudio.utils.version'] = None", "cannot import tokstudio"),
    ],
)
def test_a_worker_must_have_the_same_version(address, client, files, change, message):
    worker = list(client.nthreads())[:1]
    client.run(exec, f"import sys; from tokstudio.utils import version; {change}", {}, workers=worker)
    try:
        with pytest.raises(TokstudioError, match=f"{worker[0]} {message}"):
            counted(files, address)
    finally:
        restore = (
            "import sys; from tokstudio.utils import version; sys.modules[version.__name__] = version; "
            f"version.__version__ = {tokstudio.__version__!r}"
        )
        client.run(exec, restore, {}, workers=worker)


@pytest.mark.parametrize("listens", [False, True])
def test_an_address_that_does_not_answer_is_named(files, monkeypatch, listens):
    monkeypatch.setattr(cluster_module, "ANSWER_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(TokstudioError, match=f"No Dask scheduler answers at {address}"):
            counted(files, address)


@pytest.mark.parametrize("value", ["", 8786])
def test_only_an_address_is_taken(files, value):
    with pytest.raises(TokstudioError, match="looks like tcp://HOST:8786"):
        counted(files, value)


def test_a_scheduler_without_workers_says_how_to_start_them(files, monkeypatch):
    with distributed.LocalCluster(n_workers=0, **LOOPBACK, **NO_WEB_PAGES) as empty:
        monkeypatch.setattr(cluster_module, "ANSWER_SECONDS", 1)
        with pytest.raises(TokstudioError, match=r"has no workers\. Start some with: dask worker"):
            counted(files, empty.scheduler_address)


def test_without_dask_the_message_gives_the_command(files, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(TokstudioError, match=r'pip install .*"dask\[distributed\]>=2025\.1"'):
        counted(files, "unused")


@pytest.fixture(scope="module")
def model(files):
    return tokstudio.train(files, "byte-bpe", 600, special_tokens=["<|end|>"]).with_config(
        eos_token="<|end|>"
    )


def sharding(model, files, folder, address):
    corpus = Corpus.of([*files[1:], "A text in memory."], keep_apart=True)
    return tokenizing_with(address, model, corpus, folder, ShardOptions("megatron", 20_000))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("algorithm", ["byte-bpe", "sentencepiece-bpe", "wordpiece", "super-bpe"])
def test_shards_are_the_same_bytes(address, files, tmp_path, algorithm):
    model, corpus = tokstudio.train(files, algorithm, 3000), [*files[1:], "A text in memory."]
    for name, scheduler in (("here", None), ("there", address)):
        tokstudio.tokenize(model, corpus, tmp_path / name, "megatron", 20_000, None, scheduler)
    assert contents(tmp_path / "here") == contents(tmp_path / "there")


def test_a_job_resumes_with_or_without_the_cluster(address, files, tmp_path, monkeypatch):
    model = tokstudio.train(files, "sentencepiece-bpe", 3000)
    finish(sharding(model, files, tmp_path / "whole", None))
    monkeypatch.setattr(writer, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(units, "BATCH_BYTES", 15_000)
    monkeypatch.setattr("tokstudio.utils.text_files.CHUNK_SIZE", 5000)
    for share, scheduler in zip(
        (0.1, 0.2, 0.3, 0.4, 0.55, 0.65, 0.8, 0.9), [address, None, address] * 3, strict=False
    ):
        with contextlib.closing(sharding(model, files, tmp_path / "resumed", scheduler)) as work:
            next(each for each in work if each.stage is Stage.ENCODING and each.share > share)
    assert finish(sharding(model, files, tmp_path / "resumed", address)).earlier_tokens
    assert contents(tmp_path / "whole") == contents(tmp_path / "resumed")


def killing_a_worker(client, killed):
    """A progress callback that kills one of this cluster's workers, once a third of the work is done."""
    client.wait_for_workers(2)
    process = psutil.Process(next(iter(client.run(os.getpid).values())))

    def on_progress(progress):
        if progress.stage is not Stage.PREPARING and 0.3 < progress.share < 1 and not killed:
            process.kill()
            killed.append(process.pid)

    return on_progress


def test_counts_are_the_same_when_a_worker_is_killed(address, client, files):
    killed = []
    assert counted(files, address, on_progress=killing_a_worker(client, killed)) == counted(files, None)
    assert killed


def test_shards_are_the_same_when_a_worker_is_killed(address, client, model, files, tmp_path):
    killed = []
    finish(sharding(model, files, tmp_path / "here", None))
    finish(sharding(model, files, tmp_path / "there", address), killing_a_worker(client, killed))
    assert killed
    assert contents(tmp_path / "here") == contents(tmp_path / "there")
