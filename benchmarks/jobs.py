"""Measures the time and peak memory of long jobs, each in a process of its own.

The real tokenizers come from scripts/fetch_test_tokenizers.py.
"""

import argparse
import subprocess
import sys
import time
import warnings
from functools import partial
from pathlib import Path

import build_corpora
from contenders import peak_bytes

sys.path.insert(0, str(Path(__file__).parent.parent))
import tokstudio
from scripts.fetch_test_tokenizers import FILES
from tokstudio.corpus.corpus import Corpus
from tokstudio.explain.replay import replay_of
from tokstudio.trainers import ALGORITHMS
from tokstudio.trainers.training import Recipe
from tokstudio.utils.progress import finish


def compare_six(corpora):
    mixed = corpora / "mixed.txt"
    trained = [tokstudio.train(mixed, name, 32_000) for name in ("byte-bpe", "wordpiece", "unigram")]
    loaded = [tokstudio.load(FILES[name].path) for name in ("cl100k", "llama3", "mistral")]
    return "Comparing six tokenizers on mixed.txt", lambda: tokstudio.compare(trained + loaded, mixed)


def training(algorithm, copies, corpora):
    tokstudio.train(["Loads the kernels. " * 9], algorithm, 300)
    files = [corpora / "large.txt"] * copies
    return f"{algorithm} at 32,000 on large.txt × {copies}", lambda: tokstudio.train(files, algorithm, 32_000)


def counting(copies, corpora):
    recipe = Recipe.of("byte-bpe", 256, None, {})
    finish(recipe.count(Corpus.of(["Loads the kernels. " * 9])))
    corpus = Corpus.of([corpora / "large.txt"] * copies)
    return f"Only counting the words of large.txt × {copies}", lambda: finish(recipe.count(corpus))


def replaying(corpora):
    replay = replay_of(tokstudio.train(corpora / "english.txt", "byte-bpe", 32_256).history, 32_256)
    finish(replay.frame(1))
    return "A jump to step 31,000 of a replay on english.txt", lambda: finish(replay.frame(31_000))


def auditing(title, source, corpora):
    tokstudio.audit(tokstudio.train(["Loads the kernels. " * 9], "byte-bpe", 300))
    tokenizer = tokstudio.load(source)
    return f"Auditing {title}, {tokenizer.vocab_size:,} pieces", lambda: tokstudio.audit(tokenizer)


JOBS = {
    **{name: partial(training, name, 1) for name in ALGORITHMS},
    "tenfold": partial(training, "byte-bpe", 10),
    "count": partial(counting, 1),
    "count-tenfold": partial(counting, 10),
    "replay": replaying,
    "audit": partial(auditing, "GPT-4o", FILES["o200k"].path),
    "audit-unigram": partial(auditing, "XLM-R", "xlm-r"),
    "compare": compare_six,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=build_corpora.DEFAULT_FOLDER, metavar="DIR")
    parser.add_argument("--job", choices=JOBS, help="only this one")
    options = parser.parse_args()
    if options.job:
        warnings.simplefilter("ignore")
        title, job = JOBS[options.job](options.corpora)
        started = time.perf_counter()
        job()
        print(f"| {title} | {time.perf_counter() - started:.2f} s | {peak_bytes() / 1e6:,.0f} MB |")
        return
    print("| Job | Time | Peak memory |\n|---|--:|--:|", flush=True)
    for name in JOBS:
        subprocess.run([sys.executable, __file__, "--corpora", options.corpora, "--job", name], check=True)


if __name__ == "__main__":
    main()
