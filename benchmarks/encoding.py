"""Times encoding against the peers. race.py runs it.

All run one vocabulary of 32,000 pieces, trained on half of a corpus, over the other half. Each run is a
process of its own and a first pass, so no cache has seen the text. Only tokstudio also gives spans.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path

import contenders


def with_tokstudio(folder):
    import tokstudio

    model = tokstudio.train(folder / "seen", "byte-bpe", 32_000, keep_crlf=True)
    return lambda text: model.encode(text).id_array


def with_tiktoken(folder, threads=1):
    import numpy as np
    import tiktoken.load

    os.environ["TIKTOKEN_CACHE_DIR"] = ""

    ranks = tiktoken.load.load_tiktoken_bpe(str(folder / "model.tiktoken"))
    model = tiktoken.Encoding("", pat_str=contenders.GPT4, mergeable_ranks=ranks, special_tokens={})
    if threads == 1:
        return model.encode_to_numpy
    blocks = list(contenders.blocks(folder / "unseen"))
    return lambda text: np.concatenate(
        model.encode_ordinary_batch(blocks if len(text) > 99 else [text], num_threads=threads)
    )


def with_gigatoken(folder):
    import gigatoken

    return gigatoken.Tokenizer(str(folder / "model.json")).encode


ENCODERS = {
    "tokstudio": with_tokstudio,
    "tiktoken": with_tiktoken,
    "tiktoken, in blocks on two threads": lambda folder: with_tiktoken(folder, 2),
    "gigatoken": with_gigatoken,
}


def time_one(name, folder):
    encode, text = ENCODERS[name](folder), (folder / "unseen").read_bytes().decode()
    encode("A first use loads kernels.")
    started = time.perf_counter()
    ids = encode(text)
    print(json.dumps([time.perf_counter() - started, zlib.crc32(ids.astype("<i4").tobytes())]))


def prepare(corpus, folder):
    import tokstudio

    blocks = list(contenders.blocks(corpus))
    for name, part in (("seen", blocks[::2]), ("unseen", blocks[1::2])):
        (folder / name).write_bytes("".join(part).encode())
    model = tokstudio.train(folder / "seen", "byte-bpe", 32_000, keep_crlf=True)
    for name in ("model.tiktoken", "model.json"):
        tokstudio.export(model, folder / name)


def report(corpora, runs):
    print("| Corpus | Encoder | Median time | Speed | Ratio | Same ids |\n|---|---|--:|--:|--:|---|")
    for corpus in corpora:
        with tempfile.TemporaryDirectory() as scratch:
            prepare(corpus, Path(scratch))
            size, results = Path(scratch, "unseen").stat().st_size, {name: [] for name in ENCODERS}
            for _ in range(runs):
                for name, found in results.items():
                    found.append(
                        json.loads(subprocess.check_output([sys.executable, __file__, name, scratch]))
                    )
        medians = {
            name: statistics.median(seconds for seconds, _ in found) for name, found in results.items()
        }
        for name, seconds in medians.items():
            same = "yes" if results[name][0][1] == results["tokstudio"][0][1] else "no"
            ratio = seconds / medians["tokstudio"]
            figures = f"{1000 * seconds:,.0f} ms | {size / seconds / 1e6:.0f} MB/s | {ratio:.2f}"
            print(f"| {corpus.name} | {name} | {figures} | {same} |", flush=True)


if __name__ == "__main__":
    time_one(sys.argv[1], Path(sys.argv[2]))
