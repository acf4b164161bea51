"""Splits 1 MB and 10 MB into parts of 512 GPT-4o tokens, beside semchunk with tiktoken. In CPU time."""

import functools
import re
import sys
import time
from pathlib import Path

import build_corpora
import semchunk
import tiktoken

sys.path.insert(0, str(Path(__file__).parent.parent))

import tokstudio

MAX_TOKENS = 512


def main():
    tokenizer, encoding = tokstudio.load("gpt-4o"), tiktoken.get_encoding("o200k_base")

    def count(text):
        return len(encoding.encode_ordinary(text))

    english, chinese = (
        (build_corpora.DEFAULT_FOLDER / f"{name}.txt").read_bytes() for name in ("english", "chinese")
    )
    texts = {"English": english, "Chinese": chinese, "No spaces": re.sub(rb"[^A-Za-z]", b"", english)}
    splitters = {
        "tokstudio": functools.partial(tokstudio.chunk, tokenizer),
        "semchunk": functools.partial(semchunk.chunk, token_counter=count, memoize=False),
    }
    tokstudio.chunk(tokenizer, "分词器把句子切成小块。", 4)
    print("| Text | MB | Splitter | Seconds | Parts | Most tokens |\n|---|---|---|---|---|---|")
    for title, data in texts.items():
        for megabytes in (1, 10):
            text = (2 * data)[: megabytes * 10**6].decode(errors="ignore")
            for name, split in splitters.items():
                began = time.process_time()
                parts = split(text, MAX_TOKENS)
                seconds, most = time.process_time() - began, max(map(count, parts))
                print(
                    f"| {title} | {megabytes} | {name} | {seconds:.2f} | {len(parts)} | {most} |", flush=True
                )


if __name__ == "__main__":
    main()
