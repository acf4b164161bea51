"""SuperBPE beside byte-level BPE at 32,000 pieces: tokens on held-out English, time and peak memory.

Each run is a process of its own, which trains on nine tenths of english.txt or on all of large.txt.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import build_corpora
import race

sys.path.insert(0, str(Path(__file__).parent.parent))

import tokstudio
from tokstudio.corpus.corpus import DEFAULT_BUDGET

SIZE = 32_000


def measure(algorithm, corpus, held_out):
    text = Path(held_out).read_bytes().decode()
    tokstudio.train(text[:20_000], algorithm, 500)  # Loads the kernels.
    started, processor = time.perf_counter(), time.process_time()
    model = tokstudio.train(Path(corpus), algorithm, SIZE)
    seconds, processor = time.perf_counter() - started, time.process_time() - processor
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {"seconds": seconds, "processor": processor, "peak": peak / 10**6, "tokens": model.count(text)}


def fastest(runs, *arguments):
    command = [sys.executable, __file__, *map(str, arguments)]
    return min(
        (json.loads(subprocess.check_output(command)) for _ in range(runs)), key=lambda run: run["seconds"]
    )


def main():
    folder = build_corpora.DEFAULT_FOLDER
    print("| Corpus | Measure | super-bpe | byte-bpe | Ratio |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        _, english, held_out = race.divide(folder / "english.txt", Path(scratch))
        for name, corpus, runs in (("english", english, 3), ("large", folder / "large.txt", 1)):
            ours, plain = (fastest(runs, each, corpus, held_out) for each in ("super-bpe", "byte-bpe"))
            rows = {"tokens": "Held-out tokens"} if name == "english" else {}
            rows |= {"seconds": "Seconds", "processor": "Processor seconds"}
            rows["peak"] = f"Peak MB, of a budget of {DEFAULT_BUDGET:,}"
            for key, title in rows.items():
                figures = [f"{run[key]:,.{2 * (run[key] < 100)}f}" for run in (ours, plain)]
                print(
                    f"| {name} | {title} | {' | '.join(figures)} | {ours[key] / plain[key]:.3f} |", flush=True
                )


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(*sys.argv[1:])))
    else:
        main()
