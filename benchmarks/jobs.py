"""Measures the time and peak memory of long jobs, each in a process of its own.

The real tokenizers come from scripts/fetch_test_tokenizers.py.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path

import build_corpora
from contenders import peak_bytes

sys.path.insert(0, str(Path(__file__).parent.parent))
import tokstudio
from scripts.fetch_test_tokenizers import FILES


def compare_six(corpora):
    mixed = corpora / "mixed.txt"
    trained = [tokstudio.train(mixed, name, 32_000) for name in ("byte-bpe", "wordpiece", "unigram")]
    loaded = [tokstudio.load(FILES[name].path) for name in ("cl100k", "llama3", "mistral")]
    return "Comparing six tokenizers on mixed.txt", lambda: tokstudio.compare(trained + loaded, mixed)


JOBS = {"compare": compare_six}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=build_corpora.DEFAULT_FOLDER, metavar="DIR")
    parser.add_argument("--job", choices=JOBS, help="only this one")
    options = parser.parse_args()
    if options.job:
        title, job = JOBS[options.job](options.corpora)
        started = time.perf_counter()
        job()
        print(f"| {title} | {time.perf_counter() - started:.1f} s | {peak_bytes() / 1e6:,.0f} MB |")
        return
    print("| Job | Time | Peak memory |\n|---|--:|--:|", flush=True)
    for name in JOBS:
        subprocess.run([sys.executable, __file__, "--corpora", options.corpora, "--job", name], check=True)


if __name__ == "__main__":
    main()
