"""Measures parity-aware BPE: its merges and speed beside tokenizers', and its fairness beside byte-bpe's.

Run build_languages.py first. Each of ten languages gets a smaller corpus than the one before.
"""

import argparse
import functools
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, cast

from build_languages import DEFAULT_FOLDER, LANGUAGES

import tokstudio
from tokstudio.analysis.languages import gini
from tokstudio.tokenizer.patterns import PATTERNS
from tokstudio.trainers.parity_bpe.history import ParityHistory

sys.path.append(str(Path(__file__).resolve().parent.parent))
from tests.support.parity import library_merges

T = TypeVar("T")
TEN = LANGUAGES[:10]
FALL = 0.75
"""Each language keeps this share of the lines that the one before keeps."""


def fastest(work: Callable[[], T], runs: int) -> tuple[float, T]:
    times = []
    for _ in range(runs):
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return min(times), result


def measure(folder: Path, size: int, runs: int) -> None:
    whole, dev, held_out = (
        [(folder / part / f"{language}.txt").read_text(encoding="utf-8") for language in TEN]
        for part in ("train", "dev", "held-out")
    )
    # As lines, so that tokenizers can count on every core.
    lines, dev_lines = ([text.splitlines(keepends=True) for text in part] for part in (whole, dev))
    sources = [each[: round(len(each) * FALL**rank)] for rank, each in enumerate(lines)]
    sizes = (f"{name} {len(''.join(each).encode()) // 1000}" for name, each in zip(TEN, sources, strict=True))
    print(f"{size:,} pieces. Corpora in kB: {', '.join(sizes)}")
    tokstudio.train(["ab ab", "cd cd"], "parity-bpe", merges=1, dev=["ab", "cd"])  # loads the kernels
    for split in ("gpt-4", "multilingual"):
        train = functools.partial(tokstudio.train, sources, "parity-bpe", size, dev=dev_lines, split=split)
        ours, parity = fastest(train, runs)
        peer = functools.partial(library_merges, sources, dev_lines, size - 256, PATTERNS[split], 2)
        theirs, expected = fastest(peer, runs)
        print(f"\nsplit={split}\n  Merges equal to tokenizers': {parity.merges == expected}")
        print(f"  Seconds: {ours:.2f} against {theirs:.2f}, {theirs / ours:.1f} times as fast")
        plain = tokstudio.train([line for each in sources for line in each], "byte-bpe", size, split=split)
        for name, texts in (("dev", dev), ("held-out", held_out)):
            fair, unfair = (gini([model.count(text) for text in texts]) for model in (parity, plain))
            share = fair / unfair
            print(f"  Gini on {name} text: {fair:.4f} against byte-bpe's {unfair:.4f}, {share:.0%} of it")
        for name, language, text in zip(TEN, cast(ParityHistory, parity.history).languages, dev, strict=True):
            words = language.dev.counts.sum() if language.dev else 0
            print(f"    {name}: {parity.count(text):,} dev tokens, in {words:,} words")
        fair, unfair = (sum(map(model.count, held_out)) for model in (parity, plain))
        print(f"  Held-out tokens in all: {fair:,} against byte-bpe's {unfair:,}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="default: data/languages"
    )
    parser.add_argument("--vocab-size", type=int, default=8000)
    parser.add_argument("--runs", type=int, default=1, help="the fastest counts")
    arguments = parser.parse_args()
    measure(arguments.folder, arguments.vocab_size, arguments.runs)
