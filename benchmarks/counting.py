"""Times `tokstudio.count` on many small files, one huge file and records, beside `count` on one large text.

All are made of large.txt, and each job is a process of its own. The tokenizer comes from
scripts/fetch_test_tokenizers.py. It needs 1.2 GB in the temporary folder.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import build_corpora
from contenders import peak_bytes

sys.path.insert(0, str(Path(__file__).parent.parent))
import tokstudio
from scripts.fetch_test_tokenizers import FILES


def write_inputs(corpus, scratch, files, megabytes):
    """Returns the path for each job's title."""
    data = corpus.read_bytes()
    text = data.decode()
    size = len(text) // files
    parts = [text[number * size : (number + 1) * size] for number in range(files)]
    for name, length in (("whole", size), ("short", 1000)):
        (scratch / name).mkdir()
        for number, part in enumerate(parts):
            (scratch / name / f"{number:05}.txt").write_bytes(part[:length].encode())
    with (scratch / "huge.txt").open("wb") as huge:
        while huge.tell() < megabytes * 10**6:
            huge.write(data)
    with (scratch / "records.jsonl").open("w", encoding="utf-8") as records:
        for start in range(0, len(text), 1000):
            print(json.dumps({"text": text[start : start + 1000]}, ensure_ascii=False), file=records)
    return {
        f"{files:,} files that hold the same text": scratch / "whole",
        f"{files:,} files of 1,000 characters": scratch / "short",
        "One file that repeats the text": scratch / "huge.txt",
        "JSON Lines, 1,000 characters a record": scratch / "records.jsonl",
    }


def measure(path, in_memory):
    tokenizer = tokstudio.load(FILES["llama3"].path)
    tokenizer.encode("Loads the kernels. " * 9)
    text = path.read_bytes().decode() if in_memory else ""
    started, processor = time.perf_counter(), time.process_time()
    if in_memory:
        tokens, size = tokenizer.count(text), path.stat().st_size
    else:
        rows = tokstudio.count([tokenizer], [path])
        tokens, size = sum(row.tokens for row in rows), sum(row.bytes for row in rows)
    seconds, processor = time.perf_counter() - started, time.process_time() - processor
    return {"seconds": seconds, "processor": processor, "bytes": size, "tokens": tokens, "peak": peak_bytes()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=build_corpora.DEFAULT_FOLDER, metavar="DIR")
    parser.add_argument("--files", type=int, default=10_000)
    parser.add_argument("--megabytes", type=int, default=1000, help="of the huge file")
    parser.add_argument("--measure", type=Path, help="only this file or folder, in this process")
    parser.add_argument("--in-memory", action="store_true", help="with --measure: as one str")
    options = parser.parse_args()
    if options.measure:
        print(json.dumps(measure(options.measure, options.in_memory)))
        return
    corpus = options.corpora / "large.txt"
    print("| Job | Text | Tokens | Time | Speed | Of the first | Per CPU second | Peak memory |")
    print("|---|" + "--:|" * 7)
    with tempfile.TemporaryDirectory() as scratch:
        paths = write_inputs(corpus, Path(scratch), options.files, options.megabytes)
        jobs = {"`tokenizer.count` on large.txt, in memory": [corpus, "--in-memory"]}
        speeds = []
        for title, arguments in (jobs | {title: [path] for title, path in paths.items()}).items():
            run = json.loads(subprocess.check_output([sys.executable, __file__, "--measure", *arguments]))
            speeds.append(run["bytes"] / 1e6 / run["seconds"])
            print(
                f"| {title} | {run['bytes'] / 1e6:,.0f} MB | {run['tokens']:,} | {run['seconds']:.2f} s "
                f"| {speeds[-1]:.0f} MB/s | {speeds[-1] / speeds[0]:.2f} "
                f"| {run['bytes'] / 1e6 / run['processor']:.0f} MB | {run['peak'] / 1e6:,.0f} MB |",
                flush=True,
            )


if __name__ == "__main__":
    main()
