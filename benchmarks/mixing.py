"""Counts the Han pieces that byte-level BPE learns from English and Chinese under several mixes.

Needs the corpora of build_corpora.py.
"""

import argparse

import regex
from build_corpora import DEFAULT_FOLDER

import tokstudio
from tokstudio.api import ReadingOptions

HAN = regex.compile(r"\p{Han}")
MIXES: list[ReadingOptions] = [
    {},
    {"weights": [1, 0.01]},
    {"weights": [100, 1]},
    {"shares": [0.99, 0.01]},
    {"shares": [0.7, 0.3]},
    {"shares": [0.01, 0.99]},
    {"temperature": 3},
]


def main(vocab_size: int) -> None:
    corpus = [DEFAULT_FOLDER / "english.txt", DEFAULT_FOLDER / "chinese.txt"]
    print(f"| Mix of English and Chinese | Han pieces of {vocab_size:,} |\n|---|---|")
    for mix in MIXES:
        vocabulary = tokstudio.train(corpus, vocab_size=vocab_size, **mix).vocabulary
        pieces = (vocabulary.bytes_of(index).decode(errors="ignore") for index in range(len(vocabulary)))
        setting = ", ".join(f"{name}={value}" for name, value in mix.items()) or "As they are"
        print(f"| {setting} | {sum(bool(HAN.search(piece)) for piece in pieces):,} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vocab-size", type=int, default=8000)
    main(parser.parse_args().vocab_size)
