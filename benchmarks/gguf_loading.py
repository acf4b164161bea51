"""Loads llama.cpp's vocabularies, beside the reader of the gguf package. In CPU time.

That reader only parses the header, and takes so long that it is given just the small files.
"""

import sys
import time
from pathlib import Path

import gguf

sys.path.insert(0, str(Path(__file__).parent.parent))

import tokstudio
from scripts.fetch_test_tokenizers import LLAMA_CPP

SMALL, LARGE = ("llama-spm", "gpt-2"), ("qwen2", "llama-bpe", "command-r", "gemma-4")


def seconds(load, path):
    began = time.process_time()
    load(path)
    return time.process_time() - began


def main():
    tokstudio.load(LLAMA_CPP / "ggml-vocab-starcoder.gguf").encode("The kernels are loaded first.")
    print("| Vocabulary | MB | tokstudio, best of 3 | gguf.GGUFReader |\n|---|---|---|---|")
    for name in (*SMALL, *LARGE):
        path = LLAMA_CPP / f"ggml-vocab-{name}.gguf"
        ours = min(seconds(tokstudio.load, path) for _ in range(3))
        theirs = f"{seconds(gguf.GGUFReader, path):.2f} s" if name in SMALL else "not run"
        print(f"| {name} | {path.stat().st_size / 10**6:.1f} | {ours:.2f} s | {theirs} |", flush=True)


if __name__ == "__main__":
    main()
