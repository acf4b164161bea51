"""Times counting words and writing shards on a Dask cluster with one worker of one thread.

Rates are per second of processor time, so they hold for one core. Needs the corpora of build_corpora.py.
"""

import argparse
import functools
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import distributed
from build_corpora import DEFAULT_FOLDER

import tokstudio
from tokstudio.corpus.corpus import Corpus
from tokstudio.trainers.training import Recipe
from tokstudio.utils.progress import finish


def main(path: Path) -> None:
    model = tokstudio.train(path, vocab_size=32_000)

    def count(address: str) -> None:
        finish(Recipe.of("byte-bpe", None, None, {}).count(Corpus.of(path), address))

    def tokenize(address: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            tokstudio.tokenize(model, path, folder, scheduler=address)

    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, **settings) as cluster, distributed.Client(cluster) as client:

        def seconds(job: Callable[[], None]) -> tuple[float, float]:
            (worker,), own = client.run(time.process_time).values(), time.process_time()
            job()
            return sum(client.run(time.process_time).values()) - worker, time.process_time() - own

        print("| Job | Worker, MB/s | Command and scheduler, MB/s |\n|---|---|---|")
        for name, job in {"Count words": count, "Write shards": tokenize}.items():
            runs = [seconds(functools.partial(job, cluster.scheduler_address)) for _ in range(2)]
            rates = (f"{path.stat().st_size / 10**6 / min(each):.0f}" for each in zip(*runs, strict=True))
            print(f"| {name} | {' | '.join(rates)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="?", default=DEFAULT_FOLDER / "large.txt")
    main(parser.parse_args().corpus)
