"""Times training against the peers, and prints Markdown tables. Needs the extra `benchmarks`.

Each run is a process of its own, and the contenders take turns. Time is from the file to the finished model.
Start-up (imports, and a first tiny training with the kernel cache warm) is shown beside it.
Every tenth block of a corpus is held out, and its tokens show that the vocabularies are equally good.
The contest `command` times whole processes instead, from a whole corpus to a written file.
"""

import argparse
import compileall
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import build_corpora
import contenders

from tokstudio.utils.paths import PACKAGE

HEADER = (
    "| Contest | Corpus | Trainer | Median time | Range | Ratio | Start-up | Ratio with start-up "
    "| Peak memory | Pieces | Held-out tokens |\n|---|---|---|" + "--:|" * 8
)
COMMAND_HEADER = "| Corpus | Command | Median time | Range | Ratio |\n|---|---|--:|--:|--:|"
WARM_UP_CHARACTERS = 20_000
COMPILE = [sys.executable, "-m", "tokstudio.warm_up.compiler"]
CONTESTS = [*contenders.CONTESTS, "command"]


def divide(corpus: Path, scratch: Path) -> list[Path]:
    """Writes the files to warm up on, to train on and to count."""
    blocks = list(contenders.blocks(corpus))
    parts = {
        "warm-up": blocks[0][:WARM_UP_CHARACTERS],
        "training": "".join(block for place, block in enumerate(blocks) if place % 10 != 9),
        "held-out": "".join(blocks[9::10]),
    }
    for name, text in parts.items():
        (scratch / name).write_bytes(text.encode())
    return [scratch / name for name in parts]


def race(contest: str, files: list[Path], size: int, runs: int) -> dict[str, list[dict[str, float]]]:
    results: dict[str, list[dict[str, float]]] = {name: [] for name in contenders.CONTESTS[contest]}
    for _ in range(runs):
        for name, found in results.items():
            command = [sys.executable, contenders.__file__, contest, name, str(size), *map(str, files)]
            found.append(json.loads(subprocess.check_output(command)))
    return results


def rows(results: dict[str, list[dict[str, float]]]) -> Iterator[list[str]]:
    """A ratio is a trainer's time over that of the first."""
    medians = {
        name: {key: statistics.median(run[key] for run in runs) for key in runs[0]}
        for name, runs in results.items()
    }
    first = next(iter(medians.values()))
    for name, median in medians.items():
        times = [run["seconds"] for run in results[name]]
        yield [
            name,
            f"{median['seconds']:.2f} s",
            f"{min(times):.2f}–{max(times):.2f} s",
            f"{median['seconds'] / first['seconds']:.2f}",
            f"{median['start']:.2f} s",
            f"{(median['start'] + median['seconds']) / (first['start'] + first['seconds']):.2f}",
            f"{median['peak'] / 1e6:,.0f} MB",
            f"{median['pieces']:,.0f}",
            f"{median['tokens']:,.0f}",
        ]


def race_commands(corpus: Path, size: int, runs: int) -> dict[str, list[float]]:
    """Only tokstudio also loads its file in the real library, and checks the ids."""
    # Installing a package compiles its bytecode, which a checkout may lack.
    compileall.compile_dir(PACKAGE, quiet=1)
    ours = ["-m", "tokstudio", "train", str(corpus), "--vocab-size", str(size), "-o"]
    commands = {
        "rustbpe script": ([str(Path(__file__).with_name("rustbpe_script.py")), str(corpus), str(size)], "r"),
        "tokstudio train, to .tiktoken": (ours, "t.tiktoken"),
        "tokstudio train, to .json": (ours, "t.json"),
    }
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(runs):
        for name, (arguments, output) in commands.items():
            with tempfile.TemporaryDirectory() as scratch:
                started = time.perf_counter()
                subprocess.run(
                    [sys.executable, *arguments, Path(scratch, output)], check=True, capture_output=True
                )
                seconds[name].append(time.perf_counter() - started)
    return seconds


def command_rows(seconds: dict[str, list[float]]) -> Iterator[list[str]]:
    """A ratio says how many times as fast as the first a command is."""
    first = statistics.median(next(iter(seconds.values())))
    for name, times in seconds.items():
        median = statistics.median(times)
        yield [name, f"{median:.2f} s", f"{min(times):.2f}–{max(times):.2f} s", f"{first / median:.2f}"]


def first_compile() -> float:
    """The seconds that all kernels take, with an empty cache."""
    with tempfile.TemporaryDirectory() as cache:
        started = time.perf_counter()
        subprocess.run(COMPILE, env=os.environ | {"TOKSTUDIO_CACHE_DIR": cache}, check=True)
        return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--corpora", type=Path, default=build_corpora.DEFAULT_FOLDER, metavar="DIR")
    parser.add_argument(
        "--corpus", nargs="+", choices=build_corpora.NAMES, default=["english", "chinese", "large"]
    )
    parser.add_argument("--contest", nargs="+", choices=CONTESTS, default=CONTESTS)
    parser.add_argument("--vocab-size", type=int, default=32_000)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    corpora = [options.corpora / f"{name}.txt" for name in options.corpus]
    if not all(corpus.exists() for corpus in corpora):
        build_corpora.build(options.corpora)
    subprocess.run(COMPILE, check=True)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, ", end="")
    print(f"runs of each: {options.runs}, first compile: {first_compile():.0f} s\n\n{HEADER}")
    for contest in filter(contenders.CONTESTS.get, options.contest):
        for corpus in corpora:
            with tempfile.TemporaryDirectory() as scratch:
                results = race(contest, divide(corpus, Path(scratch)), options.vocab_size, options.runs)
            for row in rows(results):
                print(f"| {' | '.join([contest, corpus.name, *row])} |", flush=True)
    if "command" in options.contest:
        print(f"\n{COMMAND_HEADER}")
        for corpus in corpora:
            for row in command_rows(race_commands(corpus, options.vocab_size, options.runs)):
                print(f"| {' | '.join([corpus.name, *row])} |", flush=True)


if __name__ == "__main__":
    main()
