"""Chinese has no spaces, so its words come from a dictionary."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from tokstudio.kernels.text.words import Words
from tokstudio.tokenizer.pipeline.scanners import CompiledScanner
from tokstudio.utils.libraries import load_library

# U+3400 to U+9FFF, in UTF-8.
_IDEOGRAPHS = re.compile(rb"(?:\xe3[\x90-\xbf].|\xe4(?:[\x80-\xb6]|[\xb8-\xbf]).|[\xe5-\xe9]..)+", re.DOTALL)
_SPACED_WORD = re.compile(r"[^\W_\u3400-\u9fff][^\s\u3400-\u9fff]*")


@dataclass(frozen=True)
class DictionaryScanner(CompiledScanner):
    """Splits at white space and punctuation, and then splits each run of ideographs with jieba."""

    chunk_size = 1 << 14  # The dictionary holds the GIL.
    is_local = False

    name: str = "punctuation"

    def stream(self, chunks: Iterable[bytes]) -> Iterator[Words]:
        return map(_split_further, super().stream(chunks))


def _split_further(words: Words) -> Words:
    boundaries = []
    for run in _IDEOGRAPHS.finditer(words.text.tobytes()):
        boundaries.append(run.start())
        for word in load_library("rjieba").cut(run[0].decode()):
            boundaries.append(boundaries[-1] + 3 * len(word))
    inside = np.setdiff1d(np.array(boundaries, np.int32), words.spans)
    starts, ends = (np.sort(np.concatenate([edges, inside])) for edges in words.spans.T)
    return Words(words.text, np.column_stack((starts, ends)))


def count_words(text: str) -> int:
    """What stands between white space and holds a letter or digit; and ideographs, by the dictionary."""
    runs = _IDEOGRAPHS.findall(text.encode())
    return len(_SPACED_WORD.findall(text)) + sum(
        len(load_library("rjieba").cut(run.decode())) for run in runs
    )
