"""Times `tokstudio.tokenize` beside tiktoken with multiprocessing, and measures its peak memory.

Both write JSON Lines documents, made of large.txt, as npy shards with GPT-4's vocabulary, on all cores. Their
ids must be equal. Each job is a process of its own, and is timed once its tokenizer is loaded. The tokenizer
comes from scripts/fetch_test_tokenizers.py. It needs 2 GB in the temporary folder.
"""

import argparse
import hashlib
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import build_corpora
import numpy as np
from contenders import peak_bytes

sys.path.insert(0, str(Path(__file__).parent.parent))
import tokstudio
from scripts.fetch_test_tokenizers import FOLDER

SHARD_TOKENS = 100_000_000
ENCODING = "cl100k_base"


def load_tiktoken():
    import tiktoken

    return tiktoken.get_encoding(ENCODING)  # Which keeps it for later calls.


def encode_line(line):
    encoding = load_tiktoken()
    return np.array([*encoding.encode_ordinary(json.loads(line)["text"]), encoding.eot_token], np.uint32)


def with_tiktoken(path, out):
    """The workers parse the records too, which is faster than parsing them in the parent."""
    load_tiktoken()
    with multiprocessing.Pool(initializer=load_tiktoken) as pool, path.open("rb") as lines:
        yield
        ids = np.concatenate(list(pool.imap(encode_line, lines, chunksize=64)))
    for start in range(0, len(ids), SHARD_TOKENS):
        np.save(out / f"{start:015}.npy", ids[start : start + SHARD_TOKENS])


def with_tokstudio(path, out):
    tokenizer = tokstudio.load(f"tiktoken:{ENCODING}")
    tokenizer.encode("Loads the kernels. " * 9)
    yield
    tokstudio.tokenize(tokenizer, path, out, shard_tokens=SHARD_TOKENS)


def processor_seconds():
    return sum(os.times()[:4])  # With the children that have ended.


def measure(tool, path):
    with tempfile.TemporaryDirectory() as out:
        job = {"tiktoken": with_tiktoken, "tokstudio": with_tokstudio}[tool](path, Path(out))
        next(job)
        started, processor = time.perf_counter(), processor_seconds()
        next(job, None)
        run = {"seconds": time.perf_counter() - started, "processor": processor_seconds() - processor}
        run["peak"], digest = peak_bytes(), hashlib.sha256()
        for shard in sorted(Path(out).glob("*.npy")):
            digest.update(shard.read_bytes())
    return run | {"digest": digest.hexdigest()}


def report(title, tool, path):
    run = json.loads(subprocess.check_output([sys.executable, __file__, "--measure", tool, path]))
    size, peak = path.stat().st_size / 1e6, f"{run['peak'] / 1e6:,.0f} MB" if tool == "tokstudio" else ""
    print(
        f"| {title} | {tool} | {size:,.0f} MB | {run['seconds']:.2f} s | {size / run['seconds']:.0f} MB/s "
        f"| {size / run['processor']:.1f} MB | {peak} |",
        flush=True,
    )
    return run


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpora", type=Path, default=build_corpora.DEFAULT_FOLDER, metavar="DIR")
    parser.add_argument("--times", type=int, default=10, help="that the larger file repeats large.txt")
    parser.add_argument("--characters", type=int, default=4000, help="in each document")
    parser.add_argument("--measure", nargs=2, metavar=("TOOL", "FILE"), help="only this, in this process")
    options = parser.parse_args()
    os.environ["TIKTOKEN_CACHE_DIR"] = str(FOLDER / "tiktoken-cache")
    if options.measure:
        print(json.dumps(measure(options.measure[0], Path(options.measure[1]))))
        return
    corpus = options.corpora / "large.txt"
    print("| Corpus | Tool | Size | Time | Speed | Per CPU second | Peak memory |")
    print("|---|---|" + "--:|" * 5)
    with tempfile.TemporaryDirectory() as scratch:
        records, repeated = Path(scratch, "records.jsonl"), Path(scratch, "repeated.txt")
        with corpus.open(encoding="utf-8", newline="") as source, records.open("w", encoding="utf-8") as file:
            while text := source.read(options.characters):
                print(json.dumps({"text": text}, ensure_ascii=False), file=file)
        theirs, ours = (report("JSON Lines", tool, records) for tool in ("tiktoken", "tokstudio"))
        if theirs["digest"] != ours["digest"]:
            sys.exit("The shards differ.")
        report("large.txt", "tokstudio", corpus)
        if options.times > 1:
            with repeated.open("wb") as file:
                file.writelines(corpus.read_bytes() for _ in range(options.times))
            report(f"large.txt, {options.times} times", "tokstudio", repeated)
    print(f"\nThe same shards, {theirs['seconds'] / ours['seconds']:.1f} times as fast as tiktoken.")


if __name__ == "__main__":
    main()
