import json
import random

import numpy as np

_WORDS = ["low ", "lower ", "The ", "我爱你，", "é\r\n", "\n\n", "12345 ", "😀", "<|endoftext|>", "  "]


def text_of(words, seed=0):
    return "".join(random.Random(seed).choices(_WORDS, k=words))


DOCUMENTS = [text_of(seed * 7 % 60, seed) for seed in range(300)]


def write_records(path, texts=DOCUMENTS):
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def ids_in(folder):
    return np.concatenate([np.load(path) for path in sorted(folder.glob("*.npy"))]).tolist()
